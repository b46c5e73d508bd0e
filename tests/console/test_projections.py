from sqlalchemy import delete, select, update

from tutor_core.learner.replay import replay
from tutor_core.storage import tables
from tutor_core.tutor import Tutor


def answers(school):
    with school.store.reading() as connection:
        return connection.execute(select(tables.answers)).all()


def test_an_answer_is_a_row_with_the_mastery_around_it(school):
    pupil = school.pupil()
    pupil.do("greet")
    asked = pupil.learner.question.problem.question
    pupil.step()
    [row] = answers(school)
    assert (row.question, row.verdict, row.is_own_first_try, row.turn_number) == (asked, "correct", True, 2)
    assert row.mastery_before < row.mastery_after


def test_turns_from_before_the_console_are_projected_once_at_the_next_start(school, statistics):
    pupil = school.pupil()
    for number in range(12):
        pupil.step(right=number % 3 > 0)
    live = answers(school)
    with school.store.transaction() as connection:
        for table in reversed(tables.metadata.sorted_tables):
            if "student_id" in table.c and table.name not in ("turns", "events", "snapshots", "credentials"):
                connection.execute(delete(table))
        connection.execute(update(tables.snapshots).values(is_projected=False))
    for _ in range(2):
        Tutor(school.store, [statistics])
        assert answers(school) == live != []


def test_an_interjection_is_a_turn_of_its_own(school):
    pupil = school.pupil()
    pupil.do("greet")
    school.tutor.interject(pupil.student, "instructor", lambda turn: turn.say("notice", "Hello."))
    assert pupil.step().number == 3
    said = school.store.turn_numbered(pupil.student, 2)
    assert (said.text, said.intent, said.channel, said.replies[0].text) == ("", "instructor", "console", "Hello.")
    assert pupil.learner == replay(school.store.event_log(pupil.student))
