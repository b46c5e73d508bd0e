"""The phases of the benchmark, each reported as it ends."""

from collections.abc import Awaitable
from statistics import fmean

import click

from benchmarks.capacity import figures, gauges
from benchmarks.capacity.crowd import Crowd, Phase

_WRITES_EVERY_SECONDS = 20
_AT_ONCE_FOR_THE_PEAK = 24
_OF_THE_PEAK, _PAST_THE_PEAK = 0.7, 3
_ROUNDS = 6


class Run:
    def __init__(self, crowd: Crowd, seconds: float) -> None:
        self._crowd, self._seconds = crowd, seconds
        self.phases: list[Phase] = []

    async def alone(self, metrics_url: str) -> None:
        """With nothing to wait for, a stage's time is its work."""
        await self._crowd.without_pause(4, self._seconds / 6)
        await self._crowd.settle()
        before = await gauges.stage_seconds(metrics_url)
        phase = await self._measured(self._crowd.without_pause(1, self._seconds / 3))
        self._tell("Baseline, one turn at a time", phase)
        stages = {name: sum_ - before.get(name, 0) for name, sum_ in (await gauges.stage_seconds(metrics_url)).items()}
        whole = sum(request.seconds for request in figures.every_turn(phase))
        stages["sign-in, HTTP and the client"] = whole - sum(stages.values())
        shares = ", ".join(f"{name} {seconds / whole:.0%}" for name, seconds in stages.items())
        click.echo(f"  shares of the turns' time: {shares}")

    async def under_load(self) -> None:
        crowd, seconds = self._crowd, self._seconds
        peak = await self._at_and_below_the_peak()
        title = f"{len(crowd.pages):,} students, each writing every {_WRITES_EVERY_SECONDS} s"
        self._tell(title, await self._measured(crowd.at_rate(len(crowd.pages) / _WRITES_EVERY_SECONDS, seconds)))
        flood = await crowd.at_rate(_PAST_THE_PEAK * peak, seconds / 2)
        after = await crowd.at_rate(_OF_THE_PEAK * peak, seconds / 3)
        await crowd.settle()
        self._tell(f"{_PAST_THE_PEAK} times the peak, {_PAST_THE_PEAK * peak:.0f} a second", flood)
        self._tell(f"Straight afterwards, {_OF_THE_PEAK:.0%} again", after)
        click.echo(f"  {figures.recovery(after)}")

    async def _at_and_below_the_peak(self) -> float:
        """In turn, as a shared machine's speed drifts: 70% of a minute-old peak may be half of it, or all."""
        at_peak, below = [], []
        for _ in range(_ROUNDS):
            at_peak.append(await self._measured(self._crowd.without_pause(_AT_ONCE_FOR_THE_PEAK, self._seconds / 6)))
            steady = _OF_THE_PEAK * figures.rate(at_peak[-1])
            below.append(await self._measured(self._crowd.at_rate(steady, self._seconds / 3)))
        self._tell("Peak", *at_peak)
        click.echo(f"  each round's: {', '.join(f'{figures.rate(phase):.0f}' for phase in at_peak)}")
        self._tell(f"{_OF_THE_PEAK:.0%} of the peak", *below)
        click.echo(f"  each round's p95: {', '.join(f'{figures.p95(phase):.0f}' for phase in below)} ms")
        return fmean(map(figures.rate, at_peak))

    async def _measured(self, load: Awaitable[Phase]) -> Phase:
        before = gauges.cpu_seconds()
        phase = await load
        await self._crowd.settle()
        phase.cpu_seconds = {name: spent - before[name] for name, spent in gauges.cpu_seconds().items()}
        return phase

    def _tell(self, title: str, *phases: Phase) -> None:
        self.phases.append(whole := figures.pooled(phases))
        click.echo(f"\n{title}: {fmean(map(figures.rate, phases)):.1f} turns answered a second\n{figures.table(whole)}")
        if whole.cpu_seconds:
            click.echo(f"  ms of CPU a turn, with all that pages ask besides: {figures.cpu(whole)}")
