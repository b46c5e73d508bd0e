"""`tutorloop instructor`: who may open the console. These work while the server runs."""

import sys
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.options import database_option, home_option, opened_store

if TYPE_CHECKING:
    from tutor_core.instructors import Accounts


@click.group()
def instructor() -> None:
    """Add instructors, give them courses and reset passwords."""


def _with_accounts(command: Callable[..., None]) -> Callable[..., None]:
    @home_option
    @database_option
    @wraps(command)
    def run(home: Path, database: str | None, **options: object) -> None:
        from tutor_core.instructors import AccountRefused, Accounts

        with opened_store(home, database) as store:
            try:
                command(Accounts(store), **options)
            except AccountRefused as refusal:
                raise click.ClickException(str(refusal)) from refusal

    return run


def _new_password() -> str:
    """Never an option, which other users of the machine could read."""
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    return str(click.prompt("New password", hide_input=True, confirmation_prompt=True))


def _course_ids(given: tuple[str, ...]) -> list[str]:
    """A course's id is its folder's name, so its path will do too."""
    return [Path(course).name for course in given]


def _say_courses(accounts: "Accounts", name: str) -> None:
    found = accounts.named(name)
    click.echo(f"{found.name}: {', '.join(found.courses) or 'no courses'}")


@instructor.command()
@click.argument("name")
@click.option(
    "--course", "courses", metavar="ID", multiple=True, help="A course that is theirs. Repeat it for several."
)
@_with_accounts
def add(accounts: "Accounts", name: str, courses: tuple[str, ...]) -> None:
    """Add an instructor. The password is asked for, or read from a pipe."""
    accounts.add(name, _new_password(), _course_ids(courses))
    _say_courses(accounts, name)


@instructor.command(name="courses")
@click.argument("name")
@click.option("--add", "added", metavar="ID", multiple=True)
@click.option("--remove", "removed", metavar="ID", multiple=True)
@_with_accounts
def change_courses(accounts: "Accounts", name: str, added: tuple[str, ...], removed: tuple[str, ...]) -> None:
    """Give an instructor a course, or take one away."""
    found = accounts.named(name)
    accounts.set_courses(found, {*found.courses, *_course_ids(added)} - set(_course_ids(removed)))
    _say_courses(accounts, name)


@instructor.command(name="list")
@_with_accounts
def list_(accounts: "Accounts") -> None:
    """List the instructors and their courses."""
    for each in accounts.everyone():
        _say_courses(accounts, each.name)


@instructor.command()
@click.argument("name")
@_with_accounts
def reset_password(accounts: "Accounts", name: str) -> None:
    """Set a new password, and sign them out everywhere."""
    found = accounts.named(name)
    accounts.set_password(found, _new_password())
    click.echo(f"{found.name} has a new password.")


@instructor.command()
@click.argument("name")
@_with_accounts
def remove(accounts: "Accounts", name: str) -> None:
    """Remove an instructor. Their courses and students stay."""
    accounts.remove(accounts.named(name))
    click.echo(f"Removed {name}.")


@instructor.command()
@click.argument("name")
@click.option("--days", type=click.IntRange(1, 3650), default=90, show_default=True)
@_with_accounts
def token(accounts: "Accounts", name: str, days: int) -> None:
    """Print a bearer token for the instructor's API. A new password ends it."""
    click.echo(accounts.new_token(accounts.named(name), timedelta(days=days)))
