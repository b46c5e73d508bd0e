"""Web origins, written as a browser writes them."""

import re
from urllib.parse import urlsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63}){0,20}|\[[0-9a-f:.]{2,45}\]")
_LONGEST_ADDRESS = 2000


class NotAnOrigin(ValueError):
    pass


def origin_of(address: str) -> str:
    """Of any page's address, such as `https://example.edu` for `HTTPS://Example.edu:443/stats`."""
    fault = NotAnOrigin(f"“{address[:80]}” is not the address of a site, such as https://example.edu")
    try:
        parts = urlsplit(address.strip()[:_LONGEST_ADDRESS])
        name, port = parts.hostname or "", parts.port
        host = f"[{name}]" if ":" in name else name.encode("idna").decode()
    except ValueError as error:
        raise fault from error
    if parts.scheme not in _DEFAULT_PORTS or parts.username is not None or not _HOST.fullmatch(host):
        raise fault
    return f"{parts.scheme}://{host}" + ("" if port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{port}")
