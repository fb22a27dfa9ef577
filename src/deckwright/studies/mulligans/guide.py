"""A few rules by lands and key cards that give up little against the full policy."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from deckwright.decks.deck import Deck
from deckwright.engine.setup import HAND_SIZE
from deckwright.pilots.mulligan.policies import ByRules, ByValue
from deckwright.pilots.mulligan.values import MARGIN, SMALLEST_HAND, decisions
from deckwright.pilots.table import Table
from deckwright.query.hands import read_query
from deckwright.query.syntax import Source
from deckwright.studies.mulligans.hands import Hands, Losses, Rows, card_names
from deckwright.studies.mulligans.lines import Line, fit_lines, once_learnt, query_of
from deckwright.studies.mulligans.result import GuideRule
from deckwright.studies.mulligans.signs import LANDS, Sign, find_signs, members_of

_ANY = [Line(0, None)]
_TIE = 1e-7  # a tie is a keep
_SELDOM = 0.02


def write_guide(deck: Deck, table: Table, hands: Sequence[Hands]) -> list[GuideRule]:
    """From small hands to large, since a mulligan is worth only what the guide itself makes of the next hand."""
    *ruled, smallest = (some for some in hands if some.size >= SMALLEST_HAND)
    names, sevens = card_names(table), hands[0]
    writer = _Writer(deck, table, members_of(LANDS, deck, names))
    signs = find_signs(deck, names, sevens)
    spread = max(1e-6, float(np.sqrt(np.cov(sevens.keeping, aweights=sevens.weight, ddof=0))))
    reached = np.cumprod([1, *(some.weight @ ~some.keeps for some in ruled[:-1])])

    later, losses = smallest, writer.followed(smallest, _ANY, smallest.keeping)
    guide: list[GuideRule] = []
    for some, chance in zip(reversed(ruled), reached[::-1], strict=True):
        going_on = _by_seat(later, losses, some)
        # A rule for hands that seldom come up has less to gain, but should not become crude.
        lines, losses = writer.best_rule(some, going_on, signs, spread / np.sqrt(max(chance, _SELDOM)))
        if guide or lines != _ANY or some.size == HAND_SIZE:
            query = f"{'free' if later.size == some.size else some.size}: {query_of(lines)}"
            words = tuple(line.words for line in lines)
            guide.insert(0, GuideRule(taken=some.taken, size=some.size, keep=words, query=query))
        later, signs = some, once_learnt(signs, lines)
    return guide


def _by_seat(hands: Hands, losses: Losses, others: Hands) -> Losses:
    """The mean loss in the seat of each of the others."""
    sums, weights = (np.bincount(hands.on_the_play, part) for part in (hands.weight * losses, hands.weight))
    seats = others.on_the_play.astype(int)
    return np.asarray(sums[seats] / weights[seats], float)


@dataclass(frozen=True, slots=True)
class _Writer:
    deck: Deck
    table: Table
    lands: Sequence[bool]

    def best_rule(
        self, hands: Hands, going_on: Losses, signs: Sequence[Sign], price: float
    ) -> tuple[list[Line], Losses]:
        """A rule also steers what goes to the bottom, which no fit can see. So a few fits are tried out."""
        tie = MARGIN if isinstance(self.table.how.policy, ByValue) else _TIE
        rules = [
            fit_lines(kept, hands.weight * (going_on - keeping + tie), self.lands, signs, price)
            for kept, keeping in self._ways_to_keep(hands)
        ]
        tried = [(lines, self.followed(hands, lines, going_on)) for lines in (_ANY, *rules)]
        scores = [hands.weight @ losses + price * sum(line.burden for line in lines) for lines, losses in tried]
        return tried[np.argmin(np.round(scores, 10))]

    def followed(self, hands: Hands, lines: Sequence[Line], going_on: Losses) -> Losses:
        """What each hand comes to for a player who follows these lines."""
        bottoms, by_thumb = (self._decisions(hands, rule) for rule in (lines, _ANY))
        keeps = bottoms >= 0
        return np.where(keeps, hands.worth(np.where(keeps, bottoms, by_thumb).astype(np.uint8)), going_on)

    def _ways_to_keep(self, hands: Hands) -> Iterator[tuple[Rows, Losses]]:
        yield hands.kept, hands.keeping
        if (by_thumb := self._decisions(hands, _ANY).astype(np.uint8)).any():
            keeping = hands.worth(by_thumb)
            yield hands.left_by(self.table, by_thumb), keeping
            yield hands.kept, (hands.keeping + keeping) / 2

    def _decisions(self, hands: Hands, lines: Sequence[Line]) -> NDArray[np.int8]:
        rule = read_query(Source.of(query_of(lines), "guide"), self.deck).condition
        return decisions(self.table.but(policy=ByRules((rule,) * (hands.taken + 1))), hands.cards, hands.taken, False)
