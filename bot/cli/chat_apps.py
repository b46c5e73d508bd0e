"""The options of `serve` for Slack and Telegram, and `tutorloop slack manifest`."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

import click

from bot.channels.settings import SLACK_API, TELEGRAM_API, TELEGRAM_TOKEN, BadSettings, ChatApps, Tokens
from bot.cli.options import Decorator, option_group


def _web_address(_context: click.Context, _option: click.Parameter, given: str | None) -> str | None:
    if given is None:
        return None
    try:
        parts = urlsplit(given)
        is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not parts.query
    except ValueError:
        is_usable = False
    if not is_usable or set(given) & set("{} "):
        raise click.BadParameter("give a whole address, such as https://example.edu")
    return given.rstrip("/")


def _option(name: str, **details: Any) -> Decorator:
    return click.option(f"--{name}", envvar=f"TUTORLOOP_{name.upper().replace('-', '_')}", show_envvar=True, **details)


def _with_tokens(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def reading(**given: Any) -> None:
        try:
            tokens = Tokens.taken_from_environment()
        except BadSettings as error:
            raise click.ClickException(str(error)) from None
        if given["telegram_webhook"] and not tokens.telegram:
            raise click.ClickException(f"--telegram-webhook needs {TELEGRAM_TOKEN}.")
        command(**given, tokens=tokens)

    return reading


chat_app_options = option_group(
    "chat_apps",
    ChatApps,
    _option(
        "slack-api",
        metavar="URL",
        default=SLACK_API,
        callback=_web_address,
        help="Slack's API, if it is another's, such as GovSlack's. TUTORLOOP_SLACK_BOT_TOKEN switches Slack on.",
    ),
    _option(
        "telegram-api",
        metavar="URL",
        default=TELEGRAM_API,
        callback=_web_address,
        help="Your own Bot API server, if you run one. TUTORLOOP_TELEGRAM_TOKEN switches Telegram on.",
    ),
    _option("telegram-webhook", is_flag=True, help="Have Telegram call the public address, in place of long polling."),
    _with_tokens,
)


@click.group()
def slack() -> None:
    """Set up the Slack app."""


@slack.command()
@click.option("--url", callback=_web_address, help="The server's public address, for events over HTTP.")
def manifest(url: str | None) -> None:
    """Print the manifest to paste at api.slack.com/apps. It is for Socket Mode, unless --url is given."""
    from bot.channels.slack.manifest import manifest_text

    click.echo(manifest_text(url), nl=False)
