"""How a list was read, as a panel."""

from collections import Counter

from deckwright.cards.card import Support
from deckwright.cards.names import unknown_hint
from deckwright.decks.games import FAB, MAGIC
from deckwright.studies.check import CheckResult
from deckwright.views.check import check_json, heading, summary, zones
from deckwright.views.panel import Panel, Problem, Section, tabulate

_SUPPORT = {Support.FULL: "Fully", Support.PARTIAL: "Partly", Support.NONE: "Not at all"}


def check_panel(result: CheckResult) -> Panel:
    deck = result.deck
    unknown = deck.unknown_names if deck.has_card_data else ()
    return Panel(
        title="What is modelled" if deck.game == MAGIC else "The cards",
        subject=heading(deck),
        finding=_finding(result),
        data=check_json(result),
        warnings=[unknown_hint(deck.has_catalogue, deck.game)] * bool(unknown),
        problems=[Problem(name.cause, name.line, name.name) for name in unknown],
        sections=[*_gaps(result), _every_card(result)],
        assumptions=deck.notes,
    )


def _finding(result: CheckResult) -> str:
    if result.copies(Support.FULL) == result.deck.size > 0:
        return "Every card in the main deck is fully modelled."
    return summary(result).partition("\n")[0]


def _gaps(result: CheckResult) -> list[Section]:
    copies = Counter(result.deck.main) + Counter(result.deck.commanders)
    rows = [
        (name, copies[name], _SUPPORT[card.support], "; ".join(card.ignored) or f"It {card.inert}.")
        for name, card in result.cards.items()
        if copies[name] and (card.ignored or card.inert)
    ]
    table = tabulate({"Card": str, "Copies": str, "Modelled": str, "Left out": str}, rows)
    lead = summary(result).partition("\n")[2]
    return [Section("What the games leave out", lead, table=table)] * bool(rows)


def _every_card(result: CheckResult) -> Section:
    deck = result.deck

    def status(name: str) -> str | None:
        if name not in deck.cards:
            return "Unknown card" if deck.has_card_data else None
        return _SUPPORT[result.cards[name].support] if deck.game == MAGIC else deck.cards[name].front.type_line

    rows = [
        (name, count, zone, status(name), " ".join(f"#{tag}" for tag in sorted(deck.tags.get(name, ()))))
        for zone, counts in zones(deck).items()
        for name, count in counts.items()
    ]
    columns = {"Card": str, "Copies": str, "In": str, "Type" if deck.game == FAB else "Modelled": str, "Tags": str}
    return Section("The list as it was read", table=tabulate(columns, rows), folded=True)
