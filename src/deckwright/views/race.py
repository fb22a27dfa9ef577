"""A race as terminal text and as JSON."""

from collections.abc import Iterator
from dataclasses import fields

from deckwright.studies.goldfish.result import GoldfishResult
from deckwright.studies.race import RaceResult
from deckwright.views.games import WHY_UNDECIDED, gap_lines
from deckwright.views.goldfish import goldfish_json
from deckwright.views.layout import assumption_lines, percent, table, wrapped
from deckwright.views.rates import interval, page, warning_lines
from deckwright.views.text import visible


def race_json(result: RaceResult) -> dict[str, object]:
    runs = {"first": list(map(goldfish_json, result.first)), "second": list(map(goldfish_json, result.second))}
    return {field.name: getattr(result, field.name) for field in fields(result)} | runs


def race_text(result: RaceResult) -> str:
    ours, theirs = result.first[0], result.second[0]
    return page(
        wrapped(f"{_entrant(ours)} against {_entrant(theirs)}: a race that ignores interaction"),
        warning_lines(result.warnings),
        _win_rates(result),
        _clocks(result),
        assumption_lines(result.assumptions),
        *([f"{visible(run.deck)}:", *gap_lines(run.not_modelled, run.inert)] for run in (ours, theirs)),
    )


def _entrant(run: GoldfishResult) -> str:
    return run.deck if run.goal == "kill" else f"{run.deck} ({run.goal})"


def _win_rates(result: RaceResult) -> Iterator[str]:
    rows = [
        ["On the play", percent(result.on_play), interval(result.on_play_interval)],
        ["On the draw", percent(result.on_draw), interval(result.on_draw_interval)],
        ["Half each", percent(result.win_rate), interval(result.win_rate_interval)],
    ]
    yield from table([visible(result.first[0].deck), "Is first", "95% interval"], rows, labels=True)
    if result.unsettled:
        yield from wrapped(
            f"In {percent(result.unsettled)} neither is there by turn {result.first[0].turns}. "
            "These count as half, and the intervals allow for either winner."
        )


def _clocks(result: RaceResult) -> Iterator[str]:
    rows = [
        [
            f"{visible(run.deck)} on the {run.on}",
            f"{run.games:,}",
            f"{'at least ' * bool(run.unfinished)}{max(1, run.mean_turn - run.undecided * run.turns):.2f}",
            percent(run.unfinished),
        ]
        for run in (*result.first, *result.second)
    ]
    yield from table(["Goldfish", "Games", "Mean turn", "Unfinished"], rows, labels=True)
    if most := max(run.undecided for run in (*result.first, *result.second)):
        yield from wrapped(f"Up to {percent(most)} are undecided, and the intervals allow for that. {WHY_UNDECIDED}")
