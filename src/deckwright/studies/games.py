"""What every study that plays games needs: checked options, the table's set-up, and what it assumes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from deckwright.cards.card import Support
from deckwright.decks.deck import Deck
from deckwright.decks.games import MAGIC
from deckwright.engine.setup import HAND_SIZE, MAX_DECK_SIZE, MAX_TURNS, Setup, Versus
from deckwright.errors import InputError
from deckwright.query.goal_reader import Reading, read_goal
from deckwright.studies.options import choice, whole
from deckwright.studies.threads import cores

MAX_BUDGET = 10**9
MAX_JOBS = 256


@dataclass(frozen=True, slots=True)
class Gap:
    """A card in the deck that is not fully modelled, and the clauses that games leave out."""

    name: str
    copies: int
    support: Literal["partial", "none"]
    ignored: tuple[str, ...]


def checked_budget(budget: int | None) -> int | None:
    return None if budget is None else whole("budget", budget, 1, MAX_BUDGET)


def checked_jobs(jobs: int | None) -> int:
    return min(cores(), MAX_JOBS) if jobs is None else whole("jobs", jobs, 1, MAX_JOBS)


def prepare(deck: Deck, *, goal: str, versus: str, turns: int, stacked: bool) -> tuple[Setup, Reading]:
    """Check the deck and the goal. Unless the deck is `stacked`, the order of its lines changes no game."""
    if not isinstance(deck, Deck):
        raise TypeError(f"expected a Deck, as read_deck(path) returns, not {type(deck).__name__}")
    opponent: Versus = choice("versus", versus, get_args(Versus))
    horizon = whole("turns", turns, 1, MAX_TURNS)
    _check_deck(deck)
    reading = read_goal(goal, deck)
    names = deck.order if stacked else [name for name in sorted(deck.main) for _ in range(deck.main[name])]
    commander = deck.format == "commander"
    setup = Setup(
        library=tuple(deck.cards[name] for name in names),
        goal=reading.goal,
        commanders=tuple(deck.cards[name] for name in sorted(deck.commanders)),
        life=40 if commander else 20,
        opponent_deck_size=99 if deck.format in ("commander", "duel") else 60,
        versus=opponent,
        turns=horizon,
    )
    return setup, reading


def gaps(deck: Deck) -> tuple[Gap, ...]:
    """The most played first."""
    copies = {**deck.main, **{name: deck.main.get(name, 0) + 1 for name in deck.commanders}}
    found = (
        Gap(name, copies[name], "partial" if card.support is Support.PARTIAL else "none", card.ignored)
        for name, card in deck.cards.items()
        if name in copies and card.support is not Support.FULL
    )
    return tuple(sorted(found, key=lambda gap: (-gap.copies, gap.name)))


def assumptions(deck: Deck, setup: Setup, reading: Reading) -> Iterable[str]:
    """What holds for any game with this set-up, in sentences."""
    acts = "kills all our creatures before we untap" if setup.versus == "removal" else "does nothing"
    if deck.format == "commander":
        yield f"Commander is played against one opponent at {setup.life} life, who {acts}."
    else:
        yield f"The opponent has {setup.life} life and {acts}."
    if deck.format_inferred:
        yield f"The format is inferred to be {deck.format}; --format overrides that."
    if deck.commanders:
        yield f"In the command zone: {' and '.join(deck.commanders)}."
    yield from deck.notes
    if deck.unknown:
        yield f"Unknown names in the sideboard, which is not played: {'; '.join(deck.unknown)}."
    yield from reading.notes


def _check_deck(deck: Deck) -> None:
    if deck.game != MAGIC:
        hint = "`deckwright odds` and `deckwright profile` work for any game."
        raise InputError(
            f"only Magic games can be played, and this list is for {deck.rules.name}",
            file=deck.file,
            hint=f"{hint} If it is a Magic list, add --game magic." if deck.game_inferred else hint,
        )
    deck.require_abilities()
    if not deck.size:
        raise InputError("the list has no cards in its main deck", file=deck.file)
    deck.require_known()
    if deck.size < HAND_SIZE:
        raise InputError(
            f"the deck has {deck.size} card{'s' * (deck.size > 1)}, fewer than an opening hand of {HAND_SIZE}",
            file=deck.file,
            hint='Fill it with a line such as "53 Blank".',
        )
    if deck.size > MAX_DECK_SIZE:
        raise InputError(f"the deck has {deck.size:,} cards; games take at most {MAX_DECK_SIZE}", file=deck.file)
    if len(deck.commanders) > 2:
        raise InputError(f"the list has {len(deck.commanders)} commanders; games take at most two", file=deck.file)
