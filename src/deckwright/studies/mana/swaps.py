"""Which one land should make way for which other: a search in rounds, and then a fresh measurement."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from deckwright.cards.card import Card
from deckwright.cards.lookup import Lookup
from deckwright.cards.terms import BASIC_LAND_TYPES
from deckwright.decks.copies import usual_limit
from deckwright.decks.deck import Deck
from deckwright.errors import InputError
from deckwright.files import StrPath
from deckwright.pilots.mana.cards import is_land
from deckwright.pilots.mana.table import Change, ManaTable
from deckwright.simulation.intervals import mean_margin
from deckwright.simulation.threads import in_order
from deckwright.studies.mana.result import Swap

MAX_OFFERS = 40
MAX_SWAPS = 20

_FROM_SIDEBOARD = 15  # with the offers and the basics, as many as the engine holds outside a deck
_BASICS = {letter: name for name, letter in BASIC_LAND_TYPES.items()} | {"C": "Wastes"}
_TRIAL, _BATCH, _MOST_GAMES = 100, 200, 10**7
_FIRST_GAME = 2**40  # past any that the spells' own figures use
_FINALISTS = 3  # for each swap that is asked for
# Of the work allowed, for each round: lands to add, lands to cut, the likeliest pairs, and the fresh measurement.
_SHARES = (0.15, 0.2, 0.3, 0.35)


class _Tally(NamedTuple):
    gained: int
    lost: int
    games: int

    @property
    def gain(self) -> float:
        return (self.gained - self.lost) / self.games


def room(deck: Deck, card: Card) -> int:
    """How many more copies the format allows. In limited, they must be in the sideboard, or on offer."""
    if _is_basic(card):
        return deck.size
    if (limit := usual_limit(deck)) is None:
        return deck.sideboard.get(card.name, int(card.name not in deck.main))
    return max(0, limit - deck.main.get(card.name, 0))


def spare_lands(
    deck: Deck, offer: Iterable[str], cards: StrPath | Iterable[StrPath]
) -> tuple[dict[str, Card], list[str]]:
    """The lands that may come in, and the names of those that were offered.

    The rest are the deck's own, and the basics of the colours that its costs name.
    """
    names = [offer] if isinstance(offer, str) else list(offer)
    if len(names) > MAX_OFFERS:
        raise InputError(f"at most {MAX_OFFERS} lands can be offered, not {len(names)}", file="--offer")
    faces = (face for name in (*deck.main, *deck.commanders) for face in deck.cards[name].playable_faces)
    symbols = {letter for face in faces if face.mana_cost for symbol in face.mana_cost.symbols for letter in symbol}
    own = [card for card in deck.cards.values() if "land" in card.front.types and room(deck, card)]
    if deck.lacks_commander:  # the format allows a second copy only because it was not told
        own = [card for card in own if _is_basic(card) or card.name not in deck.main]
    side = sorted(card.name for card in own if card.name in deck.sideboard and card.name not in deck.main)
    lands = {card.name: card for card in own if card.name in deck.main or card.name in side[:_FROM_SIDEBOARD]}
    with Lookup(cards) as lookup:
        for letter, name in _BASICS.items():
            # A deck that plays snow basics wants no plain ones beside them.
            if letter in symbols and not any(known.endswith(name) for known in lands if _is_basic(lands[known])):
                lands[name] = lookup.card(lookup.require(name))
        offered = {card.name: card for card in (_offered(deck, lookup, name) for name in names)}
    return dict(sorted((lands | offered).items())), sorted(offered)


def _is_basic(card: Card) -> bool:
    return "basic" in card.front.types


def _offered(deck: Deck, lookup: Lookup, name: str) -> Card:
    try:
        card = deck.cards.get(name) or lookup.card(lookup.require(name))
    except InputError as error:
        raise InputError(error.cause, file="--offer", hint=error.hint) from None
    if not is_land(card):
        raise InputError(f'"{card.name}" is not a land', file="--offer", hint="To try a spell, use --add and --cut.")
    if card.name in deck.commanders or not room(deck, card):
        cause = f'the deck already has as many of "{card.name}" as the {deck.format} format allows'
        raise InputError(cause, file="--offer", hint="Offer another land, or give --format.")
    return deck.cards.get(card.name, card)


class Adviser:
    """Every round plays games of its own, and every swap in a round meets the same shuffles."""

    def __init__(self, table: ManaTable, weights: Counter[int], *, positions: float, jobs: int) -> None:
        self._table, self._weights, self._positions, self._jobs = table, weights, positions, jobs
        self._next_game = _FIRST_GAME

    def best(
        self, cuts: Mapping[str, int], adds: Mapping[str, int], offered: Sequence[str], wanted: int
    ) -> tuple[Swap, ...]:
        """Up to `wanted` that can all be made, and the best for each offered land that is not among them.

        `cuts` and `adds` give the copies of each land that may go and come.
        """
        pairs = [Change(cut, add) for cut in sorted(cuts) for add in adds if cut != add]
        if not pairs or not wanted:
            return ()
        if len(pairs) > _FINALISTS * wanted:
            ranked = self._likeliest(pairs, cuts, list(adds))
            pairs = _with_offers(_within(ranked, cuts, adds, _FINALISTS)[: _FINALISTS * wanted], ranked, offered)
        tried = self._round(pairs, _SHARES[2])
        ranked = sorted(pairs, key=lambda pair: -tried[pair].gain)
        winners = _within([pair for pair in ranked if tried[pair].gain > 0], cuts, adds, 1)[:wanted]
        fresh = self._round(_with_offers(winners, ranked, offered), _SHARES[3])
        swaps = (_swap(pair, tally) for pair, tally in fresh.items() if tally.gain > 0 or pair.add in offered)
        return tuple(sorted(swaps, key=lambda swap: -swap.gain))

    def _likeliest(self, pairs: Sequence[Change], cuts: Mapping[str, int], adds: Sequence[str]) -> list[Change]:
        """A swap gains about what one land is worth less what the other was, so each land needs only one trial."""
        usual = max(sorted(cuts), key=cuts.__getitem__)
        tried = self._round([Change(usual, add) for add in adds if add != usual], _SHARES[0])
        coming = dict.fromkeys(adds, 0.0) | {pair.add: tally.gain for pair, tally in tried.items()}
        best = max(adds, key=coming.__getitem__)
        tried = self._round([Change(cut, best) for cut in sorted(cuts) if cut != best], _SHARES[1], strict=False)
        going = dict.fromkeys(cuts, 0.0) | {pair.cut: tally.gain for pair, tally in tried.items()}
        return sorted(pairs, key=lambda pair: -coming[pair.add] - going[pair.cut])

    def _round(self, changes: Sequence[Change], share: float, *, strict: bool = True) -> dict[Change, _Tally]:
        """A trial sets the number of games by counting positions, so every machine plays the same."""
        if not changes:
            return {}
        play = partial(self._table.compare, self._weights, changes, strict=strict)
        first = self._next_game
        trial = play(first, _TRIAL)
        games = max(_TRIAL, min(_MOST_GAMES, int(share * self._positions / max(1, trial[2])) * _TRIAL))
        starts = range(_TRIAL, games, _BATCH)
        self._next_game += games
        gained, lost = trial[:2]
        tasks = (partial(play, first + start, min(_BATCH, games - start)) for start in starts)
        with closing(in_order(tasks, self._jobs)) as batches:
            for more, fewer, _ in batches:
                gained = [a + b for a, b in zip(gained, more, strict=True)]
                lost = [a + b for a, b in zip(lost, fewer, strict=True)]
        return {change: _Tally(gained[i], lost[i], games) for i, change in enumerate(changes)}


def _within(ranked: Iterable[Change], cuts: Mapping[str, int], adds: Mapping[str, int], times: int) -> list[Change]:
    """Passes over a swap if better ones have used each copy of either land that many times."""
    kept: list[Change] = []
    for pair in ranked:
        gone, come = sum(other.cut == pair.cut for other in kept), sum(other.add == pair.add for other in kept)
        if gone < times * cuts[pair.cut] and come < times * adds[pair.add]:
            kept.append(pair)
    return kept


def _with_offers(chosen: Sequence[Change], ranked: Sequence[Change], offered: Iterable[str]) -> list[Change]:
    """Whoever offers a land wants to know what it is worth, even if others are worth more."""
    best = {pair.add: pair for pair in reversed(ranked)}
    missing = best.keys() - {pair.add for pair in chosen}
    return [*chosen, *(best[name] for name in offered if name in missing)]


def _swap(change: Change, tally: _Tally) -> Swap:
    margin = mean_margin({1: tally.gained, -1: tally.lost, 0: tally.games - tally.gained - tally.lost})
    assert margin is not None  # a round is never shorter than its trial
    interval = (tally.gain - margin, tally.gain + margin)
    return Swap(cut=change.cut, add=change.add, gain=tally.gain, gain_interval=interval, games=tally.games)
