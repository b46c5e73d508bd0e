"""`tutorloop study analyse`, against sums of squares worked out the textbook way."""

import json
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner
from scipy import stats

from bot.cli import main

CLEAN = "student,group,pre,post\n1,A,10,31.5\n2,A,20,38\n3,A,30,55\n4,B,12,20\n5,B,25,36.5\n6,B,33,41\n"


@pytest.fixture
def analyse(tmp_path):
    def run(text, *options, encoding="utf-8"):
        (tmp_path / "scores.csv").write_bytes(text.encode(encoding))
        return CliRunner().invoke(main, ["study", "analyse", str(tmp_path / "scores.csv"), *options])

    return run


def as_csv(groups):
    rows = (f",{name},{pre},{post}\n" for name, scores in groups.items() for pre, post in scores)
    return "student,group,pre,post\n" + "".join(rows)


def test_the_figures_are_the_textbooks(analyse):
    rng = Random(3)
    groups = {
        name: np.array([(pre := rng.gauss(start, 10), 0.6 * pre + gain + rng.gauss(0, 7)) for _ in range(size)])
        for name, size, start, gain in (("a", 14, 40, 20), ("b", 21, 48, 24), ("c", 25, 44, 31))
    }
    result = json.loads(analyse(as_csv(groups), "--json").stdout)

    def products(scores):
        return (len(scores) - 1) * np.cov(scores.T)

    def left_over(sums):
        return sums[1, 1] - sums[0, 1] ** 2 / sums[0, 0]

    within = sum(map(products, groups.values()))
    error, total = left_over(within), left_over(products(np.vstack(list(groups.values()))))
    f = (total - error) / 2 / (error / 56)
    assert (result["f"], result["p"], result["df"]) == (pytest.approx(f), pytest.approx(stats.f.sf(f, 2, 56)), [2, 56])
    assert result["partial_eta_squared"] == pytest.approx(2 * f / (2 * f + 56))

    apart = sum(left_over(products(scores)) for scores in groups.values())
    assert result["equal_slopes"]["f"] == pytest.approx((error - apart) / 2 / (apart / 54))
    slope = within[0, 1] / within[0, 0]
    distances = [abs((scores - scores.mean(axis=0)) @ [-slope, 1]) for scores in groups.values()]
    assert result["levene"]["p"] == pytest.approx(stats.f_oneway(*distances).pvalue)

    gap = groups["a"].mean(axis=0) - groups["c"].mean(axis=0)
    difference, se = gap[1] - slope * gap[0], np.sqrt(error / 56 * (1 / 14 + 1 / 25 + gap[0] ** 2 / within[0, 0]))
    pair = result["pairwise"][1]
    assert (pair["a"], pair["b"], pair["difference"]) == ("a", "c", pytest.approx(difference))
    assert pair["p"] == pytest.approx(3 * 2 * stats.t.sf(abs(difference / se), 56))
    assert "F(2, 56)" in analyse(as_csv(groups)).stdout


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace("31.5", "3.15E+01"), "utf-8"),
        ("Résultats\n\n" + CLEAN.replace(",", "\t").replace("student", " Student "), "utf-16"),
        (CLEAN.replace("2,A", "2, a ").replace("38", "38 %") + ",,,\n7,B,40,\n8,A,NA,3\n", "cp1252"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_result(analyse, text, encoding):
    result, clean = (
        json.loads(run.stdout) for run in (analyse(text, "--json", encoding=encoding), analyse(CLEAN, "--json"))
    )
    assert result | {"left_out": 0} == clean


def test_rows_without_both_scores_are_named(analyse):
    assert "on line 8, 9" in analyse(CLEAN + "7,B,40,\n8,A,NA,3\n").stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("post", "after"), "lacks post"),
        (CLEAN.replace("38", "17/20"), ':3: the post score "17/20"'),
        (CLEAN.replace("38", "inf"), "not a plain number"),
        (CLEAN.replace("38", '"1,038"'), "thousands"),
        (CLEAN.replace("31.5", "31,5"), "more cells"),
        (CLEAN.replace("38", "38%").replace("55", "0.55"), "mixes"),
        (CLEAN.replace("2,A", "1,A"), "on line 2 too"),
        (CLEAN + "Mean,,20,30\n", "no group"),
        (CLEAN.replace("B", "A"), "there are 1"),
        (CLEAN + "7,C,1,2\n", '"C" has one'),
        (as_csv({"a": [(1, 5), (2, 5), (4, 5)], "b": [(1, 5), (3, 5)]}), "no variation"),
        (as_csv({"a": [(1, 5), (1, 6)], "b": [(2, 5), (2, 9)]}), "told apart"),
    ],
)
def test_bad_input_is_named(analyse, text, cause):
    result = analyse(text, "--json")
    assert (result.exit_code, result.stdout, cause in result.stderr) == (1, "", True)


def test_with_one_pre_test_score_for_all_it_is_an_anova(analyse):
    result = json.loads(analyse(as_csv({"a": [(0, 1), (0, 4), (0, 2)], "b": [(0, 5), (0, 9)]}), "--json").stdout)
    assert (result["f"], result["equal_slopes"]) == (pytest.approx(stats.f_oneway([1, 4, 2], [5, 9]).statistic), None)
    assert "plain ANOVA" in result["warnings"][0]
