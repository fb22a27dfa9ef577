"""Wordings that are easy to misread, in play. Each expected turn comes from the rules, not from the engine."""

from puzzles import card, case, puzzles, turn


def written(name, type_line, cost, text, size=None):
    return card(name, type_line, cost, size=size, oracle_text=text)


OWN = [
    written("Swap", "Sorcery", "{0}", "As an additional cost to cast this spell, sacrifice a creature.\n"
            "Return target creature card from your graveyard to the battlefield."),
    written("Waker", "Enchantment", "{0}", "Whenever a land you control enters, you may pay {0}. If you do, create a "
            "3/1 red Crab creature token with haste. Exile that token at the beginning of the next end step."),
    written("Bury", "Sorcery", "{0}", "Discard a card."),
    written("Spark", "Creature — Crab", "{0}", "When Spark enters, each opponent loses 7 life.", "0/1"),
    written("Hulk", "Creature — Crab", "{9}", "Defender", "0/9"),
    written("Crowd", "Enchantment", "{0}", "Whenever a Crab you control enters, if you control at least two other "
            "Crabs, you win the game."),
    written("Shell", "Creature — Crab", "{0}", "Defender", "0/1"),
    written("Relic", "Creature — Crab", "{9}", "Embalm {0}", "0/1"),
    written("Weigh", "Sorcery", "{0}", "Each opponent loses life equal to the greatest mana value among Crabs you "
            "control."),
    written("Rise", "Sorcery", "{0}", "Create nine 0/1 blue Crab creature tokens."),
    written("Mayor", "Sorcery", "{0}", "Ascend\nCreate a 0/1 blue Crab creature token. Then if you have the city's "
            "blessing, you win the game."),
    written("Scrap", "Artifact Creature — Crab", "{0}", "When Scrap dies, return another target artifact card from "
            "your graveyard to your hand.", "0/1"),
    written("Altar", "Enchantment", "{0}", "Sacrifice a creature: Each opponent loses 7 life."),
    written("Bragger", "Creature — Crab", "{0}", "Boast — {0}: Each opponent loses 7 life.", "0/1"),
    written("Curse", "Sorcery", "{0}", "Create a Wicked Role token attached to up to one target creature."),
    written("Blade", "Artifact — Equipment", "{0}", "Equip {0}"),
    written("Wake", "Enchantment", "{0}", "Whenever a Crab you control dies, if it was equipped, you win the game."),
    written("Revenant", "Creature — Crab", "{9}", "Exile two other Crab cards from your graveyard: Return this card "
            "from your graveyard to the battlefield.", "0/1"),
    card("Sage", "Planeswalker — Sage", "{X}", loyalty="X", oracle_text="−2: Each opponent loses 7 life."),
    written("Share", "Sorcery", "{0}", "Distribute three +1/+1 counters among any number of target creatures."),
    written("Scales", "Enchantment", "{0}", "If one or more +1/+1 counters would be put on a creature you control, "
            "that many plus one +1/+1 counters are put on it instead."),
    written("Cheer", "Instant", "{0}", "One or two target creatures each get +7/+0 until end of turn."),
    written("Whip", "Enchantment — Aura", "{0}", "Enchant creature\n"
            "Sacrifice this Aura: Enchanted creature gets +7/+0 until end of turn."),
    written("Echo", "Sorcery", "{0}", "Each opponent loses 1 life. If this spell was cast from a graveyard, you may "
            "copy this spell and may choose a new target for the copy.\nFlashback {0}"),
    written("Tale", "Enchantment — Saga", "{0}", "I — Scry 1.\n"
            "II — Untap target creature. Each opponent loses 7 life."),
    written("Shy", "Creature — Crab", "{0}", "Whenever Shy becomes the target of a spell or ability, you win the game.",
            "0/1"),
    written("Prism", "Sorcery", "{0}", "Add {W}{W}{W}{U}{U}{U}{B}{B}{B}."),
]  # fmt: skip
VALAKUT = "Valakut, the Molten Pinnacle"


