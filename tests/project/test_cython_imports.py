import runpy
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize(
    ("line", "allowed"),
    [
        ("from deckwright.engine.core.native cimport State", True),
        ("from .state cimport State", True),
        ("from deckwright.errors import InputError", True),
        ("from libc.string cimport memcpy", True),
        ("from deckwright.pilots.search cimport (\n    Search,\n)", False),
        ("cimport cython, deckwright.pilots.search as search", False),
        ("from ..pilots cimport search", False),
        ("    from deckwright import studies", False),
    ],
)
def test_the_engine_may_import_only_downward(tmp_path, line, allowed):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    engine = tmp_path / "src/deckwright/engine"
    engine.mkdir(parents=True)
    (engine / "rules.pyx").write_text(line + "\n")
    faults = list(runpy.run_path(str(ROOT / ".ci/cython_imports.py"))["faults"](tmp_path))
    assert (not faults) == allowed
