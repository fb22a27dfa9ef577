"""Keep rules and mulligan options, as a run of hands to look at."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from deckwright.checks import choice, whole
from deckwright.decks.deck import Deck
from deckwright.decks.games import MAGIC
from deckwright.draws.conditions import ALWAYS, Condition, with_deadlines
from deckwright.draws.mulligans import MAX_DRAWS, Attempt
from deckwright.draws.pile import Pile
from deckwright.errors import InputError
from deckwright.phrases import counted
from deckwright.query.hands import Query, read_query
from deckwright.query.syntax import Source
from deckwright.query.timing import Timing

MAX_FREE = 20
MAX_HAND_SIZE = 12

_RULES = {
    "none": "",
    "london": "London mulligans: draw {hand} again, and put one card on the bottom for each mulligan.",
    "free": "",  # London, with the first one free
    "vancouver": "Vancouver mulligans: one card fewer each time, then scry 1 in the way that is best for the query.",
    "paris": "Paris mulligans: one card fewer each time.",
}

_Hand = int | str  # a size, or "free"


@dataclass(frozen=True, slots=True, kw_only=True)
class Mulligans:
    rule: str
    hand_size: int
    floor: int
    free: int
    keep: dict[_Hand, Query]
    prefer: dict[_Hand, Query]

    @property
    def queries(self) -> list[Query]:
        return [*self.keep.values(), *self.prefer.values()]

    def attempts(self, goal: Condition) -> list[Attempt]:
        """Where no rule is given, a hand is kept if it meets `goal` already."""
        found = []
        for hand in self._hands():
            size = hand if isinstance(hand, int) else self.hand_size
            keep, prefer = self._rule_for(self.keep, hand), self._rule_for(self.prefer, hand)
            wanted = keep.condition if keep else with_deadlines(goal, lambda _: None)
            found.append(
                Attempt(
                    dealt=self.hand_size if self.rule == "london" else size,
                    size=size,
                    keep=ALWAYS if hand == self.floor else wanted,
                    prefer=prefer.condition if prefer else ALWAYS,
                    scry=self.rule == "vancouver" and size < self.hand_size,
                )
            )
        return found

    def check(self, pile: Pile, most_seen: int, least_seen: int) -> None:
        if pile.top or pile.bottom or pile.held:
            raise InputError("a mulligan shuffles the library, so it cannot go with --hand, --top or --bottom")
        if least_seen < self.hand_size:
            raise InputError(f"with mulligans, --draw must be at least the opening hand of {self.hand_size}")
        if most_seen - self.hand_size > MAX_DRAWS:
            raise InputError(f"with mulligans, at most {MAX_DRAWS} draws after the opening hand can be followed")

    def assumptions(self, deck: Deck) -> Iterator[str]:
        yield _RULES[self.rule].format(hand=self.hand_size)
        if deck.game != MAGIC:
            yield "These are Magic's mulligans, not this game's own."
        if self.free:
            yield f"{counted(self.free, 'mulligan')} free; --free changes that."
        yield from self.keep_lines("that hand alone meets the query")
        if self.rule == "london" and self.floor < self.hand_size:
            yield (
                "A hand is judged after cards go to the bottom. They are chosen to leave a hand to keep, and then to "
                "give the query its best chance."
            )
            for size, preferred in self.prefer.items():
                yield f"From {size} cards down, choices that leave {preferred.text} come first."
        for query in self.queries:
            yield from query.notes

    def keep_lines(self, otherwise: str = "it is dealt") -> Iterator[str]:
        for rule, hands in groupby(list(dict.fromkeys(self._hands()))[:-1], partial(self._rule_for, self.keep)):
            *first, last = (f"a free {self.hand_size}" if hand == "free" else f"a {hand}" for hand in hands)
            names = f"{', '.join(first)} or {last}" if first else last
            yield f"Keep {names} if {rule.text if rule else otherwise}."
        yield f"Keep any {self.floor}; --down-to changes that."

    def _hands(self) -> list[_Hand]:
        return [*["free"] * self.free, *range(self.hand_size, self.floor - 1, -1)]

    def _rule_for(self, rules: dict[_Hand, Query], hand: _Hand) -> Query | None:
        """A rule holds for smaller hands too, until one has its own."""
        larger = range(hand if isinstance(hand, int) else self.hand_size, self.hand_size + 1)
        return next((rules[key] for key in (hand, *larger) if key in rules), None)


def read_mulligans(
    deck: Deck,
    timing: Timing,
    *,
    mulligan: str | None,
    keep: Sequence[str],
    prefer: Sequence[str],
    down_to: int | None,
    free: int | None,
) -> Mulligans | None:
    detailed = bool(keep or prefer) or down_to is not None or free is not None
    rule = choice("mulligan", ("london" if detailed else "none") if mulligan is None else mulligan, _RULES)
    if rule == "none":
        if detailed:
            raise InputError("--keep, --prefer, --down-to and --free cannot go with --mulligan none")
        return None
    hand = timing.rules.hand_size
    if hand > MAX_HAND_SIZE:
        raise InputError(f"with mulligans, a hand has at most {MAX_HAND_SIZE} cards")
    if free is None:  # Comprehensive Rules 103.5c
        free = int(rule == "free" or timing.players > 2 or deck.format == "brawl")
    rule = "london" if rule == "free" else rule
    if prefer and rule != "london":
        raise InputError("--prefer chooses what goes to the bottom, which only London mulligans do")
    floor = max(0, hand - 2) if down_to is None else whole("down-to", down_to, 0, hand)
    free = whole("free", free, 0, MAX_FREE)
    return Mulligans(
        rule=rule,
        hand_size=hand,
        floor=floor,
        free=free,
        keep=read_rules(keep, "keep", deck, hand, [*["free"] * bool(free), *range(hand, floor, -1)]),
        prefer=read_rules(prefer, "prefer", deck, hand - 1, list(range(hand - 1, floor - 1, -1))),
    )


def read_rules(texts: Sequence[str], option: str, deck: Deck, largest: int, used: list[_Hand]) -> dict[_Hand, Query]:
    """Lines such as "[t:land] >= 2" or "6: [t:land] >= 1", by the hand that they start at."""
    rules: dict[_Hand, Query] = {}
    for text in texts:
        source = Source.of(text, f"--{option} rule")
        lead = re.match(r" *([0-9]{1,6}|free) *:", source.text, re.IGNORECASE)
        hand: _Hand = largest if not lead else int(lead[1]) if lead[1].isdigit() else "free"
        if hand not in used and (lead or "free" not in used):
            hands = f"It can be for: {', '.join(map(str, used))}. " if used else ""
            raise source.error("no hand would use this rule", f"{hands}--down-to and --free add more hands.")
        if hand in rules:
            raise source.error("this hand has a rule already", 'Join the two with "and" or "or".')
        rules[hand] = read_query(replace(source, start=lead.end()) if lead else source, deck)
        for measure in rules[hand].measures:
            if measure.turn is not None:
                raise measure.source.error("a rule about the opening hand cannot have a deadline")
    return rules
