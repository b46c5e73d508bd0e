"""The paper's feature pipeline: duplicates out, box-plot outliers out, z-scores, and principal components."""

import numpy as np

from tutor_core.planning.network import Weights


def preparation(rows: Weights, whisker: float | None, variance_kept: float | None) -> dict[str, Weights]:
    """The tensors of `Network.prepared`. A live student's outliers cannot be dropped, so they go to the fence."""
    rows = np.unique(rows, axis=0)
    least, most = rows.min(axis=0), rows.max(axis=0)
    if whisker is not None:
        low, high = np.percentile(rows, [25, 75], axis=0)
        # A flag that is seldom set has no box, and would lose every row that has it.
        reach = np.where(high > low, whisker * (high - low), np.inf)
        least, most = np.maximum(least, low - reach), np.minimum(most, high + reach)
        is_usual = ((rows >= least) & (rows <= most)).all(axis=1)
        rows = rows[is_usual] if is_usual.sum() > rows.shape[1] else rows
    mean, spread = rows.mean(axis=0), rows.std(axis=0)
    projection = np.diag(np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-6))
    if variance_kept is not None and projection.any():
        _, sizes, components = np.linalg.svd((rows - mean) @ projection, full_matrices=False)
        kept = np.searchsorted(np.cumsum(sizes**2) / (sizes**2).sum(), variance_kept) + 1
        projection = projection @ components[:kept].T
    found = {"least": least, "most": most, "mean": mean, "projection": projection}
    return {name: np.asarray(tensor, np.float32) for name, tensor in found.items()}
