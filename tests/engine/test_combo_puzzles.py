"""Copies, cards that come from unusual places, and other ways to win.

Each expected turn comes from the printed cards and the rules, not from the engine.
"""

from puzzles import card, case, most, puzzles, turn

PYROMANCER = "Viashino Pyromancer"
ARCHON = "Archon of Cruelty"
CASCADE = "2 Mountain; 2 Forest; Bloodbraid Elf | 3 Blank"
AGENT = "Forest; 2 Island; Shardless Agent | 2 Blank"
MIRROR = "activated(cost(tap), create_copy(target([-legendary creature]), change=change(abilities=has(haste))))"
OWN = [
    card("Mirror", "Legendary Artifact", "{0}", MIRROR),
    card("Sprite", "Creature - Faerie", "{0}", "triggered(enters, untap(each([legendary])))", "2/1"),
    card("Friend", "Legendary Creature - Elk", "{R}", "has(haste)", "2/2"),
]


@puzzles(
    most("a copy for each earlier spell", "2 Mountain; 2 Ornithopter; Grapeshot", 3, 2),
    most("of this turn", "2 Mountain; Shock; Grapeshot", 3, 2),
    most("copies are not cast", "4 Mountain; Ornithopter; 2 Grapeshot", 5, 4),
    most("tokens", "4 Mountain; Ornithopter; Empty the Warrens", 4, 5),
)
def test_storm(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("a free spell", f"{CASCADE}; Lightning Bolt", 6, 4),
    most("past lands and equal costs", f"{CASCADE}; Forest; Bloodbraid Elf; Lightning Bolt", 6, 4),
    most("the first, not the best", f"{CASCADE}; Shock; Ball Lightning", 5, 4),
    most("X is nothing", f"{CASCADE}; Walking Ballista", 3, 4),
    most("a card with no cost", f"{AGENT}; Crashing Footfalls", 10, 4),
    case("a split card costs both halves", f"{AGENT}; Fire // Ice", "damage >= 1", None, turns=3),
)
def test_cascade(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("a copy of a spell", "3 Mountain; Lightning Bolt; Reverberate", 6, 3),
    most("of the next spell only", "3 Mountain; Island; 2 Lightning Bolt; Galvanic Iteration", 9, 3),
    most("a clone enters as the original does", f"Mountain; Island; {PYROMANCER}; Phantasmal Image", 6, 3),
    case("with nothing to copy it dies", "2 Island; Phantasmal Image", "control [Phantasmal Image]", None),
    most("counters are not copied", "2 Island; Walking Ballista; Phantasmal Image", 2, 3),
    most("a copy of an artifact", "2 Wastes; Sol Ring; Phyrexian Metamorph", 6, 3, of="mana"),
    most("a token copy", "Mirror; Memnite", 1, 1),
    case("without end", "Mirror; Sprite", "kill", 1),
)
def test_copies_and_clones(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("it enters again, after its attack", f"Plains; Mountain; {PYROMANCER}; Cloudshift", 6, 3),
    most("at the end step", f"2 Plains; Mountain; {PYROMANCER}; Flickerwisp", 6, 3),
    case("a land comes back untapped", "4 Plains; Felidar Guardian | 2 Blank; Cloudshift", "cast [Cloudshift]", 4),
    case("but not if it enters tapped", "4 Temple of Silence; Felidar Guardian; Cloudshift", "cast [Cloudshift]", 6),
)
def test_flicker(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    case("five Glimpses", "Island; Swamp; 5 Glimpse the Unthinkable", "kill", 6),
    case("four", "Island; Swamp; 4 Glimpse the Unthinkable", "kill", None),
    case("Reanimate", f"Swamp; Entomb; Reanimate | | {ARCHON}", f"control [{ARCHON}]", 2),
    case("from the hand only by way of the cleanup", f"Swamp; Reanimate; {ARCHON}", f"control [{ARCHON}]", 3),
    case("Unearth is for the small", f"Swamp; Entomb; Unearth | | {ARCHON}", f"control [{ARCHON}]", None),
    most("Persist shrinks it", f"2 Swamp; Entomb; Persist | | {ARCHON}", 11, 3),
    case("and takes no legend", "2 Swamp; Entomb; Persist | | Griselbrand", "control [Griselbrand]", None),
    most("Animate Dead", f"2 Swamp; Entomb; Animate Dead | | {ARCHON}", 11, 3),
    case("for one attack", "2 Swamp; Entomb; Goryo's Vengeance | | Griselbrand", "damage >= 7", 2),
    case("and no second", "2 Swamp; Entomb; Goryo's Vengeance | | Griselbrand", "damage >= 8", None, turns=3),
    most("Sneak Attack", f"5 Mountain; Sneak Attack; {ARCHON}", 12, 5),
    case("Vial", "Wastes; Aether Vial; Tarmogoyf", "control [Tarmogoyf]", 3),
)
def test_mill_and_reanimation(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("a wish", "2 Mountain; Burning Wish", 3, 3, sideboard="Lava Spike"),
    case("for its kind of card", "2 Mountain; Burning Wish", "damage >= 1", None, sideboard="Lightning Bolt"),
    case("each copy once", "3 Mountain; 2 Burning Wish", "damage >= 4", None, sideboard="Lava Spike"),
    case("to be played this turn", "4 Mountain; Wish", "damage >= 3", 4, sideboard="Lightning Bolt"),
    case("and not the next", "3 Mountain; Wish", "damage >= 3", None, sideboard="Lightning Bolt"),
    most("Karn", "4 Wastes; Karn, the Great Creator", 1, 5, sideboard="Memnite"),
    most("a companion costs three more", "3 Mountain", 2, 4, companion="Friend"),
    case("and comes once", "6 Mountain", "damage >= 3", None, companion="Friend", versus="removal"),
    case("other cards stay outside", "4 Mountain", "damage >= 1", None, sideboard="Friend"),
)
def test_wishes_and_companions(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    case("Oracle with two cards left", "2 Island; Thassa's Oracle", "kill", 2, blanks=3),
    case("not with three", "2 Island; Thassa's Oracle", "kill", 3, blanks=4),
    case("Maniac", "3 Island; Laboratory Maniac", "kill", 4, blanks=2),
    case("too late", "3 Island; Laboratory Maniac", "kill", None, blanks=1),
    case("forty life at the upkeep", "6 Plains; Felidar Sovereign", "kill", 7, turns=7, commander="Friend"),
    case("twenty", "6 Plains; Felidar Sovereign", "kill", None, turns=7),
)
def test_other_ways_to_win(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected
