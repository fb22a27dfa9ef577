"""`check` as terminal text and as JSON."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from deckwright.cards.card import Support
from deckwright.cards.names import unknown_hint
from deckwright.decks.deck import Deck
from deckwright.decks.games import FAB, MAGIC
from deckwright.phrases import counted
from deckwright.studies.check import CheckResult
from deckwright.views.layout import wrapped
from deckwright.views.text import visible

_WIDEST_NAME = 56  # longer names push their own line along, and not the whole column


def check_json(result: CheckResult) -> dict[str, Any]:
    deck = result.deck
    return {
        "name": deck.name,
        "game": deck.game,
        "game_inferred": deck.game_inferred,
        "format": deck.format,
        "format_inferred": deck.format_inferred,
        "main": dict(deck.main),
        "sideboard": dict(deck.sideboard),
        "commanders": list(deck.commanders),
        "companion": deck.companion,
        "hero": deck.hero,
        "arena": dict(deck.arena),
        "extra": dict(deck.extra),
        "unknown": list(deck.unknown),
        "suggestions": {unknown.name: list(unknown.suggestions) for unknown in deck.unknown_names},
        "cards": {
            name: {"support": card.support.value, "ignored": list(card.ignored)} for name, card in result.cards.items()
        },
        "inert": result.inert,
        "tags": {name: sorted(tags) for name, tags in deck.tags.items() if tags},
        "notes": list(deck.notes),
    }


def zones(deck: Deck) -> dict[str, Mapping[str, int]]:
    return {
        "Commander": Counter(deck.commanders),
        "Hero": {deck.hero: 1} if deck.hero else {},
        "Arena" if deck.game == FAB else "In play": deck.arena,
        "Main deck": deck.main,
        "Extra deck": deck.extra,
        "Sideboard": deck.sideboard,
    }


def check_text(result: CheckResult) -> str:
    deck = result.deck
    width = min(max(map(len, (*deck.cards, *deck.unknown)), default=0), _WIDEST_NAME)
    paragraphs = [
        [heading(deck)],
        *(list(_section(result, title, counts, width)) for title, counts in zones(deck).items() if counts),
        [summary(result), *deck.notes],
        unknown_lines(deck),
    ]
    return visible("\n\n".join("\n".join(lines) for lines in paragraphs if lines))


def unknown_lines(deck: Deck) -> list[str]:
    """Each unknown name with its place and suggestions, and then what to do about them."""
    if not deck.unknown or not deck.has_card_data:
        return []
    return [*map(str, deck.unknown_names), unknown_hint(deck.has_catalogue, deck.game)]


def heading(deck: Deck) -> str:
    inferred = [what for what, is_so in (("game", deck.game_inferred), ("format", deck.format_inferred)) if is_so]
    mark = " (inferred)" if len(inferred) == 2 else "".join(f" ({what} inferred)" for what in inferred)
    return f"{deck.name}: {deck.rules.name}, {deck.format}{mark}"


def _section(result: CheckResult, title: str, counts: Mapping[str, int], width: int) -> Iterator[str]:
    yield f"{title} ({sum(counts.values())})"
    for name, count in counts.items():
        card = result.cards.get(name)
        marks = [f"#{tag}" for tag in sorted(result.deck.tags.get(name, ()))]
        if title == "Sideboard" and name == result.deck.companion:
            marks.insert(0, "(companion)")
        yield f"{count:>4} {name:<{width}}  {_status(result, name)}{' '.join(marks)}".rstrip()
        for clause in card.ignored if card else ():
            yield from wrapped(" ".join(clause.split()), "       ignored: ")
        if card and card.inert:
            yield from wrapped(f"against this opponent it {card.inert}", "       ", "         ")


def _status(result: CheckResult, name: str) -> str:
    deck = result.deck
    if not deck.has_card_data:
        return ""
    if name not in deck.cards:
        return "unknown  "
    return f"{result.cards[name].support:<7}  " if deck.game == MAGIC else f"{deck.cards[name].front.type_line}  "


def summary(result: CheckResult) -> str:
    deck, size = result.deck, result.deck.size
    if deck.game != MAGIC:
        unknown = sum(count for name, count in deck.main.items() if name not in deck.cards)
        told = f"{counted(size, 'card')} in the main deck, and {deck.rules.hand_size} in an opening hand."
        if not deck.has_card_data:
            return f"{told} {unknown_hint(False, deck.game)}"
        return f"{told} Unknown: {unknown}." if unknown else told
    full, partial, none = (result.copies(support) for support in Support)
    parts = {"fully modelled": full, "partly": partial, "not at all": none, "unknown": size - full - partial - none}
    shown = ", ".join(f"{count} {words}" for words, count in parts.items() if count or words == "fully modelled")
    told = f"Of {counted(size, 'card')} in the main deck: {shown}."
    if inert := sum(deck.main.get(name, 0) for name in result.inert):
        told += f"\nOf the fully modelled, {inert} can do nothing against an opponent who has no permanents or spells."
    return told
