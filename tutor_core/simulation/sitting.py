"""One sitting on a topic, as the lesson code plays it, but with no words and no log.

The evidence, the MDP, the checks and the reviews' rules are the tutor's own. Only the order of steps is restated here,
and `tests/planning` holds it to that of `tutor_core.lesson`.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from tutor_core.course import Material
from tutor_core.explanations.ladder import ladder_step
from tutor_core.explanations.paper import grade_of
from tutor_core.explanations.teaching import Situation, best_step
from tutor_core.learner.events import (
    QuestionOutcome,
    ReviewFinished,
    ReviewStarted,
    TopicClosed,
    TopicOpened,
    TopicOutcome,
)
from tutor_core.learner.standing import Standing
from tutor_core.lesson.flow import FIXED_QUESTIONS, MOST_MISSES_IN_A_ROW, MOST_VISITS
from tutor_core.lesson.weighing import is_convincing, lesson_belief, weigh_check, weigh_review
from tutor_core.mastery.checks import CheckAnswer, check_outcome
from tutor_core.mastery.evidence import LEARNED_AT, STEADY_STREAK, Evidence, answer_ratio, gentlest_slip
from tutor_core.mastery.memory import FORGOTTEN_AFTER_DAYS, is_review_over, recall_of
from tutor_core.mastery.rates import tilted
from tutor_core.planning.plan import PRACTICE_SET
from tutor_core.simulation.syllabus import Task, Unit
from tutor_core.vocabulary import DEPTHS, Depth

if TYPE_CHECKING:
    from tutor_core.simulation.term import Term

_best_step = lru_cache(maxsize=4096)(best_step)


class Sitting:
    def __init__(self, term: "Term", unit: Unit) -> None:
        self._term, self._unit, self._effort, self._id = term, unit, term.effort, unit.topic.id
        standing, self._treatment = term.standing, term.learner.treatment
        self._at_first = standing.mastery[self._id]
        self._blank = standing.dated(Evidence(topic=self._id))
        # The other topics' evidence stands still meanwhile, so one solve of the network serves the whole sitting.
        trace = term.learner.record(self._id).trace
        self._from_others = tilted(standing.mastery.knew_before(self._id), 1 / trace.prior_ratio)
        self._visits = self._misses = self._aided = 0

    def open(self, to_practise: int | None = None) -> None:
        self._term.record(TopicOpened(topic=self._id, stage="opened", mastery=self._at_first, to_practise=to_practise))
        self._record, self._form = self._term.learner.record(self._id), self._term.learner.form

    def teach(self, is_question_first: bool) -> None:
        self.open()
        if not self._unit.practice["basic"]:
            self._explain("basic")
            self._close("covered")
        elif self._term.lessons.drill_to is not None:
            self._close(self._drill(self._term.lessons.drill_to, is_question_first))
        else:
            self._close(
                self._five_questions() if self._treatment.policy == "fixed" else self._lesson(is_question_first)
            )

    def practise(self) -> None:
        self.open(PRACTICE_SET)
        for _ in range(PRACTICE_SET):
            tasks = self._unit.practice["basic"]
            self._ask(self._fresh(tasks) or min(tasks, key=self._times_asked))
        self._close("left")

    def review(self) -> None:
        term, answers = self._term, list[CheckAnswer]()
        if not (term.learner.record(self._id).confirmed and self._fresh(self._unit.practice["basic"])):
            self.practise()
            return
        self.open()
        term.record(ReviewStarted(topic=self._id, day=self._effort.day, learned_on=self._effort.day))
        while not is_review_over(answers, self._mastery >= LEARNED_AT) and (
            task := self._fresh(self._unit.practice["basic"])
        ):
            answers.append(CheckAnswer(right=self._ask(task, tries=1) == "unaided", guess=task.luck))
        if recall := recall_of(answers):
            evidence = weigh_review(self._standing(), self._id, recall)
            term.record(ReviewFinished(topic=self._id, recall=recall, day=self._effort.day, evidence=evidence))
            self._record = term.learner.record(self._id)
        self._close("left")

    def _lesson(self, is_brisk: bool) -> TopicOutcome:
        depth: Depth = "basic"
        is_question_first = is_brisk
        passed, depths, tables = True, self._unit.depths, self._term.syllabus.classroom.fit.teaching
        while True:
            if not is_question_first:
                now = Situation(
                    "basic" if is_brisk else depth,
                    grade_of(self._belief),
                    passed,
                    depths.difference(self._record.explained),
                )
                is_ladder = self._treatment.policy == "ladder"
                direction, depth = ladder_step(now, depths) if is_ladder else _best_step(now, depths, tables)
                if direction == "jump":
                    if not ("basic" in now.unseen or is_brisk):
                        self._ask_once(self._unit.reflections)
                    if end := self._check():
                        return end
                    passed = False
                    continue
                self._visit(depth, needs_teaching=not passed, has_lead=not is_brisk)
            is_question_first = False
            passed, end = self._practice("basic" if is_brisk else depth)
            if end:
                return end

    def _five_questions(self) -> TopicOutcome:
        self._visit("basic", needs_teaching=False)
        while self._visits < FIXED_QUESTIONS and (task := self._fresh(self._unit.practice["basic"])):
            self._count(self._ask(task))
        return self._by_the_record()

    def _drill(self, threshold: float, is_question_first: bool) -> TopicOutcome:
        """Mastery gating without the MDP, which no chat has: the main explanation, then practice up to the check."""
        while True:
            if not (self._record.explained or is_question_first or self._belief >= threshold):
                self._explain("basic")
            elif self._misses and self._term.lessons.retells:
                self._explain(next((each for each in DEPTHS if each not in self._record.explained), "basic"))
            if self._belief >= threshold and (end := self._check()):
                return end
            is_question_first = False
            if end := self._practice("basic")[1]:
                return end

    def _visit(self, depth: Depth, needs_teaching: bool, has_lead: bool = True) -> None:
        if depth not in self._record.explained:
            self._ask_once(self._unit.leads[depth] if has_lead else ())
        elif not needs_teaching:
            return
        self._explain(depth)

    def _explain(self, depth: Depth) -> None:
        unit, record = self._unit, self._record
        main, unseen = unit.explanations[depth], self._unseen(depth)
        if parts := [part for part in unit.reading if depth == "basic" and part.id not in record.shown]:
            self._show(parts)
        elif main and main in unseen:
            self._show([main, *self._term.taste.illustration(self._term.learner, unseen[1:])])
        elif unseen:
            self._show(self._term.taste.ordered(self._term.learner, unseen)[:1])
        elif main is None and depth == "auxiliary" and (weakest := self._weakest_prerequisite()) is not None:
            self._effort.read(weakest)
        elif unit.can_work_examples and (
            main or depth == "supplementary" or (depth == "basic" and depth in record.explained)
        ):
            tasks = unit.practice[depth] or unit.practice["basic"]
            self._use(self._fresh(tasks) or tasks[0])
            self._effort.read(unit.place)
        is_new = bool(parts) or (main is not None and main.id not in record.shown)
        if is_new and (picked := self._term.browse(self._unseen("basic"))):
            self._show([picked])
        explained = tuple(dict.fromkeys((*record.explained, depth)))
        self._record = self._record.but(started=True, explained=explained, newly_taught=is_new)

    def _unseen(self, depth: Depth) -> list[Material]:
        """The depth's main explanation first."""
        materials, main = self._unit.topic.materials, self._unit.explanations[depth]
        unseen = [m for m in materials if m.depth == depth and m.question is None and m.id not in self._record.shown]
        return sorted(unseen, key=lambda material: material is not main)

    def _show(self, materials: Sequence[Material]) -> None:
        for material in materials:
            self._effort.read(self._unit.place, self._term.taste.suits(material))
        self._record = self._record.but(shown=(*self._record.shown, *(material.id for material in materials)))

    def _weakest_prerequisite(self) -> int | None:
        units, mastery = self._term.syllabus.units, self._standing().mastery
        explained = [name for name in self._unit.topic.prerequisites if units[name].explanations["basic"]]
        return units[min(explained, key=mastery.__getitem__)].place if explained else None

    def _practice(self, depth: Depth) -> tuple[bool, TopicOutcome | None]:
        """Whether the visit's question was passed, and how the sitting ends if it does."""
        practice = self._unit.practice
        is_guided = depth == "sub" and self._unit.explanations[depth] is None
        while True:
            guided = self._fresh([task for task in practice["basic"] if task.has_hints]) if is_guided else None
            if not (task := guided or self._fresh(practice[depth]) or self._fresh(practice["basic"])):
                self._ask_once(self._unit.reflections)
                return False, self._by_the_record()
            outcome = self._count(self._ask(task, is_guided=guided is not None))
            if self._misses >= MOST_MISSES_IN_A_ROW or self._visits >= MOST_VISITS * (1 + (outcome == "unaided")):
                return False, "set_aside"
            if guided or self._aided != 1:
                return outcome == "unaided", None

    def _count(self, outcome: QuestionOutcome) -> QuestionOutcome:
        self._visits += 1
        self._misses, self._aided = (self._misses + 1) * (outcome == "missed"), (self._aided + 1) * (outcome == "aided")
        return outcome

    def _check(self) -> TopicOutcome | None:
        """None if the lesson goes on."""
        answers, tasks = list[CheckAnswer](), self._unit.practice["basic"]
        while (outcome := check_outcome(answers, self._record.failed_checks)) == "open" and (
            task := self._fresh(tasks)
        ):
            answers.append(CheckAnswer(right=self._ask(task, tries=1, is_traced=False) == "unaided", guess=task.luck))
        if answers:
            trace = self._record.trace
            for evidence in weigh_check(self._standing(), self._id, answers):
                trace = trace.after(evidence)
            failed = self._record.failed_checks + (outcome != "passed")
            self._record = self._record.but(trace=trace, newly_taught=False, failed_checks=failed)
        if outcome == "passed" and self._mastery >= LEARNED_AT:
            return "mastered"
        if outcome == "open" and (not answers or self._record.explained or self._by_the_record() == "mastered"):
            return self._by_the_record()
        return None

    def _by_the_record(self) -> TopicOutcome:
        return "mastered" if is_convincing(self._standing(), self._unit.topic) else "covered"

    def _ask_once(self, tasks: Sequence[Task]) -> None:
        if task := next((each for each in tasks if each.id not in self._term.asked), None):
            self._ask(task)

    def _ask(self, task: Task, tries: int = 2, is_traced: bool = True, is_guided: bool = False) -> QuestionOutcome:
        effort, place, is_fresh = self._effort, self._unit.place, self._is_fresh(task)
        is_right = effort.knows(place, task, is_guided)
        changes: dict[str, object] = {"started": self._record.started or is_traced}
        if is_traced and self._treatment.evidence != "fuzzy" and ((is_fresh and not is_guided) or not is_right):
            changes |= {"trace": self._record.trace.after(self._evidence(task, is_right)), "newly_taught": False}
        if is_fresh and not is_guided:
            self._form = self._form.after(self._id, is_right, task.ease, None)
        if is_fresh and task.is_basic:
            unaided = self._record.answered_unaided + (is_right and not is_guided)
            changes |= {"answered": self._record.answered + 1, "answered_unaided": unaided}
        self._record = self._record.but(**changes)
        self._use(task)
        self._term.answers[is_right] += 1
        effort.practise(place)
        if is_right:
            return "unaided"
        return "aided" if min(tries, task.tries) > 1 and effort.knows(place, task) else "missed"

    def _evidence(self, task: Task, is_right: bool) -> Evidence:
        guess, slip, learn = task.traced[self._record.newly_taught]
        ratio, blank = answer_ratio(is_right, guess, slip, 1), self._blank
        if self._form.on(self._id).streak >= STEADY_STREAK:
            ratio = max(ratio, gentlest_slip(self._mastery))
        return Evidence(
            topic=self._id,
            learn=learn * is_right,
            ratio=ratio,
            day=self._effort.day,
            half_life=blank.half_life,
            head_start=blank.head_start,
        )

    def _fresh(self, tasks: Sequence[Task]) -> Task | None:
        return min(filter(self._is_fresh, tasks), key=self._times_asked, default=None)

    def _is_fresh(self, task: Task) -> bool:
        return task.is_template or self._effort.day - self._term.seen_on.get(task.id, 0) > FORGOTTEN_AFTER_DAYS

    def _times_asked(self, task: Task) -> int:
        return self._term.asked.get(task.id, 0)

    def _use(self, task: Task) -> None:
        self._term.asked[task.id], self._term.seen_on[task.id] = self._times_asked(task) + 1, self._effort.day

    @property
    def _mastery(self) -> float:
        trace = self._record.trace
        return (
            self._at_first
            if trace.is_blank
            else trace.mastery(tilted(self._from_others, trace.prior_ratio), self._effort.day)
        )

    @property
    def _belief(self) -> float:
        return lesson_belief(self._mastery, self._record, self._form.on(self._id), self._treatment)

    def _standing(self) -> Standing:
        learner = self._term.learner
        if learner.record(self._id) is not self._record or learner.form is not self._form:
            self._term.learner = learner.but(topics=learner.topics | {self._id: self._record}, form=self._form)
        return self._term.standing

    def _close(self, outcome: TopicOutcome) -> None:
        self._standing()
        self._term.record(TopicClosed(topic=self._id, outcome=outcome, day=self._effort.day))
