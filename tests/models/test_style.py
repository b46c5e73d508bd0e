import pytest

from tutor_core.style import PAPER_STYLE, Pick, Traits, affinity, likeliest_path, style_beliefs
from tutor_core.style.dimensions import DIMENSIONS

TEXT, PICTURE, VIDEO = (Traits(format=name) for name in ("text", "picture", "video"))


def picks(*chosen):
    return tuple(Pick(chosen=traits) for traits in chosen)


def test_picture_text_text_ends_verbal_as_published():
    history = picks(PICTURE, TEXT, TEXT)
    assert style_beliefs(history, PAPER_STYLE)["verbal"] == pytest.approx(0.8127, abs=5e-5)
    path, chance = likeliest_path(history, DIMENSIONS[0], PAPER_STYLE)
    assert path == ["verbal"] * 3
    assert chance == pytest.approx(0.02646)


def test_the_step_by_step_estimate_starts_visual():
    assert style_beliefs(picks(PICTURE), PAPER_STYLE)["visual"] > 0.5


def test_theory_example_low_is_reflector_and_theorist():
    history = picks(Traits(type="theory"), Traits(type="example"))
    assert [likeliest_path(history, d, PAPER_STYLE)[0][-1] for d in DIMENSIONS[1:]] == ["reflector", "theorist"]


def test_one_video_flips_the_papers_style_but_not_the_default():
    texts = picks(*[TEXT] * 10)
    assert style_beliefs(texts, PAPER_STYLE)["verbal"] == pytest.approx(0.84, abs=0.005)
    assert style_beliefs(texts + picks(VIDEO), PAPER_STYLE)["verbal"] == pytest.approx(0.30, abs=0.005)
    assert style_beliefs(texts + picks(VIDEO))["verbal"] > 0.75
    assert style_beliefs(texts + picks(*[VIDEO] * 4))["visual"] > 0.8


def test_medium_interactivity_is_possible():
    beliefs = style_beliefs(picks(Traits(interactivity="medium", type="puzzle")), PAPER_STYLE)
    assert beliefs["activist"] == pytest.approx(0.8)


def test_a_pick_says_nothing_about_what_was_not_on_offer():
    only_text = tuple(Pick(chosen=TEXT, passed_over=(Traits(type="example"),)) for _ in range(10))
    assert style_beliefs(only_text)["verbal"] == pytest.approx(0.5)
    assert style_beliefs(only_text)["theorist"] > 0.6


@pytest.mark.parametrize(
    ("state", "order"),
    [
        ("activist", ["puzzle", "example", "theory", "exercise"]),
        ("reflector", ["example", "theory", "exercise", "puzzle"]),
        ("theorist", ["theory", "example", "exercise", "puzzle"]),
        ("pragmatist", ["exercise", "example", "theory", "puzzle"]),
    ],
)
def test_each_state_has_its_published_order_of_teaching(state, order):
    beliefs = dict.fromkeys(style_beliefs(()), 0.0) | {state: 1.0}
    assert sorted(sorted(order), key=lambda name: -affinity(Traits(type=name), beliefs)) == order
