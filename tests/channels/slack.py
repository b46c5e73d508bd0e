"""A loopback stand-in for Slack's Web API, uploads, Socket Mode and signed requests, with their documented limits."""

import hmac
import html
import itertools
import json
import re
import time
from urllib.parse import urlencode

from aiohttp import WSMsgType, web

from tests.channels.block_kit import read_blocks
from tests.channels.stand_in import Broken, Person, Shown, StandIn, require, until

BOT_TOKEN, APP_TOKEN = "xoxb-1-stand-in-bot-token", "xapp-1-stand-in-app-token"
SIGNING_SECRET = "0123456789abcdef0123456789abcdef"
BOT_USER = "U0TUTOR"

SCOPES = {
    "chat.postMessage": "chat:write",
    "chat.postEphemeral": "chat:write",
    "conversations.history": "im:history",
    "conversations.open": "im:write",
    "files.getUploadURLExternal": "files:write",
    "files.completeUploadExternal": "files:write",
    "files.info": "files:read",
    "users.info": "users:read",
}


def refusal(error, status=200, headers=None, **more):
    return web.json_response({"ok": False, "error": error, **more}, status=status, headers=headers)


def signed(body, secret=SIGNING_SECRET, age=0):
    stamp = str(int(time.time()) - age)
    signature = hmac.new(secret.encode(), f"v0:{stamp}:{body}".encode(), "sha256").hexdigest()
    return {"X-Slack-Request-Timestamp": stamp, "X-Slack-Signature": f"v0={signature}"}


