"""Traces and the network over a whole log: `Trace`, `StudentModel` and `weigh_answer`, for all students at once."""

from collections.abc import Sequence

import numpy as np

from tutor_core.course.model import TopicHeader
from tutor_core.fitting.answers import SECONDS_A_DAY, Answers
from tutor_core.mastery.evidence import (
    LEAST_HAS_NOT,
    LEAST_KNEW,
    LEAST_OTHERS_KNOWN,
    STEADY_STREAK,
    answer_ratio,
    gentlest_slip,
)
from tutor_core.mastery.factors import Floats, Indices, Numbers
from tutor_core.mastery.fit import AnswerFit
from tutor_core.mastery.model import StudentModel, ability_odds
from tutor_core.mastery.network import PRIOR, is_fittable, written_table
from tutor_core.mastery.rates import Rates


def linked_topics(topics: Sequence[TopicHeader]) -> list[TopicHeader]:
    needed = {name for topic in topics for name in topic.prerequisites}
    return [topic for topic in topics if topic.prerequisites or topic.id in needed]


def set_priors(topics: Sequence[TopicHeader]) -> dict[str, float]:
    """Of the topics without prerequisites whose instructor has set one."""
    return {topic.id: written_table(topic)[0] for topic in topics if not topic.prerequisites and not is_fittable(topic)}


def traced(
    answers: Answers, fit: AnswerFit, topics: Sequence[TopicHeader], rates: Rates, ability: Numbers, streak: Numbers
) -> tuple[Floats, Floats]:
    """When each question was asked: mastery of its topic, and the chance of knowing the others that it needs."""
    traces, chains = _Traces(answers, fit, topics), answers.chains
    has_others = np.asarray((chains.of_others >= 0).any(axis=1))
    # What the rest of the network says of a topic changes only when another topic has had evidence.
    is_switch = (np.diff(chains.of_row, prepend=-1) != 0) | has_others | np.roll(has_others, 1)
    needs_network = is_switch & (traces.is_linked[chains.of_row] | has_others)
    is_tangled, is_timed = needs_network.any(), not np.isnan(answers.answered_at).all()
    lockstep = answers.by_student if is_tangled else answers.by_chain
    asked, answered = (np.floor(at / SECONDS_A_DAY) if is_timed else None for at in (answers.at, answers.answered_at))
    is_given, lift = ~np.isnan(answers.ratio), ability_odds(fit, ability)
    ratios = np.where(is_given, answers.ratio, answer_ratio(answers.credit, rates.guess, rates.slip, 1.0))
    learns = np.where(is_given, answers.learn, rates.learn * (answers.credit == 1))
    is_steady = (streak >= STEADY_STREAK) & ~is_given
    counts = is_given | ~(np.isnan(answers.credit) | answers.is_checked)
    mastery, others_known = np.empty(len(answers)), np.ones(len(answers))
    for step in lockstep.steps:
        rows = lockstep.order[step]
        own, day = chains.of_row[rows], None if answered is None else answered[rows]
        for row in rows[needs_network[rows]] if is_tangled else ():
            traces.consult_network(np.array([chains.of_row[row], *chains.of_others[row][chains.of_others[row] >= 0]]))
        traces.give_head_start(own, lift[rows])
        now = mastery[rows] = traces.mastery(own, None if asked is None else asked[rows])
        now, ratio = traces.mastery(own, day) if is_timed else now, ratios[rows]
        for place in np.flatnonzero(has_others[rows]) if is_tangled else ():
            row, theirs = rows[place], chains.of_others[rows[place]]
            theirs, credit = theirs[theirs >= 0], answers.credit[row]
            traces.give_head_start(theirs, lift[row])
            then, known = (traces.mastery(theirs, None if days is None else days[row]) for days in (asked, answered))
            others_known[row] = max(then.prod(), LEAST_OTHERS_KNOWN)
            if not is_given[row]:
                others = max(known.prod(), LEAST_OTHERS_KNOWN)
                ratio[place] = answer_ratio(credit, rates.guess[row], rates.slip[row], others)
            blame = answer_ratio(credit, rates.guess[row], rates.slip[row], now[place] * known.prod() / known)
            kept = ~np.isnan(blame) & (answers.is_own_work[row] | (blame <= 1))
            traces.update(theirs[kept], 0.0, blame[kept], None if answered is None else answered[row])
        ratio = np.where(is_steady[rows], np.maximum(ratio, gentlest_slip(now)), ratio)
        kept = counts[rows] & (answers.is_own_work[rows] | (ratio <= 1))
        traces.update(own[kept], learns[rows][kept], ratio[kept], None if day is None else day[kept])
    return mastery, others_known


