import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.console.conftest import quick_hashes
from tests.console.school import School
from tests.databases import new_cluster
from tests.small_courses import doubling, four_choice, write_topic
from tutor_core.course import load_course

__all__ = ["quick_hashes"]


def at_once(*jobs):
    """Their results, or what they raised."""
    barrier = threading.Barrier(len(jobs))

    def run(job):
        barrier.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return [future.exception() or future.result() for future in [pool.submit(run, job) for job in jobs]]


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("courses") / "small"
    write_topic(folder, "sums", [doubling("twice")])
    write_topic(folder, "picks", [four_choice(f"pick-{number}") for number in range(12)], requires=["sums"])
    return load_course(folder)


@pytest.fixture
def servers(tmp_path, small, postgres_url, quick_hashes):
    """Two that share a database and nothing else."""
    return [School(tmp_path / name, [small], postgres_url) for name in ("one", "other")]


@pytest.fixture(scope="session")
def own_cluster():
    """For the tests that stop it or change its settings. Each leaves it running."""
    with new_cluster() as cluster:
        yield cluster
