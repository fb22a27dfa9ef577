"""Costs: what stands before a colon, and after "unless you" or "as an additional cost"."""

import re
from dataclasses import fields, replace

from deckwright.cards.mana import Mana
from deckwright.cards.reader.amounts import COUNTER
from deckwright.cards.reader.grammar import Rules, Scope, UnreadError, need
from deckwright.cards.reader.nouns import NUMBER, cards, number, ours
from deckwright.cards.terms import Cost, Pick, Spend, Zone

MANA = r"(?:\{[^{}]+\})+"
_FREE = Cost()
_PART: Rules[Cost] = Rules()
_COUNT = rf"(?:({NUMBER}) |(?=another ))"
_JOINT = re.compile(r"(?:,| and) (?=\{|(?:pay|sacrifice|discard|exile|tap|return|remove|put|exert) )")


def read_cost(scope: Scope, text: str) -> Cost:
    total = _FREE
    for piece in _JOINT.split(text):
        part = _PART.read(scope, piece)
        given = {f.name: getattr(part, f.name) for f in fields(Cost) if getattr(part, f.name) != f.default}
        need(all(getattr(total, name) == getattr(_FREE, name) for name in given))
        total = replace(total, **given)
    return total


def read_plain_cost(scope: Scope, text: str) -> Cost:
    """One that does not use the card itself."""
    cost = read_cost(scope, text)
    need(not (cost.tap or cost.exert or cost.self_to or cost.counters))
    return cost


def read_alternatives(scope: Scope, text: str) -> list[Cost]:
    """ "Discard a card or pay 3 life"."""
    options = re.split(r",? or (?=(?:pay|sacrifice|discard|exile|tap|return) )", text)
    return [read_plain_cost(scope, option) for option in options]


def add_mana(first: Mana | None, second: Mana | None) -> Mana | None:
    if first is None or second is None:
        return first or second
    symbols = first.symbols + second.symbols
    generic = sum(int(symbol) for symbol in symbols if symbol.isdigit())
    colored = tuple(symbol for symbol in symbols if not symbol.isdigit())
    return Mana((str(generic), *colored) if generic or not colored else colored)


def _pick(how: Spend, scope: Scope, count: str, what: str) -> Cost:
    in_play = how in (Spend.SACRIFICE, Spend.RETURN_TO_HAND, Spend.TAP)
    if " and " in what:
        raise UnreadError
    return Cost(pick=Pick(how, ours(scope, what) if in_play else cards(scope, what), number(count or "one")))


_PART.add(r"\{t\}", lambda s: Cost(tap=True))
_PART.add(rf"(?:pay )?({MANA})", lambda s, mana: Cost(Mana.parse(mana)))
_PART.add(r"(?:pay )?(\d+) life", lambda s, n: Cost(life=int(n)))
_PART.add(r"([+-]\d+|0)", lambda s, n: Cost(counters=int(n), counter="loyalty"))
_PART.add(r"exert ~", lambda s: Cost(exert=True))
_PART.add(r"(?:sacrifice|discard) ~|sacrifice it", lambda s: Cost(self_to=Zone.GRAVEYARD))
_PART.add(r"exile ~(?: from your (?:hand|graveyard))?", lambda s: Cost(self_to=Zone.EXILE))
_PART.add(r"return ~ to its owner's hand", lambda s: Cost(self_to=Zone.HAND))
_PART.add(rf"remove (\w+) {COUNTER} from ~", lambda s, n, name: Cost(counters=-number(n), counter=name))
_PART.add(rf"put (\w+) {COUNTER} on ~", lambda s, n, name: Cost(counters=number(n), counter=name))
_PART.add(rf"sacrifice {_COUNT}(.+)", lambda *parts: _pick(Spend.SACRIFICE, *parts))
_PART.add(rf"discard {_COUNT}(.+)", lambda *parts: _pick(Spend.DISCARD, *parts))
_PART.add(rf"exile {_COUNT}(.+) from your hand", lambda *parts: _pick(Spend.EXILE_FROM_HAND, *parts))
_PART.add(rf"exile {_COUNT}(.+) from your graveyard", lambda *parts: _pick(Spend.EXILE_FROM_GRAVEYARD, *parts))
_PART.add(rf"return {_COUNT}(.+) to (?:its|their) owner's hand", lambda *parts: _pick(Spend.RETURN_TO_HAND, *parts))
_PART.add(rf"tap ({NUMBER}) untapped (.+)", lambda *parts: _pick(Spend.TAP, *parts))
_PART.add(r"tap another untapped (.+)", lambda s, what: _pick(Spend.TAP, s, "one", f"other {what}"))
