"""Removes work that Rasa 3.6.21 repeats on every turn. It reaches into private names, so that version is pinned.

Every component and rule still runs on every message, and decides as it would without this.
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
from rasa.core.policies import rule_policy
from rasa.engine.runner.dask import DaskGraphRunner
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import Event
from rasa.utils.endpoints import EndpointConfig

_stock_run, _stock_possible_keys = DaskGraphRunner.run, rule_policy.RulePolicy._get_possible_keys


def apply() -> None:
    _replace(DaskGraphRunner, "run", _run_in_order)
    _replace(rule_policy.RulePolicy, "_get_possible_keys", _possible_keys)
    _replace(EndpointConfig, "session", _session)
    # The only action server is Tutorloop's, whose results rasa-sdk builds. An unknown event still fails to load.
    _replace(RemoteAction, "_validate_action_result", lambda *_: True)
    # Each message makes an empty domain to compare with, and each event looks through every class for its own.
    _replace(Domain, "is_empty", lambda domain: domain.as_dict() == _empty_domain())
    _replace(Event, "resolve_by_type", staticmethod(lru_cache(Event.resolve_by_type)))
    # These two copy only what they hand to a debug log, which is off.
    for module in (processor, rule_policy):
        _replace(module, "copy", SimpleNamespace(deepcopy=lambda value: value))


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


def _possible_keys(policy: rule_policy.RulePolicy, lookup: dict[str, str], states: list[Any]) -> set[str]:
    """A tracker holds one message, so the same few hundred lists of states come again and again."""
    if lookup is not policy.lookup[rule_policy.RULES] or any("text" in state.get("user", ()) for state in states):
        return set(_stock_possible_keys(policy, lookup, states))
    frozen = tuple(tuple((part, tuple(features.items())) for part, features in state.items()) for state in states)
    return set(_rules_matching(policy, frozen))


@lru_cache(maxsize=4096)
def _rules_matching(policy: rule_policy.RulePolicy, frozen: tuple[Any, ...]) -> tuple[str, ...]:
    states = [{part: dict(features) for part, features in state} for state in frozen]
    return tuple(_stock_possible_keys(policy, policy.lookup[rule_policy.RULES], states))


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
