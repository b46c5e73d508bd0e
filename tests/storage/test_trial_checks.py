"""Each check of the failure trial fails when it should."""

import pytest
from sqlalchemy import delete, update

from benchmarks.failures import checks
from bot.gateway.pipeline import Answer
from tests.console.school import School
from tests.small_courses import doubling, write_topic
from tutor_core.course import load_course
from tutor_core.storage import tables


def answer_to(turn):
    return Answer(intent=turn.intent, replies=turn.replies).model_dump(mode="json", exclude_none=True)


def run(school, statement):
    with school.store.transaction() as connection:
        assert connection.execute(statement).rowcount


def lose_a_turn(school, pupil, answers):
    answers["acknowledged"] = next(iter(answers.values()))


def count_one_twice(school, pupil, answers):
    pupil.step()


def answer_a_copy_otherwise(school, pupil, answers):
    first, second, *_ = answers.values()
    first += second


def reorder(school, pupil, answers):
    first = next(iter(answers))
    answers[first] = answers.pop(first)


def lose_events(school, pupil, answers):
    run(school, delete(tables.events).filter_by(turn_number=len(answers)))


def tally_twice(school, pupil, answers):
    run(school, update(tables.tallies).values(tries=tables.tallies.c.tries + 1))


@pytest.mark.parametrize(
    ("damage", "check"),
    [
        (lose_a_turn, checks.LOST),
        (count_one_twice, checks.TWICE),
        (answer_a_copy_otherwise, checks.TWICE),
        (reorder, checks.ORDER),
        (lose_events, checks.REPLAY),
        (tally_twice, checks.PROJECTIONS),
    ],
)
def test_damage_is_found(tmp_path, damage, check):
    write_topic(tmp_path / "small", "sums", [doubling("q")])
    course = load_course(tmp_path / "small")
    school = School(tmp_path, [course])
    pupil = school.pupil()
    turns = [pupil.do("greet"), *(pupil.step(right=number % 2) for number in range(5))]
    answers = {turn.message_id: [answer_to(turn)] for turn in turns}

    def failed(name):
        (tmp_path / name).mkdir()
        faults = checks.faults_in(school.store, course, [checks.Conversation(pupil.student, answers)], tmp_path / name)
        return [check for check, found in faults.items() if found]

    assert failed("before") == []
    damage(school, pupil, answers)
    assert check in failed("after")
