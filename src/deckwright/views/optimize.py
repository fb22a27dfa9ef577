"""The best list that was found, as terminal text and as JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict

from deckwright.phrases import counted
from deckwright.studies.optimize.result import OptimizeResult, Rival
from deckwright.views.games import WHY_UNDECIDED, gap_lines, gaps_json, inert_json
from deckwright.views.layout import assumption_lines, percent, table, wrapped
from deckwright.views.text import visible

TITLES = {"mean_turn": "Mean turn", "by_turn": "In time", "mana_spent": "Mana spent", "odds": "Chance"}
_SHOWN = 8  # runners-up
_MOST_ROWS = 16  # beyond which, cards with nothing to tell are left out


def optimize_json(result: OptimizeResult) -> dict[str, object]:
    return asdict(result) | {"not_modelled": gaps_json(result.not_modelled), "inert": inert_json(result.inert)}


def optimize_text(result: OptimizeResult) -> str:
    sections = [
        _heading(result),
        wrapped(result.warning or "", "Warning: "),
        _counts(result),
        _summary(result),
        _runners_up(result),
        assumption_lines(result.assumptions) if result.assumptions else (),
        gap_lines(result.not_modelled, result.inert) if result.pilot else (),
    ]
    return "\n\n".join(filter(None, map("\n".join, sections)))


def _heading(result: OptimizeResult) -> Iterator[str]:
    yield from wrapped(f"{result.name} ({result.deck_size} cards): {result.aim}")
    for sentence in standing(result):
        yield from wrapped(sentence)


def standing(result: OptimizeResult) -> Iterator[str]:
    """How far the search went."""
    who = {None: "", "best": " under best play"}.get(result.pilot, f" for the {result.pilot} pilot")
    lists = counted(result.decks_considered, "list")
    if result.proved:
        yield f"Proved best among {lists}{who}."
    else:
        how = "each valued exactly" if result.exact else f"in {result.search_games:,} games"
        yield f"The best found{who} among {lists}, {how}. It is not proved best."
    if result.proved and result.decks_considered == 1:
        yield "No other list fits. The deck keeps its size, so let more cards vary, or give --size."
    if not result.settled:
        advice = "Narrow the ranges" if result.exact else "Raise --total-games"
        yield f"The work ran out while swaps still gained. {advice}, or go on from this list with --start."


def _counts(result: OptimizeResult) -> Iterator[str]:
    def row(name: str) -> list[str]:
        count, change = result.deck.get(name, 0), result.changes.get(name, 0)
        least, most = result.as_good.get(name, (count, count))
        yours = [str(count - change), f"{change:+}" if change else ""] * bool(result.start)
        return [visible(name), str(count), *yours, f"{least}-{most}" if least < most else ""]

    rows = [row(name) for name in {**result.as_good, **result.changes}]
    if is_cut := result.start and len(rows) > _MOST_ROWS:
        rows = [cells for cells in rows if any(cells[3:])]
    has_equals = any(last for *_, last in rows)
    header = ["Card", "Best", *["Yours", "Change"] * bool(result.start), "As good" * has_equals]
    yield from (line.rstrip() for line in table(header, rows, labels=True))
    if fixed := result.deck_size - sum(int(count) for _, count, *_ in rows):
        yield f"And {counted(fixed, 'other card')}, {'unchanged' if is_cut else 'as in the list'}."
    if has_equals:
        which = "that tie with it" if result.exact else "that the fresh games could not show to be worse"
        yield from wrapped(f"As good: the counts in the lists {which}. They may not all go together.")


def _summary(result: OptimizeResult) -> list[str]:
    return [line for label, text in findings(result) for line in wrapped(text, f"{label:<12}")]


def findings(result: OptimizeResult) -> Iterator[tuple[str, str]]:
    """Each with a label. The first is the best list's value."""
    text = figure(result, result.value)
    if not result.exact:
        low, high = (figure(result, end) for end in result.value_interval)
        text += f" (95% interval {low} to {high}), on {result.games:,} fresh games"
    yield TITLES[result.objective], text
    if result.best_play is not None:
        text = f"{figure(result, result.best_play)}. Another list may do better under best play."
        yield "Best play", text
    if result.start:
        yield "Your list", _against_yours(result, result.start)
    if result.undecided:
        yield "Undecided", f"{percent(result.undecided)} of its games may be faster than counted. {WHY_UNDECIDED}"
    if any(rival.verdict == "better" for rival in result.runners_up):
        yield "Beaten", "A runner-up did better on the fresh games. Take that, or raise --total-games."


def _against_yours(result: OptimizeResult, start: Rival) -> str:
    if not result.changes:
        return "is this list. Nothing better was found."
    verdict = {
        "worse": "The new list is better.",
        "better": "Your list is the better one.",
        "as good": "They are equal." if result.exact else "These games cannot tell the two apart.",
    }[start.verdict]
    return f"{figure(result, start.value)}, a difference of {_difference(result, start)}. {verdict}"


def _runners_up(result: OptimizeResult) -> Iterator[str]:
    if not (rivals := result.runners_up[:_SHOWN]):
        return
    is_solved = result.best_play is not None
    header = [TITLES[result.objective], "Difference", *["Best play"] * is_solved, *[""] * (not result.exact)]
    rows = (
        [figure(result, rival.value), _difference(result, rival)]
        + ([] if rival.best_play is None else [figure(result, rival.best_play)])
        + [rival.verdict] * (not result.exact)
        for rival in rivals
    )
    yield "Runners-up"
    changes = ["Change from the best", *(changes_text(rival.changes) for rival in rivals)]
    for figures, change in zip(table(header, rows), changes, strict=True):
        yield from wrapped(change, f"  {figures}  ")
    if not result.exact:
        yield from wrapped("Every list played the same fresh games. The margins all hold together in 95% of runs.")


def changes_text(changes: Mapping[str, int]) -> str:
    return "; ".join(f"{change:+} {name}" for name, change in changes.items())


def figure(result: OptimizeResult, value: float, sign: str = "") -> str:
    if result.objective in ("by_turn", "odds"):
        return f"{value:{sign}.{4 if result.exact else 2}%}"
    return f"{value:{sign}.{6 if result.exact else 2 if result.objective == 'mana_spent' else 3}f}"


def _difference(result: OptimizeResult, rival: Rival) -> str:
    margin = rival.difference_interval[1] - rival.difference
    return figure(result, rival.difference, "+") + f" ± {figure(result, margin)}" * (not result.exact)
