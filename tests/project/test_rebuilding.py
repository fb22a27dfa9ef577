"""run.py compiles again when, and only when, it must."""

import re
import runpy
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_every_file_that_the_build_reads_is_watched(tmp_path):
    engine = Path("src/deckwright/engine")
    enums = set(re.findall(r'run_path\(str\(ENGINE / "(.+?)"', (ROOT / "setup.py").read_text(encoding="utf-8")))
    read = ["pyproject.toml", "setup.py", *(engine / name for name in (*enums, "core/game.pxi", "core/state.pxd"))]
    (tmp_path / engine / "core").mkdir(parents=True)
    for name in ("run.py", engine / "tables.py", *read):
        shutil.copy(ROOT / name, tmp_path / name)
    state = runpy.run_path(str(tmp_path / "run.py"))["build_state"]

    def is_noticed(name):
        before = state()
        (tmp_path / name).write_text("# changed", encoding="utf-8")
        return state() != before

    assert len(enums) >= 2
    assert all(map(is_noticed, read))
    assert not is_noticed(engine / "tables.py")
