"""A mulligan guide as terminal text and as JSON, and its table of hands as CSV."""

import shlex
from collections.abc import Iterator
from dataclasses import replace

from deckwright.engine.setup import HAND_SIZE
from deckwright.studies.mulligans.result import GuideRule, HandRow, HandSize, MulligansResult
from deckwright.views.games import WHY_UNDECIDED
from deckwright.views.keep import card_list
from deckwright.views.layout import percent, table, wrapped
from deckwright.views.outlook import Scale, closing_sections, heading, outlook_json, warning_section
from deckwright.views.rates import page
from deckwright.views.spreadsheets import csv_text
from deckwright.views.text import visible

POLICIES = {"guide": "This guide", "lands": "Keep two to five lands", "yours": "Your rule"}
_COLUMNS = ("taken", "size", "on", "cards", "lands", "chance", "decision", "keep_value", "mulligan_value", "bottom")


def mulligans_json(result: MulligansResult) -> dict[str, object]:
    record = outlook_json(replace(result, hands=()))
    del record["hands"]  # they go to a file of their own
    return record


def hands_csv(result: MulligansResult) -> str:
    """Each card has a column too, so that a spreadsheet can filter by it."""
    names = sorted({name for row in result.hands for name in row.cards})

    def cells(row: HandRow) -> list[object]:
        figures = float(f"{row.chance:.9g}"), row.decision, round(row.keep_value, 6), round(row.mulligan_value, 6)
        start = row.taken, row.size, row.on, card_list(row.cards), row.lands
        return [*start, *figures, card_list(row.bottom), *map(row.cards.count, names)]

    return csv_text([[*_COLUMNS, *names], *map(cells, result.hands)])


def mulligans_text(result: MulligansResult) -> str:
    return page(
        heading(result),
        warning_section(result),
        _guide(result),
        _costs(result),
        _sizes(result),
        _by_lands(result),
        _options(result),
        *closing_sections(result),
    )


def hand_label(hand: GuideRule | HandSize, result: MulligansResult) -> str:
    if result.players > 2 and hand.size == HAND_SIZE:
        return f"{'second' if hand.taken else 'first'} {hand.size}"
    return str(hand.size)


def _guide(result: MulligansResult) -> Iterator[str]:
    for rule in result.guide:
        bottomed = ", after bottoming," * (result.mulligan == "london" and rule.size < HAND_SIZE)
        label = hand_label(rule, result)
        yield f"Keep a {label} that has{bottomed}" if rule.keep else f"Never keep a {label}."
        for words in rule.keep:
            yield from wrapped(words, "  - ")
    yield f"Keep any {result.down_to}."
    if result.bottomed:
        cards = "; ".join(f"{name} {share:.0%}" for name, share in result.bottomed.items())
        yield from wrapped(f"Most often put on the bottom of a six, when it is there: {cards}.")


def _costs(result: MulligansResult) -> Iterator[str]:
    scale = Scale(result)
    yield from wrapped(f"The full policy: {scale.titles[0].lower()} {scale.with_doubt(result.value, result.interval)}.")
    rows = [["The full policy", percent(result.mulligan_rate), "-", *["-"] * (not result.exact)]]
    for name, cost in result.costs.items():
        rows.append([POLICIES[name], percent(cost.mulligan_rate), *scale.gap_cells(cost.cost, cost.interval)])
    yield from table(["", "Mulligans", f"Cost in {scale.unit}", *scale.titles[1:]], rows, labels=True)
    if result.shuffles:
        yield f"All play the same fresh shuffles, {result.shuffles:,} of them."
    if result.mulligan == "london":
        yield from wrapped(
            "A rule bottoms by rule of thumb, and that is part of its cost. `keep` finds the best bottom."
        )


def _sizes(result: MulligansResult) -> Iterator[str]:
    scale = Scale(result)
    rows = (
        [hand_label(size, result), percent(size.kept), *scale.cells(size.value, size.interval)] for size in result.sizes
    )
    yield from table(["A new hand of", "Kept", *scale.titles], rows, labels=True)
    if result.games:
        yield f"Games for each row: {result.games:,}."
    if not result.by:
        yield f"A game that is not there by turn {result.turns} counts as turn {result.turns + 1}."
    if result.undecided:
        share = percent(result.undecided)
        yield from wrapped(f"Up to {share} are undecided. Only these intervals allow for that. {WHY_UNDECIDED}")


def _by_lands(result: MulligansResult) -> Iterator[str]:
    def cell(share: float | None) -> str:
        return "-" if share is None else f"{min(0.99, max(0.01, share)) if 0 < share < 1 else share:.0%}"

    sizes = [size for size in result.sizes if size.kept_by_lands and size.size >= result.down_to]
    counts = sorted({count for size in sizes for count in size.kept_by_lands})
    rows = ([hand_label(size, result), *(cell(size.kept_by_lands.get(n)) for n in counts)] for size in sizes)
    yield "What the full policy keeps, by the lands among the cards seen"
    yield from table(["Hand", *(f"{count:>4}" for count in counts)], rows, labels=True)


def _options(result: MulligansResult) -> Iterator[str]:
    """Never folded, so that it can be pasted."""
    yield "The guide as options, for goldfish and other commands"
    for rule in result.guide:
        yield f"  --keep {shlex.quote(visible(rule.query))} \\"
    yield f"  --down-to {result.down_to}"
