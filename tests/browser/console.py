"""The console in Chromium, served from this process and without Rasa."""

import socket
import threading
from contextlib import contextmanager

import uvicorn

from tests.live_server import wait_until


@contextmanager
def served(school):
    """Yields its address."""
    server = uvicorn.Server(uvicorn.Config(school.app, log_config=None, lifespan="off", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            wait_until(lambda: server.started, 30, "the console")
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def instructors_page(browser, url, instructor, **options):
    """Signed in as `instructor`, from `School.instructor`. Fails if a page throws or breaks its content policy."""
    faults = []
    with browser.new_context(base_url=url, **{"viewport": {"width": 1280, "height": 800}, **options}) as context:
        context.add_cookies(
            [{"name": "tutorloop_session", "value": instructor.cookies["tutorloop_session"], "url": url}]
        )
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda message: message.type == "error" and faults.append(message.text))
        yield context.new_page()
    assert faults == []
