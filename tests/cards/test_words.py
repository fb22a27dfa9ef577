"""Abilities in words."""

import pytest

from deckwright.cards.notation import parse_abilities
from deckwright.cards.words import describe, describe_cost, describe_effects


@pytest.mark.parametrize(
    ("notation", "words"),
    [
        (
            "triggered(enters, search([basic land], battlefield, tapped))",
            "When this enters: fetch a basic land card from your library onto the battlefield tapped.",
        ),
        (
            "activated(cost({1}, self_to=graveyard), draw(2), hand, sorcery)",
            "From your hand, {1}, discard this: draw 2 cards (only at sorcery speed).",
        ),
        ("enters_tapped(at_least(count([Elf|Wolf]), 2))", "Enters tapped unless you have 2 or more Elves or Wolves."),
        ("boost(each([other Crab]), 1, 0, haste)", "Each other Crab of yours has +1/+0 and haste."),
        (
            "triggered(cast, damage(2, you), [-creature mv<=3])",
            "When you cast a noncreature spell of mana value 3 or less: deal 2 damage to you.",
        ),
        (
            "spell(next_upkeep(may_pay(cost({2}), otherwise=lose)))",
            "In your next upkeep, either pay {2}, or lose the game.",
        ),
        ('idle("flying")', "No effect against an opponent who does nothing: flying."),
        ('ignored("a trigger", no_attack)', "Not modelled: a trigger. To be safe, it never attacks."),
    ],
)
def test_describe(notation, words):
    [ability] = parse_abilities(notation)
    assert describe(ability) == words


def test_costs_and_effects_are_phrases_without_idle_parts():
    [ability] = parse_abilities(
        'activated(cost(tap, life=2, pick=pick(sacrifice, [artifact], 2)), (scry, idle("evasion"), gain_life(power)))'
    )
    assert describe_cost(ability.cost) == "tap, pay 2 life, sacrifice 2 artifacts"
    assert describe_effects(ability.effects) == "scry 1, then gain life equal to the power of this"
