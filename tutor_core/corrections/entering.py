"""Enters a recount in the student's log, and tells them what they would notice of it."""

from collections.abc import Sequence

from tutor_core.corrections.recount import PastAnswer, Recount
from tutor_core.grading import Verdict
from tutor_core.learner.events import Recounted
from tutor_core.learner.renaming import changed_ids
from tutor_core.learner.replay import apply
from tutor_core.learner.state import Learner
from tutor_core.lesson.asking import close_question
from tutor_core.lesson.corrected import follow_rulings
from tutor_core.lesson.flow import go_on
from tutor_core.lesson.turn import Turn
from tutor_core.lesson.wording import CONTINUE, listed, named
from tutor_core.mastery.checks import check_outcome

_COUNTS_AS: dict[Verdict, str] = {
    "correct": "now counts as right",
    "partial": "now counts as partly right",
    "incorrect": "now counts as wrong",
}
_MOST_TOLD = 3
_MOST_QUOTED = 300


def enter(turn: Turn, recount: Recount, since: int, remarked: Sequence[PastAnswer], author: str) -> None:
    """The open question stays open, unless the correction has answered it, retired it or completed its check."""
    asked, now = turn.learner.question, recount.now
    is_over = bool(asked and not now.question and not turn.rulings.is_retired(asked.problem.question))
    if is_over:
        close_question(turn, "dropped")
    event = Recounted(
        since=since,
        remarks=tuple(recount.remarks),
        topics={topic: now.record(topic) for topic in recount.changed_topics},
        form=now.form,
        placement=now.placement,
        lesson=now.lesson,
        participation=now.participation,
        tries=(now.question.attempts, now.question.credit) if now.question else None,
        keeps_last_miss=now.last_missed is not None,
    )
    if remarked or apply(turn.learner, event) != turn.learner:
        turn.record(event)
    if turn.events and (change := changed_ids(turn.learner, turn.classroom.lineage)):
        turn.record(change)
    # A study's test gives no word on what was right.
    told = [each for each in remarked if not each.is_in_test and not turn.rulings.is_retired(each.problem.question)]
    news = [*map(_new_mark, told[-_MOST_TOLD:]), *_new_statuses(turn, recount)]
    if news or is_over:
        turn.say("notice", "Your instructor has made a correction.", *news, "That finishes the question." * is_over)
    if _has_passed_its_check(turn):
        if turn.learner.question:
            close_question(turn, "dropped")
        go_on(turn)
    elif is_over or not follow_rulings(turn):
        turn.offer([CONTINUE])
    elif turn.replies:
        # With an author it stands beside the lesson, whose buttons stay live.
        turn.replies[-1] = turn.replies[-1].but(author=author)


def _has_passed_its_check(turn: Turn) -> bool:
    lesson = turn.learner.lesson
    if lesson is None or lesson.stage != "check" or lesson.topic not in turn.course.topics:
        return False
    return check_outcome(lesson.check, turn.topic_record.failed_checks) == "passed"


def _new_mark(answer: PastAnswer) -> str:
    counts = _COUNTS_AS.get(answer.marking.verdict, "no longer counts for or against you")
    # Whole, as Markdown and maths cannot be cut short. The last paragraph is usually the ask.
    asked = answer.problem.prompt.rsplit("\n\n", 1)[-1]
    if len(asked) > _MOST_QUOTED or "\n" in asked or answer.problem.key.gaps:
        return f"Your answer to an earlier question {counts}."
    return f"Your answer to “{asked}” {counts}."


def _new_statuses(turn: Turn, recount: Recount) -> list[str]:
    was, now = recount.standing(recount.was).learner, recount.standing(recount.now).learner
    return [
        f"You've now mastered {named(topic)}." if is_confirmed else f"We'll need to confirm {named(topic)} again."
        for topic in turn.course.topics.values()
        if (is_confirmed := now.record(topic.id).confirmed) != was.record(topic.id).confirmed
    ] + _new_places(turn, was, now)


def _new_places(turn: Turn, was: Learner, now: Learner) -> list[str]:
    """One mark can move a whole placement."""
    topics = [t for t in turn.course.topics.values() if not (now.record(t.id).confirmed or was.record(t.id).confirmed)]
    gained = [topic for topic in topics if now.record(topic.id).placed and not was.record(topic.id).placed]
    lost = [topic for topic in topics if was.record(topic.id).placed and not now.record(topic.id).placed]
    taken_back = f"We won't skip {listed(lost)} after all. If you know a topic, say “test me on” and its name."
    return [f"You can now skip {listed(gained)}."] * bool(gained) + [taken_back] * bool(lost)
