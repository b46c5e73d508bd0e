"""Trains the planner's Q-network on simulated students. This is the one part of planning that needs torch."""

import copy
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from tutor_core.planning.learned import LearnedPlanner
from tutor_core.planning.network import Network, Weights
from tutor_core.simulation.env import TRUTHS, USUAL_REWARD, Observation, Reward, StudentEnv
from tutor_core.simulation.preparing import preparation
from tutor_core.simulation.syllabus import Syllabus
from tutor_core.simulation.term import Term, as_in_chat
from tutor_core.vocabulary import MODES

_MOST_HELD_OUT = 45


@dataclass(frozen=True)
class Settings:
    families: tuple[str, ...] = ("all-or-none", "forgetting")
    students: int = 5000
    """In each family. Training meets the first 80%, and the result is tried on the rest."""
    seed: int = 0
    choices: int = 150_000
    """How many sittings are played in all."""
    warm_up: int = 4000
    """The first of them are random, and the feature pipeline is fitted to those."""
    reward: Reward = USUAL_REWARD
    discount: float = 0.96
    discounts_each_step: bool = True
    """If not, each sitting, however long."""
    learning_rate: float = 0.002
    last_learning_rate: float = 0.0001
    batch: int = 256
    replay: int = 100_000
    learns_every: int = 10
    target_every: int = 500
    """These two are in sittings."""
    first_epsilon: float = 1.0
    last_epsilon: float = 0.2
    exploring_share: float = 0.2
    """Of the training, over which ε falls."""
    is_double: bool = True
    """Whether the online network picks the action that the target network values."""
    critic_sees_truth: bool = True
    """Whether the state's value, which no choice depends on, may use true knowledge. It takes noise off the rest."""
    hidden: int = 32
    weight_decay: float = 0.05
    averaged_share: float = 0.1
    """The weights that are kept are a moving average over about this share of the training."""
    whisker: float | None = None
    """A feature is an outlier so many box lengths outside its box."""
    variance_kept: float | None = None
    """By the principal components. None keeps the z-scores as they are."""

    @property
    def trained_on(self) -> range:
        return range(self.students * 4 // 5)

    @property
    def held_out(self) -> range:
        return range(self.students * 4 // 5, self.students)


PAPER = Settings(
    students=225,
    choices=200_000,
    reward=Reward(progress=1.0, score=0.2, engagement=0.01, progress_in="finished topics"),
    discount=0.9,
    discounts_each_step=False,
    learning_rate=0.001,
    last_learning_rate=0.001,
    batch=32,
    replay=10_000,
    learns_every=4,
    last_epsilon=0.1,
    is_double=False,
    critic_sees_truth=False,
    weight_decay=0.0,
    averaged_share=0.0,
    whisker=1.5,
    variance_kept=0.95,
)


class State(NamedTuple):
    features: Tensor
    offered: Tensor
    truth: Tensor


class QNetwork(nn.Module):
    """Q = the state's value + the action's advantage. Every topic goes through the same weights."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, hidden), nn.ReLU())
        self.advantage = nn.Linear(hidden, len(MODES))
        self.critic = nn.Sequential(nn.Linear(inputs + TRUTHS, hidden), nn.ReLU())
        self.value = nn.Sequential(nn.Linear(2 * hidden, hidden), nn.ReLU(), nn.Linear(hidden, 1))

    def forward(self, state: State) -> Tensor:
        features, offered, truth = state
        advantage = self.scores(features)
        usual = (advantage * offered).sum(1, keepdim=True) / offered.sum(1, keepdim=True)
        is_used = offered.reshape(len(offered), -1, len(MODES)).any(2, keepdim=True)
        each = self.critic(torch.cat([features, truth], 2)) * is_used
        value: Tensor = self.value(torch.cat([each.sum(1) / is_used.sum(1), each[:, 0]], 1))
        return value + advantage - usual

    def scores(self, features: Tensor) -> Tensor:
        scores: Tensor = self.advantage(self.body(features))
        return scores.flatten(-2)

    def exported(self, pipeline: Mapping[str, Weights]) -> Network:
        tensors = dict(pipeline)
        for number, layer in enumerate(each for each in (*self.body, self.advantage) if isinstance(each, nn.Linear)):
            tensors[f"weight{number}"] = layer.weight.detach().numpy().T.copy()
            tensors[f"bias{number}"] = layer.bias.detach().numpy().copy()
        return Network(tensors)


class Move(NamedTuple):
    seen: Observation
    truth: Weights
    action: int
    reward: float
    discount: float
    """On what follows. 0 at mastery."""
    is_cut: bool


class Replay:
    """Consecutive moves in a ring, so that a move's next state is stored only as the next move's own."""

    def __init__(self, settings: Settings, rows: int, pipeline: Network) -> None:
        self._size, self._pipeline, self._settings, self.count = settings.replay, pipeline, settings, 0
        self._features = np.zeros((self._size, rows, pipeline.tensors["projection"].shape[1]), np.float32)
        self._offered = np.zeros((self._size, rows * len(MODES)), bool)
        self._truth = np.zeros((self._size, rows, TRUTHS), np.float32)
        self._action, self._is_cut = np.zeros(self._size, int), np.zeros(self._size, bool)
        self._reward, self._discount = np.zeros((2, self._size), np.float32)

    def add(self, move: Move) -> None:
        at, self.count = self.count % self._size, self.count + 1
        self._features[at], self._offered[at] = (
            self._pipeline.prepared(move.seen["features"]),
            move.seen["offered"].ravel(),
        )
        self._truth[at] = move.truth if self._settings.critic_sees_truth else 0
        self._action[at], self._reward[at], self._discount[at], self._is_cut[at] = move[2:]

    def sample(self, rng: np.random.Generator) -> tuple[State, Tensor, Tensor, Tensor, State]:
        at = rng.integers(max(self.count - self._size, 0), self.count - 1, self._settings.batch) % self._size
        # A student who ran out of steps has no next state to go by.
        at = at[~self._is_cut[at]]
        action, reward, discount = (torch.from_numpy(each[at]) for each in (self._action, self._reward, self._discount))
        return self._state(at), action, reward, discount, self._state((at + 1) % self._size)

    def _state(self, at: NDArray[np.int64]) -> State:
        return State(*(torch.from_numpy(each[at]) for each in (self._features, self._offered, self._truth)))


def train(syllabus: Syllabus, settings: Settings, tell: Callable[[str], None] = lambda _: None) -> Network:
    torch.manual_seed(settings.seed)
    torch.set_num_threads(1)
    rng = np.random.default_rng(settings.seed)
    env = StudentEnv(syllabus, settings.families, settings.trained_on, settings.reward)
    acting: Network | None = None
    epsilon, lengths = 1.0, deque[int](maxlen=200)

    def play() -> Iterator[Move]:
        seen, info = env.reset(seed=settings.seed)
        while True:
            offered = np.flatnonzero(seen["offered"])
            if acting is None or rng.random() < epsilon:
                action = offered[rng.integers(len(offered))]
            else:
                action = offered[acting.scores(seen["features"]).ravel()[offered].argmax()]
            following, reward, is_mastered, is_cut, later = env.step(action)
            discount = settings.discount ** (later["steps"] if settings.discounts_each_step else 1)
            yield Move(seen, info["truth"], action, reward, discount * (not is_mastered), is_cut)
            if is_mastered or is_cut:
                lengths.append(env.term.effort.steps_to_mastery)
                following, later = env.reset()
            seen, info = following, later

    moves = play()
    first = list(islice(moves, min(settings.warm_up, settings.choices // 2)))
    rows = np.concatenate([move.seen["features"][move.seen["offered"].any(axis=1)] for move in first])
    pipeline = preparation(rows, settings.whisker, settings.variance_kept)
    replay = Replay(settings, env.rows, Network(pipeline))
    for move in first:
        replay.add(move)

    online = QNetwork(pipeline["projection"].shape[1], settings.hidden)
    target, averaged = copy.deepcopy(online), copy.deepcopy(online)
    optimizer = torch.optim.AdamW(online.parameters(), weight_decay=settings.weight_decay, fused=True)
    for choice in range(len(first), settings.choices):
        done = choice / settings.choices
        epsilon = float(np.interp(done, [0, settings.exploring_share], [settings.first_epsilon, settings.last_epsilon]))
        replay.add(next(moves))
        if choice % settings.learns_every == 0:
            state, action, reward, discount, then = replay.sample(rng)
            with torch.no_grad():
                worth = target(then)
                ranking = online.scores(then.features) if settings.is_double else worth
                best = ranking.masked_fill(~then.offered, -torch.inf).argmax(1, keepdim=True)
                wanted = reward + discount * worth.gather(1, best)[:, 0]
            loss = nn.functional.mse_loss(online(state).gather(1, action[:, None])[:, 0], wanted)
            optimizer.param_groups[0]["lr"] = settings.learning_rate * (1 - done) + settings.last_learning_rate * done
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
            acting = online.exported(pipeline)
        if choice % settings.target_every == 0:
            target.load_state_dict(online.state_dict())
            for mean, latest in zip(averaged.state_dict().values(), online.state_dict().values(), strict=True):
                mean.lerp_(latest, min(settings.target_every / (settings.averaged_share * settings.choices + 1), 1))
        if (choice + 1) % max(settings.choices // 10, 1) == 0 and lengths:
            tell(f"Training, {done:.0%}: the latest students took {np.mean(lengths):.0f} steps")
    network = (averaged if settings.averaged_share else online).exported(pipeline)
    policy, numbers = as_in_chat(LearnedPlanner(network)), settings.held_out[:_MOST_HELD_OUT]
    terms = (Term(syllabus, family, f"training {number}") for family in settings.families for number in numbers)
    tell(f"Trained: held-out students take {np.mean([term.play(policy).steps_to_mastery for term in terms]):.0f} steps")
    return network
