"""A decision on one hand as terminal text and as JSON."""

from collections import Counter
from collections.abc import Iterable, Iterator

from deckwright.phrases import counted
from deckwright.studies.keep.result import KeepResult
from deckwright.views.games import WHY_UNDECIDED
from deckwright.views.layout import percent, table, wrapped
from deckwright.views.outlook import Scale, closing_sections, heading, outlook_json, warning_section
from deckwright.views.rates import page

_OTHERS_SHOWN = 4
_TURNS_SHOWN = 4


def keep_json(result: KeepResult) -> dict[str, object]:
    return outlook_json(result)


def keep_text(result: KeepResult) -> str:
    after = f" after {counted(result.taken, 'mulligan')}" if result.taken else ""
    return page(
        [*heading(result), *wrapped(card_list(result.hand), f"Hand{after}: ", "  ")],
        warning_section(result),
        wrapped(verdict(result)),
        _values(result),
        _bottoms(result),
        *closing_sections(result),
    )


def card_list(cards: Iterable[str]) -> str:
    """Names have commas, so semicolons part them."""
    return "; ".join(f"{copies} {name}" if copies > 1 else name for name, copies in Counter(cards).items())


def verdict(result: KeepResult) -> str:
    """The decision in plain words."""
    bottom = f" Put on the bottom: {card_list(result.bottom)}." * bool(result.bottom)
    if result.advantage is None or result.advantage_interval is None:
        return "Keep: there are no mulligans."
    if not any(result.keep_by_turn.values()) and not any((result.mulligan_by_turn or {}).values()):
        return f"Too close to call: neither this hand nor a mulligan reached the goal by turn {result.turns}."
    scale, keeps = Scale(result), result.decision == "keep"
    if result.too_close and result.exact:
        return f"Too close to call: keeping and a mulligan are worth exactly the same.{bottom}"
    low, high = result.advantage_interval if keeps else (-end for end in reversed(result.advantage_interval))
    ahead = f"{scale.gap(abs(result.advantage))}{scale.doubt((low, high))}"
    if result.too_close:
        leaning = f"The games lean to {'keeping' if keeps else 'a mulligan'} by {ahead}, which may be luck"
        return f"Too close to call. {leaning}; more --games may settle it.{bottom * keeps}"
    return f"Keep: it beats a mulligan by {ahead}.{bottom}" if keeps else f"Mulligan: it beats keeping by {ahead}."


def mulligan_label(result: KeepResult) -> str:
    return "Free mulligan" if result.mulligan_size == result.size else f"Mulligan to {result.mulligan_size}"


def _values(result: KeepResult) -> Iterator[str]:
    scale = Scale(result)
    options = [(f"Keep {result.size}", result.keep_value, result.keep_interval, result.keep_by_turn)]
    if result.mulligan_value is not None and result.mulligan_interval and result.mulligan_by_turn:
        label = mulligan_label(result)
        options.append((label, result.mulligan_value, result.mulligan_interval, result.mulligan_by_turn))
    telling = [turn for turn in result.keep_by_turn if any(shares[turn] >= 0.02 for *_, shares in options)]
    turns = [turn for turn in telling if turn != result.by][:_TURNS_SHOWN]
    rows = (
        [label, *scale.cells(value, interval), *(percent(shares[turn]) for turn in turns)]
        for label, value, interval, shares in options
    )
    yield from table(["", *scale.titles, *(f"By turn {turn}" for turn in turns)], rows, labels=True)
    for remark in remarks(result):
        yield from wrapped(remark)


def remarks(result: KeepResult) -> Iterator[str]:
    if result.games:
        yield f"Games for each choice: {result.games:,}."
    unfinished = [1 - shares[result.turns] for shares in (result.keep_by_turn, result.mulligan_by_turn) if shares]
    if not result.by and max(unfinished) >= 0.0005:
        shares = " and ".join(map(percent, unfinished))
        yield f"Not there by turn {result.turns}, and counted as turn {result.turns + 1}: {shares}."
    if result.undecided:
        yield f"Up to {percent(result.undecided)} are undecided, and the intervals allow for that. {WHY_UNDECIDED}"


def _bottoms(result: KeepResult) -> Iterator[str]:
    if not result.other_bottoms:
        return
    scale = Scale(result)
    yield "To the bottom" if result.decision == "keep" else "To the bottom, if you keep"
    yield from wrapped(card_list(result.bottom), "  Best: ")
    for other in result.other_bottoms[:_OTHERS_SHOWN]:
        worse = f"worse by {scale.gap(other.behind)}{scale.doubt(other.behind_interval)}"
        same = "just as good" if result.exact else f"not shown to be worse in {other.games:,} games"
        yield from wrapped(
            f"{card_list(other.cards)}: {worse if other.behind_interval[0] > 1e-9 else same}", "  Or:   "
        )
