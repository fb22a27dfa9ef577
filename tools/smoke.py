"""Checks an installed Deckwright, from outside the checkout: python tools/smoke.py

Every compiled module must load, and between them the commands read each sort of data file in the package.
"""

import importlib
import json
import os
import pkgutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import deckwright

COMMAND = Path(sysconfig.get_path("scripts"), "deckwright")
CHECKOUT = Path(__file__).resolve().parents[1] / "src" / "deckwright"
INSTALLED = Path(deckwright.__file__).resolve().parent
NOT_SHIPPED = (".pyx", ".pxd", ".pxi", ".h", ".pyc", ".so", ".pyd")


def ask(*arguments: str) -> dict:
    print("deckwright", *arguments, flush=True)
    return json.loads(subprocess.check_output([COMMAND, *arguments, "--json"]))


def main() -> None:
    assert INSTALLED != CHECKOUT, "this is the checkout, and not an installed copy"
    files = (path.relative_to(CHECKOUT) for path in CHECKOUT.rglob("*") if path.is_file())
    missing = [str(name) for name in files if name.suffix not in NOT_SHIPPED and not (INSTALLED / name).exists()]
    assert not missing, f"the package lacks {missing}"
    for module in pkgutil.walk_packages(deckwright.__path__, "deckwright."):
        if module.name.split(".")[1] in ("engine", "pilots"):
            importlib.import_module(module.name)

    for pilot, games in (("curve", "200"), ("quick", "200"), ("careful", "20"), ("clairvoyant", "20")):
        speed = ask("goldfish", "example:burn", "--pilot", pilot, "--games", games, "--keep", "lands")
        assert 3 < speed["mean_turn"] < 6, speed["mean_turn"]
    assert ask("solve", "example:stack")["proved"]
    assert ask("mana", "example:burn", "--games", "100", "--swaps", "0")["spells"]
    assert ask("odds", "example:burn", "[Lightning Bolt]", "--draw", "1")["fraction"] == "1/15"
    assert ask("meta", "example:league")["equilibrium"]
    subprocess.check_call([COMMAND, "report", "example:burn", "--games", "20", "-o", "report.html"])
    assert "<svg" in Path("report.html").read_text(encoding="utf-8")
    print(f"Deckwright {deckwright.__version__} works on {sysconfig.get_platform()}, Python {sys.version.split()[0]}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"DECKWRIGHT_HOME": folder, "DECKWRIGHT_OFFLINE": "1"}
        os.chdir(folder)
        try:
            main()
        finally:
            os.chdir(CHECKOUT)  # Windows cannot remove the folder that we are in
