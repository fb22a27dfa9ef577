"""Combos that Pioneer players know.

Each expected turn was worked out from the printed cards and the rules, and is model-labelled.
"""

from puzzles import case, most, puzzles, turn

CONVOKE = "Mountain; Plains; Ornithopter; Gleeful Demolition"


@puzzles(
    # The Walker's arrival gains the first life, and Amalia explores to twenty power before she attacks.
    case(
        "Amalia and Wildgrowth Walker",
        "Plains; Swamp; Forest; Lunarch Veteran; Amalia Benavides Aguirre; Wildgrowth Walker",
        "kill",
        3,
    ),
    # Jace first; on turn 5 the Inverter leaves no library, and he draws.
    case("Inverter and Jace", "2 Island; 2 Underground Sea; Jace, Wielder of Mysteries; Inverter of Truth", "kill", 5),
    # Opt is the one card of the new library, and so the draw of turn 5.
    case("Inverter and the Oracle", "2 Island; 2 Swamp; Opt; Inverter of Truth; Thassa's Oracle", "kill", 5),
    # Two damage costs four life, and half of the rest costs all of it.
    case("Bloodletter and Slasher", "4 Swamp; Unstoppable Slasher; Bloodletter of Aclazotz", "kill", 4),
    # Half their life, doubled.
    case("Bloodletter and Rush of Dread", "5 Swamp; Bloodletter of Aclazotz; Rush of Dread", "kill", 5),
    # The Cleric's attack starts it on the turn that the Conqueror arrives.
    case("Bloodthirsty Conqueror and Starscape Cleric", "5 Swamp; Starscape Cleric; Bloodthirsty Conqueror", "kill", 5),
    # Sorin's third ability can be used at once.
    case("Sorin and Vein Ripper", "3 Swamp; Sorin, Imperious Bloodlord; Vein Ripper", "control [Vein Ripper]", 3),
    # Each Double is cast from exile before one more Quintorius: 2, 4, 6 and 8.
    case("Quintorius and Spark Double", "4 Mountain; Plains; Quintorius Kand | 4 Blank; 4 Spark Double", "kill", 5),
    # Each Cat is the Food that returns the other.
    case(
        "Ygra and two Cats",
        "2 Swamp; Forest; 2 Cauldron Familiar; Witch's Oven; Ygra, Eater of All | 2 Forest",
        "kill",
        5,
    ),
    # The Ornithopter returns the Mox, whose cast untaps and pumps it.
    case(
        "Jeskai Ascendancy and Retraction Helix",
        "Island; Mountain; Plains; Ornithopter; Jeskai Ascendancy; Retraction Helix; Mox Amber",
        "kill",
        4,
    ),
    # One copy of Expansion copies the other Expansion, without end.
    case(
        "Ral and Expansion",
        "2 Island; Mountain; Ral, Storm Conduit; Opt; 2 Expansion // Explosion | Island; Mountain",
        "kill",
        5,
    ),
    # Equipped on turn 3; with lifelink each ping untaps him.
    case(
        "Famished Paladin and Sorcerer's Wand",
        "3 Plains; Sorcerer's Wand; Famished Paladin; Squire's Devotion",
        "kill",
        4,
    ),
    # Three Treasures by turn 3: one pays, and two become a Wurm that Xenagos doubles.
    case(
        "Creativity, Wurm and Xenagos",
        "4 Mountain; 2 Strike It Rich; Indomitable Creativity | | Worldspine Wurm; Xenagos, God of Revels",
        "kill",
        4,
    ),
    # Memnite hits twice; on turn 4 it brings a Human that doubles its one and their four.
    most(
        "Winota and Angrath's Marauders",
        "2 Mountain; 2 Plains; Memnite; Winota, Joiner of Forces | 3 Blank; Angrath's Marauders",
        12,
        4,
    ),
    # Three Goblins convoke it on turn 2, and attack beside it with a counter each.
    most("Venerated Loxodon", f"{CONVOKE}; Venerated Loxodon", 10, 3),
    # Three creatures convoked it, so it may take a three-drop.
    case(
        "Knight-Errant of Eos",
        f"{CONVOKE}; Knight-Errant of Eos | 3 Blank; Centaur Courser",
        "hand [Centaur Courser]",
        2,
    ),
    # The Demon leaves them six cards on turn 6.
    case(
        "Doomsday Excruciator and Cacophony",
        "5 Underground Sea; Doomsday Excruciator; Maddening Cacophony | Swamp",
        "kill",
        7,
        turns=7,
    ),
    # The Strings untap both lands for one Bear, and the copy that Memnite casts untaps them for the other.
    case(
        "Hidden Strings on an attacker",
        "Forest; Island; Memnite; Hidden Strings; Grizzly Bears; Runeclaw Bear",
        "cast [t:bear] >= 2",
        2,
    ),
    # The Monitor's three Scions pay to blink it.
    case(
        "Eldrazi Displacer and Brood Monitor",
        "Swamp; Plains; 2 Forest; Zulaport Cutthroat; Eldrazi Displacer; Brood Monitor | 2 Forest",
        "kill",
        6,
    ),
    # Devotion is two, and the trigger comes twice.
    most("Panharmonicon and Gray Merchant", "5 Swamp; Panharmonicon; Gray Merchant of Asphodel", 4, 5),
    # With a counter, the Rage and its Role, the Hero deals five by attacking, five when thrown and five as it dies.
    most("Heartfire Hero and Burn Together", "2 Mountain; Heartfire Hero; Monstrous Rage; Callous Sell-Sword", 15, 2),
    # Four lands are tapped with the trigger waiting and four after it, so X is six.
    case("Wilderness Reclamation", "4 Taiga; Wilderness Reclamation; Electrodominance", "damage >= 6", 5),
)
def test_pioneer_combos(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected
