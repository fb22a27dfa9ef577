"""The best list that was found, as a panel."""

from collections.abc import Iterator
from functools import partial

from deckwright.studies.optimize.result import OptimizeResult
from deckwright.views.charts import bars
from deckwright.views.optimize import TITLES, changes_text, figure, findings, optimize_json, standing
from deckwright.views.panel import Columns, Panel, Section, Tile, tabulate
from deckwright.views.panels.parts import capital, gap_sections, present, whole

_MOST_RIVALS, _MOST_BARS = 8, 24


def optimize_panel(result: OptimizeResult) -> Panel:
    value, title = partial(figure, result), TITLES[result.objective]
    doubt = "exact" if result.exact else "95% interval {} to {}".format(*map(value, result.value_interval))
    tiles = [Tile("The best list", value(result.value), f"{title.lower()}, {doubt}")]
    if result.start:
        tiles.append(Tile("Your list", value(result.start.value), title.lower()))
    tiles.append(
        Tile("Lists considered", f"{result.decks_considered:,}", "proved best" if result.proved else "not proved")
    )
    return Panel(
        title="Optimise",
        subject=f"{result.name}: {result.aim}",
        finding=_finding(result),
        data=optimize_json(result),
        tiles=tiles,
        warnings=present(result.warning),
        sections=[
            _counts(result),
            *_rivals(result),
            Section("The whole list", listing=result.decklist),
            *gap_sections(result.not_modelled, result.inert),
        ],
        assumptions=result.assumptions,
    )


def _finding(result: OptimizeResult) -> str:
    if not result.start:
        return f"The best list has {'; '.join(f'{result.deck.get(name, 0)} {name}' for name in result.as_good)}."
    if not result.changes:
        return "Nothing better than your list was found."
    return {
        "worse": "A better list: {}.",
        "as good": "No list is shown to beat yours. The closest thing: {}.",
        "better": "Your list beat the search's pick on fresh games. That pick was: {}.",
    }[result.start.verdict].format(changes_text(result.changes))


def _counts(result: OptimizeResult) -> Section:
    counts = {name: result.deck.get(name, 0) for name in {**result.as_good, **result.changes}}
    yours: Columns = {"Yours": whole} if result.start else {}
    rows = [
        (name, count, *[count - result.changes.get(name, 0)] * len(yours), result.as_good.get(name))
        for name, count in counts.items()
    ]
    columns: Columns = {
        "Card": str,
        "Best": whole,
        **yours,
        "As good": lambda ends: "–".join(map(str, dict.fromkeys(ends))),
    }
    notes = [f"{label}: {text}" for label, text in list(findings(result))[1:] if label != "Your list"]
    if any(least < most for least, most in result.as_good.values()):
        notes.append("As good: the counts in lists that were not shown to be worse. They may not all go together.")
    chart = bars("The best counts", dict(list(counts.items())[:_MOST_BARS]), form=whole)
    return Section(chart.title, " ".join(standing(result)), chart, tabulate(columns, rows), notes=notes)


def _rivals(result: OptimizeResult) -> Iterator[Section]:
    rivals = [("Your list", result.start)] if result.start and result.changes else []
    rivals += [(changes_text(rival.changes), rival) for rival in result.runners_up[:_MOST_RIVALS]]
    if not rivals:
        return
    signed = partial(figure, result, sign="+")
    columns: Columns = {
        "Change from the best": str,
        TITLES[result.objective]: partial(figure, result),
        "Difference": signed,
    }
    columns |= {"95% interval": lambda ends: " to ".join(map(signed, ends)), "Verdict": capital}
    rows = [(name, it.value, it.difference, it.difference_interval, it.verdict) for name, it in rivals]
    yield Section("Runners-up", table=tabulate(columns, rows))
