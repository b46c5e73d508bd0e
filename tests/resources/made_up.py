"""Small data sets with a known pattern."""

import math
from random import Random

from tutor_core.resources.files import Interaction, Triple


def tracks(students=120, is_timed=True, seed=0):
    """Six tracks of eight resources. Each student takes four in a row from one track, after one at random."""
    rng, rows = Random(seed), []
    for student in range(students):
        track, first = rng.randrange(6), rng.randrange(5)
        taken = [f"r{(track + rng.randrange(1, 6)) % 6}.{rng.randrange(8)}x"]
        taken += [f"r{track}.{place}x" for place in range(first, first + 4)]
        rows += [
            Interaction(f"s{student}", name, 100 * student + step if is_timed else math.nan)
            for step, name in enumerate(taken)
        ]
    return rows, [Triple(f"r{track}.{place}x", "in", f"track{track}") for track in range(6) for place in range(8)]


def written(path, rows, header):
    path.write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n")
    return str(path)
