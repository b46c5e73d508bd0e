from dataclasses import replace

import click
import pytest
from click.testing import CliRunner
from fastapi import Request
from fastapi.testclient import TestClient

from bot.cli.addresses import public_url_option, trusted_proxies_option
from bot.web.app import web_app
from tests.console.school import PipelineWithoutRasa

FORWARDED = {"X-Forwarded-For": "198.51.100.1, 203.0.113.7", "X-Forwarded-Proto": "https"}


def app_with(school, **settings):
    school.app = web_app(PipelineWithoutRasa(school.tutor), replace(school.site, **settings))

    @school.app.get("/who")
    def who(request: Request):
        return [request.client.host, request.url.scheme]

    return school.app


@pytest.mark.parametrize(
    ("settings", "peer", "seen"),
    [
        ({}, "127.0.0.1", ["203.0.113.7", "https"]),
        ({}, "10.0.0.5", ["10.0.0.5", "http"]),
        ({"trusted_proxies": ("10.0.0.0/8",)}, "10.0.0.5", ["203.0.113.7", "https"]),
        ({"trusted_proxies": ()}, "127.0.0.1", ["127.0.0.1", "http"]),
    ],
)
def test_forwarded_headers_count_only_from_a_trusted_proxy(school, settings, peer, seen):
    assert TestClient(app_with(school, **settings), client=(peer, 1)).get("/who", headers=FORWARDED).json() == seen


def test_links_redirects_and_cookies_follow_the_public_address(school):
    app_with(school, public_url="https://tutor.example.edu")
    (link,) = school.instructor().data("courses/statistics/students")["links"]
    assert link["url"].startswith("https://tutor.example.edu/chat/statistics?code=")
    assert "Secure" in school.stranger().get("/console/sign-in").headers["set-cookie"]
    moved = school.stranger().get("/chat/statistics/", follow_redirects=False)
    assert moved.headers["location"] == "https://tutor.example.edu/chat/statistics"


@click.command()
@public_url_option
@trusted_proxies_option
def echo(public_url, trusted_proxies):
    click.echo(f"{public_url} {' '.join(trusted_proxies)}")


@pytest.mark.parametrize(
    ("variables", "said"),
    [
        ({"TUTORLOOP_PUBLIC_URL": "HTTPS://Tutor.example.edu:443/"}, "https://tutor.example.edu 127.0.0.1/32 ::1/128"),
        ({"TUTORLOOP_TRUSTED_PROXIES": "10.1.2.3/8, 192.0.2.1"}, "None 10.0.0.0/8 192.0.2.1/32"),
        ({"TUTORLOOP_TRUSTED_PROXIES": "none"}, "None \n"),
        ({"TUTORLOOP_TRUSTED_PROXIES": "proxy"}, "Give addresses or networks"),
        ({"TUTORLOOP_PUBLIC_URL": "tutor.example.edu"}, "is not the address of a site"),
        ({"TUTORLOOP_PUBLIC_URL": "https://example.edu/tutor"}, "with no path after it"),
    ],
)
def test_the_settings_are_tidied_or_refused(variables, said):
    assert said in CliRunner().invoke(echo, env=variables).output
