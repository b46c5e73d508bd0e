"""The commands that run Rasa: `serve`, `chat` and `rasa`."""

import asyncio
import os
import signal
import socket
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import uvloop

from bot.channels.settings import ChatApps
from bot.cli.addresses import public_url_option, trusted_proxies_option
from bot.cli.chat_apps import chat_app_options
from bot.cli.options import database_option, home_option
from bot.launcher.home import Home, bundled_course
from bot.private_log import keep_private

if TYPE_CHECKING:
    from bot.console.site import Site
    from bot.gateway.following import Follower
    from bot.gateway.pipeline import Pipeline

# It need not exist: a course that has been served outlasts its folder.
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.option("--course", "folders", type=_FOLDER, multiple=True, help="A course to serve. Default: the bundled one.")
@home_option
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other machines connect.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@public_url_option
@trusted_proxies_option
@database_option
@click.option("--open", "is_open", is_flag=True, help="Let anyone join, without the link's code.")
@click.option(
    "--rate-limit",
    type=click.IntRange(0),
    default=60,
    show_default=True,
    help="Messages a minute per student; 0 for no limit.",
)
@click.option(
    "--sign-up-limit",
    type=click.IntRange(0, 1_000_000),
    envvar="TUTORLOOP_SIGN_UP_LIMIT",
    show_envvar=True,
    help="New students an hour from one address through one link; 0 for no limits on joining.  [default: 2000]",
)
@click.option(
    "--metrics-port",
    type=click.IntRange(0, 65535),
    envvar="TUTORLOOP_METRICS_PORT",
    show_envvar=True,
    help="Serve Prometheus metrics at /metrics on this port.",
)
@click.option(
    "--metrics-host",
    default="127.0.0.1",
    show_default=True,
    envvar="TUTORLOOP_METRICS_HOST",
    show_envvar=True,
    help="Where the metrics listen. They ask for no password.",
)
@chat_app_options
def serve(
    folders: tuple[Path, ...],
    home: Path,
    host: str,
    port: int,
    public_url: str | None,
    trusted_proxies: tuple[str, ...],
    database: str | None,
    is_open: bool,
    rate_limit: int,
    sign_up_limit: int | None,
    metrics_port: int | None,
    metrics_host: str,
    chat_apps: ChatApps,
) -> None:
    """Run the tutor, and print each course's link."""

    if metrics_port and metrics_port == port:
        raise click.BadParameter("The metrics need a port of their own.", param_hint="'--metrics-port'")
    listener = _claim_port(host, port, "--port")
    metrics_listener = None if metrics_port is None else _claim_port(metrics_host, metrics_port, "--metrics-port")

    async def run() -> None:
        from bot.affinity import on_one_core
        from bot.channels.running import running_chat_apps
        from bot.console.site import Site
        from bot.gateway.http_server import serving
        from bot.gateway.in_step import keeping_in_step
        from bot.gateway.tuning import tune
        from bot.web.app import web_app
        from tutor_core.roster.sign_ups import SignUps

        with listener:
            async with _teaching(folders or [bundled_course()], Home(home), database, rate_limit) as pipeline:
                if sign_up_limit is not None:
                    pipeline.tutor.sign_ups = SignUps(sign_up_limit)
                site = Site(
                    pipeline.tutor,
                    Home(home),
                    is_open,
                    trainer=pipeline.trainer,
                    public_url=public_url,
                    trusted_proxies=trusted_proxies,
                    rate_limit=rate_limit,
                )
                app = web_app(pipeline, site)
                async with (
                    keeping_in_step(site),
                    _showing_metrics(pipeline, metrics_host, metrics_listener),
                    on_one_core(),
                ):
                    tune()
                    listener.listen()
                    async with running_chat_apps(chat_apps, pipeline, site, app) as notices, serving(app, listener):
                        _say_where(site, notices, host, listener)
                        with closing(app.state.news):
                            await asyncio.Event().wait()

    _run_until_stopped(run, uvloop.new_event_loop)


