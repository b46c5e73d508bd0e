import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.student import Student

PATIENCE_MS = 20_000
DESKTOP = {"width": 1280, "height": 800}
QUIET_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


# Not for the whole run: while Playwright is open, its event loop stops other tests from starting theirs.
@pytest.fixture(scope="package")
def browser():
    chromium = os.environ.get("TUTORLOOP_CHROMIUM") or shutil.which("chromium")
    if not chromium:
        pytest.skip("needs chromium on PATH, or its path in TUTORLOOP_CHROMIUM")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_FLAGS)


@pytest.fixture
def new_student(request, browser, server):
    """Opens fresh browser profiles, and fails the test if one logs an error or asks another host for anything."""
    contexts = []
    faults = []
    provokes_failures = "failing_requests" in request.fixturenames

    def note_console(message):
        is_provoked = provokes_failures and message.text.startswith("Failed to load resource")
        if message.type == "error" and not is_provoked:
            faults.append(f"{message.text} at {message.location['url']}")

    def note_request(sent):
        if not sent.url.startswith((f"{server.url}/", "data:")):
            faults.append(f"request to {sent.url}")

    def open_profile(**options):
        context = browser.new_context(**{"viewport": DESKTOP, "reduced_motion": "reduce", **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        # As on plain http away from localhost.
        context.add_init_script("delete Crypto.prototype.randomUUID")
        context.on("console", note_console)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", note_request)
        return Student(context.new_page(), server)

    yield open_profile
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def failing_requests():
    """For tests that make requests fail on purpose, which the browser logs as errors."""


@pytest.fixture
def student(new_student):
    return new_student()


@pytest.fixture
def phone_student(new_student):
    return new_student(viewport={"width": 320, "height": 640}, is_mobile=True, has_touch=True)
