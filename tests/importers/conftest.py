from pathlib import Path

import pytest

from tests.importers.pool import PoolWriter, step


@pytest.fixture
def pool(tmp_path: Path) -> PoolWriter:
    writer = PoolWriter(tmp_path / "download" / "pool")
    writer.add("apples", step("How many is $$2+3$$?", "$$5$$"), title="Apples")
    return writer


@pytest.fixture
def out(tmp_path: Path) -> Path:
    return tmp_path / "courses" / "orchard"