class _Traces:
    """One for each chain."""

    def __init__(self, answers: Answers, fit: AnswerFit, topics: Sequence[TopicHeader]) -> None:
        chains, linked, priors = answers.chains, linked_topics(topics), set_priors(topics)
        self._half_life, self._names, self._chains = fit.half_life, answers.topics, chains
        self._model = StudentModel(linked, fit) if linked else None
        self.is_linked = np.isin(answers.topics, [topic.id for topic in linked])[chains.topic]
        alone = {name: table.chances[0] for name, table in fit.tables.items() if not table.parents} | priors
        # The odds of having known the topic, given the other topics: by the course's own network, and by the fitted.
        self._written = _odds(np.array([priors.get(name, PRIOR) for name in answers.topics]))[chains.topic]
        self._fitted = _odds(np.array([alone.get(name, fit.prior or PRIOR) for name in answers.topics]))[chains.topic]
        self._knew, self._has_not, self._head_start = np.ones((3, len(chains.topic)))
        self._forgot, self._has_learned = np.zeros((2, len(chains.topic)))
        self._day, self._is_blank = np.full(len(chains.topic), np.nan), np.ones(len(chains.topic), dtype=bool)

    def consult_network(self, chains: Indices) -> None:
        """For some chains of one student."""
        if self._model is None:
            return
        student = self._chains.student[chains[0]]
        theirs = slice(*np.searchsorted(self._chains.student, [student, student + 1]))
        ratios = (self._knew[theirs] + self._forgot[theirs]) / (self._has_learned[theirs] + self._has_not[theirs])
        given = dict(zip((self._names[topic] for topic in self._chains.topic[theirs]), ratios.tolist(), strict=True))
        for chain in chains[self.is_linked[chains]]:
            name = self._names[self._chains.topic[chain]]
            self._written[chain] = _odds(self._model.network.posteriors(given)[name]) / given[name]
            if self._is_blank[chain]:
                self._fitted[chain] = _odds(self._model.fitted_network.posteriors(given)[name])

    def give_head_start(self, chains: Indices, lift: Numbers) -> None:
        is_blank = self._is_blank[chains]
        if is_blank.any():
            fresh = self._fitted[chains] * lift / self._written[chains]
            self._head_start[chains[is_blank]] = fresh[is_blank]

    def mastery(self, chains: Indices, day: Numbers) -> Floats:
        odds = self._written[chains] * self._head_start[chains]
        knows = odds * self._knew[chains] + self._has_learned[chains]
        return np.asarray(
            knows / (knows + odds * self._forgot[chains] + self._has_not[chains]) * self._kept(chains, day)
        )

    def update(self, chains: Indices, learn: Numbers, ratio: Numbers, day: Numbers) -> None:
        kept, knew, has_learned = self._kept(chains, day), self._knew[chains], self._has_learned[chains]
        forgot, has_not = self._forgot[chains] + knew * (1 - kept), self._has_not[chains] + has_learned * (1 - kept)
        knew, has_learned = (knew * kept + forgot * learn) * ratio, (has_learned * kept + has_not * learn) * ratio
        forgot, has_not = forgot * (1 - learn), has_not * (1 - learn)
        total = knew + forgot + has_learned + has_not
        self._knew[chains], self._forgot[chains] = np.maximum(knew / total, LEAST_KNEW), forgot / total
        self._has_learned[chains], self._has_not[chains] = (
            has_learned / total,
            np.maximum(has_not / total, LEAST_HAS_NOT),
        )
        self._is_blank[chains] = False
        if day is not None:
            self._day[chains] = np.fmax(self._day[chains], day)

    def _kept(self, chains: Indices, day: Numbers) -> Numbers:
        return 1.0 if day is None else 0.5 ** (np.fmax(day - self._day[chains], 0) / self._half_life)


def _odds(chance: Numbers) -> Numbers:
    return chance / np.maximum(1 - chance, 1e-300)
