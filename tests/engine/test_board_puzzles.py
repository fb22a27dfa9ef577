"""Permanents, turns and goals. Each expected turn comes from the printed cards and the rules, not from the engine."""

from puzzles import card, case, puzzles, turn

VALAKUT = "Valakut, the Molten Pinnacle"
OWN = [
    card("Hero", "Legendary Creature - Human", "{R}", size="2/2"),
    card("Tyrant", "Legendary Creature - Giant", "{R}", size="7/7"),
    card("Martyr", "Legendary Creature - Goblin", "{R}", "activated(cost(self_to=graveyard), damage(1))", "0/1"),
    card("Fencer", "Creature - Human", "{R}", "has(double_strike)", "1/1"),
    card("Sentry", "Creature - Human", "{R}", "has(vigilance); activated(cost(tap), damage(1))", "1/1"),
    card("Pinger", "Creature - Human", "{R}", "activated(cost(tap), damage(1))", "1/1"),
    card("Ambusher", "Creature - Cat", "{R}", "has(flash)", "2/2"),
    card("Stoic", "Creature - Golem", "{0}", "has(indestructible)", "1/1"),
    card(
        "Blade",
        "Artifact - Equipment",
        "{1}",
        "boost(host, power=2); activated(cost({1}), attach(target([creature])), sorcery)",
    ),
    card("Tithe", "Artifact", "{0}", "activated(cost({1}), damage(1), once)"),
    card("Bomb", "Creature - Goblin", "{R}", "triggered(dies, damage(power(self)))", "3/1"),
    card(
        "Fuse",
        "Artifact",
        "{0}",
        'triggered(upkeep, add_counters(name="fuse")); activated(cost(self_to=graveyard), damage(counters("fuse")))',
    ),
    card("Victory", "Sorcery", "{2}", "spell(win)"),
    card("Pyre", "Sorcery", "{0}", "spell(damage(20, to=each_player))"),
    card("Flood", "Sorcery", "{0}", "spell(mill(50, who=opponent))"),
    card("Idol", "Legendary Creature - Spirit", "{0}", size="0/1"),
    card("Insight", "Instant", "{U}", "spell(draw(2))"),
    card("Sneak", "Sorcery", "{0}", "spell(put([creature], hand, battlefield))"),
]
INTO_GREEN = "Mountain; Simian Spirit Guide; Manamorphose; Llanowar Elves"