class SlackStandIn(StandIn):
    """It grants the scopes of the manifest that it is given. With a `request_url` it uses HTTP, and else the socket."""

    name = "slack"

    def __init__(self, background, manifest, speed=1):
        self.scopes = set(manifest["oauth_config"]["scopes"]["bot"])
        self.events = manifest["settings"]["event_subscriptions"]["bot_events"]
        self.request_url, self.sockets, self.tickets = None, [], set()
        self.unacknowledged, self.acknowledgements = {}, []
        self.names, self.files, self.ephemeral, self.blocked = {}, {}, [], set()
        self._ids = itertools.count(100_000_001)
        super().__init__(background, speed)

    def routes(self):
        return [
            web.route("*", "/api/{method}", self._called),
            web.post("/upload/{id}", self._uploaded),
            web.get("/link", self._socket),
        ]

    def person(self, name, settle):
        account = f"U{next(self._ids)}"
        self.names[account] = name
        return SlackPerson(self, account, name, settle)

    def is_idle(self):
        return not self.unacknowledged

    def stamp(self):
        return f"{time.time():.6f}"

    def event(self, event):
        assert (f"message.{event['channel_type']}" if event["type"] == "message" else event["type"]) in self.events
        body = {"type": "event_callback", "team_id": "T1", "event_id": f"Ev{next(self._ids)}", "event": event}
        return self.again(("events_api", body))

    def again(self, delivery, retry=0):
        kind, payload = delivery
        envelope = {"envelope_id": str(next(self._ids)), "type": kind, "payload": payload, "retry_attempt": retry}
        self.unacknowledged[envelope["envelope_id"]] = delivery
        if self.request_url is None:
            socket = until(lambda: [each for each in self.sockets if not each.closed], "a socket")[-1]
            self.background.run(socket.send_json(envelope))
            return delivery
        is_event = kind == "events_api"
        form = payload if kind == "slash_commands" else {"payload": json.dumps(payload)}
        body = json.dumps(payload) if is_event else urlencode(form)
        content_type = {"Content-Type": "application/json" if is_event else "application/x-www-form-urlencoded"}
        retried = {"X-Slack-Retry-Num": str(retry)} if retry else {}
        status, answer = self.post(self.request_url, body, signed(body) | content_type | retried)
        if status == 200:
            self._acknowledged({"envelope_id": envelope["envelope_id"], "payload": {"text": answer}})
        return delivery

    def retry(self):
        """What has not been acknowledged."""
        for envelope in list(self.unacknowledged):
            self.again(self.unacknowledged.pop(envelope), retry=1)

    def _acknowledged(self, answer):
        self.acknowledgements.append((answer.get("payload") or {}).get("text", ""))
        self.unacknowledged.pop(answer["envelope_id"], None)

    async def _socket(self, request):
        self.tickets.remove(request.query["ticket"])
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.sockets.append(socket)
        try:
            await socket.send_json({"type": "hello", "num_connections": len(self.sockets)})
            async for message in socket:
                if message.type == WSMsgType.TEXT:
                    self._acknowledged(message.json())
        finally:
            self.sockets.remove(socket)
        return socket

    async def _called(self, request):
        method = request.match_info["method"]
        is_json = request.content_type == "application/json"
        arguments = {**request.query, **(await request.json() if is_json else await request.post())}
        wanted = APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN
        if request.headers.get("Authorization") != f"Bearer {wanted}":
            return refusal("invalid_auth")
        if method in SCOPES and SCOPES[method] not in self.scopes:
            return refusal("missing_scope", needed=SCOPES[method])
        if (trouble := await self.trouble(method, arguments)) is not None:
            return trouble
        try:
            result = getattr(self, method.replace(".", "_"))(arguments)
        except Broken as rule:
            self.faults.append(str(rule))
            return refusal("invalid_blocks", errors=[str(rule)])
        if isinstance(result, web.Response):
            return result
        return web.json_response({"ok": True, **result}, headers={"x-oauth-scopes": ",".join(self.scopes)})

    def auth_test(self, _):
        return {
            "url": "https://class.slack.com/",
            "team": "Class",
            "user": "tutor",
            "user_id": BOT_USER,
            "bot_id": "B1",
        }

    def apps_connections_open(self, _):
        self.tickets.add(ticket := str(next(self._ids)))
        return {"url": f"{self.url.replace('http', 'ws')}/link?ticket={ticket}"}

    def users_info(self, arguments):
        return {"user": {"id": arguments["user"], "real_name": self.names[arguments["user"]]}}

    def conversations_open(self, arguments):
        return {"channel": {"id": f"D{arguments['users']}"}}

    def conversations_history(self, arguments):
        """The latest first."""
        messages = (shown.raw for shown in reversed(self.chats[arguments["channel"][1:]]) if shown.raw)
        earlier = [each for each in messages if float(each["ts"]) <= float(arguments["latest"])]
        is_inclusive = arguments.get("inclusive") in ("1", "true")
        found = [each for each in earlier if is_inclusive or each["ts"] != arguments["latest"]]
        return {"messages": found[: int(arguments["limit"])]}

    def chat_postEphemeral(self, arguments):
        self.ephemeral.append(arguments)
        return {}

    def chat_postMessage(self, arguments):
        channel = arguments["channel"]
        if channel in self.blocked:
            return refusal("channel_not_found")
        if self.is_too_fast(channel, 1, 5) or self.is_too_fast("the workspace", 6, 20):
            return refusal("ratelimited", 429, {"Retry-After": "1"})
        require(0 < len(arguments["text"]) <= 4000, "text is for notifications, and has up to 4,000 characters")
        require(not re.search("[<>]|&(?!amp;|lt;|gt;)", arguments["text"]), "text has a control character unescaped")
        text, buttons, file_ids, links = read_blocks(arguments["blocks"])
        files = [self.files.get(file_id, {}) for file_id in file_ids]
        # Slack takes a moment over a new file. Here that moment lasts until it is first asked for.
        if [file for file in files if not file.get("is_complete") or file.pop("is_new", False)]:
            return refusal("invalid_blocks", errors=["invalid slack file [json-pointer:/blocks/0/slack_file]"])
        contents = [file["content"] for file in files]
        require(all(each.startswith((b"\x89PNG", b"\xff\xd8", b"GIF8")) for each in contents), "not a PNG, JPEG or GIF")
        self.chats[channel].append(Shown(text, arguments | {"ts": (stamp := self.stamp())}, buttons, contents, links))
        return {"channel": f"D{channel}", "ts": stamp}

    def files_getUploadURLExternal(self, arguments):
        if self.is_too_fast("uploads", 100 / 60, 100):
            return refusal("ratelimited", 429, {"Retry-After": "1"})
        file_id = f"F{next(self._ids)}"
        self.files[file_id] = {"length": int(arguments["length"]), "is_new": True}
        return {"file_id": file_id, "upload_url": f"{self.url}/upload/{file_id}"}

    async def _uploaded(self, request):
        self.files[request.match_info["id"]]["content"] = await request.read()
        return web.Response(text="OK")

    def files_completeUploadExternal(self, arguments):
        (named,) = json.loads(arguments["files"])
        file, channel = self.files[named["id"]], arguments.get("channel_id")
        require(len(file["content"]) == file["length"], "the file is not as long as was said")
        require(channel is None or re.match("[CDG]", channel), "a file is shared to a channel, not to a user")
        file |= {"is_complete": True, "channel": channel, "title": named["title"]}
        return {"files": [named]}

    def files_info(self, arguments):
        """A shared file shows up only at the second look, so a message that does not wait for it comes first."""
        file = self.files[arguments["file"]]
        if file.pop("is_new", False):
            return {"file": {"shares": {}}}
        self.chats[file["channel"][1:]].append(Shown(file["title"], {}, files=[file["content"]]))
        return {"file": {"shares": {"private": {file["channel"]: [{"ts": self.stamp()}]}}}}


