"""Builds the Cython modules. Everything else about the package is in pyproject.toml."""

import enum
import os
import runpy
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("src")
ENGINE = SOURCE / "deckwright" / "engine"


def write_codes() -> None:
    """Give Cython the enums of codes.py and opcodes.py as C constants, so that they are written down once."""
    lines = ["# Generated from codes.py and opcodes.py by setup.py.", "cdef enum:"]
    names = runpy.run_path(str(ENGINE / "codes.py")) | runpy.run_path(str(ENGINE / "opcodes.py"))
    for codes in names.values():
        if isinstance(codes, enum.EnumType):
            lines += [f"    {codes.__name__.upper()}_{name} = {code.value}" for name, code in codes.__members__.items()]
    text, target = "\n".join(lines) + "\n", ENGINE / "codes.pxd"
    if not target.exists() or target.read_text() != text:
        target.write_text(text)


def extension(path: Path) -> Extension:
    # Without fused multiply-add the pilots' scores, and so their games, are the same on every processor.
    flags = [] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"]
    # Unlike CFLAGS, these come last, and so can override the flags above.
    last = os.environ.get("DECKWRIGHT_CFLAGS", "").split()
    name = ".".join(path.relative_to(SOURCE).with_suffix("").parts)
    headers = [str(header) for header in path.parent.glob("*.h")]
    return Extension(
        name, [str(path)], [str(path.parent)], depends=headers, extra_compile_args=flags + last, extra_link_args=last
    )


write_codes()
setup(
    ext_modules=cythonize(
        [extension(path) for path in sorted(SOURCE.rglob("*.pyx"))],
        # Other systems start workers by importing this file again.
        nthreads=os.cpu_count() if sys.platform == "linux" else 0,
        build_dir="build/cython",
        include_path=[str(SOURCE)],
        compiler_directives={"language_level": 3, "boundscheck": False, "wraparound": False, "cdivision": True},
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
