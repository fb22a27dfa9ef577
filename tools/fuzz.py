"""Fuzzes one of our parsers with atheris. Any input must give a result or an InputError, and soon.

python tools/fuzz.py TARGET [SEED FILE ...] [-max_total_time=300] [other libFuzzer options]

What is read is also used: a list is checked, a query is answered, and a card is compiled and played. The corpus is
kept in build/fuzz/TARGET, with the first input for each kind of failure. The status is 1 if there was one.
"""

import os
import random
import re
import sys
import time
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path

import atheris

ROOT = Path(__file__).resolve().parents[1]
# Words, numbers and single marks. Most of our parsers match whole words, which no mutation of bytes would hit on.
_PIECE = re.compile(rb"[A-Za-z_\x80-\xff]+|\d+|\s+|.", re.DOTALL)
_ODD = [
    *(b"0", b"-1", b"255", b"256", b"999", b"30000", b"9" * 30, b"9" * 5000, b"1e400", b"nan", b"inf", b"0/0", b"%"),
    *(word.encode() for word in ("\n", "\t", '"', "\0", "\x1b[2J", "²", "٣", "½", "İ", "ß", "\u2028", "\ufeff")),
]


def word_mutator(seeds: Iterable[bytes]) -> Callable[[bytes, int, int], bytes]:
    donors = [pieces for seed in seeds if (pieces := _PIECE.findall(seed))]

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        rng, pieces = random.Random(seed), _PIECE.findall(data)
        if rng.random() < 0.2 or not pieces:
            return bytes(atheris.Mutate(data, most))
        at, length, donor = rng.randrange(len(pieces)), rng.choice([0, 1, 1, 1, 2, 4, 9]), rng.choice(donors)
        # Starting both parts on the same word often keeps the grammar.
        start = rng.choice([i for i, piece in enumerate(donor) if piece == pieces[at]] or range(len(donor)))
        numbers = [i for i, piece in enumerate(pieces) if piece.isdigit()]
        match rng.randrange(7):
            case 0:
                pieces[at : at + length] = []
            case 1:
                pieces[at:at] = pieces[at : at + length] * rng.choice([1, 2, 40])
            case 2:
                pieces[rng.choice(numbers or [at])] = rng.choice(_ODD)
            case 3:
                pieces[at:] = donor[start:]
            case 4:
                pieces += [rng.choice([b"\n", b" ", b"; "]), *donor]
            case _:
                pieces[at : at + length] = donor[start : start + rng.choice([length, 3, 5, 12])]
        return b"".join(pieces)[:most]

    return mutate


def main(arguments: list[str]) -> None:
    with atheris.instrument_imports(include=["deckwright"]):
        import fuzz_targets

        if not arguments or arguments[0] not in fuzz_targets.TARGETS:
            sys.exit(f"{__doc__}\nThe targets: {', '.join(fuzz_targets.TARGETS)}")
        folder = ROOT / "build" / "fuzz" / arguments[0]
        (folder / "corpus").mkdir(parents=True, exist_ok=True)
        os.environ |= {"DECKWRIGHT_HOME": str(folder / "home"), "DECKWRIGHT_OFFLINE": "1"}
        target, own_seeds = fuzz_targets.TARGETS[arguments[0]]
        options = [argument for argument in arguments[1:] if argument.startswith("-")]
        seeds = [*own_seeds(), *(Path(name).read_bytes() for name in arguments[1:] if name not in options)]
        for number, seed in enumerate(seeds):
            (folder / "corpus" / f"seed-{number}").write_bytes(seed)
        failures: set[str] = set()

        def attempt(data: bytes) -> None:
            started = time.process_time()
            try:
                target(data, folder / "input")
            except fuzz_targets.InputError:
                pass
            except Exception as error:
                frame = traceback.extract_tb(error.__traceback__)[-1]
                report(f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}", data)
            if time.process_time() - started > 20:
                report("slow", data)

        def report(kind: str, data: bytes) -> None:
            if kind not in failures:
                failures.add(kind)
                (folder / f"failure-{kind}").write_bytes(data)
                print(f"Failure: {folder}/failure-{kind}\n{traceback.format_exc(limit=-3)}", file=sys.stderr)

        usual = ["-max_len=1500", "-max_total_time=300", "-timeout=120", f"-artifact_prefix={folder}/"]
        atheris.Setup(
            [sys.argv[0], *usual, *options, str(folder / "corpus")], attempt, custom_mutator=word_mutator(seeds)
        )
        try:
            atheris.Fuzz()
        except SystemExit as end:
            sys.exit(end.code or bool(failures))


if __name__ == "__main__":
    main(sys.argv[1:])