class SlackPerson(Person):
    def message(self, **content):
        where = {"channel": f"D{self.account}", "channel_type": "im", "ts": self.stand_in.stamp()}
        return {"type": "message", "user": self.account, **where, **content}

    def send(self, text, **details):
        """As Slack passes it on: escaped, and with links in brackets."""
        assert not text.startswith("/"), "Slack would take this for a command"
        marked_up = re.sub(r"https?://\S+", r"<\g<0>>", html.escape(text, quote=False))
        return self.stand_in.event(self.message(text=marked_up, **details))

    def reply(self, shown, text):
        return self.say(text, thread_ts=shown.raw["ts"])

    def send_attachment(self):
        self.stand_in.event(self.message(subtype="file_share", text="", files=[{"id": "F1"}]))

    def edit(self, text):
        edited = self.message(text=text, edited={"user": self.account})
        self.stand_in.event(self.message(subtype="message_changed", message=edited))

    def mention(self, text, **details):
        event = {"type": "app_mention", "user": self.account, "channel": "C1", "ts": self.stand_in.stamp()}
        self.stand_in.event(event | {"text": f"<@{BOT_USER}> {text}", **details})
        return self.read()

    def command(self, name, argument="", channel=None):
        body = {"command": "/tutor", "text": f"{name} {argument}".strip(), "trigger_id": self.stand_in.stamp()}
        where = {"user_id": self.account, "team_id": "T1", "channel_id": channel or f"D{self.account}"}
        self.stand_in.again(("slash_commands", body | where))
        return self.read()

    def enter(self, code):
        return self.say(code)

    def _act(self, shown, action, ticked=()):
        boxes = {"type": "checkboxes", "selected_options": [{"value": letter} for letter in ticked]}
        payload = {
            "type": "block_actions",
            "team": {"id": "T1"},
            "user": {"id": self.account, "team_id": "T1"},
            "channel": {"id": f"D{self.account}"},
            "message": {"blocks": shown.raw["blocks"]},
            "state": {"values": {"block": {"ticks 0": boxes}} if ticked else {}},
            "actions": [action | {"block_id": "block", "action_ts": self.stand_in.stamp()}],
        }
        return self.stand_in.again(("interactive", payload))

    def tap(self, shown, data, ticked=()):
        buttons = (each for block in shown.raw["blocks"] if block["type"] == "actions" for each in block["elements"])
        return self._act(shown, next(each for each in buttons if each["type"] == "button") | {"value": data}, ticked)

    def submit(self, letters, shown=None):
        shown = shown or self.find("Submit")[0]
        for count, letter in enumerate(letters, 1):
            self._act(shown, {"type": "checkboxes", "action_id": shown.buttons[f"☐ {letter}"]}, letters[:count])
        self.tap(shown, shown.buttons["Submit"], letters)
        return self.read()
