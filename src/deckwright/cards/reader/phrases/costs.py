"""Costs: what stands before a colon, and after "unless you" or "as an additional cost"."""

import re
from dataclasses import fields, replace
from functools import reduce

from deckwright.cards.mana import Mana
from deckwright.cards.reader.grammar import Rules, Scope, need
from deckwright.cards.reader.phrases.amounts import COUNTER
from deckwright.cards.reader.phrases.nouns import NUMBER, cards, number, ours
from deckwright.cards.terms import ALL, ANY_CARD, Cost, Filter, Measure, Pick, Spend, Zone

MANA = r"(?:\{[^{}]+\})+"
_FREE = Cost()
PART: Rules[Cost] = Rules()
_COUNT = rf"(?:({NUMBER}) |(?=another ))"
_VERB = r"(?:pay|sacrifice|discard|exile|tap|untap|return|remove|put|exert|collect|mill|blight|reveal|behold|unattach) "
_JOINT = re.compile(rf"(?:, and|,| and) (?=\{{|{_VERB}|\d+ life)")
_ANOTHER = re.compile(r"(?:, and|,| and) (?=~|(?:an?|another|two|three|any number of) )")


def cost_pieces(text: str) -> list[str]:
    """ "Sacrifice a Food and a Clue" is two pieces, each with the verb."""
    pieces: list[str] = []
    for piece in _JOINT.split(text):
        verb, _, things = piece.partition(" ")
        shared = verb in ("sacrifice", "discard") or (verb == "exile" and not re.search(r" and .* from ", piece))
        pieces += [f"{verb} {thing}" for thing in _ANOTHER.split(things)] if shared else [piece]
    return pieces


def joined_costs(first: Cost, second: Cost) -> Cost:
    given = {f.name: getattr(second, f.name) for f in fields(Cost) if getattr(second, f.name) != f.default}
    need(all(getattr(first, name) == getattr(_FREE, name) for name in given))
    return replace(first, **given)


def read_cost(scope: Scope, text: str) -> Cost:
    return reduce(joined_costs, (PART.read(scope, piece) for piece in cost_pieces(text)))


def read_plain_cost(scope: Scope, text: str) -> Cost:
    """One that does not use the card itself."""
    cost = read_cost(scope, text)
    need(not (cost.tap or cost.untap or cost.exert or cost.self_to or cost.counters))
    return cost


def read_alternatives(scope: Scope, text: str) -> list[Cost]:
    """ "Discard a card or pay 3 life"."""
    text = re.sub(r"\bforage\b", "exile three cards from your graveyard or sacrifice a food", text)
    verb = r"(?=(?:pay|sacrifice|discard|exile|tap|return|collect) |\{|\d+ life)"
    options = re.split(rf"(?:,? or|,) {verb}" if ", or " in text else rf" or {verb}", text)
    return [read_plain_cost(scope, option) for option in options]


def _pick(how: Spend, scope: Scope, count: str, what: str) -> Cost:
    in_play = how in (Spend.SACRIFICE, Spend.RETURN_TO_HAND, Spend.TAP, Spend.EXILE)
    need(" and " not in what and " with different " not in what)
    return Cost(pick=Pick(how, ours(scope, what) if in_play else cards(scope, what), number(count or "one")))


def _enough(how: Spend, group: Filter, measure: Measure, least: str) -> Cost:
    return Cost(pick=Pick(how, group, int(least), measure))


PART.add(r"\{t\}", lambda s: Cost(tap=True))
PART.add(r"\{q\}", lambda s: Cost(untap=True))
PART.add(r"(?:pay )?((?:\{e\})+)", lambda s, energy: Cost(energy=energy.count("e")))
PART.add(r"pay (\w+) \{e\}", lambda s, n: Cost(energy=number(n)))
PART.add(rf"(?:pay )?({MANA})", lambda s, mana: Cost(Mana.parse(mana)))
PART.add(r"(?:pay )?(\d+) life", lambda s, n: Cost(life=int(n)))
PART.add(r"([+-]\d+|0)", lambda s, n: Cost(counters=int(n), counter="loyalty"))
PART.add(r"exert ~", lambda s: Cost(exert=True))
PART.add(r"(?:sacrifice|discard) ~|sacrifice it", lambda s: Cost(self_to=Zone.GRAVEYARD))
PART.add(r"exile ~(?: from your (?:hand|graveyard))?", lambda s: Cost(self_to=Zone.EXILE))
PART.add(r"return ~ to its owner's hand", lambda s: Cost(self_to=Zone.HAND))
PART.add(rf"remove (\w+) {COUNTER} from ~", lambda s, n, name: Cost(counters=-number(n), counter=name))
PART.add(rf"put (\w+) {COUNTER} on ~", lambda s, n, name: Cost(counters=number(n), counter=name))
PART.add(r"put a stun counter on ~", lambda s: Cost(counters=1, counter="stun"))
PART.add(rf"sacrifice {_COUNT}(.+)", lambda *parts: _pick(Spend.SACRIFICE, *parts))
PART.add(rf"discard {_COUNT}(.+)", lambda *parts: _pick(Spend.DISCARD, *parts))
PART.add(rf"exile {_COUNT}(.+) from your hand", lambda *parts: _pick(Spend.EXILE_FROM_HAND, *parts))
PART.add(rf"exile {_COUNT}(.+) from your graveyard", lambda *parts: _pick(Spend.EXILE_FROM_GRAVEYARD, *parts))
PART.add(
    rf"return {_COUNT}(.+) to (?:its owner's|their owner's|their owners') hands?",
    lambda *parts: _pick(Spend.RETURN_TO_HAND, *parts),
)
PART.add(rf"tap ({NUMBER}) untapped (.+)", lambda *parts: _pick(Spend.TAP, *parts))
PART.add(r"tap another untapped (.+)", lambda s, what: _pick(Spend.TAP, s, "one", f"other {what}"))
PART.add(rf"tap ({NUMBER}) other untapped (.+)", lambda s, n, what: _pick(Spend.TAP, s, n, f"other {what}"))
PART.add(rf"exile {_COUNT}(.+ you control)", lambda *parts: _pick(Spend.EXILE, *parts))
PART.add(r"discard your hand", lambda s: Cost(pick=Pick(Spend.DISCARD, count=ALL)))
PART.add(r"exile your hand", lambda s: Cost(pick=Pick(Spend.EXILE_FROM_HAND, count=ALL)))
PART.add(r"exile your graveyard", lambda s: Cost(pick=Pick(Spend.EXILE_FROM_GRAVEYARD, count=ALL)))
PART.add(r"sacrifice all (.+)", lambda s, what: Cost(pick=Pick(Spend.SACRIFICE, ours(s, what), ALL)))
PART.add(r"collect evidence (\d+)", lambda s, n: _enough(Spend.EXILE_FROM_GRAVEYARD, ANY_CARD, Measure.MV, n))
PART.add(
    r"tap any number of (other )?untapped (.+) with total power (\d+) or (?:greater|more)",
    lambda s, other, what, n: _enough(Spend.TAP, ours(s, other + what), Measure.POWER, n),
)
PART.add(
    r"sacrifice any number of (.+) with total power (\d+) or (?:greater|more)",
    lambda s, what, n: _enough(Spend.SACRIFICE, ours(s, what), Measure.POWER, n),
)
PART.add(
    r"exile any number of (.+) from your graveyard with total mana value (\d+) or (?:greater|more)",
    lambda s, what, n: _enough(Spend.EXILE_FROM_GRAVEYARD, cards(s, what), Measure.MV, n),
)
