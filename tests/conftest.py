from pathlib import Path

import pytest
from hypothesis import settings

from bot.launcher.home import bundled_course
from tests.live_server import LiveServer
from tutor_core.course import load_course
from tutor_core.importers import import_course

pytest_plugins = ["tests.databases"]

TESTS = Path(__file__).parent
OATUTOR_POOL = TESTS.parents[1] / "shared" / "data" / "oatutor.tar.xz"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With several workers, one has all that needs Rasa or the imported pool, so that each is set up once."""
    for item in items:
        is_costly = {"server", "oatutor_folder"} & set(item.fixturenames) or item.path.parent.name == "serving"
        item.add_marker(pytest.mark.xdist_group("rasa" if is_costly else item.nodeid.partition("::")[0]))


@pytest.fixture(scope="session")
def statistics():
    return load_course(bundled_course())


@pytest.fixture(scope="session")
def oatutor_folder(tmp_path_factory):
    if not OATUTOR_POOL.exists():
        return None
    folder = tmp_path_factory.mktemp("imported") / "oatutor-stats"
    import_course([OATUTOR_POOL], folder, "OpenStax: Introductory Stats")
    return folder


@pytest.fixture(scope="session")
def oatutor_course(oatutor_folder):
    if oatutor_folder is None:
        pytest.skip("the OATutor pool is not at ../shared/data/oatutor.tar.xz")
    return load_course(oatutor_folder)


@pytest.fixture(scope="session")
def server(tmp_path_factory, oatutor_folder):
    folders = filter(None, [bundled_course(), *sorted((TESTS / "browser" / "courses").iterdir()), oatutor_folder])
    courses = [argument for folder in folders for argument in ("--course", folder)]
    with LiveServer(tmp_path_factory.mktemp("server"), "--rate-limit", 0, "--metrics-port", 0, *courses) as running:
        yield running
    assert "Traceback" not in (running.folder / "serve.log").read_text()
