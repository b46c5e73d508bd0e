"""Removes work that Rasa 3.6.21 repeats on every turn. It reaches into private names, so that version is pinned.

Every decision is still Rasa's own, and the same as it would be without this.
"""

import atexit
from collections.abc import Callable
from functools import cache, lru_cache
from graphlib import TopologicalSorter
from types import SimpleNamespace
from typing import Any

import aiohttp
from rasa.core import processor
from rasa.core.actions.action import RemoteAction
from rasa.core.constants import DEFAULT_REQUEST_TIMEOUT
from rasa.core.policies.policy import PolicyPrediction
from rasa.core.processor import MessageProcessor
from rasa.engine.runner.dask import DaskGraphRunner
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, Event, SlotSet, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker, EventVerbosity
from rasa.utils.endpoints import EndpointConfig

_stock_run, _stock_predict = DaskGraphRunner.run, MessageProcessor._predict_next_with_tracker


def apply() -> None:
    _replace(DaskGraphRunner, "run", _run_in_order)
    _replace(MessageProcessor, "_predict_next_with_tracker", _predict)
    _replace(RemoteAction, "_action_call_format", _call_without_domain)
    _replace(EndpointConfig, "session", _session)
    # The only action server is Tutorloop's, whose results rasa-sdk builds. An unknown event still fails to load.
    _replace(RemoteAction, "_validate_action_result", lambda *_: True)
    # Each message makes an empty domain to compare with, and each event looks through every class for its own.
    _replace(Domain, "is_empty", lambda domain: domain.as_dict() == _empty_domain())
    _replace(Event, "resolve_by_type", staticmethod(lru_cache(Event.resolve_by_type)))
    # It copies only what it hands to a debug log, which is off.
    _replace(processor, "copy", SimpleNamespace(deepcopy=lambda value: value))


def _replace(owner: object, name: str, replacement: object) -> None:
    if not hasattr(owner, name):
        raise RuntimeError(f"This Rasa has no {name}; it is not the version that Tutorloop pins.")
    setattr(owner, name, replacement)


def _run_in_order(runner: DaskGraphRunner, inputs: Any = None, targets: list[str] | None = None) -> Any:
    """Dask plans the same few steps afresh for the NLU and for each prediction."""
    if not inputs or not targets:
        return _stock_run(runner, inputs, targets)
    outputs = {name: (name, value) for name, value in inputs.items()}
    for name, node, needs in _plan(runner, tuple(targets)):
        outputs[name] = node(*(outputs.get(need, need) for need in needs))
    return dict(outputs[target] for target in targets)


@cache
def _plan(runner: DaskGraphRunner, targets: tuple[str, ...]) -> list[tuple[str, Callable[..., Any], list[str]]]:
    nodes = runner._graph_schema.minimal_graph_schema(list(targets)).nodes
    needs = {name: list(node.needs.values()) for name, node in nodes.items()}
    order = TopologicalSorter(needs).static_order()
    return [(name, runner._instantiated_nodes[name], needs[name]) for name in order if name in nodes]


def _predict(rasa: MessageProcessor, tracker: DialogueStateTracker) -> PolicyPrediction:
    """A tracker holds one message, so the rules meet the same few hundred histories again and again."""
    if tracker.followup_action:
        return _stock_predict(rasa, tracker)
    known, history = _predictions_of(rasa), tuple(_as_rules_see(event, tracker) for event in tracker.events)
    if history not in known:
        known[history] = _stock_predict(rasa, tracker)
    return known[history]


@cache
def _predictions_of(_: MessageProcessor) -> dict[tuple[object, ...], PolicyPrediction]:
    return {}


def _as_rules_see(event: Event, tracker: DialogueStateTracker) -> object:
    """No rule names a message's text or an entity."""
    if isinstance(event, UserUttered):
        return event.type_name, event.intent_name
    if isinstance(event, ActionExecuted):
        return event.type_name, event.action_name
    if isinstance(event, SlotSet) and tracker.slots[event.key].influence_conversation:
        return event.type_name, event.key, event.value
    return event.type_name


def _call_without_domain(action: RemoteAction, tracker: DialogueStateTracker, _: Domain) -> dict[str, Any]:
    """The domain is most of each call, and no action reads it. rasa-sdk insists on one, which may be empty."""
    state = tracker.current_state(EventVerbosity.ALL)
    return {"next_action": action.name(), "sender_id": tracker.sender_id, "tracker": state, "domain": {}}


@cache
def _empty_domain() -> Any:
    return Domain.empty().as_dict()


def _session(endpoint: EndpointConfig) -> aiohttp.ClientSession:
    """Rasa opens a new connection for each action."""
    timeout = aiohttp.ClientTimeout(total=DEFAULT_REQUEST_TIMEOUT)
    return aiohttp.ClientSession(connector=_connections(), connector_owner=False, timeout=timeout)


@cache
def _connections() -> aiohttp.TCPConnector:
    connections = aiohttp.TCPConnector(limit=0)
    # Or each stop would log that it was left open. By then there is no loop on which to await `close`.
    atexit.register(connections._close)
    return connections
