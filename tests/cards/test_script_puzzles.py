"""Scripted cards in play. Each expected turn comes from the printed cards and the rules, not from the engine."""

from puzzles import card, case, puzzles, turn

LED = "Lion's Eye Diamond"
SAGA = "Urza's Saga"
ARCHON = "Archon of Cruelty"


@puzzles(
    case("Saga fetches on its third turn", f"{SAGA} | | Sol Ring", "control [Sol Ring]", 3),
    case("not a card without a cost", f"{SAGA} | | Lotus Bloom", "control [Lotus Bloom]", None),
    case("not a card with X", f"{SAGA} | | Chalice of the Void", "control [Chalice of the Void]", None),
    case("two Constructs", f"{SAGA}; 2 Ancient Tomb", "damage >= 2", 3),
    case("no Construct on its first turn", f"{SAGA}; 2 Lotus Petal", "damage >= 1", 3),
    case("the Diamond pays for flashback", f"{LED}; Faithless Looting", "cast [Faithless Looting]", 1),
    case("but not for a card in the hand", f"{LED}; Shock", "cast [Shock]", None),
    case("Depths takes thirty mana", "Dark Depths; 3 Forest", "damage >= 20", None),
    case(
        "Wall of Roots at once",
        "2 Forest; Wall of Roots | Llanowar Elves",
        "cast [Wall of Roots] and cast [Llanowar Elves]",
        2,
    ),
    case("Nykthos counts devotion", "Nykthos, Shrine to Nyx; 3 Forest; 2 Old-Growth Troll", "mana >= 7", 5),
    case("and gives nothing without", "Nykthos, Shrine to Nyx; 2 Forest", "mana >= 4", None),
)
def test_lands_and_mana(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("a Doomsday pile", "Swamp; Dark Ritual; Doomsday | | Sol Ring", "cast [Sol Ring]", 2),
    case(
        "only five cards stay",
        "Swamp; Dark Ritual; Doomsday | | 6 Memnite",
        "cast [Memnite] >= 6",
        None,
        blanks=8,
        turns=7,
    ),
    case("Belcher with no land left", "4 Mountain; Goblin Charbelcher", "kill", 5),
    case("a land stops it", "4 Mountain; Goblin Charbelcher | 6 Blank; Forest", "kill", None, turns=5),
    case("a Mountain doubles it", "4 Mountain; Goblin Charbelcher | 14 Blank; Mountain", "kill", 5),
    case(
        "Iteration keeps one and plays one",
        "Island; Mountain; Expressive Iteration | Blank; Memnite; Ornithopter",
        "cast [Memnite] and cast [Ornithopter]",
        2,
    ),
    case(
        "the third is lost",
        "Island; Mountain; Expressive Iteration | Blank; 3 Memnite",
        "cast [Memnite] >= 3",
        None,
        turns=2,
    ),
    case(
        "Raptor casts what two energy buys",
        "2 Mountain; Amped Raptor | Blank; Forest; Lightning Strike",
        "damage >= 3",
        2,
    ),
    case("and nothing dearer", "2 Mountain; Amped Raptor | Blank; Ball Lightning", "cast [Ball Lightning]", None),
    case("Ad Nauseam digs", "Swamp; 2 Dark Ritual; Ad Nauseam | 9 Blank; Memnite", "cast [Memnite]", 1),
    case(
        "Colossus chains lands",
        "3 Ancient Tomb; 3 Forest; Cultivator Colossus | 4 Blank; 9 Island",
        "control [Island] >= 9",
        5,
    ),
    case(
        "Necrodominance draws at the end", "Swamp; Dark Ritual; Necrodominance | 12 Blank; Memnite", "cast [Memnite]", 2
    ),
)
def test_the_library(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("Six retraces", "3 Forest; Six; Lotus Petal; 2 Island | 9 Forest", "mana >= 7", 3),
    case("only for lands", "3 Forest; Six; Lotus Petal", "mana >= 5", None, blanks=40),
    case("Animate Dead", f"2 Swamp; Entomb; Animate Dead | | {ARCHON}", f"control [{ARCHON}]", 2),
    case("it needs a dead creature", "2 Swamp; Animate Dead", "cast [Animate Dead]", None),
    case(
        "Welder swaps",
        "Mountain; Swamp; Goblin Welder; Memnite; Entomb | | Myr Battlesphere",
        "control [Myr Battlesphere]",
        2,
    ),
    case(
        "not for nothing",
        "Mountain; Swamp; Goblin Welder; Entomb | | Myr Battlesphere",
        "control [Myr Battlesphere]",
        None,
    ),
    case("Living End", f"4 Swamp; Entomb; Living End | | {ARCHON}", f"control [{ARCHON}]", 7, turns=7),
    case(
        "the Spy mills a landless deck",
        "Swamp; 2 Dark Ritual; Balustrade Spy | | Narcomoeba",
        "control [Narcomoeba]",
        1,
    ),
    case("but not the opponent's", "Swamp; 2 Dark Ritual; Balustrade Spy", "kill", None),
    case("the Troll comes back as mana", "3 Forest; Old-Growth Troll; Village Rites; Swamp", "mana >= 5", 5),
    case(
        "but not as a creature",
        "3 Forest; Old-Growth Troll; Village Rites; Swamp",
        "cast [Village Rites] and damage >= 13",
        None,
    ),
    case(
        "Tameshi draws for a land",
        "2 Island; Plains; Tameshi, Reality Architect; Lotus Petal | 2 Blank; Memnite",
        "cast [Memnite]",
        3,
    ),
)
def test_the_graveyard(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("Rats hit for each black mana", "4 Swamp; Crypt Rats", "damage >= 4", 4),
    case("and for no other", "Swamp; 3 Forest; Crypt Rats", "damage >= 3", 5),
    case("Murktide grows by the spells delved", "2 Island; 4 Opt; Murktide Regent | Lotus Petal", "damage >= 7", 4),
    case("and by nothing else", "2 Island; 4 Lotus Petal; Murktide Regent", "damage >= 4", 3),
    case("Anger hastes from the graveyard", "Mountain; Faithless Looting; Anger; Memnite", "damage >= 1", 1),
    case("only with a Mountain", "Blackcleave Cliffs; Faithless Looting; Anger; Memnite", "damage >= 1", 2),
    case(
        "the Cub doubles on the second land", "2 Forest; Scythecat Cub; Wooded Foothills | | Forest", "damage >= 4", 3
    ),
    case("the Cub starts afresh each turn", "6 Forest; Scythecat Cub", "damage >= 19", None),
    case("Phelia grows", "2 Plains; Phelia, Exuberant Shepherd; Tormod's Crypt", "damage >= 5", 4),
    case("not alone", "2 Plains; Phelia, Exuberant Shepherd", "damage >= 5", 5),
)
def test_damage(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


BEAT = card("Beat", "Sorcery", "{0}", "spell((destroy(target([Aura])), next_upkeep(lose_life(count([creature])))))")
PAIR = card("Pair", "Sorcery", "{0}", 'spell(create(token(Crab, "Creature — Crab", 0, 1), 2))')
WALL = card("Wall", "Creature — Wall", "{9}", "has(defender)", "0/9")
BURY = card("Bury", "Sorcery", "{0}", "spell(discard)")
MIMIC = card("Mimic", "Land", None, "activated(cost, (put([land], graveyard, graveyard, targeted), become_copy(it)))")
OWN = [BEAT, PAIR, WALL, BURY, MIMIC]


@puzzles(
    case("three stun counters cost three turns", "Forest; Slumbering Trudge", "damage >= 6", 5),
    case("Animate Dead raises", "2 Swamp; Bury; Wall; Animate Dead", "control [Wall]", 2, cards=OWN),
    case("and takes it along", "2 Swamp; Bury; Wall; Animate Dead; Beat", "damage >= 1", None, cards=OWN),
    case("a copy of Depths has no ice", "Mimic; Bury; Dark Depths", "kill", 2, cards=OWN),
    case(
        "the fourth plan counter pays once",
        "Plains; Political Triumph; 3 Memnite; Pair",
        "hand [Blank] >= 3",
        None,
        cards=OWN,
        turns=1,
    ),
)
def test_scripts_that_remember(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected
