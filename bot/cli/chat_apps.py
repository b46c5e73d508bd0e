"""The options of `serve` for Slack and Telegram."""

from bot.channels.settings import ChatApps
from bot.cli.options import option_group

chat_app_options = option_group("chat_apps", ChatApps)
