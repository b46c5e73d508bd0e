"""What the server's processes, its database and its own metrics say."""

from collections import defaultdict
from contextlib import suppress

import aiohttp
import psutil
from prometheus_client.parser import text_string_to_metric_families

from tutor_core.storage.store import Store

_PROCESSES = {"bot.rasa_side": "Rasa", "serve": "gateway"}
_SIZE = {
    True: "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    False: "SELECT pg_database_size(current_database())",
}


def cpu_seconds() -> dict[str, float]:
    """Of this process and of those that it has started."""
    spent, this = defaultdict[str, float](float), psutil.Process()
    for process in (this, *this.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            words, used = process.cmdline(), process.cpu_times()
            name = next((name for word, name in _PROCESSES.items() if word in words), "PostgreSQL")
            spent["the students" if process == this else name] += used.user + used.system
    return spent


def stored_bytes(store: Store) -> int:
    with store.reading() as connection:
        return int(connection.exec_driver_sql(_SIZE[store.is_sqlite]).scalar_one())


async def stage_seconds(url: str) -> dict[str, float]:
    async with aiohttp.ClientSession() as http, http.get(url, raise_for_status=True) as answer:
        samples = [each for family in text_string_to_metric_families(await answer.text()) for each in family.samples]
    return {each.labels["stage"]: each.value for each in samples if each.name == "tutorloop_stage_seconds_sum"}
