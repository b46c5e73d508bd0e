"""A host site's side of a signed identity."""

import time

import jwt


def signed(secret, sub="user-1", course="statistics", now=None, life=300, algorithm="HS256", **claims):
    claims = {"sub": sub, "aud": course, "exp": int((now.timestamp() if now else time.time()) + life), **claims}
    return jwt.encode({name: value for name, value in claims.items() if value is not None}, secret, algorithm)
