"""Cards that tournament decks play together.

Each expected turn comes from the printed cards and the rules, not from the engine.
"""

from puzzles import card, case, most, puzzles, turn

BELCHER = "Swamp; 3 Dark Ritual; Goblin Charbelcher"
NEOFORM = "Forest; Island; Allosaurus Rider; Neoform; 2 Llanowar Elves"
COMPANY = "4 Forest; Collected Company | 3 Blank; 3 Memnite"


@puzzles(
    most("Druid untaps once", "2 Forest; Devoted Druid", 4, 3, of="mana"),
    most("Wall once a turn", "2 Forest; Wall of Roots", 3, 3, of="mana"),
    most("Priest counts Elves", "2 Forest; Llanowar Elves; Priest of Titania", 5, 3, of="mana"),
    most("Ranger replays the Forest", "Forest; Llanowar Elves; Quirion Ranger", 3, 2, of="mana"),
    most("Cub makes a land a creature", "2 Forest; Badgermole Cub", 3, 3, of="mana"),
    most("Nissa", "5 Forest; Nissa, Who Shakes the World", 12, 6, of="mana"),
    most("Reclamation in the end step", "4 Forest; Wilderness Reclamation", 8, 5, of="mana"),
    case("Drum taps a sick creature", "Wastes; Springleaf Drum; Ornithopter; Opt", "cast [Opt]", 1),
    case("Drum needs one", "Wastes; Springleaf Drum; Opt", "cast [Opt]", None),
)
def test_mana(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    most("Cutter", "2 Mountain; Cori-Steel Cutter; Ornithopter", 2, 2),
    most("Ocelot", "Plains; Ocelot Pride", 3, 3),
    most("Stoneforge", "2 Plains; Stoneforge Mystic | | Kaldra Compleat", 5, 3),
    most("a Role stays", "Mountain; Memnite; Monstrous Rage", 6, 3),
    most("mobilized tokens do not", "2 Plains; Voice of Victory", 6, 4),
    most("Craterhoof", "3 Forest; 2 Llanowar Elves; Natural Order | | Craterhoof Behemoth", 11, 3),
    most("Living End", "Forest; 2 Island; Shardless Agent; 2 Street Wraith | 4 Blank; Living End", 8, 4),
)
def test_attacks(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("Belcher with no land left", BELCHER, "kill", 1),
    most("Belcher stops at a land", f"{BELCHER} | Blank; Forest", 1, 1),
    case("Neoform", f"{NEOFORM} | | Griselbrand", "control [Griselbrand]", 2),
    case("finds exactly one more", f"{NEOFORM} | | Primeval Titan", "control [Primeval Titan]", None, turns=3),
    case("Company takes two", COMPANY, "control [Memnite] >= 2", 4),
    case("not three", COMPANY, "control [Memnite] >= 3", 5),
    case("Emry", "Island; 2 Ornithopter; Emry, Lurker of the Loch | 2 Blank; Memnite", "control [Memnite]", 2),
    case("Hollow One", "Mountain; Faithless Looting; Street Wraith; Hollow One", "cast [Hollow One]", 1),
    case("after two discards", "Mountain; Faithless Looting; Hollow One", "cast [Hollow One]", None, turns=2),
    most("Spy", "Swamp; 2 Dark Ritual; Balustrade Spy | | 3 Narcomoeba; Dread Return; Lotleth Giant", 4, 1),
    most("Spikes before the cleanup", "Swamp; Dark Ritual; Necrodominance | 9 Soul Spike", 12, 1),
    case("Heliod and Ballista", "4 Plains; Heliod, Sun-Crowned; Walking Ballista", "kill", 4),
    case("Broodscale and Blade", "3 Forest; Blade of the Bloodchief; Basking Broodscale", "kill", 3),
)
def test_combinations(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(most("a cost of three and X = 2", "5 Island; Abacus; Stroke of Genius", 5, 5))
def test_x_counts_in_the_mana_value_of_a_spell(stack, goal, expected, options):
    abacus = card("Abacus", "Artifact", "{0}", "triggered(cast, damage(mana_value(that)), subject=[instant])")
    assert turn(stack, goal, cards=[abacus], **options) == expected
