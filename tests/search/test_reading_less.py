"""Passages go unread only where reading them could not change the reply."""

from pathlib import Path
from random import Random

from benchmarks.course_questions import read_cases
from tutor_core.search.answers import best_answer
from tutor_core.search.covering import confidence, may_be_covered
from tutor_core.search.reranker import Reranker
from tutor_core.search.weights import shipped_weights

CASES = Path(__file__).parents[2] / "benchmarks" / "cases" / "dev"


def anything(_):
    return True


def test_a_question_that_is_given_up_on_would_not_have_been_answered(classroom):
    index, verdicts = classroom.search.index(), set()
    for case in Random(0).sample(read_cases(CASES / "statistics-book.csv"), 50):
        query = index.read(case.question)
        is_read = may_be_covered(index, query, index.worth_reading(query, anything, None))
        verdicts.add((is_read, confidence(index, query, index.search(query)) > 0))
    assert (False, True) not in verdicts
    assert {(False, False), (True, True)} <= verdicts


def test_the_weights_favour_all_that_the_best_case_assumes():
    assumed = ("relevance", "similarity", "message_similarity", "has_its_words", "is_defined")
    assert min(shipped_weights().coverage[name] for name in assumed) >= 0


def test_nothing_is_read_for_a_question_from_another_subject(classroom, monkeypatch):
    index = classroom.search.index()
    monkeypatch.delattr(Reranker, "score")
    assert best_answer(index, index.read("how do ribosomes make proteins"), anything, None) is None
