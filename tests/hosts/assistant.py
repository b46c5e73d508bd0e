"""Another team's small Rasa assistant, trained and run with Rasa's own environment."""

import socket
import subprocess
import uuid
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.live_server import wait_until

# It has a rule, a story of two turns and a form. Its classifier trains in a moment, and is as overconfident as DIET.
FILES = {
    "config.yml": """
recipe: default.v1
assistant_id: campus
language: en
pipeline:
  - name: WhitespaceTokenizer
  - name: CountVectorsFeaturizer
  - {name: CountVectorsFeaturizer, analyzer: char_wb, min_ngram: 2, max_ngram: 4}
  - name: LogisticRegressionClassifier
  - {name: FallbackClassifier, threshold: 0.15, ambiguity_threshold: 0.0}
policies: [name: MemoizationPolicy, name: RulePolicy]
""",
    "domain.yml": """
version: "3.1"
intents: [greet, goodbye, affirm, deny, opening_hours, lost_card, book_room]
slots:
  room: {type: text, mappings: [{type: from_text, conditions: [{active_loop: room_form, requested_slot: room}]}]}
forms: {room_form: {required_slots: [room]}}
actions: [action_hours]
responses:
  utter_greet: [text: Welcome to the campus desk.]
  utter_goodbye: [text: Bye.]
  utter_unsure: [text: The desk didn't follow that.]
  utter_offer_card: [text: "Shall I order a new card?"]
  utter_card_ordered: [text: A new card is on its way.]
  utter_ask_room: [text: "Which room?"]
  utter_booked: [text: "Room {room} is booked."]
""",
    "data/nlu.yml": 'version: "3.1"\nnlu:\n'
    + "".join(
        f"- intent: {intent}\n  examples: |\n" + "".join(f"    - {each}\n" for each in examples.split(", "))
        for intent, examples in {
            "greet": "hi, hello, hey there, good morning, hello there",
            "goodbye": "bye, goodbye, bye bye, see you later",
            "affirm": "yes, yes please, yeah, sure, ok",
            "deny": "no, no thanks, nope, not now",
            "opening_hours": "when is the library open, opening hours, what time do you close, is the library open",
            "lost_card": "I lost my card, my student card is gone, I need a new card, lost card",
            "book_room": "book a room, I want to book a room, reserve a study room, can I book a room",
        }.items()
    ),
    "data/rules.yml": """
version: "3.1"
rules:
- {rule: greet, steps: [intent: greet, action: utter_greet]}
- {rule: goodbye, steps: [intent: goodbye, action: utter_goodbye]}
- {rule: unsure, steps: [intent: nlu_fallback, action: utter_unsure]}
- {rule: hours, steps: [intent: opening_hours, action: action_hours]}
- {rule: room, steps: [intent: book_room, action: room_form, active_loop: room_form]}
- rule: booked
  condition: [active_loop: room_form]
  steps: [action: room_form, active_loop: null, slot_was_set: [requested_slot: null], action: utter_booked]
""",
    "data/stories.yml": """
version: "3.1"
stories:
- {story: card, steps: [intent: lost_card, action: utter_offer_card, intent: affirm, action: utter_card_ordered]}
""",
    "actions/__init__.py": "",
    "actions/actions.py": """
from rasa_sdk import Action

class Hours(Action):
    def name(self):
        return "action_hours"

    def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message(text="We are open from 9 to 5.")
        return []
""",
    "credentials.yml": "rest:\n",
}


def write_project(folder):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running_assistant(folder, install, **variables):
    """Trains it as `tutorloop plugin add` says to, and yields the address of its REST channel."""
    environment = install.environment() | {"PYTHONPATH": "", "SANIC_HOST": "127.0.0.1", **variables}
    rasa, log = [install.python, "-m", "rasa"], folder / "output.log"
    (folder / "domain.yml").rename(folder / "domain" / "domain.yml")
    with ExitStack() as stack:
        output = stack.enter_context(log.open("w"))
        options = {"cwd": folder, "env": environment, "stdout": output, "stderr": output}
        assert subprocess.run([*rasa, "train", "--domain", "domain"], **options).returncode == 0, log.read_text()
        actions_port, port = free_port(), free_port()
        (folder / "endpoints.yml").write_text(f"action_endpoint: {{url: 'http://127.0.0.1:{actions_port}/webhook'}}")
        processes = [
            subprocess.Popen([*rasa, "run", "actions", "--port", str(actions_port)], **options),
            subprocess.Popen([*rasa, "run", "--interface", "127.0.0.1", "--port", str(port)], **options),
        ]
        for process in processes:
            stack.callback(process.wait)
            stack.callback(process.kill)

        def has_started():
            assert all(process.poll() is None for process in processes), log.read_text()
            with suppress(httpx.TransportError):
                return all(httpx.get(f"http://127.0.0.1:{each}/", trust_env=False) for each in (actions_port, port))

        wait_until(has_started, 600, "the assistant")
        yield f"http://127.0.0.1:{port}/webhooks/rest/webhook"


class User:
    def __init__(self, url, sender=None, **metadata):
        self.url, self.sender, self.metadata = url, sender or str(uuid.uuid4()), metadata

    def say(self, text, **metadata):
        """Gives all that was said back, as one text."""
        body = {"sender": self.sender, "message": text, "metadata": self.metadata | metadata}
        self.heard = httpx.post(self.url, json=body, timeout=60, trust_env=False).raise_for_status().json()
        return "\n".join(message.get("text", "") for message in self.heard)

    def button(self, title):
        buttons = [button for message in self.heard for button in message.get("buttons", [])]
        return next(button["payload"] for button in buttons if button["title"].startswith(title))
