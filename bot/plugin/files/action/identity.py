"""Who is writing, as a JWT that Tutorloop accepts."""

import base64
import hashlib
import hmac
import json
import re
import time
from typing import Any

from . import settings

_LIFE_SECONDS = 300
# As Rasa's shell makes them, and socket.io with session_persistence. Whoever knows one has the conversation already.
_RANDOM_UUID = re.compile(r"[0-9a-f]{8}-?[0-9a-f]{4}-?4[0-9a-f]{3}-?[89ab][0-9a-f]{3}-?[0-9a-f]{12}", re.IGNORECASE)


class Unidentified(Exception):
    """The message is for the log."""


def identity_of(sender: str, metadata: dict[str, Any]) -> str:
    """If your own channel signs users in, return `signed(their_id, their_name)` here."""
    if passed := metadata.get("tutorloop_identity"):
        # The client can send anything, so it is Tutorloop that checks the signature.
        return str(passed)
    if settings.TRUST_SENDER:
        return signed(sender)
    if _RANDOM_UUID.fullmatch(sender):
        digest = hashlib.sha256(sender.encode()).hexdigest()
        return signed(f"guest:{digest}", f"Guest {digest[:6]}")
    raise Unidentified(
        "The sender id could be guessed, and the message has no metadata.tutorloop_identity. Send a signed identity, "
        "use a random UUID as the sender id (on socket.io, set session_persistence), or set TRUST_SENDER if all your "
        "channels prove who the sender is."
    )


def signed(subject: str, name: str | None = None) -> str:
    if not settings.SECRET:
        raise Unidentified("TUTORLOOP_SECRET is not set. `tutorloop embed secret COURSE` makes one.")
    claims = {"sub": subject, "name": name, "aud": settings.COURSE, "exp": int(time.time()) + _LIFE_SECONDS}
    body = b".".join(_encoded(json.dumps(part).encode()) for part in ({"alg": "HS256", "typ": "JWT"}, claims))
    return (body + b"." + _encoded(hmac.digest(settings.SECRET.encode(), body, "sha256"))).decode()


def _encoded(data: bytes) -> bytes:
    return base64.urlsafe_b64encode(data).rstrip(b"=")
