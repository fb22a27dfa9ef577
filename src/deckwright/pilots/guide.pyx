"""Loads what the pilots know about a deck into structs."""

from deckwright.engine.relevance import acts_late, life_payment
from deckwright.engine.tables import fields_of
from deckwright.pilots.heeding import analyse_heeding
from deckwright.pilots.leeway import analyse_leeway
from deckwright.pilots.orders import analyse_orders
from deckwright.pilots.prospects import Gain as GainRow, appraise, least_cost, least_goal
from deckwright.pilots.worth import aims


cdef list bit_words(members, int words):
    mask = sum([1 << member for member in members])
    return [mask >> 64 * word & 0xFFFFFFFFFFFFFFFF for word in range(words)]


cdef dict gains(ways):
    ways = [way for way in ways if any(way)]  # doing nothing is always possible
    stake = max(0, min([-way.mana for way in ways], default=0))
    return {"n": len(ways), "stake": stake, "ways": [way._asdict() for way in [*ways, *[GainRow()] * (6 - len(ways))]]}


cdef pip_bits(pips):
    return sum([(1 << min(count, 8)) - 1 << 8 * color for color, count in enumerate(pips)])


cdef dict digest(worth, traits, damage):
    odd = c.TRAIT_EMBLEM | c.TRAIT_PLANESWALKER | c.TRAIT_STAYS_TAPPED
    return {
        "pips": pip_bits(worth.pips),
        "colors": pip_bits([8 * (worth.colors >> color & 1) for color in range(6)]),
        "points": worth.standing + damage * worth.stored + worth.loose,
        "mana": worth.mana,
        "each_turn": worth.each_turn,
        "ready": worth.ready,
        "plain": not (traits & odd or worth.piece or worth.varies),
        "creature": bool(traits & c.TRAIT_CREATURE),
    }


cdef load_leeway(Leeway* leeway, found):
    leeway.usable, leeway.exile, leeway.mourns = True, found.exile, found.mourns
    leeway.windows, leeway.madness = found.windows, bit_words(found.madness, 1)[0]
    leeway.tallies, leeway.events, leeway.spells = found.tallies, found.events, bit_words(found.spells, 1)[0]
    leeway.early = found.early
    leeway.potent = bit_words(found.potent, 1)[0]
    for i, (alike, marks) in enumerate(zip(found.alike, found.kinds)):
        leeway.alike[i], leeway.kinds[i] = alike, marks
    for i, marks in enumerate(found.actions):
        leeway.actions[i] = marks
    for i, (own, whole) in enumerate(zip(found.ops, found.codes)):
        leeway.ops[i], leeway.codes[i] = own, whole
    for i, (kinds, cards) in enumerate(zip(found.passes, found.cards)):
        leeway.passes[i], leeway.cards[i] = bit_words(kinds, KIND_WORDS), bit_words(cards, 1)[0]


cdef class Guidebook:
    """Never changed once loaded."""

    def __init__(self, tables, bint prospects):
        cdef Guide* guide = &self.guide
        orders = analyse_orders(tables)
        guide.combat, guide.life_payment, guide.acts_late = len(tables.actions), life_payment(tables), acts_late(tables)
        for i, row in enumerate(orders.before):
            guide.before[i] = bit_words(row, c.MAX_ACTIONS // 64)
            guide.helps[i] = bit_words(orders.helps[i], KIND_WORDS)
        for i, (hint, filter) in enumerate(zip(orders.hints, orders.finds)):
            guide.hints[i], guide.finds[i], guide.alike[i] = hint, filter, orders.alike[i]
        for i, row in enumerate(analyse_heeding(tables, orders)):
            guide.heeding[i] = fields_of(row)

        guide.least_goal = least_goal(tables)
        for i, row in enumerate(appraise(tables) if prospects else ()):
            guide.prospects[i] = fields_of(row) | {
                "finds": bit_words(row.finds, KIND_WORDS),
                "takes": bit_words(row.takes, KIND_WORDS),
                "digs": bool(row.takes),
                "only_digs": row.digging is not None,
                "digging": [(way or GainRow())._asdict() for way in (row.digging, row.late_digging)],
                "in_hand": gains(row.in_hand),
                "in_play": gains(row.in_play),
                "early": gains(row.early),
                "early_mana": max(0, max([way.mana for way in row.early])),
                "least_cost": min([least_cost(tables, action) for action in tables.actions_of(i)], default=0),
            }

        found = analyse_leeway(tables) if prospects else None
        if found:
            load_leeway(&guide.leeway, found)

        wanted = aims(tables)
        guide.aims.damage, guide.aims.mana, guide.aims.pips = wanted.damage, wanted.mana, wanted.pips
        guide.aims.pip_bits = pip_bits(wanted.pips)
        guide.aims.mean = fields_of(wanted.mean)
        guide.aims.n_wants = len(wanted.wants)
        for i, row in enumerate(wanted.wants):
            guide.aims.wants[i] = fields_of(row)
        for i, row in enumerate(wanted.cards):
            guide.aims.cards[i], guide.aims.copies[i] = fields_of(row), wanted.copies[i]
            guide.aims.digests[i] = digest(row, tables.kinds[i].traits, wanted.damage)
