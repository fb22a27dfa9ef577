"""Which hands should this deck keep?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from deckwright.checks import Progress
from deckwright.decks.deck import Deck
from deckwright.engine.setup import HAND_SIZE
from deckwright.errors import InputError
from deckwright.phrases import Caveat
from deckwright.pilots.exact.mulligans import solve_game
from deckwright.pilots.mulligan.policies import ByLands, Policy
from deckwright.pilots.mulligan.values import hand_sizes
from deckwright.pilots.table import Table
from deckwright.simulation.lineup import Lineup, line_up, own_rules, policy_of
from deckwright.simulation.options import GAME, GameKeywords, takes
from deckwright.studies.mulligans.costs import Cost, Trial, solved_cost, solved_rate
from deckwright.studies.mulligans.guide import write_guide
from deckwright.studies.mulligans.hands import SAMPLE, Hands, card_names, chances, learnt_hands, solved_hands
from deckwright.studies.mulligans.result import GuideRule, HandRow, HandSize, MulligansResult
from deckwright.studies.mulligans.signs import LANDS, held, members_of
from deckwright.studies.start_values import (
    Outlook,
    asked,
    exact_outlook,
    measure,
    round_games,
    to_deadline,
    value_of,
)

_SIZES, _COSTS = 2_000_000, 4_000_000  # positions: in all, a few seconds on two cores
_RARE = 0.02  # below this chance of the goal, the games say little about hands
_BOTTOMED, _OFTEN_SEEN = 5, 0.02


@dataclass(frozen=True, slots=True)
class _Findings:
    hands: list[Hands]
    guide: list[GuideRule]
    outlooks: list[Outlook]  # by mulligans taken
    mulligan_rate: float
    costs: dict[str, Cost]
    games: int = 0
    shuffles: int = 0


@takes(GAME)
def mulligans(
    deck: Deck, *, hands: bool = False, progress: Progress | None = None, **options: Unpack[GameKeywords]
) -> MulligansResult:
    """Find the best mulligans for `deck`, boil them down to a few rules, and measure what that gives away.

    A rule in `keep` is measured beside the guide. `hands` asks for the full table. `progress` is called with the
    games done and the games wanted. Raises InputError for anything that the caller must fix.
    """
    if options["mulligan"] == "none":
        raise InputError("with --mulligan none every hand is kept", hint="Choose from: london, vancouver, paris.")
    lineup, exact = line_up(deck, **options), options["exact"]
    rivals: dict[str, Policy] = {"lands": ByLands()}
    notes = []
    if lineup.rules:
        rivals["yours"] = lineup.table.how.policy
        notes.append(f"Your rule: {' '.join(lineup.rules.keep_lines())}")
        notes += [note for query in lineup.rules.queries for note in query.notes]
    lineup = replace(lineup, learns=True, rules=None)
    lineup = to_deadline(lineup if exact else lineup.prepared())
    found = _solved(lineup, rivals) if exact else _sampled(lineup, rivals, progress)

    table, best = lineup.table, found.outlooks[0]
    lands = members_of(LANDS, deck, card_names(table))
    if is_sample := found.hands[0].is_sample:
        notes.append(f"The deck has too many different hands to list, so {SAMPLE:,} are dealt for each size.")
    if not exact and best.by_turn[table.turns] < _RARE:
        notes.append(
            Caveat(f"Hardly any game reaches the goal by turn {table.turns}, so the guide is little but a guess.")
        )
    return MulligansResult(
        **asked(lineup, best, *notes),
        guide=tuple(found.guide),
        down_to=found.guide[-1].size - 1,
        bottomed=_bottomed(table, found.hands),
        value=best.value,
        interval=best.interval,
        mulligan_rate=found.mulligan_rate,
        costs=found.costs,
        sizes=tuple(_sizes(table, found, lands)),
        games=found.games,
        shuffles=found.shuffles,
        undecided=max(outlook.undecided for outlook in found.outlooks),
        hands=tuple(row for some in found.hands for row in _rows(table, some, lands)) if hands else (),
        every_hand=not is_sample,
    )


def _solved(lineup: Lineup, rivals: dict[str, Policy]) -> _Findings:
    table = lineup.table
    solutions = [solve_game(table, seat, every_hand=True) for seat in lineup.seats]
    hands = list(solved_hands(table, lineup.seats, solutions))
    best = exact_outlook(table, [solved.ends for solved in solutions])
    values = (value_of(table, float(some.weight @ some.going_on)) for some in hands[:-1])
    guide, policy = _guide(lineup, hands)
    costs = {name: solved_cost(lineup, rival, best) for name, rival in ({"guide": policy} | rivals).items()}
    outlooks = [best, *(Outlook(value, (value, value), {}) for value in values)]
    return _Findings(hands, guide, outlooks, solved_rate(solutions), costs)


def _sampled(lineup: Lineup, rivals: dict[str, Policy], progress: Progress | None) -> _Findings:
    table = lineup.table
    hands = list(learnt_hands(table, lineup.seats))
    guide, policy = _guide(lineup, hands)
    hands.pop()  # the smallest are always kept
    rivals = {"guide": policy} | rivals
    trial = Trial(table, list(rivals.values()))
    tables = [table.but(taken=taken) for taken in range(len(hand_sizes(table)))]
    share = _COSTS / _SIZES * len(tables) / trial.games_for_a_shuffle()

    def shuffles_for(games: int) -> int:
        return lineup.games or round_games(games * share)

    def on_sizes(done: int, wanted: int) -> None:
        if progress:
            progress(done, wanted + shuffles_for(wanted // len(tables)))

    def on_costs(done: int, wanted: int) -> None:
        if progress:
            progress(games * len(tables) + done, games * len(tables) + wanted)

    outlooks, games = measure(lineup, tables, _SIZES, on_sizes)
    # The values were learnt from play with no search, so they are moved to the level of the fresh games.
    measured = (1 - outlook.value if table.how.by else outlook.value for outlook in outlooks[1:])
    shift = fmean(loss - some.weight @ some.going_on for loss, some in zip(measured, hands, strict=True))
    hands = [replace(some, keeping=some.keeping + shift, going_on=some.going_on + shift) for some in hands]
    full, *costs = trial.run(shuffles_for(games), lineup.jobs, on_costs)
    named = dict(zip(rivals, costs, strict=True))
    return _Findings(hands, guide, outlooks, full.mulligan_rate, named, games, shuffles_for(games))


def _guide(lineup: Lineup, hands: list[Hands]) -> tuple[list[GuideRule], Policy]:
    """The rules, and the policy that a user gets who passes them back as options."""
    deck, table = lineup.deck, lineup.table
    guide, free = write_guide(deck, table, hands), table.deck.setup.opponents > 1
    rules = own_rules(deck, table.how.mulligan, [rule.query for rule in guide], guide[-1].size - 1, free)
    return guide, policy_of(rules)


def _sizes(table: Table, found: _Findings, lands: Sequence[bool]) -> Iterator[HandSize]:
    for taken, (size, outlook) in enumerate(zip(hand_sizes(table, 1), found.outlooks, strict=False)):
        kept, by_lands = 1.0, {}
        for hands in found.hands[taken : taken + 1]:
            counts = held(hands.seen, lands)
            dealt, keeps = np.bincount(counts, hands.weight), np.bincount(counts, hands.weight * hands.keeps)
            kept = float(keeps.sum() / dealt.sum())
            by_lands = {int(count): float(keeps[count] / dealt[count]) for count in np.flatnonzero(dealt)}
        yield HandSize(
            taken=taken, size=size, value=outlook.value, interval=outlook.interval, kept=kept, kept_by_lands=by_lands
        )


def _bottomed(table: Table, hands: list[Hands]) -> dict[str, float]:
    sixes = next(some for some in hands if some.size < HAND_SIZE)
    weight = sixes.weight * sixes.keeps
    seen, gone = weight @ (sixes.seen > 0), weight @ (sixes.seen > sixes.kept)
    shares = {
        name: float(gone[card] / seen[card])
        for card, name in enumerate(card_names(table))
        if gone[card] and seen[card] > _OFTEN_SEEN * weight.sum()
    }
    return dict(sorted(shares.items(), key=lambda item: -round(item[1], 9))[:_BOTTOMED])


def _rows(table: Table, hands: Hands, lands: Sequence[bool]) -> Iterator[HandRow]:
    """The best hands first."""
    names = np.array(card_names(table), object)

    def cards(copies: NDArray[np.uint8]) -> tuple[str, ...]:
        return tuple(names.repeat(copies))

    counts, chance, keeps = held(hands.seen, lands), chances(table, hands.seen), hands.keeps
    for row in np.lexsort((hands.keeping.round(9), ~hands.on_the_play)):
        yield HandRow(
            taken=hands.taken,
            size=hands.size,
            on="play" if hands.on_the_play[row] else "draw",
            cards=cards(hands.seen[row]),
            lands=int(counts[row]),
            chance=float(chance[row]),
            decision="keep" if keeps[row] else "mulligan",
            keep_value=value_of(table, float(hands.keeping[row])),
            mulligan_value=value_of(table, float(hands.going_on[row])),
            bottom=cards(hands.seen[row] - hands.kept[row]),
        )
