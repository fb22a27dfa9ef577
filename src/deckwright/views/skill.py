"""Chance against skill as terminal text and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict

from deckwright.studies.skill import Duel, SkillResult
from deckwright.views.games import WHY_UNDECIDED, gap_lines, gaps_json, inert_json
from deckwright.views.layout import assumption_lines, percent, table, wrapped
from deckwright.views.rates import interval, page


def skill_json(result: SkillResult) -> dict[str, object]:
    return asdict(result) | {"not_modelled": gaps_json(result.not_modelled), "inert": inert_json(result.inert)}


def skill_text(result: SkillResult) -> str:
    return page(
        wrapped(f"{result.deck}, goal: {result.goal}. Three pilots on the same {result.games:,} shuffles"),
        wrapped(result.warning, "Warning: ") if result.warning else [],
        _pilots(result),
        *map(_duel, result.duels),
        assumption_lines(result.assumptions),
        gap_lines(result.not_modelled, result.inert),
    )


def _pilots(result: SkillResult) -> Iterator[str]:
    rows = [
        [
            name,
            f"{'at least ' * bool(speed.unfinished)}{max(1, speed.mean_turn - speed.undecided * result.turns):.2f}",
            "{:.2f} to {:.2f}".format(*speed.mean_turn_interval),
            percent(speed.unfinished),
            percent(speed.undecided),
        ]
        for name, speed in result.pilots.items()
    ]
    yield from table(["Pilot", "Mean turn", "95% interval", "Unfinished", "Undecided"], rows, labels=True)
    if any(speed.undecided for speed in result.pilots.values()):
        yield from wrapped(f"An undecided game may be faster than counted. {WHY_UNDECIDED}")


def _duel(duel: Duel) -> Iterator[str]:
    yield f"{duel.pilot.capitalize()} against {duel.against}"
    for label, text in duel_findings(duel).items():
        yield from wrapped(text, f"  {label:<9}")


def duel_findings(duel: Duel) -> dict[str, str]:
    low, high = duel.turns_gained_interval
    return {
        "Gains": (
            f"{duel.turns_gained:.2f} turns ({low:.2f} to {high:.2f}): "
            f"sooner on {percent(duel.sooner)} of shuffles, later on {percent(duel.later)}"
        ),
        "Spread": (
            f"{percent(duel.from_draw)} is the draw ({interval(duel.from_draw_interval)}), "
            f"{percent(duel.from_pilot)} the pilot, and {percent(duel.from_both)} the two together"
            if duel.from_draw or duel.from_pilot or duel.from_both
            else "none: every game ends alike"
        ),
        "Race": (
            f"wins {percent(duel.game_win_rate)} of games ({interval(duel.game_win_rate_interval)}) "
            f"and {percent(duel.match_win_rate)} of best-of-threes"
        ),
        "To tell": (
            f"about {duel.matches_to_tell:,} matches show that this is no coin flip"
            if duel.matches_to_tell
            else "these shuffles cannot tell the two apart; more --games may"
        ),
    }
