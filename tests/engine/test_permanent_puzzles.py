"""What permanents do for each other, and counters of every kind.

Each expected turn comes from the printed cards and the rules, not from the engine.
"""

from puzzles import card, case, most, puzzles, turn

CHANDRA = "Chandra, Torch of Defiance"
CHANNELER = "Dragon's Rage Channeler"
MERCHANT = "Gray Merchant of Asphodel"
FIVE_TYPES = "Ketria Triome; Godless Shrine"
EXALTED = "triggered(attacks, pump(that, 1, 1), [creature], when=at_most(count([attacking creature]), 1))"
OWN = [
    card("Saint", "Creature - Human", "{0}", EXALTED, "0/1"),
    card("Blessing", "Sorcery", "{0}", "spell(put([Aura], hand, battlefield))"),
    card("Idol", "Enchantment", "{B}{B/G}", "idle(nothing)"),
    card("Chapel", "Enchantment", "{W}{W}{W}{W}", "idle(nothing)"),
    card("Digger", "Creature - Human", "{0}", "triggered(dies, put([creature], graveyard, hand, targeted))", "0/1"),
]


@puzzles(
    most("lords help each other", "2 Island; 2 Lord of Atlantis", 9, 4),
    most("Rancor", "Forest; Memnite; Rancor", 3, 2),
    case("an Aura needs a host", "Forest; Rancor", "cast [Rancor]", None),
    most("Auras count each other", "2 Plains; Memnite; 2 Ethereal Armor", 5, 2),
    most("an Aura that is put in finds a host", "Blessing; Memnite; Rancor", 3, 2),
    case("or does not stay", "Blessing; Wastes; Ethereal Armor", "control [Ethereal Armor]", None),
    most("on a land", "2 Forest; Wild Growth", 3, 2, of="mana"),
    most("exalted, with the rest at home", "2 Saint", 2, 2),
)
def test_lords_and_auras(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("Aid attaches the Hammer", "2 Plains; Ornithopter; Sigarda's Aid; Colossus Hammer", 10, 2),
    case("nothing else does", "5 Plains; Ornithopter; Colossus Hammer", "damage >= 1", None),
    most("Paladin with metalcraft", "2 Plains; 2 Ornithopter; Colossus Hammer; Puresteel Paladin", 10, 2),
    case("and without", "2 Plains; Ornithopter; Colossus Hammer; Puresteel Paladin", "damage >= 3", 4),
    most("Plating counts itself", "2 Wastes; 2 Ornithopter; Cranial Plating", 3, 3),
    most("Greaves", "2 Wastes; Lightning Greaves | Memnite", 1, 2),
    case("Skullclamp kills and draws", "2 Wastes; Memnite; Skullclamp | 2 Blank; Shock", "hand [Shock]", 2),
    case("only if it kills", "2 Wastes; Ornithopter; Skullclamp | 2 Blank; Shock", "hand [Shock]", 4),
    most("a living weapon", "3 Wastes; Nettlecyst", 1, 4),
)
def test_equipment(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    case("a granted tap ability is sick", "Ancient Tomb; Ornithopter; Paradise Mantle; Opt", "cast [Opt]", 2),
    case("it needs a bearer", "Wastes; Paradise Mantle; Opt", "cast [Opt]", None),
    case("Lantern", "3 Wastes; Chromatic Lantern; Lord of Atlantis", "cast [Lord of Atlantis]", 4),
    most("a land still taps once", "3 Wastes; Chromatic Lantern", 4, 4, of="mana"),
    most("only for Slivers", "2 Forest; Gemhide Sliver; Memnite", 3, 3, of="mana"),
)
def test_granted_abilities(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("double strike for a turn", "2 Mountain; Goblin Guide; Temur Battle Rage", 6, 2),
    case("a pump adds to infect", "2 Forest; Glistener Elf; 3 Giant Growth", "kill", 3),
    case("toxic deals damage too", "2 Swamp; Pestilent Syphoner", "damage >= 1", 3),
    case("a pump adds nothing to toxic", "Swamp; Forest; Pestilent Syphoner; Giant Growth", "kill", 12, turns=12),
)
def test_double_strike_infect_and_toxic(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("after the attack", "2 Mountain; Goblin Bombardment; 2 Memnite", 4, 2),
    most("undying, once", "Forest; Mountain; Young Wolf; Goblin Bombardment", 3, 2),
    most("for mana", "3 Wastes; Ashnod's Altar; 2 Ornithopter", 4, 3, of="mana"),
    most("for counters, which modular passes on", "2 Wastes; Arcbound Ravager; 2 Ornithopter", 4, 3),
    most("as often as mana allows", "2 Swamp; Carrion Feeder; Gravecrawler", 3, 2),
    most("cat and oven", "2 Swamp; Cauldron Familiar; Witch's Oven", 3, 2),
    case("the dead may be their own target", "Swamp; Viscera Seer; Digger | | Digger", "cast [Digger] >= 2", 1),
    case(
        "unless it says another",
        "2 Swamp; Viscera Seer; Myr Retriever | | Myr Retriever",
        "cast [Myr Retriever] >= 2",
        None,
        turns=3,
    ),
)
def test_sacrifice_outlets(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("a second Construct before the Saga goes", "Urza's Saga; Ancient Tomb | | Ornithopter", 3, 3),
    case("the third chapter, on the third turn", "Urza's Saga | | Sol Ring", "control [Sol Ring]", 3),
    case("it finds nothing dearer", "Urza's Saga | | Cranial Plating", "control [Cranial Plating]", None),
    most("a chapter for the next creature", "Mountain; Kumano Faces Kakkazan | 2 Memnite", 5, 3),
    most("one loyalty ability a turn", f"4 Mountain; {CHANDRA}", 4, 5),
    most("also if it makes mana", f"4 Mountain; {CHANDRA}", 6, 5, of="mana"),
    most("an emblem outlives its maker", f"4 Mountain; {CHANDRA}; 2 Ornithopter", 16, 7),
    case("loyalty is spent", "Mountain; Forest; Wrenn and Six", "damage >= 3", 4),
    case("and must be earned again", "Mountain; Forest; Wrenn and Six", "damage >= 4", 6),
)
def test_sagas_planeswalkers_and_emblems(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    case("Hub's one energy", "Aether Hub; 2 Shock", "damage >= 2", 1),
    case("is spent", "Aether Hub; 2 Shock", "damage >= 4", None),
    most("three for Guide", "Plains; Guide of Souls; 3 Ornithopter", 3, 2),
    most("two are too few", "Plains; Guide of Souls; 2 Ornithopter", 1, 2),
    case("Raptor pays with energy", "2 Mountain; Amped Raptor | Blank; Lightning Bolt", "damage >= 3", 2),
    case("as far as it goes", "2 Mountain; Amped Raptor | Blank; Ball Lightning", "cast [Ball Lightning]", None),
)
def test_energy(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("five land types", f"{FIVE_TYPES}; Tribal Flames", 5, 2),
    most("each counts once", "2 Mountain; Tribal Flames", 1, 2),
    case("domain reduces a cost", f"{FIVE_TYPES}; Scion of Draco", "cast [Scion of Draco]", 2),
    case("four types are not five", "Ketria Triome; Plains; Scion of Draco", "cast [Scion of Draco]", None),
    most("four card types", f"Mountain; {CHANNELER}; Lotus Petal; Street Wraith; Shock; Evolving Wilds", 5, 2),
    most("three card types", f"Mountain; {CHANNELER}; Lotus Petal; Street Wraith; Shock", 3, 2),
    most("Tarmogoyf", "Forest; Tarmogoyf; 2 Street Wraith; Lotus Petal", 2, 2),
    most("devotion counts hybrid symbols", f"5 Swamp; {MERCHANT}; Idol", 4, 5),
    most("and not cards in hand", f"5 Swamp; 2 {MERCHANT}", 2, 5),
    most("Nykthos", "Nykthos, Shrine to Nyx; 2 Island; 2 Lord of Atlantis", 4, 4, of="mana"),
    most("a God wakes", "4 Plains; Heliod, Sun-Crowned; Chapel", 5, 4),
    case("or sleeps", "4 Plains; Heliod, Sun-Crowned", "damage >= 1", None),
)
def test_domain_delirium_and_devotion(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected
