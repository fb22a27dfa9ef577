"""Which build is better, and is the difference real?"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from deckwright.checks import Progress
from deckwright.decks.deck import Deck
from deckwright.errors import InputError
from deckwright.files import StrPath
from deckwright.pilots.table import Table
from deckwright.simulation import game_counts as picking
from deckwright.simulation.checkpoints import Checkpoint
from deckwright.simulation.dispatch import open_workers
from deckwright.simulation.lineup import Lineup, line_up
from deckwright.simulation.options import COMPARE, takes
from deckwright.simulation.pairing import lay_out
from deckwright.simulation.setting import gaps, inert_cards, warning
from deckwright.studies.compare.builds import Build, builds_of, lay_out_slots, neighbours, titles
from deckwright.studies.compare.families import Family, families, is_same, merged
from deckwright.studies.compare.findings import Findings
from deckwright.studies.compare.result import CompareResult
from deckwright.studies.compare.standings import play, played, solve

MAX_OPPONENTS = 8

_MOST_RUNS = 4  # of `goldfish`: the most work that a comparison takes unasked


@takes(COMPARE)
def compare(
    *decks: Deck,
    worth: bool = False,
    checkpoint: StrPath | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    keep_partial: bool = False,
    **options: Any,
) -> CompareResult:
    """Play every list, and every combination of its slots, on the same shuffles against each opponent in `versus`.

    With `worth`, play one list with a copy fewer and a copy more of each card instead. `games` counts those of one
    build against one opponent; `progress` counts them all or, with `exact`, the builds that are solved. The other
    options are those of `goldfish`. Raises InputError for anything that the caller must fix.
    """
    goal, by, exact, keep = options["goal"], options["by"], options["exact"], options["keep"]
    builds, opponents = builds_of(decks), _opponents(options.pop("versus"))
    _check_question(builds, opponents, worth)
    by_tags = any("#" in text for text in (goal, *([keep] if isinstance(keep, str) else keep)))
    lists, rows = _distinct(builds, by_tags)
    near = neighbours(lists[0]) if worth else {}
    if len(decks) == 1 and decks[0].slots:
        libraries = lay_out_slots(decks[0], [builds[rows.index(row)] for row in range(len(lists))])
    else:
        libraries = lay_out([deck.main for deck in (*lists, *near.values())])

    def seat(opponent: str) -> list[Family]:
        def ready(deck: Deck) -> Lineup:
            return line_up(deck, versus=opponent, **options)

        if worth:
            return [Family(ready(merged(lists)), tuple(range(len(libraries))), tuple(libraries))]
        return families(lists, libraries, partial(_told, ready, len(decks) > 1), by_tags)

    seated = [seat(opponent) for opponent in opponents]
    lineup, interrupted = seated[0][0].lineup, False
    run = [[(family.lineup.settings(), family.members, family.libraries) for family in row] for row in seated]
    report = progress or (lambda done, wanted: None)
    # Exact play can take gigabytes, so one machine solves one build at a time.
    with (
        Checkpoint(checkpoint, "compare", (run, worth)) as saved,
        open_workers(1 if exact else lineup.jobs, scheduler) as workers,
    ):
        if exact:
            standings = solve(list(map(_tables, seated)), lineup.learns, workers, saved, report)
        else:
            seated, interrupted = _prepared(seated, keep_partial)
            wanted = seated[0][0].lineup.glimpse()[1] if interrupted else lineup.games or _affordable_games(seated)
            if interrupted:  # games of a half-taught pilot must not be saved with others
                saved = Checkpoint(None, "compare", None)
            try:
                play(list(map(_tables, seated)), wanted, workers, saved, report)
            except KeyboardInterrupt:
                if not keep_partial or saved.state is None:
                    raise
                interrupted = True
            standings = played(saved)

    steps = {step: row for row, step in enumerate(near, 1)}
    luck = max(family.lineup.luck for row in seated for family in row)
    found = Findings(decks, builds, rows, steps, dict(zip(opponents, standings, strict=True)), by, luck)
    how, everything = lineup.table.how, replace(merged(lists), commanders=_commanders(lists))
    lineup, doubts = seated[0][0].lineup, (family.lineup.doubt() for row in seated for family in row)
    return CompareResult(
        goal=lineup.reading.text,
        by=how.by,
        pilot=lineup.pilot,
        effort=how.effort if lineup.pilot == "careful" else None,
        exact=lineup.exact,
        on=how.on,
        mulligan=how.mulligan,
        versus=tuple(opponents),
        turns=lineup.table.turns,
        seed=how.seed,
        games=0 if exact else standings[0].games,
        seconds=saved.get("seconds", 0.0),
        interrupted=interrupted,
        builds=tuple(found.builds()),
        best=dict(found.best()),
        differences=tuple(found.differences()),
        slots=tuple(found.slots()),
        synergies=tuple(found.synergies()),
        worth=tuple(found.worth()),
        comparisons=found.comparisons,
        pairing_factor=found.pairing_factor,
        warning=" ".join(filter(None, (_warning(builds), next(filter(None, doubts), None)))) or None,
        assumptions=tuple(dict.fromkeys(_assumptions(decks, seated))),
        not_modelled=gaps(everything),
        inert=inert_cards(everything, lineup.table.deck.setup),
    )


def _opponents(versus: str | Sequence[str]) -> list[str]:
    opponents = list(dict.fromkeys([versus] if isinstance(versus, str) else versus)) or ["nobody"]
    if len(opponents) > MAX_OPPONENTS:
        raise InputError(f"--versus can be given at most {MAX_OPPONENTS} times")
    return opponents


def _check_question(builds: Sequence[Build], opponents: Sequence[str], worth: bool) -> None:
    if worth and len(builds) > 1:
        raise InputError("--worth takes one list, with no slots", hint="Compare the builds first, and then pick one.")
    if not worth and len(builds) == len(opponents) == 1:
        hint = 'Name a second list, write a slot such as "4 Opt | Consider", or use --cut and --add, or --worth.'
        raise InputError("there is nothing to compare this list with", file=builds[0].deck.file, hint=hint)


def _distinct(builds: Sequence[Build], by_tags: bool) -> tuple[list[Deck], list[int]]:
    """The lists to play, and which of them each build is. Identical builds play once, so they cannot differ."""
    lists: list[Deck] = []
    rows = []
    for build in builds:
        rows.append(next((row for row, deck in enumerate(lists) if is_same(deck, build.deck, by_tags)), len(lists)))
        lists += [build.deck] * (rows[-1] == len(lists))
    return lists, rows


def _told(ready: Callable[[Deck], Lineup], is_one_of_many: bool, deck: Deck) -> Lineup:
    """An error in a goal or a keep rule says which list it is about."""
    try:
        return ready(deck)
    except InputError as error:
        if is_one_of_many and error.cause.startswith("in the "):
            hint = "\n".join(filter(None, (error.hint, f"This is for the list {deck.file or deck.name}.")))
            raise InputError(error.cause, file=error.file, line=error.line, hint=hint) from None
        raise


def _prepared(seated: list[list[Family]], keep_partial: bool) -> tuple[list[list[Family]], bool]:
    """And whether Ctrl-C cut that short, which gives a result only with one pilot: several would be unequal."""
    is_one = sum(map(len, seated)) == 1
    ready = [[family.prepared(keep_partial and is_one) for family in row] for row in seated]
    first = ready[0][0]
    if first.lineup.learnt and first.lineup.learnt.interrupted:
        return [[replace(first, lineup=first.lineup.glimpse()[0])]], True
    return ready, False


def _affordable_games(seated: list[list[Family]]) -> int:
    """One member of a family stands for the cost of the others."""
    every = [family for row in seated for family in row]
    cells = sum(len(family.members) for family in every)
    work = picking.WORK * min(cells, _MOST_RUNS) * len(every) // cells
    return picking.affordable_games((family.lineup.table for family in every), every[0].lineup.jobs, work)


def _tables(row: Sequence[Family]) -> list[Table]:
    tables: Mapping[int, Table] = {
        member: table for family in row for member, table in zip(family.members, family.tables(), strict=True)
    }
    return [tables[member] for member in sorted(tables)]


def _commanders(lists: Sequence[Deck]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for deck in lists for name in deck.commanders))


def _warning(builds: Sequence[Build]) -> str | None:
    warned = [(build.name, text) for build in builds if (text := warning(build.deck))]
    if not warned:
        return None
    (name, text), others = warned[0], len(warned) - 1
    return f"{name}{f' (and {others} more)' * bool(others)}: {text}"


def _assumptions(decks: Sequence[Deck], seated: list[list[Family]]) -> Iterator[str]:
    lineup = seated[0][0].lineup
    for row in seated:
        for family in row:
            yield from family.lineup.assumptions()
    if lineup.learnt:
        if any(len(family.members) > 1 for family in seated[0]):
            yield "Near builds share one pilot, which has practised them all. The intervals allow for its luck in that."
        if any(len(row) > 1 for row in seated):
            yield "Lists that differ widely each have a pilot of their own. The intervals allow for luck in practice."
    for deck, title in zip(decks, titles(decks), strict=True):
        yield from (f"{title}: {note}" if len(decks) > 1 else note for note in deck.notes)
