"""Holds Cython files and their stubs, which import-linter cannot see, to the layers in pyproject.toml."""

import re
import sys
import tomllib
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path

PACKAGE = "deckwright"
IMPORT = re.compile(r"^[ \t]*(?:from\s+([\w.]+)\s+)?c?import\s+(\([^)]*\)|[^#\n]+)", re.MULTILINE)


def imports(text: str, package: str) -> Iterator[tuple[int, str]]:
    """Each imported name in full, with its line."""
    for match in IMPORT.finditer(text):
        prefix = resolve_name(match[1], package) + "." if match[1] else ""
        for name in re.findall(r"(?:^|[,(])\s*([\w.*]+)", match[2]):
            yield text.count("\n", 0, match.start()) + 1, prefix + name


def faults(root: Path) -> Iterator[str]:
    settings = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    depth = {name.strip(): level for level, layer in enumerate(layers) for name in layer.split("|")}
    for path in sorted((root / "src" / PACKAGE).rglob("*")):
        if path.suffix not in (".pyx", ".pxd", ".pxi", ".pyi"):
            continue
        parts = path.relative_to(root / "src").with_suffix("").parts
        for line, name in imports(path.read_text(encoding="utf-8"), ".".join(parts[:-1])):
            top, room, *_ = [*name.split("."), ""]
            if top == PACKAGE and room != parts[1] and depth.get(room, -1) <= depth[parts[1]]:
                yield f"{path.relative_to(root)}:{line}: {parts[1]} may not import {name}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[1])) or 0)
