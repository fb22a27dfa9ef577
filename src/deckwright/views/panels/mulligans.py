"""A mulligan guide as a panel."""

import shlex
from collections.abc import Iterator

from deckwright.engine.setup import HAND_SIZE
from deckwright.studies.mulligans.result import GuideRule, HandSize, MulligansResult
from deckwright.views.charts import MOST_SERIES, Curve, curves
from deckwright.views.figures import percent
from deckwright.views.panel import Columns, Panel, Section, Tile, by_key, tabulate
from deckwright.views.panels.games import WHY_UNDECIDED, coverage, gap_sections
from deckwright.views.panels.parts import present
from deckwright.views.panels.scale import Scale

_POLICIES = {"guide": "This guide", "lands": "Keep two to five lands", "yours": "Your rule"}


def mulligans_panel(result: MulligansResult) -> Panel:
    scale = Scale(result)
    bottomed = "; ".join(f"{name} {share:.0%}" for name, share in result.bottomed.items())
    notes = present(bottomed and f"Most often put on the bottom of a six, when it is there: {bottomed}.")
    rows = [(_label(rule, result), _hands(rule), rule.query) for rule in result.guide]
    guide = tabulate(
        {"Cards": str, "Keep if it has": str}, [*(row[:2] for row in rows), (str(result.down_to), "anything")]
    )
    queries = tabulate({"Cards": str, "Keep rule": str}, (row[::2] for row in rows))
    after = "Smaller hands are judged after bottoming." * (
        result.mulligan == "london" and result.down_to < HAND_SIZE - 1
    )
    options = [f"  --keep {shlex.quote(rule.query)} \\" for rule in result.guide] + [f"  --down-to {result.down_to}"]
    undecided = f"Up to {percent(result.undecided)} are undecided. Only the intervals for new hands allow for that."
    return Panel(
        title="Mulligans",
        subject=scale.subject,
        finding=_rule(result.guide[0], result) if result.guide else f"Keep any {result.down_to}.",
        tiles=[
            scale.tile("The full policy", result.value, result.interval),
            Tile("Mulligans", percent(result.mulligan_rate), "of games have one or more"),
        ],
        warnings=present(result.warning),
        caveats=present(
            f"{undecided} {WHY_UNDECIDED}" * bool(result.undecided), coverage(result.not_modelled, result.inert)
        ),
        sections=[
            Section("The guide", after, table=guide, notes=notes),
            *_by_lands(result),
            _costs(result),
            _sizes(result),
            *[Section("The guide as queries", table=queries, folded=True, only="page")] * bool(rows),
            Section(
                "The guide as options, for goldfish and other commands", listing="\n".join(options), only="terminal"
            ),
            *gap_sections(result.not_modelled, result.inert),
        ],
        assumptions=result.assumptions,
    )


def _hands(rule: GuideRule) -> str:
    return "; or ".join(rule.keep) or "never keep"


def _rule(rule: GuideRule, result: MulligansResult) -> str:
    label = _label(rule, result)
    return f"Keep a {label} that has {_hands(rule)}." if rule.keep else f"Never keep a {label}."


def _by_lands(result: MulligansResult) -> Iterator[Section]:
    sizes = [size for size in result.sizes if size.kept_by_lands and size.size >= result.down_to]
    kept = {f"Hand of {_label(size, result)}": size.kept_by_lands for size in sizes}
    if kept:
        lines = [Curve(name, shares) for name, shares in kept.items()]
        chart = curves("Hands kept, by their lands", "Lands", lines[:MOST_SERIES])
        counts = sorted({count for shares in kept.values() for count in shares})
        table = by_key("Lands", counts, {name: (percent, shares) for name, shares in kept.items()})
        lead = "What the full policy keeps, by the lands among the cards seen."
        yield Section(chart.title, lead, chart, table, detail=True)


def _costs(result: MulligansResult) -> Section:
    scale = Scale(result)
    columns: Columns = {"Rule": str, "Mulligans": percent, "Cost": scale.gap, "95% interval": scale.between}
    rows = [(_POLICIES[name], cost.mulligan_rate, cost.cost, cost.interval) for name, cost in result.costs.items()]
    lead = "Against the full policy, which weighs every card in the hand."
    notes = present(
        f"All play the same fresh shuffles, {result.shuffles:,} of them." * bool(result.shuffles),
        "A rule bottoms by rule of thumb, and that is part of its cost. `keep` finds the best bottom."
        * (result.mulligan == "london"),
    )
    return Section("What a simple rule gives away", lead, table=tabulate(columns, rows), notes=notes)


def _sizes(result: MulligansResult) -> Section:
    scale = Scale(result)
    columns: Columns = {"A new hand of": str, "Kept": percent, scale.title: scale.value, "95% interval": scale.span}
    rows = [(_label(size, result), size.kept, size.value, size.interval) for size in result.sizes]
    notes = present(
        f"A game that is not there by turn {result.turns} counts as turn {result.turns + 1}." * (not result.by),
        f"Games for each row: {result.games:,}." * bool(result.games),
    )
    return Section("What each mulligan costs", table=tabulate(columns, rows), notes=notes, detail=True)


def _label(hand: GuideRule | HandSize, result: MulligansResult) -> str:
    if result.players > 2 and hand.size == HAND_SIZE:
        return f"{'second' if hand.taken else 'first'} {hand.size}"
    return str(hand.size)
