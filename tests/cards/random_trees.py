"""Random abilities within the limits, made from the tree's type hints so that a new node is covered at once."""

import random
from contextlib import suppress
from functools import cache

from deckwright.cards.abilities import Ability, Token
from deckwright.cards.limits import check_ability, check_counters
from deckwright.cards.mana import Mana
from deckwright.cards.notation.schema import choices, parameters
from deckwright.cards.terms import ALL, FILTER_WORDS, Amount, Compare, Filter, Is, Measure, Named


@cache
def random_abilities(count, seed=4):
    chance = random.Random(seed)
    found = []
    while len(found) < count:
        with suppress(ValueError):
            ability = _value(chance, Ability, 3)
            check_ability(ability)
            check_counters((ability,))
            found.append(ability)
    return found


def _value(chance, hint, room):
    allowed = choices(hint)
    if allowed.item is not None:
        return tuple(_value(chance, allowed.item, room) for _ in range(chance.randint(1, 2) if room > 0 else 0))
    leaves = [*allowed.words.values(), *sorted(allowed.plain, key=str)]
    kind = chance.choice(leaves if leaves and room <= 0 else [*leaves, *allowed.nodes.values()])
    if kind is Filter:
        return Filter(tuple(_clause(chance, room - 1) for _ in range(chance.randrange(3))))
    if kind in allowed.plain:
        return chance.choice({int: [0, 1, 1, 2, ALL], str: ["G", "UR"], Mana: [Mana.parse("{1}{G}")]}[kind])
    if not isinstance(kind, type):
        return kind
    given = [p for p in parameters(kind).values() if p.required or chance.random() < 0.4]
    values = {p.name: _value(chance, p.hint, room - 1) for p in given}
    return kind(**values | ({"type_line": "Artifact"} if kind is Token else {}))


def _clause(chance, room):
    traits = [Is(chance.choice([*FILTER_WORDS, "Elf"]), chance.random() < 0.3), Named("Odd One")]
    if room > 0:
        traits += [Compare(chance.choice(list(Measure)), "<=", _value(chance, Amount, 0)), _value(chance, Filter, room)]
    return tuple(chance.sample(traits, chance.randint(1, 2)))
