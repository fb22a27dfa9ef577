"""Verbs that the reader builds from several parts, in play. Each expected figure comes from the rules."""

from puzzles import card, most, puzzles, turn


def sorcery(name, text):
    return card(name, "Sorcery", "{0}", oracle_text=text)


def crab(name, size, text="Defender"):
    return card(name, "Creature — Crab", "{0}", size=size, oracle_text=text)


OWN = [
    crab("Shell", "1/1"),
    crab("Wall", "1/6"),
    crab("Hulk", "4/4"),
    crab("Spark", "0/1", "When Spark enters, each opponent loses 3 life."),
    crab("Grudge", "0/9", "Whenever Grudge is dealt damage, each opponent loses that much life."),
    crab("Leech", "3/3", "Defender, lifelink"),
    crab("Coach", "0/1", "When Coach enters, target Crab gets +5/+0 for as long as you control Coach."),
    crab("Scout", "0/1", "Whenever a creature you control explores, each opponent loses 2 life."),
    crab("Mourner", "0/1", "Whenever another Crab dies, return that card to the battlefield at the beginning of the "
         "next end step."),
    crab("Miser", "0/1", "Whenever another Crab enters, you may have target opponent lose 3 life. "
         "Do this only once each turn."),
    crab("Drum", "0/1", "Whenever another Crab enters, scry 1. If this is the second time this ability has resolved "
         "this turn, each opponent loses 5 life."),
    crab("Jailer", "0/1", "When Jailer enters, exile another target Crab until Jailer leaves the battlefield."),
    crab("Debtor", "0/1", "When Debtor enters, you may pay {X}. When you do, Debtor deals X damage to any target."),
    crab("Pact", "0/1", "At the beginning of your end step, choose one that hasn't been chosen —\n"
         "• Each opponent loses 4 life.\n• Each opponent loses 1 life."),
    sorcery("Weigh", "Each opponent loses life equal to the total power of creatures you control."),
    sorcery("Tithe", "Each opponent loses life equal to the amount of life you gained this turn."),
    sorcery("Shift", "Move a counter from target creature onto a second target creature. "
            "Each opponent loses life equal to the greatest power among Crabs you control."),
    crab("Runt", "0/1", "Runt enters with two +1/+1 counters on it."),
    crab("Roar", "2/2", "Haste\nWhenever Roar deals combat damage to an opponent, it deals that much damage to each "
         "other opponent."),
    sorcery("Kin", "Choose a creature type. Each opponent loses 1 life for each creature of that type you control."),
    sorcery("Hurl", "Sacrifice a creature. "
            "Each opponent loses life equal to the greatest power among Crabs you control."),
    sorcery("Slay", "Destroy target creature."),
    sorcery("Brawl", "Target creature you control fights another target creature."),
    sorcery("Bite", "Target creature you control deals damage equal to its power to any target."),
    sorcery("Spray", "Spray deals 3 damage divided as you choose among one or two targets."),
    sorcery("Purge", "Destroy all creatures."),
    sorcery("Mend", "Regenerate target creature."),
    sorcery("Roam", "Each Crab you control explores."),
    sorcery("Plot", "Target Crab connives 2."),
    sorcery("Flip", "Switch target creature's power and toughness until end of turn."),
    sorcery("Grow", "Put two +1/+1 counters on target creature. Double the number of each kind of counter on it."),
    sorcery("Wedge", "Put a +2/+0 counter on target creature."),
    sorcery("Crown", "Create a Monster Role token attached to target creature."),
    sorcery("Lift", "Airbend target creature."),
    sorcery("Delve", "Venture into the dungeon."),
    sorcery("Tempt", "The Ring tempts you."),
    sorcery("Cull", "Choose a creature, then destroy the rest."),
    sorcery("Veil", "Manifest the top card of your library, then put a +1/+1 counter on it."),
    sorcery("Prop", "Create a 1/1 red Crab creature token and a 3/3 red Crab creature token. Bolster 3. "
            "Each opponent loses life equal to the greatest power among Crabs you control."),
]  # fmt: skip


def first_turn(name, stack, damage):
    return most(name, stack, damage, 1, cards=OWN)


@puzzles(
    first_turn("our own creatures fight", "Hulk; Grudge; Brawl", 4),
    first_turn("the source's lifelink counts", "Leech; Bite; Tithe", 6),
    first_turn("divided damage is not dealt twice", "Grudge; Spray", 3),
    first_turn("a shield outlasts our own sweeper", "Spark; Mourner; Mend; Purge", 6),
    first_turn("each creature explores", "Scout; Shell; Roam; Weigh", 7),
    first_turn("two nonland cards are discarded", "Shell; Plot; Weigh", 3),
    first_turn("sizes are switched", "Wall; Flip; Weigh", 6),
    first_turn("every kind of counter is doubled", "Shell; Wedge; Grow; Weigh", 9),
    first_turn("a second Role replaces the first", "Shell; 2 Crown; Weigh", 2),
    first_turn("a bonus lasts while its source does", "Shell; Coach; Weigh", 6),
    first_turn("and ends with it", "Shell; Coach; Hurl", 5),
    first_turn("once each turn", "Miser; 2 Shell", 3),
    first_turn("only the second resolution", "Drum; 3 Shell", 5),
    most("a mode is used up", "Pact", 5, 2, cards=OWN),
    first_turn("the prisoner returns", "Spark; Jailer; Slay", 6),
    first_turn("X is paid for", "Mountain; Debtor", 1),
    first_turn("an airbent card costs two", "Spark; Lift; Ancient Tomb", 6),
    first_turn("and not one", "Spark; Lift; Mountain", 3),
    first_turn("the tomb's first three rooms", "3 Delve", 5),
    first_turn("the survivor is kept", "Spark; Mourner; Cull", 6),
    first_turn("a manifested card is a 2/2", "Veil; Weigh", 3),
    first_turn("the frailest is bolstered", "Prop", 4),
    first_turn("one creature type is counted", "2 Shell; Memnite; Kin", 2),
    first_turn("one counter moves", "Runt; Leech; Shift", 4),
    most("the others are hit too", "Roar", 6, 1, cards=OWN, players=4),
    most("the Ring drains at its fourth step", "Memnite; 4 Tempt", 4, 2, cards=OWN),
)
def test_verbs(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected
