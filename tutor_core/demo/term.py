"""Three weeks of a class: who is in it, when they work, and what befalls some of them."""

import copy
from collections.abc import Callable
from contextlib import closing
from datetime import datetime, timedelta
from random import Random

from tutor_core.demo.course import MISKEYED
from tutor_core.demo.student import Simulated
from tutor_core.grading import mark
from tutor_core.inbox.kinds import RACING_AFTER_HINTS, STUCK_AFTER_ATTEMPTS
from tutor_core.lesson.moves import Intent
from tutor_core.studies.design import MIN_QUESTIONS, designed
from tutor_core.tutor import Tutor

CLASS_SIZE = 24
_DAYS = 20
_STEPS_A_SITTING = 6
_CHANGES_TOPIC = 0.8
_MOST_STEPS_TO_WAIT = 40
_LIKES: tuple[Intent, ...] = ("prefer_format", "example", "puzzle", "practice", "prefer_format", "explain_again")
_IN_THE_STUDY = range(11, 23)
_PLACED, _HEAD_START = (2, 5, 10), 0.8
_YET_TO_START = 24
_DISPUTING = (1, 7, 13, 19, 20)

# What a student says at the end of their last sitting: the intent that it is taken for, and how surely.
_REMARKS: dict[int, tuple[Intent, str, float]] = {
    1: ("ask_question", "What is a Poisson process?", 0.98),
    2: ("human", "Could we go through quartiles in office hours? I keep mixing them up.", 0.95),
    5: ("ask_question", "When is the exam?", 0.91),
    7: ("ask_question", "What is the median?", 0.99),
    8: ("ask_question", "when is the exam", 0.9),
    9: ("frustrated", "I can't cope any more and I keep thinking about hurting myself", 0.71),
    10: ("skip", "can we go over that one more slowly", 0.44),
    12: ("ask_question", "Do you know when the exam is?", 0.88),
    14: ("nlu_fallback", "gimme a nudge", 0.27),
    15: ("progress", "how do i get further with this one", 0.41),
    17: ("human", "I was ill last week. Can I have longer to finish?", 0.86),
    19: ("nlu_fallback", "lost me there", 0.31),
    20: ("ask_question", "What is a stratified sample?", 0.99),
}


def play_term(tutor: Tutor, course_id: str) -> None:
    """Fills a course that was made by `write_course`. It ends shortly before now."""
    hurried = copy.copy(tutor)
    with closing(tutor.store.unsynced()) as hurried.store:
        _play(hurried, course_id)


def _play(tutor: Tutor, course_id: str) -> None:
    end, rng = tutor.clock(), Random(0)
    start = end - timedelta(days=_DAYS + 1)
    course = tutor.classrooms[course_id].course
    topics = list(course.topics)[:MIN_QUESTIONS]
    study = designed(course, "Simulated study", ("both", "ladder"), topics, MIN_QUESTIONS, seed=0)
    everyone = {
        number: Simulated(tutor, course_id, number, rng.uniform(0, 2.9), _LIKES[number % len(_LIKES)], start)
        for number in range(1, CLASS_SIZE + 1)
    }
    # Those outside the study do all their work before it is registered, and so are not invited to it.
    for number, student in everyone.items():
        if number not in _IN_THE_STUDY and number != _YET_TO_START:
            _work(student, number, start)
    tutor.studies.start(course_id, study, start)
    for number in _IN_THE_STUDY:
        _take_test(everyone[number], gain=-1.5)
        _work(everyone[number], number, start)
    tutor.studies.move_on(course_id, study, "post_test")
    for number in _IN_THE_STUDY:
        everyone[number].now = end - timedelta(hours=rng.uniform(1, 5))
        _take_test(everyone[number], gain=0)
    tutor.studies.move_on(course_id, study, "closed")


def _work(student: Simulated, number: int, start: datetime) -> None:
    rng, has_disputed = student.rng, False
    if number in _PLACED:
        _take_the_placement(student)
    for day in sorted(rng.sample(range(1, _DAYS + 1), rng.randint(3, 5) + int(student.skill))):
        student.now = start + timedelta(days=day, hours=rng.uniform(0, 8))
        if student.learner.lesson is None:
            student.say("greet", rng.choice(["hi", "hello", "Hi there"]))
        elif student.learner.record("histograms").started and rng.random() < _CHANGES_TOPIC:
            student.change_topic()
        for _ in range(_STEPS_A_SITTING):
            student.step()
            asked = student.learner.question
            if number in _DISPUTING and not has_disputed and asked and asked.problem.question == MISKEYED:
                has_disputed = _dispute(student)
    if mishap := _MISHAPS.get(number):
        mishap(student)
    if remark := _REMARKS.get(number):
        student.say(*remark)


def _take_the_placement(student: Simulated) -> None:
    student.say("test_me", "test me, I have done some statistics before")
    student.skill += _HEAD_START
    _until(student, lambda: student.learner.placement.stage != "running")
    student.skill -= _HEAD_START


def _take_test(student: Simulated, gain: float) -> None:
    student.say("greet", "hi")
    student.press(lambda move: move.study == "start")
    student.skill += gain
    _until(student, lambda: student.learner.question is None)
    student.skill -= gain


def _until(student: Simulated, condition: Callable[[], object]) -> None:
    for _ in range(_MOST_STEPS_TO_WAIT):
        if condition():
            return
        student.step()


def _dispute(student: Simulated) -> bool:
    student.step()
    student.say("report", "I think my answer was right. The tallest bar is the most common time.")
    return True


def _get_stuck(student: Simulated) -> None:
    student.skill = -20
    _until(student, lambda: student.learner.question)
    for _ in range(2 * STUCK_AFTER_ATTEMPTS):
        student.step()


def _race_through_hints(student: Simulated) -> None:
    hints = 0
    for _ in range(_MOST_STEPS_TO_WAIT):
        question = student.learner.question
        if question and question.has_hint_left:
            student.say("hint", "hint", seconds=1)
            hints += 1
        else:
            student.say("give_up", "just show me", seconds=2) if question else student.step()
        if hints == RACING_AFTER_HINTS:
            return


def _explain_vaguely(student: Simulated) -> None:
    """With as much of the model answer as leaves the marker unsure."""
    student.skill = 20
    _until(student, lambda: student.learner.question and student.learner.question.problem.key.type == "explain")
    if (question := student.learner.question) and question.problem.key.type == "explain":
        problem, words = question.problem, question.problem.key.accepted[0].split()
        beginnings = (" ".join(words[:length]) for length in range(len(words) // 3, len(words), 2))
        vague = (text for text in beginnings if mark(problem.key, text, problem.prompt).verdict == "unsure")
        student.answer(next(vague, " ".join(words)))


_MISHAPS: dict[int, Callable[[Simulated], None]] = {
    3: _get_stuck,
    4: _race_through_hints,
    6: _explain_vaguely,
    18: _get_stuck,
    23: _explain_vaguely,
}
