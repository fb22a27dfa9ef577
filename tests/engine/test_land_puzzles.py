"""Land cycles, creature lands, chosen colours and types, and Moxen.

Each expected turn comes from the printed cards and the rules, not from the engine.
"""

from puzzles import card, case, most, puzzles, turn

URBORG = "Urborg, Tomb of Yawgmoth"
LORD = "Lord of Atlantis"
LED = "Lion's Eye Diamond"
OWN = [
    card(
        "Blade",
        "Artifact - Equipment",
        "{0}",
        "boost(host, 2); activated(cost({1}), attach(target([creature])), sorcery)",
    ),
    card("Ice Golem", "Artifact Creature - Golem", "{S}{S}", size="2/2"),
]


@puzzles(
    case("a check land with its type", "Island | Glacial Fortress", "mana >= 2", 2),
    case("a check land without", "Mountain | Glacial Fortress", "mana >= 2", 3),
    case("a third fast land", "2 Mountain | Blank; Seachrome Coast", "mana >= 3", 3),
    case("a fourth fast land", "3 Mountain | 2 Blank; Seachrome Coast", "mana >= 4", 5),
    case("a battle land with two basics", "2 Mountain | Blank; Sunken Hollow", "mana >= 3", 3),
    case("a battle land with one", "Mountain; Shivan Reef | Blank; Sunken Hollow", "mana >= 3", 4),
    case("a land to reveal", "Port Town; Ketria Triome", "mana >= 1", 1),
    case("none to reveal", "Port Town; Temple of Epiphany", "mana >= 1", 2),
    case("a filter land", f"Mystic Gate; Plains; {LORD}", f"cast [{LORD}]", 2),
    case("a filter land needs its colour", f"Mystic Gate; Mountain; {LORD}", f"cast [{LORD}]", None),
    case("a signet land", "Darkwater Catacombs; Mountain; Psychic Frog", "cast [Psychic Frog]", 2),
    case("a signet land alone", "Darkwater Catacombs; Opt", "cast [Opt]", None),
    case("a horizon land draws", "Sunbaked Canyon; Mountain | Blank; Shock", "hand [Shock]", 2),
    case("but not with its own mana", "Sunbaked Canyon | Blank; Shock", "hand [Shock]", 3),
    case("a Triome cycles", "3 Mountain; Ketria Triome | 2 Blank; Shock", "hand [Shock]", 3),
    case("for three", "2 Mountain; Ketria Triome | 2 Blank; Shock", "hand [Shock]", 4),
    case("a bond land at a full table", "Training Center", "mana >= 1", 1, players=4),
    case("a bond land in a duel", "Training Center", "mana >= 1", 2),
    case("a tainted land with a Swamp", "Tainted Wood; Swamp; Llanowar Elves", "cast [Llanowar Elves]", 2),
    case("a tainted land without", "Tainted Wood; Mountain; Llanowar Elves", "cast [Llanowar Elves]", None),
    case("Passage as the fourth", "3 Mountain | 2 Blank; Fabled Passage | Island", "mana >= 4", 4),
    case("Passage as the third", "2 Mountain | Blank; Fabled Passage | Island", "mana >= 3", 4),
    case("a Pathway's back", "Blightstep Pathway; Shock", "cast [Shock]", 1),
    case("one side only", "Blightstep Pathway; Shock; Dark Ritual", "cast [Shock] and cast [Dark Ritual]", None),
)
def test_land_cycles(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("Tron", "Urza's Mine; Urza's Tower; Urza's Power Plant", 7, 3, of="mana"),
    most("Tron with a piece missing", "Urza's Mine; 2 Urza's Tower", 3, 3, of="mana"),
    most("Vesuva is a second Locus", "Cloudpost; Vesuva", 4, 3, of="mana"),
    most("Cradle", "Gaea's Cradle; 2 Memnite", 2, 1, of="mana"),
    most("Coffers and Urborg", f"Cabal Coffers; {URBORG}; 2 Swamp", 5, 4, of="mana"),
    most("City is tapped before it goes", "City of Traitors | Mountain", 3, 2, of="mana"),
    case("and then it is gone", "City of Traitors | 2 Mountain", "mana >= 4", 4),
    most("Temple as the fifth land", "4 Mountain; Temple of the False God", 6, 5, of="mana"),
    case("Temple as the fourth", "3 Mountain; Temple of the False God", "mana >= 4", None),
)
def test_lands_that_make_more(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("Mutavault", "Mutavault; Mountain", 2, 2),
    case("it cannot pay for itself and attack", "Mutavault", "damage >= 1", None),
    case("it is sick on the turn it is played", "Mountain | Mutavault", "damage >= 1", 3),
    most("it has every creature type", f"Mutavault; 2 Island; {LORD}", 7, 4),
    case("Inkmoth poisons", "Inkmoth Nexus; Mountain", "kill", 11, turns=12),
    case("and takes no life", "Inkmoth Nexus; Mountain", "damage >= 1", None),
    most("Ravine keeps its counters", "Raging Ravine; 2 Mountain; 2 Forest", 9, 6),
    most("Den brings an attacker", "Den of the Bugbear; 4 Mountain", 4, 5),
    most("an Aura falls off", "Mutavault; 2 Plains; Ethereal Armor", 7, 4),
    most("Equipment falls off", "Mutavault; Mountain; Blade", 6, 4),
)
def test_creature_lands(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    case("Sprawl", "Forest; Utopia Sprawl; Shock", "cast [Shock]", 2),
    case("Sprawl keeps its colour", "Forest; Utopia Sprawl; Shock; Opt", "cast [Shock] and cast [Opt]", None),
    case("Sprawl needs a Forest", "Mountain; Lotus Petal; Utopia Sprawl", "cast [Utopia Sprawl]", None),
    case("a thriving land", "Thriving Bluff; Shock; Opt", "cast [Shock] and cast [Opt]", 3),
    case("has no third colour", "Thriving Bluff; Opt; Llanowar Elves", "cast [Opt] and cast [Llanowar Elves]", None),
    case("Cavern", "Cavern of Souls; Goblin Guide", "cast [Goblin Guide]", 1),
    case("Cavern has one type", "Cavern of Souls; Goblin Guide; Glistener Elf", "cast [t:creature] >= 2", None),
    case("Cavern is for creatures", "Cavern of Souls; Goblin Guide; Shock", "cast [Shock]", None),
    most("Mimic", "2 Wastes; Metallic Mimic | Blank; Memnite", 6, 4),
    most("Banner helps one type", "3 Wastes; Patchwork Banner; Memnite; Ornithopter", 3, 3),
    case("a chosen land type", "Multiversal Passage; Shock; Opt", "cast [Opt]", 1),
    case("only one", "Multiversal Passage; Shock; Opt", "cast [Shock] and cast [Opt]", None),
)
def test_chosen_colours_and_types(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    case("snow mana", "2 Snow-Covered Mountain; Ice Golem", "cast [Ice Golem]", 2),
    case("for each snow symbol", "Snow-Covered Mountain; 2 Mountain; Ice Golem", "cast [Ice Golem]", None),
    most("X is what is left", "5 Swamp; Exsanguinate", 3, 5),
    case("X limits a search", "3 Forest; Green Sun's Zenith | | Tarmogoyf", "control [Tarmogoyf]", 3),
    case("to that mana value", "2 Forest; Green Sun's Zenith | | Tarmogoyf", "control [Tarmogoyf]", None),
    most("multikicker", "4 Wastes; Everflowing Chalice", 6, 5, of="mana"),
)
def test_snow_and_x(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    case("Opal counts itself", "Mox Opal; 2 Ornithopter", "mana >= 1", 1),
    case("Opal needs three", "Mox Opal; Ornithopter", "mana >= 1", None),
    case("Amber with a legend", "Plains; Mox Amber; Yoshimaru, Ever Faithful; Cloudshift", "cast [Cloudshift]", 1),
    case("Amber has only its colours", "Plains; Mox Amber; Yoshimaru, Ever Faithful; Opt", "cast [Opt]", None),
    case("Amber with no legend", "Mountain; Mox Amber; Goblin Guide", "mana >= 2", None),
    case("Chrome Mox", "Chrome Mox; 2 Shock", "cast [Shock]", 1),
    case("the imprinted card is gone", "Chrome Mox; Shock", "cast [Shock]", None),
    case("it has that card's colour", "Chrome Mox; Opt; Shock", "cast [Shock]", None),
    case("each Mox has its own card", "2 Chrome Mox; Shock", "mana >= 2", None),
    case("Diamond pays for madness", f"{LED}; Fiery Temper", "damage >= 3", 1),
    case("Diamond pays for nothing in hand", f"{LED}; Shock", "cast [Shock]", None),
    case("Diamond in response to a draw", f"Island; {LED}; Opt | Ball Lightning", "damage >= 6", 1),
)
def test_moxen(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected
