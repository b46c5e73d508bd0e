"""ANCOVA of the post-test on the group, with the pre-test as covariate, and the checks that go with it."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import levene
from statsmodels.regression.linear_model import OLS

from tutor_core.studies.design import StudyRefused
from tutor_core.values import Value

ALPHA = 0.05
MAX_GROUPS = 30
_SMALL_GROUP = 10
# The share of the variance below which only rounding is left.
_NO_VARIANCE = 1e-12


class Score(NamedTuple):
    group: str
    pre: float
    post: float


class FTest(Value):
    f: float
    df: tuple[int, int]
    p: float


class Group(Value):
    group: str
    n: int
    pre_mean: float
    post_mean: float
    post_sd: float
    adjusted_mean: float
    """The post-test mean that it would have at everyone's mean pre-test."""


class Pair(Value):
    """`difference` is a's adjusted mean less b's. `p` and the 95% interval are Bonferroni-corrected."""

    a: str
    b: str
    difference: float
    se: float
    p: float
    p_unadjusted: float
    interval: tuple[float, float]


class Analysis(FTest):
    n: int
    partial_eta_squared: float
    groups: tuple[Group, ...]
    levene: FTest | None
    equal_slopes: FTest | None
    pairwise: tuple[Pair, ...]
    warnings: tuple[str, ...]


def analyse(scores: Sequence[Score]) -> Analysis:
    """Raises `StudyRefused` where there is too little to compare."""
    sizes = Counter(score.group for score in scores)
    names = sorted(sizes)
    _refuse_too_little(sizes)
    pre, post = (np.array(column, float) for column in list(zip(*scores, strict=True))[1:])
    members = np.array([[score.group == name for name in names] for score in scores], float)
    # A pre-test on which everyone scored the same adjusts for nothing.
    covariate = (pre - pre.mean())[:, None] if np.ptp(pre) else np.empty((len(pre), 0))
    design = np.hstack([members, covariate])
    if np.linalg.matrix_rank(design) < design.shape[1]:
        raise StudyRefused("Within each group everyone has the same pre-test score, so the two cannot be told apart.")
    model = OLS(post, design).fit()
    if model.ssr <= _NO_VARIANCE * float(post @ post):
        raise StudyRefused("The group and the pre-test give the post-test exactly, so there is no variation to test.")
    without_groups = OLS(post, np.hstack([np.ones((len(pre), 1)), covariate])).fit()
    own_slopes = OLS(post, np.hstack([members, members * covariate])).fit() if covariate.size else model
    is_in = members.T.astype(bool)
    spread, slopes = _levene([model.resid[own] for own in is_in]), _f_test(own_slopes, model)
    effect = _f_test(model, without_groups)
    assert effect
    return Analysis(
        **dict(effect),
        n=len(scores),
        partial_eta_squared=max(1 - model.ssr / without_groups.ssr, 0),
        groups=tuple(
            Group(
                group=name,
                n=sizes[name],
                pre_mean=pre[own].mean(),
                post_mean=post[own].mean(),
                post_sd=post[own].std(ddof=1),
                adjusted_mean=adjusted,
            )
            for name, own, adjusted in zip(names, is_in, model.params, strict=False)
        ),
        levene=spread,
        equal_slopes=slopes,
        pairwise=tuple(_pair(model, names, *pair) for pair in combinations(range(len(names)), 2)),
        warnings=_warnings(sizes, spread, slopes, has_covariate=bool(covariate.size)),
    )


def _refuse_too_little(sizes: Counter[str]) -> None:
    if not 2 <= len(sizes) <= MAX_GROUPS:
        raise StudyRefused(f"It takes from 2 to {MAX_GROUPS} groups with both scores, and there are {len(sizes)}.")
    if lonely := [name for name, size in sizes.items() if size < 2]:
        raise StudyRefused(f'Each group needs at least two students with both scores, and "{lonely[0]}" has one.')


def _f_test(model: Any, restricted: Any) -> FTest | None:
    df = round(restricted.df_resid - model.df_resid), round(model.df_resid)
    if not all(df) or model.ssr <= _NO_VARIANCE * restricted.ssr:
        return None
    f, p, _ = model.compare_f_test(restricted)
    return FTest(f=max(f, 0), df=df, p=p)


def _levene(residuals: Sequence[NDArray[np.float64]]) -> FTest | None:
    """On the model's residuals, which are what it assumes to be equally spread."""
    if all(np.ptp(np.abs(own)) < math.sqrt(_NO_VARIANCE) for own in residuals):
        return None
    f, p = levene(*residuals, center="mean")
    return FTest(f=f, df=(len(residuals) - 1, sum(map(len, residuals)) - len(residuals)), p=p)


def _pair(model: Any, names: Sequence[str], first: int, second: int) -> Pair:
    pairs, rows = math.comb(len(names), 2), np.eye(len(model.params))
    test = model.t_test(rows[first] - rows[second])
    low, high = test.conf_int(ALPHA / pairs)[0]
    return Pair(
        a=names[first],
        b=names[second],
        difference=test.effect.item(),
        se=test.sd.item(),
        p=min(test.pvalue.item() * pairs, 1),
        p_unadjusted=test.pvalue.item(),
        interval=(low, high),
    )


def _warnings(sizes: Counter[str], spread: FTest | None, slopes: FTest | None, has_covariate: bool) -> tuple[str, ...]:
    warnings = {
        "Everyone has the same pre-test score, so this is a plain ANOVA.": not has_covariate,
        "The groups' spreads differ (Levene), so the p-values may be off.": spread and spread.p < ALPHA,
        "The slopes differ: which group does best depends on the pre-test, and one difference cannot sum that up.": (
            slopes and slopes.p < ALPHA
        ),
        f"A group has under {_SMALL_GROUP} students, so only a very large effect would show.": (
            min(sizes.values()) < _SMALL_GROUP
        ),
    }
    return tuple(warning for warning, applies in warnings.items() if applies)
