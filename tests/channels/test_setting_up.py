"""Tokens, and starting with and without the apps."""

import os
import subprocess
import sys

import click
import pytest
from aiohttp import web
from click.testing import CliRunner

from bot.cli.chat_apps import chat_app_options
from bot.launcher.steps import SetupFailed
from tests.channels import slack, telegram


def started_with(arguments=(), **variables):
    seen = []

    @click.command()
    @chat_app_options
    def command(chat_apps):
        seen.extend([chat_apps, dict(os.environ)])

    environment = {f"TUTORLOOP_{name.upper()}": value for name, value in variables.items()}
    return CliRunner().invoke(command, arguments, env=environment), *seen


def test_tokens_leave_the_environment_and_show_in_no_repr():
    given = {
        "telegram_token": f" {telegram.TOKEN}\n",
        "slack_bot_token": slack.BOT_TOKEN,
        "slack_app_token": slack.APP_TOKEN,
    }
    _, apps, environment = started_with(slack_api="https://slack-gov.com/api/", **given)
    assert (apps.tokens.telegram, apps.tokens.slack_app) == (telegram.TOKEN, slack.APP_TOKEN)
    assert apps.slack_api == "https://slack-gov.com/api"
    assert "stand-in" not in f"{apps!r} {environment}"


@pytest.mark.parametrize(
    ("arguments", "variables", "message"),
    [
        ([], {"telegram_token": "@secret_bot"}, "TUTORLOOP_TELEGRAM_TOKEN must be the token from @BotFather"),
        ([], {"slack_bot_token": "xapp-secret", "slack_app_token": "xoxb-secret"}, "starts with xoxb-"),
        ([], {"slack_bot_token": "xoxb-secret"}, "and with it TUTORLOOP_SLACK_APP_TOKEN"),
        ([], {"slack_app_token": "xapp-secret"}, "Slack needs TUTORLOOP_SLACK_BOT_TOKEN"),
        (["--telegram-webhook"], {}, "needs TUTORLOOP_TELEGRAM_TOKEN"),
        (["--telegram-api", "localhost:8081"], {}, "give a whole address"),
    ],
)
def test_a_mistake_is_named_without_its_value(arguments, variables, message):
    (result,) = started_with(arguments, **variables)
    assert (result.exit_code != 0, message in result.stderr, "secret" in result.output) == (True, True, False)


@pytest.mark.parametrize(
    ("app", "token", "message"),
    [
        ("telegram", {"telegram": "1:wrong"}, "Telegram does not accept TUTORLOOP_TELEGRAM_TOKEN"),
        ("slack", {"slack_bot": "xoxb-wrong"}, "Slack does not accept TUTORLOOP_SLACK_BOT_TOKEN"),
        ("slack", {"slack_app": "xapp-wrong"}, "Slack does not accept TUTORLOOP_SLACK_APP_TOKEN"),
    ],
)
def test_a_wrong_token_stops_the_start(new_campus, app, token, message, caplog):
    with pytest.raises(SetupFailed, match=message) as failure:
        new_campus(app).serve(**token)
    assert "wrong" not in f"{failure.value} {caplog.text}"


def test_a_slack_app_without_its_scopes_stops_the_start(new_campus):
    campus = new_campus("slack")
    campus.stand_in.scopes.remove("im:history")
    with pytest.raises(SetupFailed, match="lacks im:history"):
        campus.serve()


def test_an_app_that_is_down_does_not_stop_the_start(new_campus, app):
    campus = new_campus(app)
    campus.stand_in.fail({"slack": "auth.test", "telegram": "getMe"}[app], lambda: web.Response(status=503), 10**6)
    assert "cannot be reached just now" in campus.serve().notices[0]
    assert "cannot be reached just now" in campus.instructor().visit("/console/courses/choices/students").text
    campus.stand_in.troubles.clear()
    assert "Correct" in campus.joined().say("A")


def test_no_apps_library_is_imported_unless_it_is_set_up():
    check = (
        "import sys, bot.cli; light = set(sys.modules); import bot.channels.running, bot.web.app;"
        "print({'sqlalchemy', 'aiohttp'} & light, {'aiogram', 'slack_bolt', 'slack_sdk', 'ziamath'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout == "set() set()\n"
