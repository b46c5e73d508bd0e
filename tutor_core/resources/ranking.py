"""Lets the policy walk, and ranks the resources that its paths end on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tutor_core.resources.graph import BROWSES, COMMON_RELATIONS, Floats, Graph, Ints
from tutor_core.resources.network import Policy, rank_shift
from tutor_core.resources.scores import LIFT_FEATURES, lifts_of
from tutor_core.resources.seeker import Seeker, Start
from tutor_core.resources.walking import (
    MOST_HOPS,
    NODE_FEATURES,
    PAPERS_REACH,
    Party,
    Reach,
    Walks,
    best_of_each,
    in_batches,
)

# Paths are summed by their last relation: each common one, and the rest together.
_KINDS = len(COMMON_RELATIONS) + 1
RANK_FEATURES = NODE_FEATURES + LIFT_FEATURES + _KINDS + 6
_NO_HOP = -1


class Recommendation(NamedTuple):
    resource: int
    path: tuple[tuple[int, int], ...]
    """The likeliest of the walked paths to it: each hop's relation and node, from the student on."""
    chance: float
    """Summed over all the walked paths to it."""


class Candidates(NamedTuple):
    """Student by candidate. The prior is minus infinity where a student has fewer."""

    resources: Ints
    priors: Floats
    chances: Floats
    best: Ints
    """Each one's likeliest path, as a row of `paths`."""
    paths: Walks
    features: Floats


def recommend(
    graph: Graph, policy: Policy, seekers: Sequence[Seeker], top: int, reach: Reach | None = None
) -> Iterator[list[Recommendation]]:
    """For each student, `top` resources, or all that they may be given if those are fewer."""
    reach = reach or (PAPERS_REACH if policy.is_papers else Reach())
    reach = reach._replace(candidates=max(top, reach.candidates))
    for batch in in_batches(len(seekers), graph):
        party = Party(graph, policy, seekers[batch], reach)
        open_to_them = np.count_nonzero(party.suits[:, : graph.resources], axis=1)
        for seeker, found, most in zip(party.seekers, _ranked(party, top), open_to_them, strict=True):
            yield found if len(found) >= min(top, most) else found + _browsed(party, seeker, found, top - len(found))


def walked(party: Party) -> Walks:
    """Every finished path of a beam search. Shorter ones are padded in front."""
    walks, ended = party.setting_out(), []
    while len(walks.who):
        actions = party.actions(walks)
        chances = party.chances(walks, actions)
        done = walks.after(actions, chances, *np.nonzero(party.would_end(walks, actions)))
        padding = np.full((len(done.who), MOST_HOPS - done.nodes.shape[1]), _NO_HOP)
        ended.append(
            Walks(done.who, np.hstack([padding, done.relations]), np.hstack([padding, done.nodes]), done.chances)
        )
        walks = walks.after(actions, chances, *party.beam(walks, actions, chances))
    return Walks._make(map(np.concatenate, zip(*ended, strict=True)))


def candidates_of(party: Party, with_features: bool) -> Candidates:
    paths, size = walked(party), len(party.graph.names)
    pairs, pair_of = np.unique(paths.who * size + paths.nodes[:, -1], return_inverse=True)
    who, resources = np.divmod(pairs, size)
    chances = np.bincount(pair_of, paths.chances, len(pairs)).astype(np.float32)
    highest, best = np.zeros(len(pairs), np.float32), np.zeros(len(pairs), np.intp)
    np.maximum.at(highest, pair_of, paths.chances)
    likeliest = np.flatnonzero(paths.chances == highest[pair_of])
    best[pair_of[likeliest]] = likeliest
    if party.policy.is_papers:
        # The reward's own order, without the ties that its floor makes.
        priors = party.closeness[who, resources]
    else:
        # A walk only weighs a resource against its neighbours, so how well it suits counts again here.
        priors = np.log(chances * party.suits[who, resources] + 1e-30)
    kept, places = best_of_each(who, priors, party.reach.candidates)

    def table(values: np.ndarray, empty: float = 0) -> np.ndarray:
        laid_out = np.full((len(party.seekers), party.reach.candidates, *values.shape[1:]), empty, values.dtype)
        laid_out[who[kept], places] = values
        return laid_out

    features = np.zeros((len(kept), 0), np.float32)
    if with_features:
        kinds = pair_of * _KINDS + paths.relations[:, -1].clip(max=_KINDS - 1)
        by_kind = np.bincount(kinds, paths.chances, len(pairs) * _KINDS).reshape(-1, _KINDS)[kept].T
        of_paths = np.log1p(1000 * np.vstack([by_kind, chances[kept], highest[kept]])) / 3
        how_many = np.log1p(np.bincount(pair_of)[kept])
        of_student = np.array([_habits(seeker) for seeker in party.seekers])[who[kept]].T
        of_resource = party.features(who[kept], resources[kept])
        lifts = lifts_of(party.graph, party.seekers, who[kept], resources[kept])
        features = np.vstack([of_resource, lifts, of_paths, how_many, of_student], dtype=np.float32).T
    return Candidates(
        table(resources[kept], -1),
        table(priors[kept], -np.inf),
        table(chances[kept]),
        table(best[kept]),
        paths,
        table(features),
    )


def _habits(seeker: Seeker) -> list[float]:
    """How much they have used, and how long their latest uses took."""
    seconds = [start.seconds for start in seeker.starts[:4]] or [0]
    return [np.log1p(len(seeker.seen)) / 2, np.log1p(max(seconds[:2])) / 8, np.log1p(max(seconds)) / 8]


def _ranked(party: Party, top: int) -> Iterator[list[Recommendation]]:
    ranker = party.policy.ranker
    found = candidates_of(party, with_features=bool(ranker))
    scores = found.priors + rank_shift(ranker, found.features) if ranker else found.priors
    for row, places in enumerate(np.argsort(-scores, axis=1, kind="stable")[:, :top]):
        places = places[found.resources[row, places] >= 0]
        best = found.paths.at(found.best[row, places])
        yield [
            Recommendation(
                nodes[-1], tuple(hop for hop in zip(relations, nodes, strict=True) if hop[0] != _NO_HOP), chance
            )
            for relations, nodes, chance in zip(
                best.relations.tolist(), best.nodes.tolist(), found.chances[row, places].tolist(), strict=True
            )
        ]


def _browsed(party: Party, seeker: Seeker, found: list[Recommendation], more: int) -> list[Recommendation]:
    """For a student whose own edges reach too few: a second walk, from the catalogue."""
    seen = np.concatenate([seeker.seen, np.array([each.resource for each in found], np.intp)])
    seeker = seeker._replace(starts=[Start(BROWSES, party.graph.catalogue, 1)], seen=seen)
    scanned = len(seen) + more if seeker.suits is None else party.graph.resources
    reach = Reach(actions=more, scanned=scanned, candidates=more)
    return next(_ranked(Party(party.graph, party.policy, [seeker], reach), more))
