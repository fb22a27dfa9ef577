"""A comparison of builds as a panel."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from deckwright.studies.compare.result import CompareResult, Gain
from deckwright.views.charts import MOST_SERIES, Curve, curves, estimates
from deckwright.views.compare import WORTH_NOTE, Against, compare_json, remarks
from deckwright.views.layout import percent
from deckwright.views.panel import Columns, Panel, Section, tabulate
from deckwright.views.panels.parts import SEATS, gap_sections, last_turn, present, until

_MOST_CHARTED = 24
_FRAGILE = "Fragile"
_VERDICTS = {"better": "Better", "worse": "Worse", "unclear": "Could be luck", "same": "The same"}


def compare_panel(result: CompareResult) -> Panel:
    def named(versus: str, text: str) -> str:
        return f"Versus {versus}: {text}" if len(result.versus) > 1 else text

    sections = [
        replace(section, title=named(versus, section.title))
        for versus in result.versus
        for section in _sections(result, versus)
    ]
    notes = [f"{label}: {text}" for label, text in remarks(result, f'"{_FRAGILE}"') if label != "Gains"]
    how = "every draw, exactly" if result.exact else f"the same {result.games:,} shuffles for each build"
    return Panel(
        title="Compare",
        subject=f"Goal: {result.goal}; {how}, {SEATS[result.on]}",
        finding=" ".join(named(versus, _finding(result, versus)) for versus in result.versus),
        data=compare_json(result),
        warnings=present(result.warning, "The run was stopped early." * result.interrupted),
        sections=[
            replace(sections[0], notes=[*sections[0].notes, *notes]),
            *sections[1:],
            *gap_sections(result.not_modelled, result.inert),
        ],
        assumptions=result.assumptions,
    )


def _finding(result: CompareResult, versus: str) -> str:
    cards = [card for card in result.worth if card.versus == versus]
    if not cards:
        page = Against(result, versus)
        only = page.ranked()[0]
        return page.verdict() or f"The mean turn is {'at least ' * bool(only.unfinished)}{only.mean_turn:.2f}."
    clear = sum(bool(card.cut and card.cut.verdict in ("better", "worse")) for card in cards)
    if not clear:
        return "In these games, cutting a copy of any card changes the speed by no more than luck could."
    sure = f"For {clear} of the {len(cards)} cards, the effect of cutting a copy is more than luck."
    return f"In these games {cards[0].card} adds most to the speed, and {cards[-1].card} least. {sure}"


def _sections(result: CompareResult, versus: str) -> Iterator[Section]:
    page = Against(result, versus)
    builds = page.ranked()
    names = [page.short(build) for build in builds]
    behind = [(name, page.behind[build.name]) for name, build in zip(names[1:], builds[1:], strict=True)]
    yield from _gains(result, f"Against {names[0]}", "Build", ((name, _as_loss(gain)) for name, gain in behind))
    cards = [card for card in result.worth if card.versus == versus]
    for section in _gains(result, "Cutting one copy", "Card", ((card.card, card.cut) for card in cards)):
        yield replace(section, notes=[WORTH_NOTE])
    yield from _gains(result, "Adding one copy", "Card", ((card.card, card.add) for card in cards))

    shown = dict(zip(names[:MOST_SERIES], (build.by_turn for build in builds), strict=False))
    last = last_turn(*shown.values())
    chart = curves(
        "Games at the goal by each turn", "Turn", [Curve(name, until(last, it)) for name, it in shown.items()]
    )
    turns = page.telling_turns()
    columns: Columns = {"Build": str, "Mean turn": "{:.3f}".format, **{f"Turn {turn}": percent for turn in turns}}
    rows = [(name, it.mean_turn, *(it.by_turn[turn] for turn in turns)) for name, it in zip(names, builds, strict=True)]
    lead = f"The chart has the best {MOST_SERIES} builds." * (len(builds) > MOST_SERIES)
    yield Section(chart.title, lead, chart, tabulate(columns, rows))

    if any(len(build.picks) > 1 for build in builds):
        slots = ((f"{it.card} over {it.other}", it.gain) for it in result.slots if it.versus == versus)
        yield from _gains(result, "Each slot, on average over the others", "Choice", slots)
        pairs = (
            (f"{' with '.join(it.cards)}, in place of {' and '.join(it.others)}", it.gain)
            for it in result.synergies
            if it.versus == versus and it.gain.verdict == "better"
        )
        for section in _gains(result, "Worth more together than apart", "Cards", pairs):
            yield replace(section, chart=None, folded=True)


def _as_loss(gain: Gain) -> Gain:
    """A pair's gain has the sign of their order in the input. This is the trailing build's."""
    if gain.value <= 0:
        return gain
    low, high = gain.interval
    verdict = "worse" if gain.verdict == "better" else gain.verdict
    return replace(gain, value=-gain.value, interval=(-high, -low), verdict=verdict)


def _gains(
    result: CompareResult, title: str, label: str, gains: Iterable[tuple[str, Gain | None]]
) -> Iterator[Section]:
    scale, unit = (100, f"Points gained by turn {result.by}") if result.by else (1, "Turns sooner")
    form = f"{{:+z.{(2 if result.by else 3) + 2 * result.exact}f}}".format
    rows = [
        (
            name,
            scale * gain.value,
            (scale * gain.interval[0], scale * gain.interval[1]),
            _VERDICTS[gain.verdict] + f" ({_FRAGILE.lower()})" * gain.fragile,
        )
        for name, gain in gains
        if gain
    ]
    if not rows:
        return
    columns: Columns = {
        label: str,
        unit: form,
        "95% interval": lambda ends: " to ".join(map(form, ends)),
        "Verdict": str,
    }
    values = {name: (value, ends) for name, value, ends, _ in rows[:_MOST_CHARTED]}
    lead = "To the right of the dashed line is better."
    lead += " The intervals all hold together in 95% of runs." * (not result.exact and result.comparisons > 1)
    lead += f" The chart has the first {_MOST_CHARTED}." * (len(rows) > _MOST_CHARTED)
    yield Section(title, lead, estimates(title, unit, values, even=0, form=form), tabulate(columns, rows))
