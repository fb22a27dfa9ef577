"""The tool that draws cards for an audit."""

import json
import subprocess
import sys
from pathlib import Path

TOOL = Path(__file__).resolve().parents[2] / "tools" / "audit_sample.py"


def run(table, *options):
    return subprocess.run([sys.executable, TOOL, table, *options], capture_output=True, text=True, check=False)


def test_a_sample_holds_only_full_cards_and_follows_its_seed(tmp_path):
    texts = {f"Crab {n}": f"Scry {n}." for n in range(1, 21)} | {f"Riddle {n}": "Hum a tune." for n in range(20)}
    table = tmp_path / "cards.jsonl"
    rows = ({"name": name, "type_line": "Sorcery", "oracle_text": text} for name, text in texts.items())
    table.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")

    first, again, other = (run(table, "--size", "5", "--seed", seed).stdout for seed in "112")
    assert first == again != other
    assert first.count("  Scry ") == first.count("  > spell(scry") == 5
    assert "Riddle" not in first


def test_a_missing_table_is_reported(tmp_path):
    result = run(tmp_path / "none.jsonl", "--seed", "1")
    assert result.returncode == 2
    assert "no file" in result.stderr
