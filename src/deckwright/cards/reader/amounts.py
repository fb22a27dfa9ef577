"""How many: numbers, X, and things counted."""

import re

from deckwright.cards.reader.grammar import AMOUNT, EACH, Scope, need, some
from deckwright.cards.reader.nouns import NUMBER, cards, noun, number, reference
from deckwright.cards.terms import Amount, Count, Counters, Power, Ref, Scaled, Stat, Zone

# Counters that have rules of their own, or grant a keyword, are not mere tallies.
_RULED = (
    "stun|shield|finality|loyalty|defense|lore|level|poison|rad|kicked|flying|reach|trample|menace|deathtouch|hexproof"
    "|haste|vigilance|lifelink|indestructible|shadow|decayed|exalted|strike"
)
COUNTER = rf"([+-]1/[+-]1|(?!(?:{_RULED}) )[a-z]+) counters?"


def scale(amount: Amount, times: int = 1, plus: int = 0) -> Amount:
    if isinstance(amount, int):
        return amount * times + plus
    if isinstance(amount, Scaled):
        return scale(amount.amount, amount.times * times, amount.plus * times + plus)
    return amount if (times, plus) == (1, 0) else Scaled(amount, times, plus)


def signed(scope: Scope, text: str) -> Amount:
    """One half of "+2/-x"."""
    return scale(AMOUNT.read(scope, text[1:]), -1 if text[0] == "-" else 1)


def fixed(amount: Amount) -> int:
    return some(amount if isinstance(amount, int) else None)


AMOUNT.add(r"x", lambda s: some(s.x))
AMOUNT.add(rf"({NUMBER})", lambda s, word: number(word))
AMOUNT.add(r"that (?:much|many)", lambda s: some(Stat.THAT_MUCH if s.that_much else None))
AMOUNT.add(r"twice (.+)", lambda s, rest: scale(AMOUNT.read(s, rest), 2))
AMOUNT.add(r"(\w+) plus (.+)", lambda s, n, rest: scale(AMOUNT.read(s, rest), plus=number(n)))
AMOUNT.add(r"(.+) plus (\w+)", lambda s, rest, n: scale(AMOUNT.read(s, rest), plus=number(n)))
AMOUNT.add(r"(.+) minus (\w+)", lambda s, rest, n: scale(AMOUNT.read(s, rest), plus=-number(n)))
AMOUNT.add(r"the (?:total )?number of (.+)", EACH.read)
AMOUNT.add(r"your life total", lambda s: Stat.LIFE)
AMOUNT.add(r"the amount of life you(?:'ve)? gained this turn", lambda s: Stat.LIFE_GAINED)
AMOUNT.add(r"the total amount of noncombat damage dealt to your opponents this turn", lambda s: Stat.NONCOMBAT_DAMAGE)
AMOUNT.add(r"its power", lambda s: Power(some(reference(s, "it"))))
AMOUNT.add(r"(.+)'s power", lambda s, whose: Power(some(reference(s, whose))))

EACH.add(r"card types? among cards in your graveyard", lambda s: Stat.GRAVEYARD_TYPES)
EACH.add(r"basic land types? among lands you control", lambda s: Stat.DOMAIN)
EACH.add(r"opponents?(?: you have)?", lambda s: Stat.OPPONENTS)
EACH.add(r"card types? among cards in all graveyards", lambda s: Stat.GRAVEYARD_TYPES)  # a Blank has no type
EACH.add(r"cards? in your library", lambda s: Stat.LIBRARY_SIZE)
EACH.add(r"cards? you've drawn this turn", lambda s: Stat.CARDS_DRAWN)
EACH.add(r"spells? you've cast this turn", lambda s: Stat.SPELLS_CAST)
EACH.add(r"(.+) in your hand", lambda s, what: Count(cards(s, what), Zone.HAND))
EACH.add(r"(.+) in your graveyard", lambda s, what: Count(cards(s, what), Zone.GRAVEYARD))


@EACH.rule(r"(.+) in (?:all graveyards|each graveyard)")
def _in_all_graveyards(scope: Scope, what: str) -> Amount:
    need(not re.match(r"cards?$|non|colorless", what))  # the opponent's Blanks would count
    return Count(cards(scope, what), Zone.GRAVEYARD)


@EACH.rule(rf"{COUNTER} on (~|it)")
def _counters(scope: Scope, name: str, holder: str) -> Amount:
    need(reference(scope, holder) is Ref.SELF)
    return Counters(name)


@EACH.rule(r"(.+?)(?: on the battlefield)?")
def _permanents(scope: Scope, what: str) -> Amount:
    found = noun(scope, what)
    need(found.kind == "permanent")
    # Beside another permanent, "other" may mean other than that one.
    need(not what.startswith("other") or scope.that is None)
    return 0 if found.theirs else Count(found.filter)
