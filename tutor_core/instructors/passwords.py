"""Hashing and checking passwords, with Argon2id."""

import secrets
import threading
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

MIN_LENGTH, MAX_LENGTH = 10, 1000

_HASHER = PasswordHasher()
# A hash takes 64 MB, so a crowd at the sign-in page must not all have one at once.
_ONE_AT_A_TIME = threading.Lock()


def hashed(password: str) -> str:
    with _ONE_AT_A_TIME:
        return _HASHER.hash(_as_bytes(password))


def is_right(password: str, stored: str | None) -> bool:
    """Takes as long where there is no account, so that the time does not tell which names exist."""
    stored = stored or _hash_of_nobody()
    with _ONE_AT_A_TIME:
        try:
            return _HASHER.verify(stored, _as_bytes(password))
        except VerificationError:
            return False


def _as_bytes(password: str) -> bytes:
    """Keyboards differ in how they spell an accented letter."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


@cache
def _hash_of_nobody() -> str:
    return hashed(secrets.token_hex())