@puzzles(
    case("two others", "Crowd; 3 Shell", "kill", 1, cards=OWN),
    case("the newcomer is not another", "Crowd; 2 Shell", "kill", None, cards=OWN),
    case(
        "six Mountains together are each other's five",
        "5 Forest; 2 Lotus Petal | Scapeshift; 2 Forest | 6 Mountain; " + VALAKUT,
        "damage >= 18",
        7,
        turns=7,
    ),
)
def test_other_than_the_subject(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("the payment does not come back", "Spark; Swap; Bury; Hulk", "damage >= 14", None, cards=OWN, turns=1),
    case("the target does", "Spark; Swap; Bury; Hulk", "control [Hulk]", 1, cards=OWN, turns=1),
    case("so does another copy", "2 Spark; 2 Swap; Bury; Hulk", "damage >= 21", 1, cards=OWN, turns=1),
    case("two copies return each other", "2 Scrap; Altar", "kill", 1, cards=OWN, turns=1),
    case("one does not return itself", "Scrap; Altar", "damage >= 14", None, cards=OWN, turns=1),
    case("no target, no spell", "Spark; Swap", "cast [Swap]", None, cards=OWN, turns=1),
)
def test_targets_come_before_costs(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("an embalmed token has no mana value", "Relic; Bury; Weigh", "damage >= 1", None, cards=OWN, turns=1),
    case("the tenth permanent blesses at once", "Rise; Mayor", "kill", 1, cards=OWN, turns=1),
    case("fewer do not", "Shell; Mayor", "kill", None, cards=OWN, turns=1),
    case("nine mana of three colours", "Prism; Hulk", "control [Hulk]", 1, cards=OWN, turns=1),
    case("an attacker boasts", "Bragger", "damage >= 7", 2, cards=OWN),
    case("a copy that stayed home does not", "Bragger | Bragger", "damage >= 14", 3, cards=OWN),
    case("no Role without a wearer", "Curse", "damage >= 1", None, cards=OWN),
    case("a tap cost needs another creature", "Forest; Saruli Caretaker", "mana >= 2", None),
    case("it was equipped as it died", "Wake; Blade; Shell; Altar", "kill", 1, cards=OWN, turns=1),
    case("it was not", "Wake; Shell; Altar", "kill", None, cards=OWN, turns=1),
    case("copies are other cards", "3 Revenant; 3 Bury", "control [Revenant]", 1, cards=OWN, turns=1),
    case("it is not another itself", "2 Revenant; 2 Bury", "control [Revenant]", None, cards=OWN, turns=1),
    case("X is the starting loyalty", "Sage; 3 Forest", "damage >= 7", 2, cards=OWN),
    case("distributed counters are raised", "Memnite; Scales; Share", "damage >= 5", 2, cards=OWN),
    case("but only once", "Memnite; Scales; Share", "damage >= 6", 3, cards=OWN),
    case("one or two targets are not none", "Cheer", "cast [Cheer]", None, cards=OWN),
    case("they may be two", "Cheer; 2 Memnite", "damage >= 16", 2, cards=OWN),
    case("but not one twice", "Cheer; Memnite", "damage >= 9", 3, cards=OWN),
    case("a sacrificed Aura knows its host", "Whip; Memnite", "damage >= 8", 2, cards=OWN),
    case("and is sacrificed only once", "Whip; Memnite", "damage >= 10", 4, cards=OWN),
    case("a spell copies itself", "Echo", "damage >= 3", 1, cards=OWN),
    case("but its copy does not", "Echo", "damage >= 4", None, cards=OWN),
    case("a chapter targets", "Tale; Shy", "kill", 2, cards=OWN),
    case("and does nothing without a target", "Tale", "damage >= 1", None, cards=OWN),
    case("that token is not the land", "Waker; 2 Forest", "control [Forest] >= 2", 2, cards=OWN),
    case("and it does leave", "Waker; Forest", "damage >= 4", None, cards=OWN),
    case("City of Brass makes mana", "City of Brass; Llanowar Elves", "control [Llanowar Elves]", 1),
    case("Meddling Mage attacks", "Plains; Island; Meddling Mage", "damage >= 2", 3),
)
def test_other_wordings(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected
