import csv
import io
import subprocess
import sys

import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.resources.made_up import tracks, written
from tutor_core.resources import dataset, files

SMALL = "student,resource\nann,intro\nbo,intro\nbo,lists\n"
GRAPH = "head,relation,tail\nintro,covers,loops\nquiz,covers,loops\n"
WITHOUT_TORCH = """
import sys
class Absent:
    def find_spec(self, name, *_):
        if name == "torch":
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Absent())
"""


@pytest.fixture
def run(tmp_path):
    def run(interactions=SMALL, graph=GRAPH, *options):
        for name, text in (("uses.csv", interactions), ("graph.csv", graph)):
            (tmp_path / name).write_text(text)
        paths = [str(tmp_path / "uses.csv"), "--graph", str(tmp_path / "graph.csv")]
        return CliRunner().invoke(main, ["model", "recommend", *paths, *options])

    return run


def rows_of(result):
    assert result.exit_code == 0, result.output
    return list(csv.reader(io.StringIO(result.stdout)))


def test_it_prints_only_the_rows_and_says_the_rest_aside(run):
    result = run()
    header, *rows = rows_of(result)
    assert header == ["student", "rank", "resource", "path"]
    assert {(row[0], row[2]): row[3] for row in rows} == {
        ("ann", "lists"): "ann -used-> intro -often used with-> lists",
        ("ann", "quiz"): "ann -used-> intro -covers-> loops <-covers- quiz",
        ("bo", "quiz"): "bo -used-> intro -covers-> loops <-covers- quiz",
    }
    assert [row[1] for row in rows] == ["1", "2", "1"]
    assert "too little use to train on" in result.stderr
    assert "only the graph has them: quiz" in result.stderr


def test_a_path_names_no_student_even_if_the_graph_does(run):
    result = run(SMALL, f"{GRAPH}bo,likes,intro\nbo,likes,lists\n")
    assert not any("bo " in row[3] for row in rows_of(result) if row[0] == "ann")
    assert "also students' ids: bo" in result.stderr


def test_ids_match_however_they_were_saved_and_come_out_as_first_written(run):
    result = run("student,resource\n7.0,1.0\n7,2.0\nbo,1\nBO,2\n", "head,relation,tail\n1,in,x\n3,in,x\n")
    assert {(row[0], row[2]) for row in rows_of(result)[1:4]} == {("7.0", "3"), ("bo", "3"), ("bo", "2.0")}
    assert "differ only in case or a full stop: bo, BO." in result.stderr


def test_a_missing_time_is_remarked_on(run):
    assert "without a time" in run("student,resource,time\na,x,1\na,y,\nb,x,2\n").stderr
    assert "without a time" not in run("student,resource\na,x\na,y\nb,x\n").stderr


def test_times_and_not_the_rows_give_the_order(run):
    rows = [f"s{n},{name},2026-03-0{day}" for n in range(6) for name, day in (("c", 3), ("a", 1), ("b", 2))]
    found = rows_of(run("\n".join(["student,resource,time", *rows, "new,b,2026-03-05"]), GRAPH))
    assert ["new", "1", "c", "new -used-> b -often followed by-> c"] in found


def test_a_spreadsheets_file_gives_the_same_and_no_cell_runs(run):
    assert rows_of(run("\ufeffUse\r\n Resource ;STUDENT\r\nintro;ann\r\n\r\nintro; bo\r\nlists ;bo\r\n")) == rows_of(
        run()
    )
    assert all(row[0] == "'=1+1" and row[3].startswith("'=") for row in rows_of(run(f"{SMALL}=1+1,intro\n"))[4:])


@pytest.mark.parametrize(
    ("interactions", "graph", "message"),
    [
        ("student,item\nann,a\n", GRAPH, "uses.csv:1: the header lacks resource"),
        ("student,resource\n", GRAPH, "there are no interactions"),
        (f"{SMALL}cy,\n", GRAPH, "uses.csv:5: this row has no resource"),
        (f"{SMALL}cy,a,b\n", GRAPH, "uses.csv:5: there are more cells than columns"),
        ("student,resource,time\nann,a,soon\n", GRAPH, 'uses.csv:2: the time "soon"'),
        (SMALL, f"{GRAPH}a,,b\n", "graph.csv:4: this row has no relation"),
        (SMALL + "cy,a\n" * 20, GRAPH, "more than the limit of 20 rows"),
        (SMALL + "".join(f"cy,r{n}\n" for n in range(9)), GRAPH, "more than the limit of 10 resources"),
    ],
)
def test_bad_input_is_refused_with_its_cause(run, monkeypatch, interactions, graph, message):
    monkeypatch.setattr(files, "MAX_ROWS", 20)
    monkeypatch.setattr(dataset, "MAX_NODES", 10)
    result = run(interactions, graph)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def arguments(folder, students):
    rows, triples = tracks(students)
    uses, graph = (
        written(folder / "u.csv", rows, "student,resource,time"),
        written(folder / "g.csv", triples, "head,relation,tail"),
    )
    return ["model", "recommend", uses, "--graph", graph, "--top", "3"]


def test_training_is_the_same_for_a_seed(tmp_path):
    pytest.importorskip("torch")
    first, second = (CliRunner().invoke(main, arguments(tmp_path, 60)) for _ in range(2))
    assert "trained and" in first.stderr
    assert len(rows_of(first)) == 1 + 60 * 3
    assert first.output == second.output


def test_without_torch_it_walks_untrained_and_says_so(tmp_path):
    program = f"{WITHOUT_TORCH}from bot.cli import main; main()"
    default, paper = (
        subprocess.run([sys.executable, "-c", program, *arguments(tmp_path, 60), *more], capture_output=True, text=True)
        for more in ([], ["--method", "paper"])
    )
    assert (default.returncode, len(default.stdout.splitlines())) == (0, 1 + 60 * 3)
    assert (paper.returncode, paper.stdout) == (1, "")
    assert all("pip install '.[train]'" in each.stderr for each in (default, paper))


def test_a_server_needs_no_torch():
    program = f"{WITHOUT_TORCH}import bot.cli, bot.gateway.stack"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
