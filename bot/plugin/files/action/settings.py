"""Yours to edit."""

import os

URL = os.environ.get("TUTORLOOP_URL", "http://127.0.0.1:8000").rstrip("/")
COURSE = os.environ.get("TUTORLOOP_COURSE", "statistics")
# From `tutorloop embed secret`. Keep it out of this file.
SECRET = os.environ.get("TUTORLOOP_SECRET", "").strip()

# True only if every channel in credentials.yml proves who the sender is. On `rest` and `socketio` the client picks
# its own sender id, and on `rest` its channel's name too, so anybody could read anybody's lesson.
TRUST_SENDER = False

# During a lesson, your assistant gets a message that the tutor does not claim, if your NLU is at least this sure.
LEAST_CONFIDENCE = 0.5
# Your intents that always go to your assistant, such as a call for help in an emergency.
ALWAYS_YOURS: set[str] = set()
# Your intents that are answers. They go to whoever asked last.
ANSWERS = {"affirm", "deny", "inform"}
# Your intents that mean "not understood".
NEVER_YOURS = {"nlu_fallback", "out_of_scope"}
# Your intents that end the lesson as well.
ENDINGS = {"goodbye", "restart"}
# A lesson that has been left alone this long no longer takes messages.
IDLE_MINUTES = 60
