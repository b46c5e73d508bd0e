"""Which chat apps to join. Tokens come from the environment alone, as `ps` shows a command's options to everyone."""

import os
import re
from dataclasses import dataclass, field
from typing import Self

SLACK_PATH, TELEGRAM_PATH = "/hooks/slack", "/hooks/telegram"
SLACK_API, TELEGRAM_API = "https://slack.com/api/", "https://api.telegram.org"

TELEGRAM_TOKEN = "TUTORLOOP_TELEGRAM_TOKEN"
SLACK_BOT_TOKEN = "TUTORLOOP_SLACK_BOT_TOKEN"
SLACK_APP_TOKEN = "TUTORLOOP_SLACK_APP_TOKEN"
SLACK_SIGNING_SECRET = "TUTORLOOP_SLACK_SIGNING_SECRET"

_FORMS = {
    TELEGRAM_TOKEN: (r"\d+:[\w-]+", "the token from @BotFather, which is a number, a colon and letters"),
    SLACK_BOT_TOKEN: (r"xoxb-[\w-]+", "the Bot User OAuth Token, which starts with xoxb-"),
    SLACK_APP_TOKEN: (r"xapp-[\w-]+", "the app-level token, which starts with xapp-"),
    SLACK_SIGNING_SECRET: (r"(?!xox.-|xapp-)[\w-]+", "the Signing Secret under Basic Information"),
}


class BadSettings(Exception):
    """Its message names variables, and never their values."""


@dataclass(frozen=True, repr=False)
class Tokens:
    telegram: str = ""
    slack_bot: str = ""
    slack_app: str = ""
    slack_signing: str = ""

    @classmethod
    def taken_from_environment(cls) -> Self:
        """They are removed from it, so that Rasa and other child processes do not inherit them."""
        given = {name: os.environ.pop(name, "").strip() for name in _FORMS}
        for name, (form, description) in _FORMS.items():
            if given[name] and not re.fullmatch(form, given[name], re.ASCII):
                raise BadSettings(f"{name} must be {description}.")
        tokens = cls(*given.values())
        if bool(tokens.slack_bot) != bool(tokens.slack_app or tokens.slack_signing):
            raise BadSettings(
                f"Slack needs {SLACK_BOT_TOKEN}, and with it {SLACK_APP_TOKEN} for Socket Mode "
                f"or {SLACK_SIGNING_SECRET} for events over HTTP."
            )
        return tokens


@dataclass(frozen=True)
class ChatApps:
    slack_api: str = SLACK_API
    telegram_api: str = TELEGRAM_API
    telegram_webhook: bool = False
    tokens: Tokens = field(default_factory=Tokens)
