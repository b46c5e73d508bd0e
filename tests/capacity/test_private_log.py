import subprocess
import sys

CANARY = "zebra" + "finch"
MISHAPS = """
import asyncio, logging, sqlite3, sys, threading, warnings
import pydantic
from bot.private_log import keep_private

secret = sys.argv[1]
library = logging.getLogger("aiogram.event")
library.addHandler(logging.StreamHandler())
keep_private()

async def fail():
    raise ExceptionGroup(secret, [KeyError(secret)])

async def forget():
    asyncio.create_task(fail())
    await asyncio.sleep(0.01)

library.error(f"Update {secret} failed")
library.error("Cannot handle %s", secret)
library.error({"event": secret})
logging.getLogger("bot.gateway").warning("Badly put: %d", secret)
for mishap in (
    lambda: pydantic.TypeAdapter(int).validate_python(secret),
    lambda: sqlite3.connect(":memory:").execute(secret),
    lambda: open(secret),
):
    try:
        mishap()
    except Exception as error:
        error.add_note(secret)
        logging.getLogger("uvicorn.error").exception("Exception in ASGI application")
warnings.warn(secret)
asyncio.run(forget())
thread = threading.Thread(target=int, args=[secret])
thread.start()
thread.join()
for _ in range(500):
    logging.getLogger("bot.gateway").warning("Rasa gave no reply")
try:
    float(secret)
except ValueError as error:
    raise RuntimeError(secret) from error
"""


def test_no_path_to_the_log_quotes_its_input_and_each_still_says_what_failed(tmp_path):
    script = tmp_path / "mishaps.py"
    script.write_text(MISHAPS)
    run = subprocess.run(
        [sys.executable, "-c", f"import runpy; runpy.run_path({str(script)!r})", CANARY], capture_output=True, text=True
    )
    log = run.stdout + run.stderr
    assert CANARY not in log
    told = ["Cannot handle %s", "ValidationError", "SQLITE_ERROR", "No such file", "UserWarning", "KeyError"]
    assert [each for each in [*told, "ValueError", "RuntimeError", "in <lambda>"] if each not in log] == []
    assert (log.count("Rasa gave no reply"), run.returncode) == (3, 1)
