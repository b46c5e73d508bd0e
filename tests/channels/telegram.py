"""A loopback stand-in for the Telegram Bot API, with its documented limits."""

import asyncio
import io
import itertools
import json
import re
import time

from aiohttp import web
from PIL import Image

from tests.channels.stand_in import Broken, Person, Shown, StandIn, require, until

TOKEN = "7000000001:stand-in-token-for-telegram-0123456"
USERNAME = "class_tutor_bot"

_JSON_FIELDS = ("entities", "caption_entities", "reply_markup", "allowed_updates", "commands", "link_preview_options")
_FILES = {"sendPhoto": "photo", "sendAnimation": "animation", "sendVideo": "video", "sendAudio": "audio"}
_FILES["sendDocument"] = "document"
_STYLES = ("bold", "italic", "strikethrough")


def refusal(status, description, **parameters):
    body = {"ok": False, "error_code": status, "description": description, "parameters": parameters}
    return web.json_response(body, status=status)


def check_text(text, entities, longest):
    """Offsets count UTF-16 units. Entities nest or are apart, and code holds no other."""
    coded = text.encode("utf-16-le")
    require(len(coded) // 2 <= longest, "message is too long")
    require(len(entities) <= 100, "entities after the hundredth are dropped")
    require(len(json.dumps(entities)) <= 9500, "ENTITIES_TOO_LONG")
    for entity in entities:
        start, end = entity["offset"], entity["offset"] + entity["length"]
        require(entity["type"] in (*_STYLES, "code", "pre", "blockquote", "text_link"), "unsupported entity")
        require(0 <= start < end <= len(coded) // 2, "entity is outside the text")
        high_bytes = coded[1::2] + b"\0"
        require(not any(0xDC <= high_bytes[at] <= 0xDF for at in (start, end)), "entity cuts a UTF-16 symbol")
        require(entity["type"] != "text_link" or re.match(r"https?://[\w-]+\.\w", entity["url"]), "wrong HTTP URL")
        for other in entities:
            other_end = other["offset"] + other["length"]
            if other is not entity and start <= other["offset"] < end:
                require(other_end <= end or other["offset"] == start, "entities cross")
                is_inside = other_end <= end and other["type"] != "blockquote"
                require(not (is_inside and entity["type"] in ("code", "pre")), "code holds another entity")


def check_keyboard(markup):
    rows = markup["inline_keyboard"]
    require(sum(map(len, rows)) <= 100 and len(json.dumps(markup)) <= 10_000, "reply markup is too long")
    require(all(1 <= len(row) <= 8 for row in rows), "a row has up to 8 buttons")
    for button in itertools.chain(*rows):
        require(button["text"].strip(), "button text is empty")
        require(1 <= len(button["callback_data"].encode()) <= 64, "BUTTON_DATA_INVALID")
    return {button["text"]: button["callback_data"] for button in itertools.chain(*rows)}


class TelegramStandIn(StandIn):
    name = "telegram"

    def __init__(self, background, speed=1):
        self.unconfirmed, self.unanswered, self.answers = [], set(), []
        self.webhook, self.commands, self.blocked, self.uploads = None, [], set(), {}
        self._ids, self._poll = itertools.count(5_000_000_001), None
        super().__init__(background, speed)

    def routes(self):
        return [web.post("/bot{token}/{method}", self._called)]

    def person(self, name, settle):
        return TelegramPerson(self, str(next(self._ids)), name, settle)

    def is_idle(self):
        return not self.unconfirmed and not self.unanswered

    def deliver(self, **content):
        update = {"update_id": next(self._ids) - 5_000_000_000, **content}
        self.again(update)
        return update

    def again(self, update):
        if self.webhook is None:
            self.unconfirmed.append(update)
            return
        headers = {"Content-Type": "application/json", "X-Telegram-Bot-Api-Secret-Token": self.webhook["secret_token"]}
        until(lambda: self.post(self.webhook["url"], json.dumps(update), headers)[0] == 200, "the webhook")

    async def _called(self, request):
        method, form = request.match_info["method"], await request.post()
        arguments = {name: json.loads(value) if name in _JSON_FIELDS else value for name, value in form.items()}
        if request.match_info["token"] != TOKEN:
            return refusal(401, "Unauthorized")
        if (trouble := await self.trouble(method, arguments)) is not None:
            return trouble
        try:
            is_a_message = method == "sendMessage" or method in _FILES
            result = await (self._send(method, arguments) if is_a_message else getattr(self, method)(arguments))
        except Broken as rule:
            self.faults.append(str(rule))
            return refusal(400, f"Bad Request: {rule}")
        return result if isinstance(result, web.Response) else web.json_response({"ok": True, "result": result})

    async def getMe(self, _):
        return {"id": int(TOKEN.partition(":")[0]), "is_bot": True, "first_name": "Tutor", "username": USERNAME}

    async def setMyCommands(self, arguments):
        for command in arguments["commands"]:
            require(re.fullmatch("[a-z0-9_]{1,32}", command["command"]), "BOT_COMMAND_INVALID")
            require(1 <= len(command["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")
        self.commands = [command["command"] for command in arguments["commands"]]
        return True

    async def setWebhook(self, arguments):
        require(re.fullmatch(r"[A-Za-z0-9_-]{1,256}", arguments["secret_token"]), "secret token is not allowed")
        self.webhook = arguments
        return True

    async def deleteWebhook(self, arguments):
        require("drop_pending_updates" not in arguments, "students' waiting messages were dropped")
        self.webhook = None
        return True

    async def getUpdates(self, arguments):
        if self.webhook:
            return refusal(409, "Conflict: can't use getUpdates method while webhook is active")
        offset, self._poll = int(arguments.get("offset", 0)), (this := object())
        for update in [update for update in self.unconfirmed if update["update_id"] < offset]:
            self.unconfirmed.remove(update)
        give_up_at = time.monotonic() + int(arguments.get("timeout", 0))
        while not self.unconfirmed and time.monotonic() < give_up_at:
            await asyncio.sleep(0.01)
            if self._poll is not this:
                self.faults.append("two pollers at once")
                return refusal(409, "Conflict: terminated by other getUpdates request")
        return self.unconfirmed[:100]

    async def answerCallbackQuery(self, arguments):
        require(len(arguments.get("text", "")) <= 200, "MESSAGE_TOO_LONG")
        self.answers.append(arguments.get("text"))
        self.unanswered.discard(arguments["callback_query_id"])
        return True

    async def editMessageReplyMarkup(self, arguments):
        shown = next(s for s in self.chats[arguments["chat_id"]] if s.raw["message_id"] == int(arguments["message_id"]))
        require(arguments["reply_markup"] != shown.raw["reply_markup"], "message is not modified")
        shown.buttons, shown.raw["reply_markup"] = check_keyboard(arguments["reply_markup"]), arguments["reply_markup"]
        return shown.raw

    async def _send(self, method, arguments):
        chat = arguments["chat_id"]
        if chat in self.blocked:
            return refusal(403, "Forbidden: bot was blocked by the user")
        if self.is_too_fast(chat, 1, 5) or self.is_too_fast("all chats", 30, 30):
            return refusal(429, "Too Many Requests: retry after 1", retry_after=1)
        require("parse_mode" not in arguments, "the stand-in reads only entities")
        message = {
            "message_id": next(self._ids) - 5_000_000_000,
            "date": 1,
            "chat": {"id": int(chat), "type": "private"},
        }
        text, files = arguments.get("text") or arguments.get("caption", ""), []
        entities = arguments.get("entities") or arguments.get("caption_entities", [])
        check_text(text, entities, 1024 if method in _FILES else 4096)
        if field := _FILES.get(method):
            file_id = self._file(field, arguments)
            stored = {"file_id": file_id, "file_unique_id": file_id, "width": 1, "height": 1, "duration": 1}
            message[field], files = [stored] if field == "photo" else stored, [self.uploads[file_id]]
        else:
            require(text.strip(), "message text is empty")
        message |= {"entities": entities} | {name: arguments[name] for name in ("reply_markup",) if name in arguments}
        buttons = check_keyboard(message["reply_markup"]) if "reply_markup" in message else {}
        self.chats[chat].append(
            Shown(text, message, buttons, files, [each["url"] for each in entities if "url" in each])
        )
        return message

    def _file(self, field, arguments):
        if not arguments[field].startswith("attach://"):
            require(arguments[field] in self.uploads, "wrong file identifier, or an address that cannot be fetched")
            return arguments[field]
        content = arguments[arguments[field].removeprefix("attach://")].file.read()
        require(len(content) <= (10_000_000 if field == "photo" else 50_000_000), "file is too big")
        if field == "photo":
            require(content.startswith((b"\x89PNG", b"\xff\xd8")), "IMAGE_PROCESS_FAILED")
            size = Image.open(io.BytesIO(content)).size
            require(sum(size) <= 10_000 and max(size) <= 20 * min(size), "PHOTO_INVALID_DIMENSIONS")
        file_id = f"file{next(self._ids)}"
        self.uploads[file_id] = content
        return file_id


class TelegramPerson(Person):
    @property
    def _user(self):
        return {"id": int(self.account), "is_bot": False, "first_name": self.name}

    def message(self, **content):
        chat = {"id": int(self.account), "type": "private"}
        return {"message_id": len(self.chat) + 1, "date": 1, "chat": chat, "from": self._user, **content}

    def send(self, text, **details):
        return self.stand_in.deliver(message=self.message(text=text, **details))

    def reply(self, shown, text):
        return self.say(text, reply_to_message=dict(shown.raw))

    def send_attachment(self):
        self.stand_in.deliver(message=self.message(voice={"file_id": "v", "file_unique_id": "v", "duration": 2}))

    def edit(self, text):
        self.stand_in.deliver(edited_message=self.message(text=text, edit_date=2))

    def command(self, name, argument=""):
        return self.say(f"/{name} {argument}".strip())

    def enter(self, code):
        """By a deep link."""
        assert re.fullmatch("[A-Za-z0-9_-]{1,64}", code)
        return self.command("start", code)

    def tap(self, shown, data):
        query = {"id": str(next(self.stand_in._ids)), "from": self._user, "chat_instance": "1", "data": data}
        self.stand_in.unanswered.add(query["id"])
        return self.stand_in.deliver(callback_query=query | {"message": dict(shown.raw)})

    def submit(self, letters, shown=None):
        shown = shown or self.find("Submit")[0]
        for letter in letters:
            self.tap(shown, shown.buttons[f"☐ {letter}"])
            until(self.stand_in.is_idle)
        self.tap(shown, shown.buttons["Submit"])
        return self.read()
