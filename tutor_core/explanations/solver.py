"""Value iteration for any finite MDP."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np

State = TypeVar("State", bound=Hashable)
Action = TypeVar("Action", bound=Hashable)


class Outcome(NamedTuple, Generic[State]):
    chance: float
    reward: float
    state: State | None
    """None where the episode ends."""


@dataclass(frozen=True)
class Solution(Generic[State, Action]):
    values: Mapping[State, Mapping[Action, float]]

    def utility(self, state: State) -> float:
        return max(self.values[state].values())

    def best(self, state: State) -> Action:
        return max(self.values[state], key=self.values[state].__getitem__)


def value_iteration(
    process: Mapping[State, Mapping[Action, Sequence[Outcome[State]]]], discount: float, error: float = 1e-6
) -> Solution[State, Action]:
    """Iterates until no utility moves by more than error·(1 − γ)/γ, which puts each within `error` of its limit."""
    index = {state: number for number, state in enumerate(process)}
    choices = [(state, action) for state, actions in process.items() for action in actions]
    rewards, chances = np.zeros(len(choices)), np.zeros((len(choices), len(index)))
    for row, (state, action) in enumerate(choices):
        for outcome in process[state][action]:
            rewards[row] += outcome.chance * outcome.reward
            if outcome.state is not None:
                chances[row, index[outcome.state]] += outcome.chance
    first_choices = np.cumsum([0, *map(len, process.values())])[:-1]
    utilities = np.zeros(len(index))
    while True:
        worth = rewards + discount * (chances @ utilities)
        previous, utilities = utilities, np.maximum.reduceat(worth, first_choices)
        if np.abs(utilities - previous).max() <= error * (1 - discount) / discount:
            break
    values: dict[State, dict[Action, float]] = {state: {} for state in process}
    for (state, action), value in zip(choices, worth.tolist(), strict=True):
        values[state][action] = value
    return Solution(values)
