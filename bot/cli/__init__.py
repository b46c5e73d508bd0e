"""The `tutorloop` command. Each command imports what it needs as it runs, so that the light ones start at once."""

import click

from bot.cli.backup import backup
from bot.cli.chat_apps import slack
from bot.cli.course import course
from bot.cli.database import database
from bot.cli.embed import embed
from bot.cli.grade import grade
from bot.cli.instructor import instructor
from bot.cli.model import model
from bot.cli.planning import planner, simulate, train
from bot.cli.plugin import plugin
from bot.cli.recommend import fit_resources, recommend
from bot.cli.running import chat, rasa, serve
from bot.cli.study import study

model.add_command(recommend)
model.add_command(fit_resources)
model.add_command(simulate)
model.add_command(train)
model.add_command(planner)


@click.group(
    commands=[serve, chat, course, instructor, grade, model, study, backup, database, embed, plugin, slack, rasa],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="tutorloop")
def main() -> None:
    """A self-hosted tutor that students chat with."""
