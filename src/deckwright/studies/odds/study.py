"""How likely is this draw?"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate

from deckwright.checks import require_cards
from deckwright.decks.deck import Deck
from deckwright.draws.conditions import Tally
from deckwright.draws.pile import Pile
from deckwright.draws.work import Work
from deckwright.errors import InputError
from deckwright.phrases import some_cards
from deckwright.query.hands import Measure, read_query
from deckwright.query.keep_rules import read_mulligans
from deckwright.query.syntax import Source
from deckwright.query.timing import Timing, read_timing
from deckwright.studies.odds.cards import read_pile, read_tutors, require_lasting
from deckwright.studies.odds.extras import with_copies, with_take, with_wait
from deckwright.studies.odds.question import Question
from deckwright.studies.odds.result import Count, KeptHand, OddsResult

Lines = str | Iterable[str]


def odds(
    deck: Deck,
    query: str,
    *,
    draw: int | None = None,
    turn: int | None = None,
    on: str = "play",
    players: int | None = None,
    hand_size: int | None = None,
    mulligan: str | None = None,
    keep: Lines = (),
    prefer: Lines = (),
    down_to: int | None = None,
    free: int | None = None,
    gone: Lines = (),
    hand: Lines = (),
    top: Lines = (),
    bottom: Lines = (),
    wait: bool = False,
    tutors: Lines = (),
    copies: str | None = None,
    target: float | str | None = None,
    take: int | None = None,
    best: str | None = None,
) -> OddsResult:
    """The exact chance that the cards seen meet `query`: in the opening hand, in `draw` cards, or by `turn`.

    The keywords are the options of the `odds` command. Raises InputError for anything that the caller must fix,
    and for a question that is too much work.
    """
    require_cards(deck)
    if best is not None and take is None:
        raise InputError("--best chooses among the hits that are taken", hint="Give --take too.")
    asked = read_query(Source.of(query, "query"), deck)
    pile, pile_notes = read_pile(deck, gone=_list(gone), hand=_list(hand), top=_list(top), bottom=_list(bottom))
    finds, tutor_notes = read_tutors(_list(tutors), asked, deck)
    timing = read_timing(
        deck, draw=draw, turn=turn, on=on, players=players, hand_size=hand_size, holding=bool(pile.held)
    )
    timing.check(asked, pile.size)
    seen = timing.all_seen(asked)
    mulligans = read_mulligans(
        deck, timing, mulligan=mulligan, keep=_list(keep), prefer=_list(prefer), down_to=down_to, free=free
    )
    if mulligans:
        mulligans.check(pile, seen[-1], seen[0])
    if wait:
        require_lasting(asked, "--wait")
        if mulligans:
            raise InputError("--wait does not take mulligans", hint="With mulligans, ask about one --turn at a time.")

    question = Question(asked, timing, finds, mulligans)
    result = _answer(deck, question, pile, wait=wait)
    by_turn = bool(turn) or any(measure.turn for measure in asked.measures)
    notes = (
        *asked.notes,
        *tutor_notes,
        *pile_notes,
        *timing.assumptions(deck, by_turn=by_turn),
        *(mulligans.assumptions(deck) if mulligans else ["No mulligans."] * bool(timing.opening and draw is None)),
        *_deck_notes(deck),
    )
    result = replace(result, assumptions=notes)
    if take is not None:
        result = with_take(result, question, pile, deck, take, best)
    if copies is not None or target is not None:
        result = with_copies(result, question, pile, deck, copies, target)
    return replace(result, assumptions=tuple(dict.fromkeys(result.assumptions)))


def _answer(deck: Deck, question: Question, pile: Pile, *, wait: bool) -> OddsResult:
    query, timing, mulligans, work = question.query, question.timing, question.mulligans, Work()
    seen = timing.all_seen(query)
    curve: list[Fraction] = []
    hands = []
    if mulligans:
        hands = question.hands(pile, work)
        fraction = sum((hand.met for hand in hands), Fraction(0))
    elif any(measure.turn is not None for measure in query.measures):
        fraction = question.chance(pile, work)
    else:
        most = pile.size if wait else min(pile.size, timing.seen(None, "draw"))
        curve = pile.curve(question.condition(pile, work), most, work)
        fraction = sum((curve[count] for count in seen), Fraction(0)) / len(seen)
    result = OddsResult(
        deck=deck.name,
        deck_size=deck.size,
        query=query.text,
        when=timing.words(query, mulligans=bool(mulligans)),
        on=timing.on,
        turn=timing.turn,
        cards_seen=seen[0] if len(seen) == 1 and not mulligans else None,
        probability=float(fraction),
        fraction=fraction,
        # With mulligans or tutors, a count depends on choices that are made for the query as a whole.
        counts=() if mulligans or question.tutors else tuple(_counts(query.measures, timing, pile)),
        by_turn=_by_turn(curve, timing),
        mulligan=mulligans.rule if mulligans else "none",
    )
    if mulligans:
        sizes = [attempt.size for attempt in mulligans.attempts(query.condition)]
        result = replace(
            result,
            hands=tuple(
                KeptHand(size=size, free=index < mulligans.free, kept=float(hand.kept), met=float(hand.met))
                for index, (size, hand) in enumerate(zip(sizes, hands, strict=True))
            ),
            mean_hand_size=float(sum(size * hand.kept for size, hand in zip(sizes, hands, strict=True))),
        )
    return with_wait(result, curve, timing.opening) if wait else result


def _counts(measures: Sequence[Measure], timing: Timing, pile: Pile) -> Iterator[Count]:
    work = Work()
    alike: dict[tuple[Tally, bool, int | None], list[Measure]] = defaultdict(list)
    for measure in measures:
        alike[measure.tally, measure.is_sum, measure.turn].append(measure)
    for (tally, _, turn), same in alike.items():
        looks = {timing.seen(turn, seat) for seat in timing.seats}
        chances: dict[int, Fraction] = defaultdict(Fraction)
        for seen in looks:
            for amount, chance in pile.distribution(tally, seen, work).items():
                chances[amount] += chance / len(looks)
        amounts = sorted(chances)
        at_most = dict(zip(amounts, accumulate(chances[amount] for amount in amounts), strict=True))
        yield Count(
            of=" ".join(same[0].source.text.split()),
            turn=turn,
            asked=tuple(sorted({number for measure in same for number in measure.asked})),
            exactly={amount: float(chances[amount]) for amount in amounts},
            at_least={amount: float(1 - at_most[amount] + chances[amount]) for amount in amounts},
            at_most={amount: float(at_most[amount]) for amount in amounts},
            mean=float(sum(amount * chance for amount, chance in chances.items())),
        )


def _by_turn(curve: Sequence[Fraction], timing: Timing) -> dict[str, dict[int, float]]:
    if not curve or not timing.turn:
        return {}
    return {
        seat: {
            turn: float(curve[seen])
            for turn in range(timing.turn + 1)
            if (seen := timing.seen(turn, seat)) < len(curve)
        }
        for seat in ("play", "draw")
    }


def _deck_notes(deck: Deck) -> Iterator[str]:
    if deck.commanders:
        yield f"In the command zone, and never drawn: {' and '.join(deck.commanders)}."
    yield from deck.notes
    # A slip in a list would otherwise split one card's copies in silence.
    if deck.cards and (unknown := [name for name in deck.unknown if name in deck.main]):
        yield f"Unknown, and taken as written: {some_cards(unknown, 6)}."


def _list(lines: Lines) -> list[str]:
    return [lines] if isinstance(lines, str) else list(lines)