@puzzles(
    case("summoning sickness", "Memnite", "damage >= 1", 2),
    case("haste", "Mountain; Goblin Guide", "damage >= 2", 1),
    case("one attack a turn", "Mountain; Goblin Guide", "damage >= 7", 4),
    case("a lord's haste and size", "3 Mountain; Goblin Chieftain; Dragon Fodder", "damage >= 6", 3),
    case("not for other kinds, or itself", "3 Mountain; Goblin Chieftain | Blank; Memnite", "damage >= 3", 4),
    case("defender", "2 Mountain; Thermo-Alchemist; Blade", "damage >= 3", 5, cards=OWN),
    case("double strike", "Mountain; Fencer", "damage >= 2", 2, cards=OWN),
    case("a pump counts twice", "Mountain; Forest; Fencer; Giant Growth", "damage >= 8", 2, cards=OWN),
    case("a pump ends", "Forest; Memnite; Giant Growth", "damage >= 6", 4),
    case("an Aura stays", "Forest; Memnite; Rancor", "damage >= 6", 3),
    case("Equipment is paid for twice", "Wastes; Memnite; Blade", "damage >= 3", 2, cards=OWN),
    case("it boosts one creature", "2 Wastes; 2 Memnite; Blade", "damage >= 5", 3, cards=OWN),
    case("gone at the end step", "3 Mountain; Ball Lightning", "damage >= 7", None),
)
def test_attacking(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("a tap ability is sick", "Mountain; Pinger", "damage >= 1", 2, cards=OWN),
    case("tap or attack", "Mountain; Pinger", "damage >= 2", 3, cards=OWN),
    case("vigilance does both", "Mountain; Sentry", "damage >= 2", 2, cards=OWN),
    case("a sacrifice is not sick", "Mountain; Mogg Fanatic", "damage >= 1", 1),
    case("attack, then sacrifice", "Mountain; Mogg Fanatic", "damage >= 2", 2),
    case("it is sacrificed once", "Mountain; Seal of Fire", "damage >= 3", None),
    case("once in each player's turn", "4 Wastes; Tithe", "damage >= 3", 2, cards=OWN),
    case("and not twice", "4 Wastes; Tithe", "damage >= 6", 4, cards=OWN),
    case("a spell untaps it", "2 Mountain; Thermo-Alchemist | Blank; Shock", "damage >= 4", 3),
    case("a rock cannot pay for its own tap", "Ancient Tomb; Mind Stone | Shock", "hand [Shock]", 2),
)
def test_activated_abilities(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("a cast trigger resolves before the spell", "3 Mountain; Guttersnipe; Pyre", "damage >= 2", 3, cards=OWN),
    case("a cast trigger needs its source in play", "2 Mountain; Young Pyromancer; Gitaxian Probe", "damage >= 4", 4),
    case("tokens enter one by one", "2 Mountain; Impact Tremors; Dragon Fodder", "damage >= 2", 3),
    case("a death is seen", "2 Swamp; Blood Artist; Walking Ballista", "damage >= 1", 2),
    case(
        "a sweeper's deaths are all seen",
        "Swamp; Mountain; Blood Artist; Pyroclasm | Blank; 2 Ornithopter",
        "damage >= 3",
        4,
    ),
    case(
        "two watchers see each other die",
        "Swamp; Mountain; 2 Blood Artist; Pyroclasm",
        "damage >= 4",
        4,
    ),
    case("and nothing more", "Swamp; Mountain; 2 Blood Artist; Pyroclasm", "damage >= 5", None),
    case("a dead creature's power", "2 Mountain; Bomb; Goblin Grenade", "damage >= 11", 2, cards=OWN),
    case("a sacrificed permanent's counters", "Fuse", "damage >= 2", 3, cards=OWN),
    case(
        "an evoked creature is sacrificed in response",
        "Mountain; 2 Island; Goblin Bombardment; Mulldrifter",
        "damage >= 1",
        3,
    ),
    case("Valakut with five others", f"{VALAKUT}; 6 Mountain", "damage >= 3", 7, turns=7),
    case("Valakut with four others", f"{VALAKUT}; 5 Mountain", "damage >= 3", None, turns=7),
    case("an Aura comes back", "Forest; Swamp; Viscera Seer; Rancor", "cast [Rancor] and hand [Rancor]", 2),
)
def test_triggers(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("one stays", "2 Mountain; 2 Hero", "control [Hero] >= 2", None, cards=OWN),
    case("both can be cast", "2 Mountain; 2 Hero", "cast [Hero] >= 2", 2, cards=OWN),
    case("we keep the one that can attack", "Mountain; 2 Hero", "cast [Hero] >= 2 and damage >= 2", 2, cards=OWN),
    case("different names stay", "Mountain; Hero; Tyrant", "control [t:legendary] >= 2", 2, cards=OWN),
    case("the other dies", "Swamp; Mountain; Blood Artist; 2 Idol", "damage >= 1", 2, cards=OWN),
    case(
        "each Mox is tapped in turn",
        "2 Mox Opal; 2 Ornithopter",
        "mana >= 2",
        1,
    ),
    case("a doomed Mox is no third artifact", "2 Mox Opal; Ornithopter", "mana >= 1", None),
    case("legendary lands too", "2 Gaea's Cradle", "control [Gaea's Cradle] >= 2", None),
)
def test_legend_rule(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("tokens are sick", "2 Mountain; Dragon Fodder", "damage >= 2", 3),
    case("Krenko doubles", "4 Mountain; Krenko, Mob Boss | 3 Blank; Gaea's Cradle", "mana >= 8", 6),
    case("a token is in no group", "2 Mountain; Dragon Fodder | | Goblin Guide", "control [t:goblin]", None),
    case("counters stay", "Plains; 2 Champion of the Parish", "damage >= 5", 3),
    case("none for itself", "Plains; Champion of the Parish", "damage >= 2", 3),
    case("a counter is spent once", "2 Wastes; Walking Ballista", "damage >= 3", 4),
    case("lethal damage", "2 Swamp; Mountain; Blood Artist; Pyroclasm", "damage >= 1", 3),
    case(
        "indestructible survives it", "2 Mountain; Stoic; Pyroclasm", "cast [Pyroclasm] and damage >= 3", 4, cards=OWN
    ),
)
def test_tokens_and_counters(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("no draw on the play", "| Shock", "hand [Shock]", 2),
    case("a draw on the draw", "| Shock", "hand [Shock]", 1, on="draw"),
    case("eight until the cleanup", "7 Shock | 5 Shock", "hand [Shock] >= 8", 2),
    case("never nine", "7 Shock | 5 Shock", "hand [Shock] >= 9", None),
    case("an eighth card is discarded", "Lava Dart | Blank; Raucous Theater", "damage >= 1", 2, on="draw"),
    case("a seventh is not", "Lava Dart | Raucous Theater", "damage >= 1", 3),
    case(
        "their end step has no hand size",
        "Island; 2 Insight; 4 Shock | 9 Shock",
        "hand [Shock] >= 10",
        2,
        on="draw",
        cards=OWN,
    ),
    case("an empty library is no loss yet", "Mountain; Goblin Guide | Blank", "damage >= 4", 2, blanks=0),
    case("drawing from it is", "Mountain; Goblin Guide | Blank", "damage >= 6", None, blanks=0),
    case("a spell may draw the last card", f"{INTO_GREEN} | Blank", "cast [Llanowar Elves]", 1, blanks=0),
    case("but not one more", INTO_GREEN, "cast [Llanowar Elves]", None, blanks=0),
    case("a win on the stack comes first", "Mountain; Lotus Petal; Manamorphose", "cast [Manamorphose]", 1, blanks=0),
)
def test_hand_and_library(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("always at hand", "Mountain", "cast [Hero]", 1, commander="Hero", cards=OWN),
    case("it needs its colour", "3 Island", "cast [Hero]", None, commander="Hero", cards=OWN),
    case("two more the second time", "5 Mountain", "damage >= 2", 3, commander="Martyr", cards=OWN),
    case("four more the third", "5 Mountain", "damage >= 3", 5, commander="Martyr", cards=OWN),
    case("twenty-one from a commander", "Mountain", "kill", 4, commander="Tyrant", cards=OWN),
    case("forty from another", "Mountain; Tyrant", "kill", 6, commander="Hero", cards=OWN),
    case(
        "dash returns it to hand, with no tax",
        "2 Mountain",
        "damage >= 6",
        4,
        commander="Ragavan, Nimble Pilferer",
        versus="removal",
    ),
)
def test_command_zone(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("a slow creature never attacks", "Memnite", "damage >= 1", None, versus="removal"),
    case("haste attacks once", "Mountain; Goblin Guide", "damage >= 2", 1, versus="removal"),
    case("not twice", "Mountain; Goblin Guide", "damage >= 3", None, versus="removal"),
    case("an Elf never taps", "3 Forest; Llanowar Elves", "mana >= 3", 3, versus="removal"),
    case("a rock stays", "Wastes; Sol Ring", "mana >= 3", 2, versus="removal"),
    case("tokens die", "2 Mountain; Dragon Fodder", "damage >= 1", None, versus="removal"),
    case("flash does not escape", "Mountain; Ambusher", "damage >= 1", None, versus="removal", cards=OWN),
    case("a creature land dies", "Dryad Arbor", "mana >= 1", None, versus="removal"),
    case("deaths trigger", "2 Swamp; Blood Artist", "damage >= 1", 2, versus="removal"),
    case("what a death leaves behind", "2 Mountain; Mogg War Marshal", "damage >= 2", None, versus="removal"),
)
def test_versus_removal(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("twenty damage", "3 Mountain; 4 Lightning Bolt | 3 Lightning Bolt", "kill", 4),
    case("eighteen is no kill", "3 Mountain; 4 Lightning Bolt | 2 Lightning Bolt", "kill", None),
    case("ten poison", "2 Forest; Glistener Elf; 3 Giant Growth", "kill", 3),
    case("poison is not life lost", "Forest; Glistener Elf", "damage >= 1", None),
    case("poison and damage do not add up", "Forest; Mountain; Glistener Elf; 4 Lightning Bolt", "kill", None),
    case("they lose at the draw that fails", "Flood", "kill", 4, cards=OWN),
    case("a card that wins", "2 Wastes; Victory", "kill", 2, cards=OWN),
    case("a draw is no win", "Pyre", "kill", None, cards=OWN),
    case("casts add up over turns", "Mountain; 3 Shock", "cast [Shock] >= 3", 3),
    case("put in is controlled", "Sneak; Tyrant", "control [Tyrant]", 1, cards=OWN),
    case("but not cast", "Sneak; Tyrant", "cast [Tyrant]", None, cards=OWN),
    case("and means at once", "Mountain; Goblin Guide", "control [Goblin Guide] and hand [Goblin Guide]", None),
    case("or takes the sooner", "3 Mountain; Shock; Guttersnipe", "cast [Guttersnipe] or damage >= 2", 1),
    case("an empty hand", "2 Mountain; 5 Memnite", "hand [t:land or t:creature] = 0", 2),
    case("mana at once, not in all", "Wastes; Sol Ring", "mana >= 3", 2),
    case("mana through a Signet", "2 Forest; Izzet Signet", "mana >= 3", 3),
    case("a tag", "2 Mountain; Memnite #piece; Mind Stone #piece", "control [#piece] >= 2", 2),
)
def test_goals(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected
