"""Options that say where the server is, as others see it."""

from ipaddress import ip_network
from urllib.parse import urlsplit

import click

from tutor_core.hosts.origins import NotAnOrigin, origin_of


def server_address(_context: click.Context, _option: click.Parameter, given: str | None) -> str | None:
    if not given:
        return None
    try:
        origin = origin_of(given)
    except NotAnOrigin as fault:
        raise click.BadParameter(f"{fault}.") from fault
    if urlsplit(given.strip()).path.strip("/"):
        raise click.BadParameter(f"Tutorloop needs a host name of its own, with no path after it, such as {origin}.")
    return origin


def _networks(_context: click.Context, _option: click.Parameter, given: str) -> tuple[str, ...]:
    if given.strip() == "none":
        return ()
    try:
        return tuple(str(ip_network(each, strict=False)) for each in given.replace(",", " ").split())
    except ValueError as fault:
        raise click.BadParameter(f"{fault}. Give addresses or networks, such as 10.0.0.0/8, or 'none'.") from fault


public_url_option = click.option(
    "--public-url",
    metavar="URL",
    envvar="TUTORLOOP_PUBLIC_URL",
    show_envvar=True,
    callback=server_address,
    help="The address that students use, if a proxy stands in front. Every link is made from it.",
)
trusted_proxies_option = click.option(
    "--trusted-proxies",
    metavar="LIST",
    default="127.0.0.1,::1",
    show_default=True,
    envvar="TUTORLOOP_TRUSTED_PROXIES",
    show_envvar=True,
    callback=_networks,
    help="The addresses or networks whose X-Forwarded-For and X-Forwarded-Proto are believed, or 'none'.",
)
