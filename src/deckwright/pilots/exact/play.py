"""Exact play from a kept hand: best honest play, or the curve pilot's, over every draw."""

from itertools import accumulate
from operator import mul

from deckwright.engine.codes import Cut, Trait, Versus, Zone
from deckwright.engine.instructions import INSTRUCTIONS, Part
from deckwright.engine.opcodes import Act, Expr, Op, Who
from deckwright.engine.tables import ActionRow, Tables, YieldRow
from deckwright.errors import InputError
from deckwright.pilots.exact.native import ENTRY_LIMIT, Expectation
from deckwright.pilots.table import Table

MAX_POSITIONS = 12_000_000  # that the engine plays
MAX_STATES = 150_000_000  # that are valued
SAMPLE_INSTEAD = "Leave out --exact to sample games instead, or lower --turns."

_ENGINE_LIMIT, _RAN_DRY = 2, 3
_TIE = 1e-9  # of two lines that meet a deadline equally often, the sooner is taken
_PLAIN_OPS = (Op.ANNOUNCE, Op.ENTER, Op.ARRIVE, Op.PUT_AWAY, Op.GAIN_LIFE)

Counts = tuple[int, ...]  # copies of each kind of card


class TooLargeError(InputError):
    """The deck is past the limits of exact play."""


class RanDryError(Exception):
    """Some game sees the whole library, so the graph must know what is in it."""


def is_bare(tables: Tables, turns: int) -> bool:
    """Whether the rules read neither the turn nor a library, except by seeing our top card.

    Positions that differ only in those are then played once, and one graph serves any counts of the cards.
    """
    return (
        tables.deck.versus in (Versus.NOBODY, Versus.REMOVAL)
        and turns < tables.deck.opponent_deck - 8
        and not any(row.code in (Expr.LIBRARY_SIZE, Expr.TURN, Expr.ON_THE_DRAW) for row in tables.exprs)
        and not any(action.self_to == Zone.LIBRARY for action in tables.actions)
        and not any(
            INSTRUCTIONS[op.code].writes & (Part.LIBRARY | Part.TURNS)
            or op.zone == Zone.LIBRARY
            or (op.code in (Op.PUT, Op.LOOK) and op.who == Zone.LIBRARY)
            or (op.code in (Op.DRAW, Op.MILL) and op.who == Who.OPPONENT)
            for op in tables.ops
        )
    )


def is_plain(tables: Tables) -> bool:
    """Whether every card is a simple land, a body or burn, so that holding one that could be played never helps."""
    goal = tables.exprs[tables.deck.goal]
    amounts = {row.code for row in tables.exprs if row is not goal}
    unusual = Trait.LEGENDARY | Trait.STAYS_TAPPED | Trait.AURA
    return (
        (goal.code == Expr.WON or (goal.code == Expr.AT_LEAST and tables.exprs[goal.a].code == Expr.DAMAGE))
        and amounts <= {Expr.CONST, Expr.DAMAGE, Expr.X}  # X counts the discards
        and (tables.deck.versus, tables.deck.opponents) == (Versus.NOBODY, 1)
        and not (tables.triggers or tables.statics)
        and all(row == YieldRow(row.units, tap=True) for row in tables.yields[1:])
        and all(
            not (row.traits & unusual or row.untap_life or row.variants or row.end_action - row.first_action > 1)
            and not (row.traits & Trait.CREATURE and (row.land_types or tables.yields_of(kind)))
            for kind, row in enumerate(tables.kinds)
        )
        and all(_is_plain_action(tables, action) for action in tables.actions)
    )


def _is_plain_action(tables: Tables, action: ActionRow) -> bool:
    simple = ActionRow(*action[:6], price=action.price, paid=action.paid, least=action.least, status=action.status)
    return (
        action == simple
        and action.type in (Act.LAND, Act.CAST)
        and action.zone == Zone.HAND
        and not tables.prices[action.price].xs
        and all(
            op.who == Who.OPPONENT if op.code in (Op.DAMAGE, Op.LOSE_LIFE) else op.code in _PLAIN_OPS and not op.who
            for op in tables.code(action.code)
        )
    )


class ExactPlay:
    """Values are mean losses: the turn, with failure as one past the last; or the chance of missing `by`.

    The curve pilot plays if it is the table's. For one thread.
    """

    def __init__(self, table: Table, on_the_play: bool, *, may_be_bare: bool = True, copies: Counts = ()) -> None:
        tables, how = table.deck.tables, table.how
        self.copies = copies or table.copies
        self.places = places = list(accumulate((most + 1 for most in self.copies), mul, initial=1))
        self.is_bare = may_be_bare and places[-1] < 2**63 and is_bare(tables, table.turns)
        options = {
            "curve": how.pilot == "curve",
            "bare": self.is_bare,
            "plain": bool(how.cuts & Cut.HOLDING) and is_plain(tables),
            "on_the_play": on_the_play,
            "turns": table.turns,
            "cuts": how.cuts,
            "plan_budget": table.plan_budget,
            "positions": MAX_POSITIONS,
            "states": MAX_STATES,
        }
        self._solver = Expectation(table.deck.book, table.deck.analysis, options, places if self.is_bare else [])
        self.allowance = 1.0  # the share of the limits that may be used up for now
        self._by = how.by
        self._bottom: Counts = ()
        self.look_to(table.turns)

    def look_to(self, horizon: int) -> None:
        """A nearer horizon is cheaper, and gives a lower bound on every value."""
        self._solver.set_losses([self.loss(turn) for turn in (1, *range(1, horizon + 2))])

    def loss(self, turn: int) -> float:
        return turn if self._by is None else (turn > self._by) + _TIE * turn

    @property
    def positions(self) -> int:
        return self._solver.work[0]

    @property
    def states(self) -> int:
        return self._solver.work[1]

    def value(self, hand: Counts, bottom: Counts, *, scry: bool = False, mass: float = 0) -> float:
        """Calls with one `bottom` share their work, so they are best made together. `mass` is for `ends`."""
        if bottom != self._bottom or self._solver.work[2] > ENTRY_LIMIT // 2:
            self._solver.forget()
            self._bottom = bottom
        unseen = tuple(copies - held - under for copies, held, under in zip(self.copies, hand, bottom, strict=True))
        value = self._solver.value(hand, bottom, unseen, scry, mass)
        self._check()
        return value

    def wins(self, hand: Counts, bottom: Counts, *, scry: bool) -> list[tuple[int, int, float]]:
        """For a bare deck: the orders of draws that win, counted by the cards that they leave unseen and the turn.

        The unseen cards are one number, the sum of their `places`.
        """
        self._solver.forget()
        self.value(hand, bottom, scry=scry, mass=1)
        wins = self._solver.count_wins()
        self._check()
        return wins

    def ends(self) -> list[float]:
        """Of the mass given since the last call: what reaches the goal on each turn, and last what does not."""
        ends = self._solver.ends()
        self._check()
        return ends

    def _check(self) -> None:
        if self._solver.trouble == _RAN_DRY:
            raise RanDryError
        if self._solver.trouble == _ENGINE_LIMIT:
            raise TooLargeError("a line of this deck outgrows the engine, so it cannot be solved", hint=SAMPLE_INSTEAD)
        if self._solver.trouble or max(self.positions / MAX_POSITIONS, self.states / MAX_STATES) > self.allowance:
            work = f"{self.positions:,} positions and {self.states:,} states"
            raise TooLargeError(f"this deck has too many games to solve; it stopped at {work}", hint=SAMPLE_INSTEAD)
