"""Runs a recursion over many sequences at once: all their first rows, then all their second rows, and so on."""

import itertools

import numpy as np

from tutor_core.mastery.factors import Indices


class Lockstep:
    """`column[order]` lays the rows out step by step, and `laid_out[place]` puts them back.

    The longest sequences come first within each step, so those that are still going are the first of the step before.
    """

    def __init__(self, sequence: Indices) -> None:
        rows, lengths = np.arange(len(sequence)), np.bincount(sequence)
        step = np.empty_like(rows)
        step[np.argsort(sequence, kind="stable")] = rows - np.repeat(np.cumsum(lengths) - lengths, lengths)
        rank = np.empty_like(lengths)
        rank[np.argsort(-lengths, kind="stable")] = np.arange(len(lengths))
        starts = np.concatenate([[0], np.cumsum(np.bincount(step))])
        self.place = starts[step] + rank[sequence]
        self.order = np.empty_like(rows)
        self.order[self.place] = rows
        self.steps = list(itertools.starmap(slice, itertools.pairwise(starts.tolist())))
