"""Ways to pay for a card, and ways to use one other than casting it from the hand.

Each expected turn comes from the printed cards and the rules, not from the engine.
"""

from puzzles import card, case, most, puzzles, turn

PHLAGE = "Phlage, Titan of Fire's Fury"
NINJA = "Ninja of the Deep Hours"
KAITO = "Kaito, Bane of Nightmares"
SOKENZAN = "Sokenzan, Crucible of Defiance"
NANTUKO = "Springheart Nantuko"
COPTER = "Smuggler's Copter"
ANGLER = "Gurmag Angler"
OWN = [
    card("Bonfire", "Instant", "{2}{R}{R}", "helped(convoke); spell(damage(4))"),
    card("Toll", "Sorcery", "{3}", "helped(convoke); helped(delve); spell(damage(mana_spent))"),
    card("Elder", "Legendary Creature - Human", "{0}", size="0/1"),
    card("Outlaw", "Instant", "{9}", "plot({R}); spell(damage(2))"),
    card("Augury", "Sorcery", "{9}", "foretell({U}); spell(damage(2))"),
    card("Command", "Sorcery", "{0}", "spell(choose_one((mode(damage(1)), mode(damage(2)), mode(damage(4))), 2))"),
]


@puzzles(
    case("an artifact land counts and pays", "Seat of the Synod; 3 Ornithopter; Thoughtcast", "cast [Thoughtcast]", 1),
    case("affinity leaves the pip", "4 Ornithopter; Memnite; Thoughtcast", "cast [Thoughtcast]", None),
    case("improvise", "2 Island; 3 Ornithopter; Reverse Engineer", "cast [Reverse Engineer]", 2),
    case("improvise pays no pip", "Island; 4 Ornithopter; Reverse Engineer", "cast [Reverse Engineer]", None),
    case("nothing taps twice", "2 Seat of the Synod; 2 Ornithopter; Reverse Engineer", "cast [Reverse Engineer]", None),
)
def test_affinity_and_improvise(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    case("creatures pay", "2 Mountain; 2 Memnite; Bonfire", "cast [Bonfire]", 2),
    case("sick ones too", "2 Lotus Petal; 2 Memnite; Bonfire", "cast [Bonfire]", 1),
    case("a red one pays red", "Mountain; Goblin Guide; 2 Memnite; Bonfire", "cast [Bonfire]", 2),
    case("a colourless one does not", "Mountain; 4 Memnite; Bonfire", "cast [Bonfire]", None),
    most("they do not attack as well", "2 Mountain; 2 Memnite; Bonfire", 4, 2),
    case("an Elf pays once", "2 Mountain; Forest; Llanowar Elves; Bonfire", "cast [Bonfire]", 3),
    case("toward X", "3 Forest; Memnite; Chord of Calling | | Llanowar Elves", "control [Llanowar Elves]", 3),
    most("help is no mana spent", "Wastes; Ornithopter; Street Wraith; Toll", 1, 1),
)
def test_convoke(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    case("six cards", f"Island; Swamp; 2 Thought Scour; {ANGLER}", f"cast [{ANGLER}]", 2),
    case("three are too few", f"Island; Swamp; Thought Scour; {ANGLER}", f"cast [{ANGLER}]", None, turns=3),
    case("never the pip", f"2 Island; 2 Thought Scour; {ANGLER}", f"cast [{ANGLER}]", None, turns=3),
    case("each card once", f"Island; 2 Swamp; 2 Thought Scour; 2 {ANGLER}", f"cast [{ANGLER}] >= 2", None, turns=3),
    most("Murktide counts what it exiled", "2 Island; 2 Thought Scour; Murktide Regent", 5, 4),
)
def test_delve(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    case("for life", "Street Wraith | Shock", "hand [Shock]", 1),
    case("cycling is not casting", "Street Wraith", "cast [Street Wraith]", None),
    case("for a land type", "Mountain; Lórien Revealed | | Island", "control [Island]", 2),
    case("and no other", "Mountain; Lórien Revealed | | Forest", "control [Forest]", None),
    most("it is noticed", "2 Mountain; Drannith Stinger; 2 Street Wraith", 2, 2),
    most("it is a discard", "Mountain; Marauding Mako; 2 Street Wraith", 3, 2),
    most("channel", "2 Mountain; Twinshot Sniper", 2, 2),
    most("a land's channel", f"4 Mountain; {SOKENZAN}", 2, 4),
    most("is cheaper with a legend", f"3 Mountain; {SOKENZAN}; Elder", 2, 3),
)
def test_cycling_and_channel(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("kicked", "5 Mountain; Burst Lightning", 4, 5),
    case("one short", "4 Mountain; Burst Lightning", "damage >= 3", None),
    most("one mode", "Mountain; Plains; Goblin Guide; Boros Charm", 8, 2),
    most("two different modes", "Command", 6, 1),
    most("the second may do nothing", "2 Mountain; Swamp; Kolaghan's Command", 2, 3),
    case("a mode with a target", "2 Mountain; Abrade; Memnite", "cast [Abrade]", 2),
    case("no mode has one", "2 Mountain; Abrade", "cast [Abrade]", None),
)
def test_kicker_and_modes(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("as an Aura it does not attack", f"2 Forest; Memnite; {NANTUKO}", 4, 3),
    case("it outlives its host", f"2 Forest; {NANTUKO} | Memnite", "damage >= 1", 3, versus="sweeper:2"),
    case("it needs a host", f"2 Forest; {NANTUKO}", "damage >= 1", 4, versus="sweeper:2"),
)
def test_bestow(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("after a loot", "2 Mountain; Faithless Looting; Fiery Temper", 3, 2),
    case("at the cleanup", "Mountain; Fiery Temper", "damage >= 3", 3),
    case("for nothing", "Swamp; Putrid Imp; Blazing Rootwalla", "control [Blazing Rootwalla]", 1),
    case("now or never", "Mountain; Faithless Looting; Fiery Temper", "damage >= 1", None, turns=2),
    case("not when milled", "Island; Lotus Petal; Thought Scour | Fiery Temper", "damage >= 1", None, turns=1),
)
def test_madness(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("plotted, for a later turn", "Mountain; Outlaw", 2, 2),
    case("plotting is not casting", "Mountain; Lotus Petal; Outlaw", "cast [Outlaw]", 2),
    case("foretold", "2 Island; Behold the Multiverse", "cast [Behold the Multiverse]", 3),
    case("not on the same turn", "Ancient Tomb; Lotus Petal; Augury", "cast [Augury]", 2),
    case("nor without its cost", "Ancient Tomb; Augury", "cast [Augury]", None),
    case("warp", "3 Mountain; Nova Hellkite", "damage >= 4", 3),
    case("only from the hand", "4 Mountain; Nova Hellkite", "damage >= 5", None),
    most("then at its full cost", "5 Mountain; Nova Hellkite", 8, 5),
)
def test_plot_foretell_and_warp(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    case("unescaped, it is sacrificed", f"2 Mountain; Plains; {PHLAGE}", "damage >= 4", None),
    most("escaped, it stays", f"2 Sacred Foundry; Steam Vents; Plains; 2 Thought Scour; {PHLAGE}", 15, 5),
    case(
        "it takes five other cards",
        f"2 Sacred Foundry; Steam Vents; Plains; Thought Scour; Street Wraith; {PHLAGE}",
        "damage >= 4",
        None,
        turns=4,
    ),
    case("rebound", "Plains; Memnite; Ephemerate | | 2 Ephemerate", "cast [Ephemerate] >= 2", 2),
    case("only once", "Plains; Memnite; Ephemerate | | 2 Ephemerate", "cast [Ephemerate] >= 3", None),
    most("Snapcaster", "Mountain; 2 Island; Lightning Bolt; Snapcaster Mage", 6, 3),
    case(
        "for that turn only",
        "Mountain; Island; Lava Spike; Snapcaster Mage | | Lava Spike",
        "cast [Lava Spike] >= 2",
        None,
    ),
    case(
        "flashback plays no land",
        "Mountain; 2 Lotus Petal; 2 Pyretic Ritual; Past in Flames; Entomb | | Valakut Awakening",
        "control [t:land] >= 2",
        None,
        turns=3,
    ),
    most("Past in Flames", "5 Mountain; Lightning Bolt; Past in Flames", 6, 5),
)
def test_escape_rebound_and_second_casts(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("in place of an attacker", f"2 Island; Memnite; {NINJA}", 2, 2),
    case("which must attack first", f"2 Island; {NINJA} | Ornithopter", "damage >= 1", 3),
    case("it is not cast", f"2 Island; Ornithopter; {NINJA}", f"cast [{NINJA}]", None),
    most("a planeswalker", f"Island; Swamp; Lotus Petal; Ornithopter; {KAITO}", 3, 2),
    most("is no creature on their turn", f"Island; Swamp; Lotus Petal; Ornithopter; {KAITO}", 8, 3, versus="sweeper:2"),
)
def test_ninjutsu(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("the crew does not attack", f"2 Wastes; {COPTER}; Memnite", 4, 3),
    case("it takes power", f"2 Wastes; {COPTER}; Ornithopter", "damage >= 1", None),
    most("the crew may be sick", f"2 Wastes; {COPTER} | Blank; Memnite", 3, 3),
    case("the Vehicle may not", f"Ancient Tomb; {COPTER}; Memnite", "damage >= 1", 2),
    most("at the beginning of combat", "Plains; 2 Swamp; Entomb; Greasefang, Okiba Boss | | Parhelion II", 13, 3),
)
def test_crew(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    most("until our next turn ends", "2 Mountain; Reckless Impulse | Blank; 2 Lightning Bolt", 6, 3),
    case("at once", "Mountain; Experimental Synthesizer | Memnite", "control [Memnite]", 1),
    case("at its cost", "Mountain; Experimental Synthesizer | Shock", "cast [Shock]", 2),
    case("a land takes the land drop", "Mountain; Experimental Synthesizer | Island", "control [Island]", 2),
)
def test_impulse_draw(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected
