from datetime import timedelta

import numpy as np
import pytest
from scipy.special import expit
from sqlalchemy import insert, select, update

from tests.console.school import Pupil
from tutor_core.class_view.questions import hardest_questions, likely_wrong_keys, question_figures
from tutor_core.class_view.tallies import key_mark, recount_answers
from tutor_core.class_view.wrong_keys import Try, doubt_about
from tutor_core.privacy.records import erase_student
from tutor_core.privacy.retention import purge, set_retention_days
from tutor_core.storage.tables import answers, tallies, wrong_answers


def letter(problem, text):
    return "ABCD"[[option.text for option in problem.key.options].index(text)]


def wrong(small, question):
    return [
        (each["listed"], each["typed"], each["count"]) for each in small.data(f"questions/{question}")["wrong_answers"]
    ]


def counts(small, question):
    figures = small.data(f"questions/{question}")["question"]
    return figures["students"], figures["tries"], figures["rights"]


def answer(small, question, *texts):
    for text in texts:
        pupil = small.pupil()
        problem = small.put(pupil, question)
        pupil.do("answer", text(problem) if callable(text) else text)
    return pupil


def test_an_option_is_counted_by_its_text_and_not_its_letter(small):
    answer(small, "capital", *[lambda problem: letter(problem, "Quito")] * 4, "cusco", "Lima")
    assert wrong(small, "capital") == [(["Quito"], "", 4), (["Cusco"], "", 1)]
    assert counts(small, "capital") == (6, 6, 1)
    assert [each.id for each in hardest_questions(small.classroom, question_figures(small.store, small.classroom))] == [
        "capital"
    ]


def test_a_templates_wrong_answers_are_counted_by_the_mistake_behind_them(small):
    def less(problem):
        return str(problem.values["a"] - problem.values["b"])

    def times(problem):
        return str(problem.values["a"] * problem.values["b"])

    answer(small, "add", less, less, less, times, times, "9999")
    a, b = (int(word.strip("?")) for word in small.data("questions/add")["example"]["statement"].split()[2::2])
    assert wrong(small, "add") == [([str(a - b)], "", 3), ([str(a * b)], "", 2), ([], "", 1)]
    answer(small, "pick", *[lambda problem: letter(problem, str(problem.values["a"] + 2))] * 3)
    assert wrong(small, "pick") == [([small.data("questions/pick")["example"]["options"][1][0]], "", 3)]


def test_matching_names_the_wrong_pairs(small):
    answer(small, "match", "subtract, add, multiply")
    assert wrong(small, "match") == [(["minus → add", "plus → subtract"], "", 1)]


def test_only_own_first_tries_of_real_students_outside_a_studys_test_count(small):
    retrying = answer(small, "add", "9999")
    retrying.step()
    helped = small.pupil()
    small.put(helped, "add")
    helped.do("hint")
    helped.step()
    tested = small.pupil()
    small.put(tested, "add", "study_test")
    tested.do("answer", "unreadable words")
    preview = Pupil(small.tutor, small.store.add_student("small", "Preview", "p", small.now, is_preview=True), "")
    small.put(preview, "add")
    preview.step(right=False)
    assert (counts(small, "add"), wrong(small, "add")) == ((1, 1, 0), [([], "", 1)])


def test_typed_words_go_with_the_student_and_with_the_retention_period(small):
    pupil = answer(small, "word", "Product", "product", "zebra")
    assert [(typed.lower(), count) for _, typed, count in wrong(small, "word")] == [("product", 2), ("zebra", 1)]
    erase_student(small.store, pupil.student)
    set_retention_days(small.store, "small", 1)
    purge(small.store, small.now + timedelta(days=2))
    assert (counts(small, "word"), wrong(small, "word")) == ((2, 2, 0), [([], "", 2)])
    with small.store.reading() as connection:
        assert connection.execute(select(*wrong_answers.c["listed", "text"])).all() == [([], "")] * 2


def test_a_changed_verdict_is_recounted(small):
    pupil = answer(small, "word", "zebra", "total")
    with small.store.transaction() as connection:
        connection.execute(update(answers).where(answers.c.student_id == pupil.id).values(verdict="correct"))
        recount_answers(connection, pupil.id, pupil.tutor.classrooms[pupil.student.course_id].course)
    assert (counts(small, "word"), wrong(small, "word")) == ((2, 2, 1), [([], "zebra", 1)])


def test_a_renamed_question_keeps_its_figures(small):
    answer(small, "word", "zebra")
    small.tutor.teach(small.edited("id: word", "id: term"))
    answer(small, "term", "zebra")
    assert (counts(small, "term"), wrong(small, "word")) == ((2, 2, 0), [([], "zebra", 2)])


def test_a_wrong_key_is_flagged_until_it_is_mended(small):
    mark = key_mark(small.classroom.course.questions["capital"])
    for number in range(20):
        row = {"student_id": small.pupil().id, "course_id": "small", "tries": 1, "key_mark": mark}
        results = {f"other-{other}": int(other < 10 + number // 2) for other in range(20)} | {
            "capital": int(number < 2)
        }
        rows = [row | {"question": name, "rights": right, "first_right": right} for name, right in results.items()]
        with small.store.transaction() as connection:
            connection.execute(insert(tallies), rows)
    [flagged] = likely_wrong_keys(small.classroom, question_figures(small.store, small.classroom))
    assert (flagged.id, flagged.doubt.strong, flagged.doubt.strong_wrong) == ("capital", 10, 10)
    assert small.data("questions")["doubted"] == 1
    assert "Likely wrong key" in small.browser.get("/console/courses/small/questions/capital").text
    small.tutor.teach(small.edited("{text: Lima, correct: true}, Quito", "Lima, {text: Quito, correct: true}"))
    assert likely_wrong_keys(small.classroom, question_figures(small.store, small.classroom)) == []


@pytest.mark.parametrize(("is_key_wrong", "least", "most"), [(False, 0, 0.03), (True, 0.5, 1)])
def test_alarms_in_simulated_classes_of_twenty(is_key_wrong, least, most):
    rng, alarms = np.random.default_rng(5), []
    for _ in range(200):
        knows = rng.random((20, 31)) < expit(rng.normal(0.5, 1, (20, 1)) - rng.normal(0, 1, 31))
        right = rng.random((20, 31)) < np.where(knows, 0.92, 0.25)
        if is_key_wrong:
            right[:, 0] = rng.random(20) < np.where(knows[:, 0], 0.03, 0.25)
        alarms.append(doubt_about([Try(row[0], 30, row[1:].sum()) for row in right], 0.25) is not None)
    assert least <= np.mean(alarms) <= most
