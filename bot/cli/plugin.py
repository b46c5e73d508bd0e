"""`tutorloop plugin`."""

from pathlib import Path

import click

from bot.cli.addresses import server_address

_WHO_GETS_IN = (
    "Rasa's REST channel believes any sender id, so the tutor takes only a message with a signed "
    "metadata.tutorloop_identity, or a guest whose sender id is a random UUID, as `rasa shell` makes. "
    "If all your channels prove who the sender is, as Slack does, set TRUST_SENDER in {settings}."
)


@click.group()
def plugin() -> None:
    """Add the tutor to your own Rasa assistant."""


@plugin.command()
@click.argument("project", type=click.Path(exists=True, file_okay=False, path_type=Path), default=".")
@click.option("--course", metavar="ID", default="statistics", show_default=True)
@click.option(
    "--url",
    default="http://127.0.0.1:8000",
    show_default=True,
    callback=server_address,
    help="Where the action server reaches Tutorloop.",
)
@click.option("--trust-sender", is_flag=True, help="Take Rasa's sender id for the student. Unsafe on REST.")
def add(project: Path, course: str, url: str, trust_sender: bool) -> None:
    """Write the intents, rules, domain and action into a Rasa 3.6 PROJECT. No file of yours is changed."""
    from bot.plugin.writing import NotWritten, Plugin

    adding = Plugin(project, Path(course).name, url, trust_sender)
    if trust_sender and (channels := adding.open_channels()):
        raise click.ClickException(
            f"credentials.yml turns on {' and '.join(channels)}, where anybody can give any sender id. Remove that, "
            "or leave out --trust-sender. If a gateway of yours checks the id, set TRUST_SENDER by hand afterwards."
        )
    try:
        written = adding.write()
    except (NotWritten, OSError) as error:
        raise click.ClickException(str(error)) from error
    click.echo("\n".join(f"Wrote {project / place}" for place in written) or "The files are there already.")
    click.echo("\nNext:")
    for number, step in enumerate(adding.next_steps(), 1):
        click.echo(f"  {number}. {step}")
    if not trust_sender:
        click.echo(f"\n{click.wrap_text(_WHO_GETS_IN.format(settings=adding.package / 'settings.py'))}")
