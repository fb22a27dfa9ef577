"""Loads what the pilots know about a deck into structs."""

from deckwright.engine.compiler.relevance import acts_late, life_payment
from deckwright.engine.tables import fields_of
from deckwright.pilots.search.commuting import analyse_orders
from deckwright.pilots.search.card_bounds import Gain as GainRow, appraise, least_cost, least_goal, shuffles


cdef list bit_words(members, int words):
    mask = sum([1 << member for member in members])
    return [mask >> 64 * word & 0xFFFFFFFFFFFFFFFF for word in range(words)]


cdef dict gains(ways):
    ways = [way for way in ways if any(way)]  # doing nothing is always possible
    stake = max(0, min([-way.mana for way in ways], default=0))
    return {"n": len(ways), "stake": stake, "ways": [way._asdict() for way in [*ways, *[GainRow()] * (6 - len(ways))]]}


cdef class DeckAnalysis:
    """Never changed once loaded."""

    def __init__(self, tables, bint bounds):
        cdef Analysis* analysis = &self.analysis
        orders = analyse_orders(tables)
        analysis.combat, analysis.life_payment = len(tables.actions), life_payment(tables)
        analysis.acts_late = acts_late(tables)
        for i, row in enumerate(orders.before):
            analysis.before[i] = bit_words(row, c.MAX_ACTIONS // 64)
        for i, hint in enumerate(orders.hints):
            analysis.hints[i] = hint

        analysis.shuffles = shuffles(tables)
        analysis.least_goal = least_goal(tables)
        for i, row in enumerate(appraise(tables) if bounds else ()):
            analysis.bounds[i] = fields_of(row) | {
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
