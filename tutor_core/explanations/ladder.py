"""The plain rule that a study can set against the MDP: one depth down after a miss, and one up after a success."""

from tutor_core.explanations.teaching import Situation, Step
from tutor_core.vocabulary import DEPTHS, Depth


def ladder_step(now: Situation, depths: frozenset[Depth]) -> Step:
    rungs = [depth for depth in DEPTHS if depth in depths]
    here = rungs.index(now.depth)
    if now.passed and here == 0:
        return Step("jump" if now.grade == "H" else "right", now.depth)
    if now.passed:
        return Step("up", rungs[here - 1])
    return Step("down", rungs[here + 1]) if rungs[here + 1 :] else Step("right", now.depth)
