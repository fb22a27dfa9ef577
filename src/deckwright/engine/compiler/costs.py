"""What costs pick, and the mana that effects make."""

from deckwright.cards import effects as fx
from deckwright.cards import terms
from deckwright.engine.codes import Uses, Zone
from deckwright.engine.compiler.terms import Terms, color_mask
from deckwright.engine.opcodes import Expr, Kept, Measure
from deckwright.engine.tables import ALWAYS, ANY, FilterRow, YieldRow, intern
from deckwright.errors import InputError

_MAX_UNITS = 8
PICKED_CARDS = {
    terms.Spend.DISCARD: (terms.Zone.HAND, Zone.GRAVEYARD),
    terms.Spend.EXILE_FROM_HAND: (terms.Zone.HAND, Zone.EXILE),
    terms.Spend.EXILE_FROM_GRAVEYARD: (terms.Zone.GRAVEYARD, Zone.EXILE),
}


def picked_from(pick: terms.Pick) -> tuple[terms.Filter, terms.Zone]:
    """What a cost's cards are chosen among."""
    if pick.how in PICKED_CARDS:
        return pick.filter, PICKED_CARDS[pick.how][0]
    untapped = terms.Filter.of("-tapped").clauses if pick.how is terms.Spend.TAP else ()
    return terms.Filter(pick.filter.clauses + untapped), terms.Zone.BATTLEFIELD


def can_pick(t: Terms, pick: terms.Pick | None, spare: int = 0) -> int:
    """The condition that there is enough to pick, besides that much."""
    if pick is None or pick.count == terms.ALL:
        return ALWAYS
    if pick.total is None:
        return t.at_least(pick.count + spare, *picked_from(pick))
    return t.expr(Expr.AT_LEAST, t.over(Expr.TOTAL, *picked_from(pick), Measure[pick.total.name]), pick.count + spare)


def has_energy(t: Terms, energy: int) -> int:
    return t.condition(terms.AtLeast(terms.Counters("energy", terms.Player.YOU), energy)) if energy else ALWAYS


def mana_yield(t: Terms, mana: fx.AddMana, snow: bool) -> YieldRow:
    units, times = mana.units, mana.times
    if len(set(units)) == 1 and len(units) > 1:
        units, times = units[:1], times * len(units) if isinstance(times, int) else terms.Scaled(times, len(units))
    if len(units) > _MAX_UNITS:
        raise InputError(f"one effect may add {_MAX_UNITS} mana of different colours")
    only = ANY
    if mana.only is not None:
        t.tables.deck.uses |= Uses.RESTRICTED_MANA
        # Even mana for any spell needs a row of its own, since ANY means unrestricted.
        only = intern(t.tables.filters, FilterRow(t.tables.filters[t.filter(mana.only)].kinds, other=True))
    masks = tuple(color_mask(unit + "S" * snow) for unit in units)
    kept = Kept[mana.kept.upper()] if mana.kept else Kept.PHASE
    return YieldRow(masks, t.amount(times), only, mana.spells, mana.abilities, mana.haste, kept=kept)


def needs_color_choice(mana: fx.AddMana) -> bool:
    return mana.one_color and len(mana.units[0]) > 1 and (len(mana.units) > 1 or mana.times != 1)
