"""A `School` with its chat apps running, through the real libraries, against the stand-ins."""

import socket
from contextlib import AsyncExitStack

import yaml
from sqlalchemy import func, select

from bot.channels.running import running_chat_apps
from bot.channels.settings import SLACK_PATH, ChatApps, Tokens
from bot.channels.slack.manifest import manifest_text
from bot.gateway.http_server import serving
from bot.web.app import web_app
from tests.channels import slack, telegram
from tests.channels.stand_in import until
from tests.console.school import PipelineWithoutRasa, Pupil, School
from tutor_core.chats.accounts import seats_of
from tutor_core.chats.chat import Chat
from tutor_core.chats.outbox import chats_with_work


def stand_in_for(app, background, speed):
    if app == "telegram":
        return telegram.TelegramStandIn(background, speed)
    return slack.SlackStandIn(background, yaml.safe_load(manifest_text()), speed)


def settler(stand_in, store):
    return lambda: until(lambda: stand_in.is_idle() and not chats_with_work(store, stand_in.name), "the replies")


class Server:
    """One server's chat apps and web app. Its clients know no address but the stand-ins'."""

    def __init__(self, campus, over_http=False, **tokens):
        self.campus, self.pipeline = campus, PipelineWithoutRasa(campus.tutor)
        self.web = web_app(self.pipeline, campus.site)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        apps, given = campus.apps, {}
        if "telegram" in apps:
            given["telegram"] = telegram.TOKEN
        if "slack" in apps:
            given["slack_bot"] = slack.BOT_TOKEN
            given |= {"slack_signing": slack.SIGNING_SECRET} if over_http else {"slack_app": slack.APP_TOKEN}
            apps["slack"].request_url = self.url + SLACK_PATH if over_http else None
        if over_http:
            campus.site.public_url = self.url
        nowhere = self.url + "/not-set-up"
        self._settings = ChatApps(
            slack_api=f"{apps['slack'].url}/api" if "slack" in apps else nowhere,
            telegram_api=apps["telegram"].url if "telegram" in apps else nowhere,
            telegram_webhook=over_http and "telegram" in apps,
            tokens=Tokens(**given | tokens),
        )
        self._stack = AsyncExitStack()

    def start(self):
        async def starting():
            running = running_chat_apps(self._settings, self.pipeline, self.campus.site, self.web)
            self.notices = await self._stack.enter_async_context(running)
            await self._stack.enter_async_context(serving(self.web, self._listener))

        self.campus.servers.append(self)
        self.campus.background.run(starting())
        return self

    def stop(self):
        self.campus.background.run(self._stack.aclose())
        self._listener.close()


class Campus(School):
    def __init__(self, folder, courses, background, apps, speed):
        super().__init__(folder, courses)
        self.background, self.servers = background, []
        self.apps = {app: stand_in_for(app, background, speed) for app in apps}
        self.stand_in = self.apps[apps[0]]

    def serve(self, **details):
        server = Server(self, **details).start()
        self.app = server.web
        return server

    def close(self):
        for server in self.servers:
            server.stop()
        for stand_in in self.apps.values():
            stand_in.close()
        self.store.close()

    def person(self, name="Student", app=None):
        stand_in = self.apps[app] if app else self.stand_in
        return stand_in.person(name, settler(stand_in, self.store))

    def joined(self, course=None, name="Student", app=None):
        person = self.person(name, app)
        person.enter(self.tutor.join_code(course or next(iter(self.tutor.classrooms))))
        return person

    def seats(self, person):
        with self.store.reading() as connection:
            return seats_of(connection, Chat(person.stand_in.name, person.account))

    def as_pupil(self, person):
        """The same student, on the web."""
        return Pupil(self.tutor, next(seat.student for seat in self.seats(person) if seat.is_current), "")

    def turns(self, person):
        return self.store.history(self.as_pupil(person).student, None, False, 1000)

    def count(self, table):
        with self.store.reading() as connection:
            return connection.scalar(select(func.count()).select_from(table))
