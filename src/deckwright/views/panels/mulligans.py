"""A mulligan guide as a panel."""

from collections.abc import Iterator

from deckwright.engine.setup import HAND_SIZE
from deckwright.studies.mulligans.result import GuideRule, MulligansResult
from deckwright.views.charts import MOST_SERIES, Curve, curves
from deckwright.views.layout import percent
from deckwright.views.mulligans import POLICIES, hand_label, mulligans_json
from deckwright.views.outlook import Scale
from deckwright.views.panel import Columns, Panel, Section, Tile, tabulate
from deckwright.views.panels.parts import SEATS, gap_sections, present


def mulligans_panel(result: MulligansResult) -> Panel:
    scale = Scale(result)
    rules = [_rule(rule, result) for rule in result.guide]
    bottomed = "; ".join(f"{name} {share:.0%}" for name, share in result.bottomed.items())
    notes = present(bottomed and f"Most often put on the bottom of a six, when it is there: {bottomed}.")
    rows = [(hand_label(rule, result), _hands(rule), rule.query) for rule in result.guide]
    guide = tabulate(
        {"Cards": str, "Keep if it has": str}, [*(row[:2] for row in rows), (str(result.down_to), "anything")]
    )
    queries = tabulate({"Cards": str, "Keep rule": str}, (row[::2] for row in rows))
    after = "Smaller hands are judged after bottoming." * (
        result.mulligan == "london" and result.down_to < HAND_SIZE - 1
    )
    value, *doubt = scale.cells(result.value, result.interval)
    return Panel(
        title="Mulligans",
        subject=f"{result.deck}, goal: {result.goal}; {SEATS[result.on]}",
        finding=rules[0] if rules else f"Keep any {result.down_to}.",
        data=mulligans_json(result),
        tiles=[
            Tile(scale.titles[0], value, "with the full policy" + "".join(f", {it}" for it in doubt)),
            Tile("Mulligans", percent(result.mulligan_rate), "of games have one or more"),
        ],
        warnings=present(result.warning),
        sections=[
            Section("The guide", after, table=guide, notes=notes),
            *_by_lands(result),
            _costs(result),
            _sizes(result),
            *[Section("The guide as queries", table=queries, folded=True)] * bool(rows),
            *gap_sections(result.not_modelled, result.inert),
        ],
        assumptions=result.assumptions,
    )


def _hands(rule: GuideRule) -> str:
    return "; or ".join(rule.keep) or "never keep"


def _rule(rule: GuideRule, result: MulligansResult) -> str:
    label = hand_label(rule, result)
    return f"Keep a {label} that has {_hands(rule)}." if rule.keep else f"Never keep a {label}."


def _by_lands(result: MulligansResult) -> Iterator[Section]:
    sizes = [size for size in result.sizes if size.kept_by_lands and size.size >= result.down_to][:MOST_SERIES]
    kept = {f"Hand of {hand_label(size, result)}": size.kept_by_lands for size in sizes}
    if kept:
        chart = curves("Hands kept, by their lands", "Lands", [Curve(name, shares) for name, shares in kept.items()])
        counts = sorted({count for shares in kept.values() for count in shares})
        rows = [(count, *(shares.get(count) for shares in kept.values())) for count in counts]
        lead = "What the full policy keeps, by the lands among the cards seen."
        yield Section(chart.title, lead, chart, tabulate({"Lands": str, **dict.fromkeys(kept, percent)}, rows))


def _costs(result: MulligansResult) -> Section:
    scale = Scale(result)
    columns: Columns = {"Rule": str, "Mulligans": percent, "Cost": scale.gap}
    columns["95% interval"] = lambda ends: " to ".join(scale.ends(ends))
    rows = [(POLICIES[name], cost.mulligan_rate, cost.cost, cost.interval) for name, cost in result.costs.items()]
    lead = "Against the full policy, which weighs every card in the hand."
    return Section("What a simple rule gives away", lead, table=tabulate(columns, rows))


def _sizes(result: MulligansResult) -> Section:
    scale = Scale(result)
    columns: Columns = {"A new hand of": str, "Kept": percent, scale.titles[0]: scale.value}
    columns["95% interval"] = lambda ends: " to ".join(map(scale.value, ends))
    rows = [(hand_label(size, result), size.kept, size.value, size.interval) for size in result.sizes]
    notes = present(
        f"A game that is not there by turn {result.turns} counts as turn {result.turns + 1}." * (not result.by),
        f"Up to {percent(result.undecided)} are undecided. Only these intervals allow for that."
        * bool(result.undecided),
    )
    return Section("What each mulligan costs", table=tabulate(columns, rows), notes=notes)
