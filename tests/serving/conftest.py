import pytest

from tutor_core.tutor import Tutor


@pytest.fixture(scope="module")
def elsewhere(server, statistics):
    """Another server's core, on the same database."""
    return Tutor(server.store, [statistics])
