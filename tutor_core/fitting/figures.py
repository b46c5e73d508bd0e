"""How good a set of predictions is, and whether one set is better than another by more than noise."""

import numpy as np
from scipy import stats

from tutor_core.fitting.pooling import sums
from tutor_core.fitting.report import LEAST_STUDENTS, Band, Comparison, Figures, Verdict
from tutor_core.mastery.factors import Floats

_BANDS = 10
_CONFIDENCE = 0.975
# In log likelihood for each record. With very many students, a gain too small to matter would pass any test.
_LEAST_GAIN = 0.001


def log_likelihoods(chance: Floats, right: Floats) -> Floats:
    return np.asarray(np.log(np.where(right == 1, chance, 1 - chance).clip(1e-12)))


def figures_of(chance: Floats, right: Floats) -> Figures:
    band = np.minimum(chance * _BANDS, _BANDS - 1).astype(np.intp)
    sizes, predicted, seen = (sums(band, each, _BANDS) for each in (None, chance, right))
    rights, wrongs = right.sum(), len(right) - right.sum()
    ranked_above = stats.rankdata(chance) @ right - rights * (rights + 1) / 2
    return Figures(
        auc=ranked_above / (rights * wrongs) if rights and wrongs else None,
        log_loss=-log_likelihoods(chance, right).mean(),
        calibration_error=np.abs(predicted - seen).sum() / len(right),
        bands=tuple(
            Band(predicted=predicted[each] / sizes[each], right=seen[each] / sizes[each], answers=int(sizes[each]))
            for each in np.flatnonzero(sizes)
        ),
    )


def compared(gains: Floats, records: int) -> Comparison:
    """`gains` has each student's total. A student's answers go together, so it is students that are counted."""
    if len(gains) < LEAST_STUDENTS:
        return Comparison(verdict="too_little", students=len(gains), records=records)
    gain = gains.sum() / records
    margin = stats.t.ppf(_CONFIDENCE, len(gains) - 1) * gains.std(ddof=1) * np.sqrt(len(gains)) / records
    verdict: Verdict = "better" if gain > max(margin, _LEAST_GAIN) else "no_better"
    return Comparison(verdict=verdict, students=len(gains), records=records, gain=gain, margin=margin)
