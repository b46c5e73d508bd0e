import pytest

from tutor_core.plots import render_png
from tutor_core.questions import FormulaError, Question, draw
from tutor_core.questions.formulas import Formulas
from tutor_core.questions.functions import PURE


def template(**fields):
    return Question(**{"id": "q", "topic": "t", "type": "number", "prompt": "?", "answer": "1", **fields})


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        ("0.1 + 0.2", "0.3"),
        ("10 / 1", "10"),
        ("2 / 3", "0.6667"),
        ("0.5 ** 15", "0.0000305"),
        ("0.1 + 0.2 - 0.3", "0"),
        ("round(2.5)", "3"),
        ("round(2.675, 2)", "2.68"),
        ("round(1250, -2)", "1300"),
        ("fixed(-0.001, 2)", "0.00"),
        ("[x * x for x in range(1, 4)]", "1, 4, 9"),
        ("'up' if 2 > 1 else 'down'", "up"),
    ],
)
def test_values_read_as_a_person_writes_them(formula, shown):
    assert Formulas({}, PURE).fill(f"<<{formula}>>") == shown


@pytest.mark.parametrize(
    "formula",
    [
        "__import__('os')",
        "().__class__",
        "open('x')",
        "9 ** 9 ** 9",
        "factorial(10 ** 7)",
        "range(10 ** 9)",
        "[0] * 10 ** 9",
        "[[[0] * 999] * 999] * 999",
        "'%999999999d' % 1",
        "1 << 10 ** 9",
        "fixed(1, 10 ** 9)",
        "[1 for a in range(999) for b in range(999)]",
        "(" * 400 + "1" + ")" * 400,
        "mean",
    ],
)
def test_code_and_runaway_formulas_are_refused(formula):
    with pytest.raises(FormulaError):
        Formulas({}, PURE).value(formula)


def test_a_seed_gives_one_problem_and_seeds_differ():
    question = template(variables={"xs": "integers(1, 99, 4)"}, prompt="<<xs>>", answer="<<mean(xs) / 3>>")
    assert draw(question, 1) == draw(question, 1)
    assert len({draw(question, seed).fingerprint for seed in range(20)}) == 20


def test_keys_keep_their_precision_where_prompts_round():
    problem = draw(template(variables={"x": "1 / 3"}, prompt="<<x>>", answer="<<x>>"), 0)
    assert (problem.prompt, problem.key.accepted) == ("0.3333", ("0.333333333333",))


def test_shuffled_options_are_still_the_same_question():
    question = template(type="choice", answer=(), options=[{"text": "ant", "correct": "yes"}, "bee", "cod", "doe"])
    draws = [draw(question, seed) for seed in range(20)]
    assert len({problem.key for problem in draws}) > 5
    assert len({problem.fingerprint for problem in draws}) == 1


def test_every_kind_of_plot_renders(statistics):
    dots = template(variables={"xs": "[1, 2, 2]"}, plot={"kind": "dots", "values": "xs", "x_label": "Cost in $ or $_"})
    plots = [draw(question, 0).plot for question in (dots, *statistics.questions.values()) if question.plot]
    assert len({plot.kind for plot in plots}) == 6
    assert all(render_png(plot).startswith(b"\x89PNG") for plot in plots)


def test_a_changed_topic_has_its_own_practice(statistics):
    topic = next(iter(statistics.topics.values()))
    first, *_ = topic.practice()
    assert topic.but(questions=(first,)).practice() == (first,)
    assert topic == topic.but()
