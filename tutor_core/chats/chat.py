"""One account's private chat with the tutor."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Table

# Each is also the `channel` of the turns that come from it.
APP_NAMES = {"slack": "Slack", "telegram": "Telegram"}


class Chat(NamedTuple):
    app: str
    account: str

    def rows_in(self, table: Table) -> ColumnElement[bool]:
        return (table.c.app == self.app) & (table.c.account == self.account)
