"""Everything that a user's program may rely on, as the code has it now.

`python tests/released/surface.py` adds to `surface.txt` what the user docs now show, and drops only what they do not.
"""

import inspect
import io
import json
import re
import shlex
from collections.abc import Mapping
from contextlib import closing, redirect_stdout
from dataclasses import is_dataclass
from pathlib import Path
from typing import get_args, get_origin, get_type_hints

import deckwright
from deckwright.cli.main import build_app, run
from deckwright.web.api import routes
from deckwright.web.jobs import Jobs, Limits
from deckwright.web.questions import AnyQuestion

RECORD = Path(__file__).with_name("surface.txt")
ROOT = Path(__file__).parents[2]
FOR_DEVELOPERS = ("architecture.md", "benchmarks.md", "testing.md")
# Its other attributes are internal.
DECK = "name format size main sideboard commanders companion game hero arena extra tags unknown notes"
FEW = "example:burn --games 30 --turns 2 --mulligan none --jobs 1"
RUNS = [
    "check example:burn",
    "profile example:burn",
    "odds example:burn [Mountain] --wait",
    f"goldfish {FEW} --sample 1",
    "solve example:stack",
    "keep example:burn '7 Mountain' --games 30 --turns 3 --keep lands",
    "mulligans example:burn --games 30 --turns 2",
    f"mana {FEW} --swaps 0",
    f"compare {FEW} --cut Mountain",
    "optimize example:burn --vary '7-8 Mountain' --vary '0-1 Shock' --odds [Mountain]",
    f"race example:burn {FEW}",
    f"skill {FEW} --effort 1",
    "meta example:league --resamples 100",
    "guess example:sideboard",
    "match 55%",
    "event 55% --players 16",
    "trials 55%",
    "shuffle",
    "cards show Mountain",
]


def recorded():
    lines = (line.partition(": ") for line in RECORD.read_text(encoding="utf-8").splitlines())
    return {subject: promises.split(" | ") for subject, _, promises in lines}


def current():
    """Each subject, to its promises. What a caller must give is one promise, so that adding to it breaks that."""
    subjects = (*_python(), *_commands(build_app(), "command"), *_output(), *_web())
    return {subject: list(promises) for subject, promises in subjects}


def documented(subjects):
    """The promises whose names all stand, as code, in the user docs."""
    pages = [ROOT / "README.md", *(page for page in (ROOT / "docs").glob("*.md") if page.name not in FOR_DEVELOPERS)]
    shown = set().union(*(_code_words(page.read_text(encoding="utf-8")) for page in pages))
    return {subject: [it for it in promises if _is_shown(it, shown)] for subject, promises in subjects.items()}


def _code_words(page):
    code = " ".join(re.findall(r"(?s)```.*?```|`[^`]+`", page))
    flags = re.findall(r"(?<![\w-])--?[\w-]+", code)
    # Keywords and requests are named after the flags.
    return {*re.findall(r"\w+", code), *flags, *(flag.lstrip("-").replace("-", "_") for flag in flags)}


def _is_shown(promise, shown):
    if re.match(r"needs\(|\d", promise):  # what a caller must give, places, and statuses
        return True
    names = re.findall(r"[\w-]+", promise.partition("=")[0])
    return all(name in shown or name.removesuffix("_interval") in shown for name in names)


def _needs(names):
    return f"needs({', '.join(names)})"


def _python():
    for name in deckwright.__all__:
        thing = getattr(deckwright, name)
        if inspect.isfunction(thing):
            yield f"function {name}", _parameters(thing)
        elif name.endswith("Result"):
            yield f"class {name}", _attributes(thing, "", ())
    deck, error = deckwright.parse_deck("1 Blank"), deckwright.InputError("")
    yield "class Deck", (name for name in DECK.split() if hasattr(deck, name))
    yield "class InputError", (*vars(error), *(base.__name__ for base in type(error).__bases__))


def _parameters(function):
    parameters = list(inspect.signature(function).parameters.values())
    yield _needs("*" * (it.kind is it.VAR_POSITIONAL) + it.name for it in parameters if it.default is it.empty)
    for place, it in enumerate(parameters):
        yield from [f"{it.name}={it.default!r}"] * (it.default is not it.empty)
        yield from [f"{place}:{it.name}"] * (it.kind is it.POSITIONAL_OR_KEYWORD)


def _attributes(kind, path, within):
    """By their paths, since the classes of a result's parts have no public names."""
    if is_dataclass(kind) and kind is not deckwright.Deck and kind not in within:
        if path and kind.__name__ in deckwright.__all__:
            yield f"{path}({kind.__name__})"
            return
        for name, hint in get_type_hints(kind).items():
            if not name.startswith("_"):
                yield f"{path}.{name}"
                yield from _attributes(hint, f"{path}.{name}", (*within, kind))
        yield from (f"{path}.{name}" for name, it in vars(kind).items() if isinstance(it, property))
    for part in get_args(kind):
        yield from _attributes(part, path + "[]" * (get_origin(kind) in (tuple, dict, Mapping)), within)


def _commands(app, line):
    if app.default_command:
        arguments = [it for it in app.assemble_argument_collection() if not it.children]
        flags = (
            flag if it.required else f"{flag}={it.field_info.default!r}"
            for it in arguments
            for flag in it.names
            if flag.startswith("-")
        )
        places = (f"{it.index}:{it.name}" for it in arguments if it.index is not None)
        yield line, (_needs(it.name for it in arguments if it.required), *places, *flags)
    for name in app:
        if not name.startswith("-"):
            yield from _commands(app[name], f"{line} {name}")


def _output():
    for line in RUNS:
        with redirect_stdout(io.StringIO()) as printed:
            assert run([*shlex.split(line), "--json"]) == 0, line
        record = json.loads(printed.getvalue())
        tables = {key: rows[0] for key, rows in record.items() if rows and isinstance(rows, list)}
        columns = (f"{key}[].{column}" for key, row in tables.items() if isinstance(row, dict) for column in row)
        yield f"json {line.split()[0]}", (*record, *columns)


def _web():
    with closing(Jobs((), Limits())) as jobs:
        for route in routes(jobs).routes:
            asks = (f"?{it.name}" for it in route.dependant.query_params)
            gives = route.response_model.model_fields if route.response_model else ()
            yield f"route {'/'.join(route.methods)} {route.path}", (str(route.status_code or 200), *asks, *gives)
    for model in get_args(AnyQuestion):
        fields = model.model_fields
        needed = _needs(sorted(name for name, field in fields.items() if field.is_required()))
        optional = (f"{name}={field.default!r}" for name, field in fields.items() if not field.is_required())
        yield f"request {get_args(fields['command'].annotation)[0]}", (needed, *optional)


if __name__ == "__main__":
    old, new = documented(recorded()), documented(current())
    merged = {subject: dict.fromkeys([*old.get(subject, ()), *new.get(subject, ())]) for subject in old | new}
    RECORD.write_text("".join(f"{key}: {' | '.join(its)}\n" for key, its in sorted(merged.items())), encoding="utf-8")