@click.command()
@click.option("--course", "folder", type=_FOLDER, help="Default: the bundled course.")
@home_option
@database_option
@click.option("--name", default="Terminal", show_default=True, help="Each name keeps its own progress.")
def chat(folder: Path | None, home: Path, database: str | None, name: str) -> None:
    """Talk to the same tutor in this terminal."""

    async def run() -> None:
        from bot.terminal import converse

        source = folder or bundled_course()
        async with _teaching([source], Home(home), database, rate_limit=0) as pipeline:
            (classroom,) = pipeline.tutor.classrooms.values()
            # The terminal names pictures by their path, and the served copy's does not last.
            await converse(pipeline, replace(classroom.course, folder=source.resolve()), name)

    _run_until_stopped(run)


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@home_option
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def rasa(home: Path, arguments: tuple[str, ...]) -> None:
    """Run Rasa's own command line here, such as `rasa train` or `rasa test`."""

    async def run() -> None:
        from bot.launcher.install import prepare_rasa

        install = await prepare_rasa(Home(home))
        os.execve(install.python, [str(install.python), "-m", "rasa", *arguments], install.environment())

    _run_until_stopped(run)


@asynccontextmanager
async def _teaching(
    folders: Sequence[Path], home: Home, database: str | None, rate_limit: int
) -> AsyncIterator["Pipeline"]:
    from bot.gateway.stack import running_tutor

    names = [folder.resolve().name for folder in folders]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise click.ClickException(f"Two course folders are named '{twice}'. The name is the id: rename one.")
    with ExitStack() as held:
        followers = [held.enter_context(closing(_follower(folder, home))) for folder in folders]
        async with running_tutor([each.course for each in followers], home, database, rate_limit) as pipeline:
            with ExitStack() as watching:
                for follower in followers:
                    watching.enter_context(follower.following(pipeline.tutor))
                yield pipeline


@asynccontextmanager
async def _showing_metrics(pipeline: "Pipeline", host: str, listener: socket.socket | None) -> AsyncIterator[None]:
    from bot.gateway.http_server import serving
    from bot.gateway.scraping import metrics_app

    async with AsyncExitStack() as stack:
        if listener:
            stack.enter_context(listener).listen()
            await stack.enter_async_context(serving(metrics_app(pipeline.tutor.store), listener))
            click.echo(f"\nMetrics\n  {_origin(host, listener)}/metrics")
        yield


def _follower(folder: Path, home: Home) -> "Follower":
    from bot.gateway.following import Follower
    from tutor_core.course import CourseError

    try:
        return Follower(folder, home.courses, partial(click.echo, err=True))
    except CourseError as error:
        if not folder.exists():
            raise click.BadParameter(f"Directory '{folder}' does not exist.", param_hint="'--course'") from error
        raise click.ClickException(f"The course in {folder} has faults:\n{error}") from error


def _claim_port(host: str, port: int, option: str) -> socket.socket:
    """Bound before the slow start, so that a port in use is reported at once; it listens only when all is ready."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        cause = f"Cannot listen on {host}:{port}: {error.strerror}."
        raise click.ClickException(f"{cause} Try another {option}.") from error
    return listener


def _say_where(site: "Site", notices: Sequence[str], host: str, listener: socket.socket) -> None:
    origin = site.public_url or _origin(host, listener)
    for course in [classroom.course for classroom in site.tutor.classrooms.values()]:
        path = site.join_path(course.id)
        link = origin + path if path else "Its links are revoked; see the console."
        click.echo(f"\n{course.header.title}\n  {link}")
    for notice in notices:
        click.echo(f"\n{notice}")
    click.echo(f"\nThe instructor's console\n  {origin}{site.entrance}")
    reach = "Only this machine can connect; --host 0.0.0.0 lets others. " if host == "127.0.0.1" else ""
    reach = f"Listening on {_origin(host, listener)}. " if site.public_url else reach
    click.echo(f"\n{reach}Ctrl-C stops the tutor.")


def _origin(host: str, listener: socket.socket) -> str:
    name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{name}:{listener.getsockname()[1]}"


def _run_until_stopped(
    run: Callable[[], Coroutine[Any, Any, None]], new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None
) -> None:
    from bot.launcher.steps import SetupFailed
    from tutor_core.language.model_files import ModelUnavailable
    from tutor_core.storage.database import DatabaseUnusable

    async def stoppable() -> None:
        task = asyncio.create_task(run())
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            # Once only: a second Ctrl-C must not cut the clean-up short. Under nohup, a hang-up stays ignored.
            if stop != signal.SIGHUP or signal.getsignal(stop) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(stop, lambda: task.cancelling() or task.cancel())
        with suppress(asyncio.CancelledError):
            await task

    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", ORT_DISABLE_TELEMETRY="1")
    # A turn's matrices are tiny; worker threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    keep_private()
    try:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(stoppable())
    except (SetupFailed, DatabaseUnusable, ModelUnavailable, OSError) as error:
        raise click.ClickException(str(error)) from error
