"""Fits to simulated classes whose true parameters are known."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from scipy.special import expit

from tests.fitting.classes import traced_rows
from tests.models.test_network import random_ratios, random_topics, topic
from tutor_core.explanations.teaching import (
    DEFAULT_TABLES,
    Situation,
    Step,
    best_step,
    log_odds_of_passing,
    teaching_policy,
)
from tutor_core.fitting.answer_fit import fit_answers
from tutor_core.fitting.answers import Answers, Row
from tutor_core.fitting.history import History, Picked, Visit
from tutor_core.fitting.refit import refit
from tutor_core.fitting.report import Learned
from tutor_core.fitting.styles import fit_style
from tutor_core.fitting.transitions import fit_teaching
from tutor_core.mastery.compiled import CompiledNetwork
from tutor_core.mastery.fit import DEFAULTS, Fit
from tutor_core.mastery.network import build_network
from tutor_core.mastery.rates import Kind, rates_of
from tutor_core.style import DEFAULT_STYLE, Pick, Traits, style_beliefs
from tutor_core.style.dimensions import DIMENSIONS, DimensionFit, as_fitted
from tutor_core.vocabulary import DEPTHS

AS_SHIPPED = Learned(fit=DEFAULTS, seen_until={})
FORMATS = [Traits(format=name) for name in ("text", "picture", "video")]


def rates(fit, name):
    guess, slip, learn = rates_of(Kind(), False, fit.terms(name, ""))
    return fit.tables[name].chances[-1], learn, guess, slip


def test_each_topics_rates():
    truth = {"quick": (0.2, 0.3, 0.1, 0.08), "familiar": (0.6, 0.1, 0.3, 0.2)}
    fit = fit_answers(Answers.of(traced_rows(1000, truth)))
    for name, true in truth.items():
        assert rates(fit, name) == pytest.approx(true, abs=0.06)
    assert fit.ability_weight < 0.3


def test_each_questions_difficulty():
    eases = np.linspace(-1.5, 1.5, 12)
    fit = fit_answers(Answers.of(traced_rows(300, {"t": (0.4, 0.2, 0.25, 0.15)}, eases=eases)))
    assert np.corrcoef(eases, [fit.questions[f"t{number}"] for number in range(12)])[0, 1] > 0.93
    assert fit.guess_per_ease > 0.5 > -0.5 > fit.slip_per_ease


@pytest.mark.parametrize(("true", "least", "most"), [(60, 45, 85), (1e9, 1000, 1e9)])
def test_forgetting(true, least, most):
    rows = traced_rows(600, {"t": (0.4, 0.2, 0.1, 0.1)}, days_apart=10, half_life=true, tries=12)
    assert least <= fit_answers(Answers.of(rows)).half_life <= most


def test_general_ability():
    topics = dict.fromkeys("abcdef", (0, 0.1, 0.1, 0.1))

    def knew(rng):
        ability = rng.gauss(0, 2)
        return {name: rng.random() < expit(ability) for name in topics}

    assert fit_answers(Answers.of(traced_rows(150, topics, tries=4, knew=knew))).ability_weight > 0.7


def test_the_networks_tables():
    true = (0.05, 0.1, 0.55, 0.7)

    def knew(rng):
        x, y = rng.random() < 0.5, rng.random() < 0.4
        return {"z": x, "a": y, "c": rng.random() < true[2 * x + y]}

    rows = traced_rows(700, dict.fromkeys("cza", (0, 0.08, 0.1, 0.1)), tries=5, knew=knew)
    tables = fit_answers(Answers.of(rows), [topic("z"), topic("a"), topic("c", "z", "a")]).tables
    assert tables["c"].chances == pytest.approx(true, abs=0.1)
    assert (tables["z"].chances[0], tables["a"].chances[0]) == pytest.approx((0.5, 0.4), abs=0.07)


@pytest.mark.parametrize("most_exact_entries", [10**6, 0])
def test_a_family_sums_to_its_members_posteriors(most_exact_entries):
    topics = random_topics(Random(1), 10)
    network, ratios = CompiledNetwork(build_network(topics), most_exact_entries), random_ratios(Random(2), topics)
    posteriors, families = network.posteriors(ratios), network.families(ratios)
    for each in topics:
        joint = families[each.id].reshape([2] * (1 + len(each.prerequisites)))
        found = [joint.take(1, axis).sum() for axis in range(joint.ndim)]
        assert found == pytest.approx([posteriors[name] for name in (each.id, *each.prerequisites)], abs=2e-3)


def test_a_class_of_20_stays_sane(class_fit):
    fit = class_fit.answers
    assert Fit.model_validate_json(class_fit.model_dump_json()) == class_fit
    assert max(map(abs, fit.questions.values())) < 2.5
    assert max(fit.questions["a0"], fit.questions["a1"]) < min(fit.questions["a2"], fit.questions["a3"])
    for table in fit.tables.values():
        assert 0.01 <= table.chances[0] <= table.chances[-1] <= 0.75
    assert max(map(abs, fit.layer.weights.values())) < 1.5


@pytest.mark.parametrize("marks", ["1", "0", "1110000", "0001111"])
def test_a_perverse_class_gives_no_degenerate_fit(marks):
    rows = [Row(f"s{s}", "t", f"q{q}", *[float(mark)] * 2) for s in range(200) for q, mark in enumerate(marks * 2)]
    fit = fit_answers(Answers.of(rows))
    guess, slip, _ = rates_of(Kind(), False, fit.terms("t", "q0"))
    assert guess + slip < 1
    assert np.isfinite([*fit.layer.weights.values(), *dict(fit.overall).values(), fit.prior]).all()


def picking(students, true, seed=0, picks=12):
    rng, picked = Random(seed), []
    for student in range(students):
        state = rng.choice(true)
        for at in range(picks):
            offered = rng.sample(FORMATS, rng.choice([2, 3]))
            [chosen] = rng.choices(offered, [state.formats[each.format] for each in offered])
            picked.append(Picked(str(student), at, Pick(chosen=chosen, passed_over=tuple(set(offered) - {chosen}))))
    return picked


LIKES_VIDEOS = as_fitted(DIMENSIONS[0], DimensionFit("verbal", 0.97, (-0.5, -0.5, 1.0), 1.3))


def test_the_style_of_a_class_that_likes_videos():
    style = fit_style(picking(150, LIKES_VIDEOS))
    for found, true in zip(as_fitted(DIMENSIONS[0], style.fitted[0]), LIKES_VIDEOS, strict=True):
        assert found.formats == pytest.approx(true.formats, abs=0.08)
    assert all(each.contrast == pytest.approx(1) for each in style.fitted[1:])


@pytest.mark.parametrize("only", FORMATS)
def test_each_state_keeps_its_meaning_whatever_the_class_picks(only):
    text, _, video = FORMATS
    pick = Pick(chosen=only, passed_over=tuple(each for each in FORMATS if each != only))
    style = fit_style([Picked(str(student), at, pick) for student in range(30) for at in range(10)])
    assert style_beliefs((), style)["visual"] == 0.5
    assert style_beliefs((Pick(chosen=video, passed_over=(text,)),) * 3, style)["visual"] > 0.5
    assert style_beliefs((Pick(chosen=text, passed_over=(video,)),) * 3, style)["verbal"] > 0.5


def test_picks_are_judged_among_what_was_on_offer():
    """Nearly all of these are of texts, but only because little else was offered."""
    among_texts = Pick(chosen=Traits(), passed_over=(Traits(type="example"),))
    style = fit_style([Picked(str(student), at, among_texts) for student in range(30) for at in range(10)])
    assert style.fitted[0].appeal == pytest.approx([0, 0, 0], abs=1e-3)


LOWER = frozenset(DEPTHS[1:])


def visiting(true, students=40, seed=0):
    rng, visits = Random(seed), []
    for student in range(students):
        for at in range(20):
            now, depth = Situation("basic", rng.choice("ML"), False, LOWER), rng.choice(DEPTHS[1:])
            passed = rng.random() < expit(log_odds_of_passing(now, depth, true))
            [grade] = rng.choices("HML", (true.passed_below if passed else true.missed)["HML".index(now.grade)])
            visits.append(Visit(str(student), at, now, Step("down", depth), passed, grade))
    return visits


SECOND_IS_BEST = replace(DEFAULT_TABLES, new_explanation=(1.5, 1.6, 3.2, 1.7))


def test_the_policy_learns_which_explanation_helps():
    tables, now = fit_teaching(visiting(SECOND_IS_BEST)), Situation("basic", "M", False, LOWER)
    assert teaching_policy(frozenset(DEPTHS)).best(now) == Step("down", "sub")
    assert best_step(now, frozenset(DEPTHS), tables) == Step("down", "auxiliary")


def test_no_fit_withholds_the_check():
    tables, now = replace(DEFAULT_TABLES, topic_check=(0.01, 0.01, 0.01)), Situation("basic", "H", True, LOWER)
    assert teaching_policy(frozenset(DEPTHS), tables).best(now).direction != "jump"
    assert best_step(now, frozenset(DEPTHS), tables).direction == "jump"


def test_each_part_goes_live_on_its_own_evidence():
    rows = traced_rows(5, {"t": (0.7, 0.3, 0.4, 0.05)})
    found = refit(History(rows, picking(20, LIKES_VIDEOS), visiting(DEFAULT_TABLES, 10)), (), AS_SHIPPED)
    verdicts = {part: each.verdict for part, each in found.report.parts.items()}
    assert verdicts == {"answers": "too_little", "style": "better", "teaching": "no_better"}
    assert found.learned.fit.but(style=DEFAULT_STYLE) == DEFAULTS != found.learned.fit


def test_noise_does_not_go_live():
    truth = {"t": (0.4, 0.2, 0.2, 0.1)}
    live = AS_SHIPPED.but(fit=Fit(answers=fit_answers(Answers.of(traced_rows(1500, truth, seed=99)))))
    assert not any(refit(History(traced_rows(20, truth, seed)), (), live).learned for seed in range(8))


def test_the_live_fit_is_not_judged_on_what_it_was_fitted_to():
    first = traced_rows(30, {"t": (0.7, 0.3, 0.4, 0.05)}, eases=(-2, 2))
    live = refit(History(first), (), AS_SHIPPED).learned
    assert refit(History(first), (), live).report.parts["answers"].records == 0
    later = [row._replace(at=9.0) for row in traced_rows(30, {"u": (0.1, 0.05, 0.1, 0.3)}, eases=(2, -2))]
    found = refit(History(sorted(first + later, key=lambda row: row.student)), (), live)
    assert (found.report.parts["answers"].records, found.report.better) == (len(later), ["answers"])
