"""A phase of the benchmark in figures."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from benchmarks.capacity.crowd import Phase, Request

_COSTLY = ("question", "explanation")
_START_SECONDS = 1


def every_turn(phase: Phase) -> list[Request]:
    return [request for requests in phase.turns.values() for request in requests]


def answered(requests: Iterable[Request]) -> list[Request]:
    return [request for request in requests if request.status == 200]


def rate(phase: Phase) -> float:
    """Of the answers that came while the phase lasted, but for its start, when none is on its way yet."""
    start = phase.began + _START_SECONDS
    in_time = sum(start < request.due + request.seconds <= phase.ended for request in answered(every_turn(phase)))
    return in_time / (phase.ended - start)


def pooled(phases: Iterable[Phase]) -> Phase:
    whole = Phase()
    for phase in phases:
        for kind, requests in phase.turns.items():
            whole.turns[kind] += requests
        for name, requests in phase.others.items():
            whole.others[name] += requests
        for name, seconds in phase.cpu_seconds.items():
            whole.cpu_seconds[name] = whole.cpu_seconds.get(name, 0) + seconds
    return whole


def p95(phase: Phase) -> float:
    return float(np.percentile([1000 * request.seconds for request in answered(every_turn(phase))], 95))


def cpu(phase: Phase) -> str:
    turns = max(len(answered(every_turn(phase))), 1)
    return ", ".join(f"{name} {1000 * seconds / turns:.1f}" for name, seconds in sorted(phase.cpu_seconds.items()))


def times(requests: list[Request]) -> str:
    if not requests:
        return "none"
    median, high, highest = np.percentile([1000 * request.seconds for request in requests], [50, 95, 99])
    return f"{len(requests):6,}  median {median:5.0f}  p95 {high:5.0f}  p99 {highest:5.0f} ms"


def table(phase: Phase) -> str:
    turns = every_turn(phase)
    cheap = [request for kind, requests in phase.turns.items() if kind not in _COSTLY for request in requests]
    rows = {
        "all turns": times(answered(turns)),
        "  questions": times(answered(phase.turns["question"])),
        "  explanations": times(answered(phase.turns["explanation"])),
        "  the rest": times(answered(cheap)),
        "refused turns": times([request for request in turns if request.status != 200]) + _statuses(turns),
    }
    rows |= {name: times(requests) + _statuses(requests) for name, requests in sorted(phase.others.items())}
    return "\n".join(f"  {name:15}{figures}" for name, figures in rows.items())


def _statuses(requests: list[Request]) -> str:
    counts = Counter(request.status for request in requests if request.status != 200)
    return "".join(f"; {count:,} got {status or 'no proper answer'}" for status, count in sorted(counts.items()))


def mix(phases: Iterable[Phase]) -> str:
    counts = Counter(kind for phase in phases for kind, requests in phase.turns.items() for _ in answered(requests))
    return ", ".join(f"{kind}s {count / counts.total():.1%}" for kind, count in counts.most_common())


def recovery(phase: Phase) -> str:
    turns = sorted(every_turn(phase))
    refused = [request.due - phase.began for request in turns if request.status != 200]
    quick = [request.due - phase.began for request in answered(turns) if request.seconds < 0.25]
    refusing = f"the last refusal came after {refused[-1]:.1f} s" if refused else "nothing was refused"
    speed = f"the first turn under 250 ms came after {quick[0]:.1f} s" if quick else "no turn took under 250 ms"
    return f"{refusing}, and {speed}"
