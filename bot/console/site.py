"""What the console's routes work with, one for each server."""

import secrets
from dataclasses import dataclass, field

from bot.gateway.retraining import Trainer
from bot.gateway.uploads import Uploads
from bot.launcher.home import Home
from bot.web.pages import chat_path
from tutor_core.instructors import Accounts
from tutor_core.tutor import Tutor

PAGES, API = "/console", "/api/v1/instructor"


@dataclass
class Site:
    tutor: Tutor
    home: Home
    # Whether students may join without a code.
    is_open: bool = False
    # It works only while there is no instructor. Only its hash is ever stored.
    set_up_token: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    # None where no Rasa is running.
    trainer: Trainer | None = None
    # Such as "https://tutor.example.edu", with no slash at the end. None where it was not given.
    public_url: str | None = None
    trusted_proxies: tuple[str, ...] = ("127.0.0.1", "::1")
    # Messages a minute per student, or 0. Their other requests are limited in proportion.
    rate_limit: int = 0

    @property
    def accounts(self) -> Accounts:
        return Accounts(self.tutor.store, self.tutor.clock)

    @property
    def uploads(self) -> Uploads:
        return Uploads(self.tutor, self.home)

    def join_path(self, course_id: str) -> str | None:
        """None if every link has been revoked."""
        code = self.tutor.join_code(course_id)
        return chat_path(course_id) if self.is_open else code and f"{chat_path(course_id)}?code={code}"

    @property
    def entrance(self) -> str:
        """The path to print at start."""
        return PAGES if self.accounts.everyone() else f"{PAGES}/set-up?token={self.set_up_token}"
