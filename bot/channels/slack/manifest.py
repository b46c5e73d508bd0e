"""The app's manifest, for either way of getting events."""

from pathlib import Path

import yaml

from bot.channels.settings import SLACK_PATH


def manifest_text(public_url: str | None = None) -> str:
    manifest = yaml.safe_load(Path(__file__).with_suffix(".yml").read_text(encoding="utf-8"))
    if public_url:
        settings, url = manifest["settings"], public_url.removesuffix(SLACK_PATH) + SLACK_PATH
        settings["socket_mode_enabled"] = False
        settings["event_subscriptions"]["request_url"] = settings["interactivity"]["request_url"] = url
        manifest["features"]["slash_commands"][0]["url"] = url
    return yaml.safe_dump(manifest, sort_keys=False)
