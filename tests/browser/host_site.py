"""Somebody else's site, with a strict content policy and intrusive styles."""

import threading
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.browser.student import Student
from tests.hosts.signing import signed

STYLES = """
html { font-size: 10px }
body { margin: 0; font: 18px/1.5 Georgia, serif; background: #fff; color: #111 }
main { max-width: 1100px; margin: auto; padding: 24px }
button, dialog, iframe { background: darkred !important; font-size: 40px !important }
tutorloop-chat { visibility: hidden !important }
#tutor { height: 640px }
"""


class HostSite(ThreadingHTTPServer):
    """On localhost, which to a browser is another site than the tutor's 127.0.0.1."""

    def __init__(self, tutor_url):
        super().__init__(("127.0.0.1", 0), _Pages)
        self.url, self.tutor_url = f"http://localhost:{self.server_port}", tutor_url
        self.policy = (
            f"default-src 'none'; style-src 'self'; img-src 'self'; connect-src 'self'; script-src {tutor_url}; "
            f"frame-src {tutor_url}; require-trusted-types-for 'script'"
        )
        self.data, self.secret, self.user = {}, None, None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,)).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def page(self):
        data = " ".join(f'data-{name.replace("_", "-")}="{escape(value)}"' for name, value in self.data.items())
        return f"""<!doctype html><html lang="en"><title>Statistics 101</title><link rel="stylesheet" href="/site.css">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <script src="{self.tutor_url}/embed.js" {data}></script>
            <main><h1>Statistics 101</h1><p>This week: sampling. <a href="/next">Next week</a></p>
            <div id="tutor"></div></main></html>"""


class _Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        site, status, kind = self.server, 200, "text/css" if self.path == "/site.css" else "text/html"
        if self.path == "/identity":
            status, body = (200, signed(site.secret, site.user, site.data["course"])) if site.user else (401, "")
        else:
            body = STYLES if self.path == "/site.css" else site.page()
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Security-Policy", site.policy)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class Visitor(Student):
    """`page` is the chat's frame, and `tab` the host's page."""

    def __init__(self, tab, server):
        super().__init__(tab.frame_locator("iframe"), server)
        self.tab = tab
        self.launcher = tab.get_by_role("button", name="Tutor")
        self.name = self.page.locator(".header-name")

    def open(self):
        self.launcher.click()
        expect(self.latest).to_be_visible()

    @property
    def frame(self):
        return self.tab.frames[-1]

    def come_back(self):
        self.tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
