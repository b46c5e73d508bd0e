import io
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tests.console.school import School
from tutor_core.plots import render_png, render_svg
from tutor_core.plots.kinds import Bars, Box, Dots, Histogram, Normal, Scatter

NUMBER = st.floats(-1e15, 1e15) | st.integers(-20, 20)
NUMBERS = st.lists(NUMBER, min_size=1, max_size=15)
LABELS = {"x_label": st.text(max_size=60), "y_label": st.text(max_size=60)}


@st.composite
def plots(draw):
    values, labels = draw(NUMBERS), draw(st.fixed_dictionaries(LABELS))
    others = draw(st.lists(NUMBER, min_size=len(values), max_size=len(values)))
    names = draw(st.lists(st.text(max_size=40), min_size=len(values), max_size=len(values)))
    ends = {"low": draw(st.none() | NUMBER), "high": draw(st.none() | NUMBER)}
    kinds = [
        Dots(kind="dots", values=values, **labels),
        Histogram(kind="histogram", edges=[0, *values], counts=others, **labels),
        Bars(kind="bars", labels=names, heights=values, **labels),
        Box(kind="box", values=(values * 5)[:5], **labels),
        Scatter(kind="scatter", x=values, y=others, line=draw(st.none() | st.tuples(NUMBER, NUMBER)), **labels),
        Normal(kind="normal", mean=values[0], sd=abs(others[0]) or 1, **ends, **labels),
    ]
    return draw(st.sampled_from(kinds))


def parts(plot, tag):
    return list(ElementTree.fromstring(render_svg(plot)).iterfind(f"{{*}}{tag}"))


def words(plot):
    return [text.text for text in parts(plot, "text")]


def place_of(plot, label):
    (text,) = (each for each in parts(plot, "text") if each.text == label)
    return tuple(map(float, re.findall(r"[\d.]+", text.get("transform"))))


def corners(shape):
    return [tuple(map(float, corner.split(","))) for corner in shape.get("points").split()]


@given(plots())
def test_any_numbers_and_labels_are_drawn_inside_the_picture(plot):
    _, _, width, height = map(float, ElementTree.fromstring(render_svg(plot)).get("viewBox").split())
    drawn = [corner for tag in ("polygon", "polyline") for shape in parts(plot, tag) for corner in corners(shape)]
    drawn += [(float(dot.get("cx")), float(dot.get("cy"))) for dot in parts(plot, "circle")]
    assert all(0 <= x <= width and 0 <= y <= height for x, y in drawn)


def test_a_point_is_where_the_axes_say():
    plot = Scatter(kind="scatter", x=[1, 4, 9], y=[100, 300, 600])
    dot = parts(plot, "circle")[1]
    assert float(dot.get("cx")) == place_of(plot, "4")[0]
    assert float(dot.get("cy")) == pytest.approx(place_of(plot, "300")[1], abs=5)


def test_the_shading_runs_between_its_ends():
    plot = Normal(kind="normal", mean=100, sd=15, low=85, high=130)
    across = [x for x, _ in corners(*parts(plot, "polygon"))]
    assert (min(across), max(across)) == (place_of(plot, "85")[0], place_of(plot, "130")[0])
    assert not parts(plot.but(low=None, high=None), "polygon")


@pytest.mark.parametrize(
    ("mean", "sd", "labels"),
    [
        (0.3, 0.1, "0 0.1 0.2 0.3 0.4 0.5 0.6"),
        (0, 2.886751, "−8.6603 −5.7735 −2.8868 0 2.8868 5.7735 8.6603"),
        (250_000, 125, "249625 249750 249875 250000 250125 250250 250375"),
    ],
)
def test_numbers_are_written_as_a_student_would(mean, sd, labels):
    assert words(Normal(kind="normal", mean=mean, sd=sd)) == labels.split()


def test_labels_stay_text():
    plot = Bars(kind="bars", labels=["<script>", "a\0b"], heights=[1.5, 2.5], x_label="$5 & up")
    assert {"<script>", "a b", "$5 & up"} <= set(words(plot))
    assert Image.open(io.BytesIO(render_png(plot))).convert("L").getextrema()[0] < 60


def test_a_stored_plot_is_served_in_both_forms(tmp_path, statistics):
    school = School(tmp_path, [statistics])
    pupil, web = school.pupil(), school.stranger()
    while not (found := re.search(r"(/plots/\w+)\.png", str(pupil.step().replies))):
        pass
    svg, png = web.get(f"{found[1]}.svg"), web.get(found[0])
    assert (svg.headers["content-type"], png.headers["content-type"]) == ("image/svg+xml", "image/png")
    assert svg.text.startswith("<svg")
    assert Image.open(io.BytesIO(png.content)).width == 660
    assert [web.get(f"/plots/unknown.{form}").status_code for form in ("svg", "png")] == [404, 404]
