"""Runs the engine under AddressSanitizer and UndefinedBehaviorSanitizer. Needs gcc on Linux.

python tools/sanitize.py build                    only compile
python tools/sanitize.py tests [PYTEST OPTIONS]   the tests, but for the page's
python tools/sanitize.py run SCRIPT [ARGUMENTS]   any script, such as tools/stress.py

The package is copied to build/sanitized and compiled there, so the normal modules are left alone. The first report
ends the run, with a status other than 0.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COPY = ROOT / "build" / "sanitized"
FLAGS = [
    "-O1",
    "-g1",
    "-fno-omit-frame-pointer",
    # A position is one struct, so most overruns would stay inside it, where only bounds-strict sees them.
    "-fsanitize=address,undefined,bounds-strict,float-cast-overflow",
    "-DPy_LIMITED_API=0x030B0000",  # hides Python's own structs, whose last arrays run past their stated size
    "-fno-sanitize-recover=all",
    "-fno-wrapv",  # Python's own flags make signed overflow legal, which other compilers do not
    "-ftrivial-auto-var-init=pattern",  # so that a variable that is read before it is set gives nonsense
]
BUILT = (".so", ".pyc")
GENERATED = "codes.pxd"


def sources(root: Path) -> set[Path]:
    files = (path for path in (root / "src" / "deckwright").rglob("*") if path.is_file())
    return {path.relative_to(root) for path in files if path.suffix not in BUILT and path.name != GENERATED}


def build() -> None:
    """Files that have not changed keep their times, so a second build compiles only what it must."""
    flags, stamp = " ".join(FLAGS), COPY / "flags"
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != flags:
        shutil.rmtree(COPY, ignore_errors=True)
        COPY.mkdir(parents=True)
        stamp.write_text(flags, encoding="utf-8")
    wanted = sources(ROOT) | {Path(name) for name in ("setup.py", "pyproject.toml", "README.md", "LICENSE")}
    for name in sources(COPY) - wanted:
        (COPY / name).unlink()
    for name in wanted:
        data, target = (ROOT / name).read_bytes(), COPY / name
        if not target.exists() or target.read_bytes() != data:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
    print(f"Compiling in {COPY}...", file=sys.stderr, flush=True)
    command = [sys.executable, "setup.py", "--quiet", "egg_info", "build_ext", "--inplace"]
    if subprocess.call(command, cwd=COPY, env=os.environ | {"CC": "gcc", "DECKWRIGHT_CFLAGS": flags}):
        sys.exit("That failed. It needs gcc 12 or later, and: python3 run.py install stress")


def sanitized_environment() -> dict[str, str]:
    # Python is not built with the sanitizer, so its runtime is loaded first, with the C++ library that it wraps.
    runtimes = [
        subprocess.check_output(["gcc", f"-print-file-name={name}"], text=True).strip()
        for name in ("libasan.so", "libstdc++.so")
    ]
    return os.environ | {
        "LD_PRELOAD": " ".join(runtimes),
        "PYTHONPATH": str(COPY / "src"),
        # Python never frees everything. Fresh memory is filled with nonsense, like fresh variables.
        "ASAN_OPTIONS": "detect_leaks=0:abort_on_error=1:malloc_context_size=4:max_malloc_fill_size=1048576",
        "UBSAN_OPTIONS": "print_stacktrace=1:abort_on_error=1",
    }


def main(arguments: list[str]) -> None:
    match arguments:
        case ["build"]:
            command = []
        case ["tests", *options]:
            # A captured file would lose the report. The page's jobs limit their memory, which the sanitizer's exceeds.
            command = ["-m", "pytest", "--capture=sys", f"--ignore={ROOT / 'tests' / 'web'}", *options]
        case ["run", _, *_]:
            command = arguments[1:]
        case _:
            sys.exit(__doc__)
    build()
    if command:
        os.execve(sys.executable, [sys.executable, "-X", "faulthandler", *command], sanitized_environment())


if __name__ == "__main__":
    main(sys.argv[1:])
