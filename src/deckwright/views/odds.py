"""Draw odds as terminal text and as JSON."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from fractions import Fraction

from deckwright.studies.odds.result import Count, OddsResult
from deckwright.views.layout import assumption_lines, table, width, wrapped
from deckwright.views.text import visible

_LONGEST_FRACTION = 40
_ROWS = 16  # a longer table is thinned out; JSON has every row
_BAR = 24


def odds_json(result: OddsResult) -> dict[str, object]:
    return {key: _ratio(value) if isinstance(value, Fraction) else value for key, value in asdict(result).items()}


def odds_text(result: OddsResult, *, blocks: bool = True) -> str:
    """With `blocks` off, the bars are plain ASCII."""
    block = "█" if blocks else "#"
    sections = [
        _heading(result),
        _counts(result.counts),
        _turns(result),
        _hands(result),
        _wait(result, block),
        _taken(result),
        _copies(result, block),
        assumption_lines(result.assumptions) if result.assumptions else (),
    ]
    return "\n\n".join(filter(None, map("\n".join, sections)))


def _heading(result: OddsResult) -> Iterator[str]:
    yield from wrapped(f"{result.deck} ({result.deck_size} cards): {result.query}")
    yield ""
    yield from wrapped(f"{fine_percent(result.fraction)} {result.when}")
    ratio, rare = _ratio(result.fraction), 0 < result.probability < 0.1
    odds = f", about 1 in {1 / result.probability:,.0f}" if rare and result.probability > 1e-15 else ""
    yield (f"Exactly {ratio}" if len(ratio) <= _LONGEST_FRACTION else "Exact (--json has the long fraction)") + odds


def _counts(counts: Sequence[Count]) -> Iterator[str]:
    def label(count: Count) -> str:
        return visible(count.of) + ("" if count.turn is None else f" by turn {count.turn}")

    def cells(count: Count, amount: int) -> list[str]:
        at_least = next((share for each, share in count.at_least.items() if each >= amount), 0)
        at_most = max((share for each, share in count.at_most.items() if each <= amount), default=0)
        return [fine_percent(share) for share in (count.exactly.get(amount, 0), at_least, at_most)]

    if len(counts) == 1:
        (count,) = counts
        likeliest = sorted(count.exactly, key=count.exactly.__getitem__)[-_ROWS:]
        amounts = sorted({*likeliest, *count.asked})
        rows = [[f"{'> ' * (amount in count.asked)}{amount}", *cells(count, amount)] for amount in amounts]
        yield from table([label(count), "Exactly", "At least", "At most"], rows)
        yield f"Mean {count.mean:.2f}"
    elif counts:
        rows = [[label(count), str(amount), *cells(count, amount)] for count in counts for amount in count.asked]
        yield from table(["Each alone", "Number", "Exactly", "At least", "At most"], rows, labels=True)


def _turns(result: OddsResult) -> Iterator[str]:
    if not result.by_turn:
        return
    play, draw = result.by_turn["play"], result.by_turn["draw"]
    seats = {"Chance": play} if play == draw else {"On the play": play, "On the draw": draw}
    rows = [
        [str(turn or "Opener"), *(fine_percent(seat[turn]) if turn in seat else "-" for seat in seats.values())]
        for turn in _thinned(list(play), [])
    ]
    yield from table(["By turn", *seats], rows)


def _hands(result: OddsResult) -> Iterator[str]:
    if not result.hands:
        return
    rows, so_far = [], 0.0
    for hand in result.hands:
        so_far += hand.met
        then = fine_percent(hand.met / hand.kept) if hand.kept else "-"
        rows.append([f"{'free ' * hand.free}{hand.size}", fine_percent(hand.kept), then, fine_percent(so_far)])
    yield from table(["Hand", "Kept", "Then met", "Running total"], rows)
    yield f"Mean hand size {result.mean_hand_size:.2f}"


def _wait(result: OddsResult, block: str) -> Iterator[str]:
    if result.by_draw is None or result.median_draws is None:
        return
    yield f"Draws to wait after the opening hand: mean {result.mean_draws:.2f}, median {result.median_draws}"
    shown = _thinned(list(result.by_draw), [result.median_draws])
    yield from _chart(["Draws", "By then"], {str(draws): result.by_draw[draws] for draws in shown}, block)


def _taken(result: OddsResult) -> Iterator[str]:
    if result.taken is None:
        return
    yield from table(["Taken", "Chance"], [[str(count), fine_percent(share)] for count, share in result.taken.items()])
    yield f"Mean taken {result.mean_taken:.2f}"
    if result.best:
        yield from wrapped(f"Mean total {result.best} {result.mean_best:.2f}, taking the highest")


def _copies(result: OddsResult, block: str) -> Iterator[str]:
    chances, now, best, fewest = result.by_copies, result.copies_now, result.best_copies, result.fewest_copies
    if chances is None or now is None or best is None:
        return
    marks = {"now": now, "best": best, "target": fewest}
    near = [now, best if fewest is None else fewest]
    shown = sorted({best, *(count for count in chances if any(abs(count - mark) <= 3 for mark in near))})
    rows = {
        " ".join([*(word for word, mark in marks.items() if mark == count), str(count)]): chances[count]
        for count in shown
    }
    yield from wrapped(f"Copies of {result.varied}")
    yield from _chart(["Copies", "Chance"], rows, block)
    yield f"Best: {best}, at {fine_percent(chances[best])}."
    if result.target is not None:
        target = f"{100 * result.target:.10g}%"
        yield f"No count reaches {target}." if fewest is None else f"Fewest that reach {target}: {fewest}."


def _thinned(numbers: list[int], wanted: Iterable[int]) -> list[int]:
    step = next((step for step in (1, 2, 5, 10, 20, 50, 100) if len(numbers) <= step * (_ROWS + 4)), 500)
    return sorted({*numbers[::step], numbers[-1], *wanted})


def _chart(header: list[str], shares: Mapping[str, float], block: str) -> Iterator[str]:
    head, *lines = table(header, [[label, fine_percent(share)] for label, share in shares.items()])
    size = max(0, min(_BAR, width() - len(head) - 2))
    yield head
    for line, share in zip(lines, shares.values(), strict=True):
        yield f"{line}  {block * round(share * size)}".rstrip()


def fine_percent(share: float | Fraction) -> str:
    """Never rounds "rarely" to 0.00% or "nearly always" to 100.00%."""
    if 0 < share < 0.00005:
        return "<0.01%"
    return ">99.99%" if 0.99995 <= share < 1 else f"{float(share):.2%}"


def _ratio(fraction: Fraction) -> str:
    return f"{fraction.numerator}/{fraction.denominator}"
