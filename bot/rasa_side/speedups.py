"""Removes work that Rasa 3.6.21 repeats on every turn. It reaches into private names, so that version is pinned."""

from typing import Any

import jsonschema
from rasa.core.actions.action import RemoteAction


def apply() -> None:
    _replace(RemoteAction, "_validate_action_result", _validate_action_result)


def _replace(owner: object, name: str, replacement: object) -> None:
    if not hasattr(owner, name):
        raise RuntimeError(f"This Rasa has no {name}; it is not the version that Tutorloop pins.")
    setattr(owner, name, replacement)


_ACTION_RESULT = jsonschema.Draft202012Validator(RemoteAction.action_response_format_spec())


def _validate_action_result(action: RemoteAction, result: dict[str, Any]) -> bool:
    """Rasa checks and compiles the schema itself again for each reply."""
    _ACTION_RESULT.validate(result)
    return True
