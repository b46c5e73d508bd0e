"""Starts the chat apps that are set up, and stops them again."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from bot.channels.settings import ChatApps
from bot.console.site import Site
from bot.gateway.pipeline import Pipeline


@asynccontextmanager
async def running_chat_apps(apps: ChatApps, pipeline: Pipeline, site: Site, web: FastAPI) -> AsyncIterator[list[str]]:
    """Gives what to tell the instructor at the start."""
    yield []
