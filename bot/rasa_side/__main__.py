"""Rasa's own command line, as a child of `tutorloop`."""

import os
import sys
import threading


def _exit_with_parent() -> None:
    """The parent holds standard input open, so it closes even when the parent is killed outright."""
    while os.read(sys.stdin.fileno(), 1):
        pass
    os._exit(0)


def main() -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # Importing Rasa takes seconds, and the parent may die in them.
    from rasa.__main__ import main as rasa_main

    if os.environ.get("TUTORLOOP_RASA_SPEEDUPS") == "1":
        from bot.rasa_side import speedups

        speedups.apply()
    rasa_main()


if __name__ == "__main__":
    main()
