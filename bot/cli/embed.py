"""`tutorloop embed`: what the console's “Put it on your site” sets. These work while the server runs."""

import sys
from collections.abc import Callable
from datetime import UTC, datetime
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.options import database_option, home_option, opened_store

if TYPE_CHECKING:
    from tutor_core.hosts.settings import HostSettings


@click.group()
def embed() -> None:
    """Let other sites show a course's chat, and vouch for its students."""


def _of_a_course(command: Callable[..., None]) -> Callable[..., None]:
    @click.argument("course")
    @home_option
    @database_option
    @wraps(command)
    def run(course: str, home: Path, database: str | None, **options: object) -> None:
        from sqlalchemy import select

        from tutor_core.hosts.settings import HostSettings, SettingRefused
        from tutor_core.storage.tables import courses

        with opened_store(home, database) as store:
            with store.reading() as connection:
                known = sorted(connection.scalars(select(courses.c.id)))
            if (course_id := Path(course).name) not in known:
                there = f"It has: {', '.join(known)}." if known else "Serve the course once, or check --database."
                raise click.ClickException(f"This database has no course '{course_id}'. {there}")
            try:
                command(HostSettings(store, course_id), **options)
            except SettingRefused as refusal:
                raise click.ClickException(str(refusal)) from refusal

    return run


@embed.command()
@_of_a_course
def show(settings: "HostSettings") -> None:
    """List a course's allowed origins, and its sites with the ids of their secrets."""
    click.echo(f"Allowed origins: {', '.join(settings.origins()) or 'none'}")
    for site in settings.sites():
        secrets = ", ".join(f"{each.id} ({each.made_at:%Y-%m-%d})" for each in site.secrets)
        click.echo(f"{site.name}: students {site.students}, secrets {secrets or 'none'}")


@click.argument("origins", nargs=-1, required=True)
@embed.command()
@_of_a_course
def allow(settings: "HostSettings", origins: tuple[str, ...]) -> None:
    """Let pages at ORIGINS, such as https://example.edu, show the chat."""
    for origin in origins:
        click.echo(f"Allowed {settings.allow(origin)}")


@click.argument("origins", nargs=-1, required=True)
@embed.command()
@_of_a_course
def disallow(settings: "HostSettings", origins: tuple[str, ...]) -> None:
    """Stop pages at ORIGINS from loading the chat."""
    for origin in origins:
        click.echo(f"Removed {settings.disallow(origin)}")


@embed.command()
@click.option("--site", default="", help="Each site has its own users. Default: 'Main site'.")
@click.option("--stdin", "is_given", is_flag=True, help="Read a secret of your own from a pipe.")
@_of_a_course
def secret(settings: "HostSettings", site: str, is_given: bool) -> None:
    """Print a new signing secret. The site's earlier ones work until they are revoked."""
    made = settings.add_secret(site, datetime.now(UTC), sys.stdin.read().strip() if is_given else None)
    click.echo("The secret is set." if is_given else made)


@click.argument("secret_id")
@embed.command()
@_of_a_course
def revoke(settings: "HostSettings", secret_id: str) -> None:
    """End a secret, by the id that `show` gives, and sign out those who came in under it."""
    settings.revoke(secret_id)
    click.echo(f"Revoked {secret_id}")
