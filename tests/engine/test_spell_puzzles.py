"""Costs and casting. Each expected turn comes from the printed cards and the rules, not from the engine."""

from puzzles import card, case, puzzles, turn

INCINERATOR = "Chandra's Incinerator"
RAGAVAN = "Ragavan, Nimble Pilferer"
STAGE = "Light Up the Stage"
SLEEPER = [card("Sleeper", "Creature - Beast", "{9}", "suspend(2, {R})", "4/4")]


@puzzles(
    case("Fireblast for two Mountains", "2 Mountain; Fireblast", "damage >= 4", 2),
    case("they are tapped first", "2 Mountain; Fireblast; 3 Lightning Bolt", "damage >= 13", 2),
    case("they are gone after", "3 Mountain; 2 Fireblast", "damage >= 8", None),
    case("red lands are not Mountains", "Mountain; Blackcleave Cliffs; Fireblast", "damage >= 4", None),
    case("Grenade", "2 Mountain; Goblin Guide; Goblin Grenade", "damage >= 9", 2),
    case("Grenade needs a Goblin", "2 Mountain; Memnite; Goblin Grenade", "cast [Goblin Grenade]", None),
    case(
        "one Goblin feeds one Grenade", "3 Mountain; Goblin Guide; 2 Goblin Grenade", "cast [Goblin Grenade] >= 2", None
    ),
    case("the tapped land is sacrificed", "Forest; Crop Rotation | | Island", "control [Island]", 1),
    case("evoke draws", "3 Island; Mulldrifter | 3 Blank; Shock", "hand [Shock]", 3),
    case("evoke leaves no body", "3 Island; Mulldrifter", "damage >= 1", None),
    case("kicked", "2 Mountain; Goblin Bushwhacker | Memnite", "damage >= 4", 2),
    case("not kicked", "Mountain; Goblin Bushwhacker", "damage >= 1", 2),
    case("a spell needs its target", "Forest; Giant Growth | 2 Blank; Memnite", "cast [Giant Growth]", 4),
)
def test_alternative_and_additional_costs(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case(
        "one less",
        "Island; 2 Mountain; Goblin Electromancer; Rift Bolt; Dragon Fodder",
        "cast [Rift Bolt] and cast [Dragon Fodder] and cast [Goblin Electromancer]",
        3,
    ),
    case(
        "never a coloured pip",
        "Island; Mountain; Goblin Electromancer | Shock",
        "cast [Goblin Electromancer] and cast [Shock]",
        3,
    ),
    case("only its kind of spell", "Island; Mountain; Goblin Electromancer; Guttersnipe", "cast [Guttersnipe]", None),
    case(
        "flashback is reduced too",
        "Island; Mountain; Goblin Electromancer; Faithless Looting | 20 Blank | Faithless Looting",
        "cast [Faithless Looting] >= 2",
        3,
    ),
    case("affinity to nothing", "4 Ornithopter; Frogmite", "cast [Frogmite]", 1),
    case("affinity does not count itself", "3 Ornithopter; Frogmite", "cast [Frogmite]", None),
    case("this turn's burn", f"2 Mountain; Seal of Fire; Lightning Bolt; {INCINERATOR}", f"cast [{INCINERATOR}]", 2),
    case("not last turn's", f"2 Mountain; 3 Lightning Bolt; {INCINERATOR}", f"cast [{INCINERATOR}]", None),
    case(
        "life loss is not damage",
        f"2 Blood Crypt; Seal of Fire; Bump in the Night; {INCINERATOR}",
        f"cast [{INCINERATOR}]",
        None,
    ),
    case("nor is combat", f"2 Mountain; 3 Goblin Guide; {INCINERATOR}", f"cast [{INCINERATOR}]", None),
)
def test_reductions(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("next upkeep", "Mountain; Rift Bolt", "damage >= 3", 2),
    case("suspending is not casting", "Mountain; Rift Bolt", "cast [Rift Bolt]", 2),
    case("it costs no mana then", "Mountain; Rift Bolt; Lightning Bolt", "damage >= 6", 2),
    case("three counters", "Lotus Bloom", "mana >= 3", 4),
    case("no cost means no casting", "4 Island; Lotus Bloom", "cast [Lotus Bloom]", 4),
    case("a creature gains haste", "Mountain; Sleeper", "damage >= 4", 3, cards=SLEEPER),
    case("only from the hand", "Swamp; Mountain; Entomb | | Sleeper", "cast [Sleeper]", None, cards=SLEEPER),
)
def test_suspend(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("after burn", "2 Mountain; Shock; Skewer the Critics", "damage >= 5", 2),
    case("after combat", "Mountain; Memnite; Skewer the Critics", "cast [Skewer the Critics]", 2),
    case("after life loss", "2 Blood Crypt; Bump in the Night; Skewer the Critics", "damage >= 6", 2),
    case("after a suspended spell", "Mountain; Rift Bolt; Skewer the Critics", "damage >= 6", 2),
    case("not by itself", "3 Mountain; Skewer the Critics", "damage >= 3", 3),
    case("not after last turn's", "Mountain; Shock; Skewer the Critics", "damage >= 5", None),
    case("not after our own loss", "2 Barbarian Ring; Skewer the Critics", "damage >= 3", None),
    case("not after poison", "Forest; Mountain; Glistener Elf; Skewer the Critics", "damage >= 3", None),
    case("exiled cards last through next turn", f"Mountain; Gut Shot; {STAGE} | Blank; Shock", "damage >= 3", 2),
    case("and no longer", f"Mountain; Gut Shot; {STAGE} | 2 Lava Spike", f"damage >= 7 and cast [{STAGE}]", 4),
)
def test_spectacle(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("a second use", "Mountain; Lava Dart", "damage >= 2", 1),
    case("no third", "3 Mountain; Lava Dart", "damage >= 3", None),
    case("at its own price", "6 Blood Crypt; Bump in the Night", "damage >= 6", 6),
    case("not at that price from the hand", "Mountain; Lava Dart; Shock", "cast [Shock] and cast [Lava Dart]", 2),
    case("after a discard", "Mountain; Faithless Looting; Lava Dart", "cast [Faithless Looting] and damage >= 1", 1),
)
def test_flashback(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("dash has haste", f"2 Mountain | {RAGAVAN}", "damage >= 2", 2),
    case("a plain cast has none", f"Mountain | {RAGAVAN}", "damage >= 2", 3),
    case("dash dodges removal", f"2 Mountain; {RAGAVAN}", "damage >= 6", 4, versus="removal"),
    case("Arena gives haste", "Mountain; Arena of Glory | Young Pyromancer", "damage >= 2", 2),
    case("to two creatures", "Mountain; Arena of Glory; 2 Mogg Fanatic", "damage >= 4", 2, versus="removal"),
    case("Arena adds no mana", "Mountain; Arena of Glory; Guttersnipe", "cast [Guttersnipe]", None),
    case(
        "Arena stays tapped a turn", "Mountain; Arena of Glory | 2 Young Pyromancer", "damage >= 4", 4, versus="removal"
    ),
    case("Arena needs other red mana", "Arena of Glory | Mogg Fanatic", "damage >= 2", 3),
)
def test_dash_and_exert(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("each spell", "2 Mountain; Monastery Swiftspear; 2 Shock", "damage >= 8", 2),
    case("and no more", "2 Mountain; Monastery Swiftspear; 2 Shock", "damage >= 9", 3),
    case("it wears off", "Mountain; Monastery Swiftspear; Gitaxian Probe", "damage >= 4", 3),
    case("not for creatures", "Mountain; Monastery Swiftspear; Ornithopter", "damage >= 2", 2),
    case("for artifacts", "Mountain; Monastery Swiftspear; Mishra's Bauble", "damage >= 2", 1),
    case("not for abilities", "Mountain; Monastery Swiftspear; Street Wraith", "damage >= 2", 2),
    case("once for a suspended spell", "Mountain; Monastery Swiftspear; Rift Bolt", "damage >= 7", 3),
    case("not for suspending it", "Mountain; Monastery Swiftspear; Rift Bolt", "damage >= 8", 4),
)
def test_prowess(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("seven cards", "Barbarian Ring; Mountain; 5 Street Wraith | 2 Street Wraith", "damage >= 2", 2),
    case(
        "the Ring is not the seventh",
        "Barbarian Ring; Mountain; 5 Street Wraith | Street Wraith",
        "damage >= 2",
        None,
        turns=3,
    ),
    case(
        "the Ring does not pay for itself",
        "Barbarian Ring; 6 Street Wraith | Street Wraith",
        "damage >= 2",
        None,
        turns=3,
    ),
    case("a Ritual with seven", "2 Swamp; Cabal Ritual; 4 Street Wraith | 3 Street Wraith", "mana >= 5", 2),
    case(
        "a Ritual does not count itself",
        "2 Swamp; Cabal Ritual; 4 Street Wraith | 2 Street Wraith",
        "mana >= 5",
        None,
        turns=3,
    ),
)
def test_threshold(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("scry one", "Island; Opt | Blank; Shock", "hand [Shock]", 1),
    case("no deeper", "Island; Opt | 2 Blank; Shock", "hand [Shock]", 2),
    case("scry two, then draw", "Island; Preordain | 2 Blank; Shock", "hand [Shock]", 1),
    case("draw, then scry two", "Island; Serum Visions | Blank; Shock", "hand [Shock]", 2),
    case(
        "scry reorders",
        "Island; Preordain | Shock; Memnite",
        "control [Memnite] and hand [Shock] = 0 and hand [Blank] = 5",
        1,
    ),
    case("surveil digs", "Raucous Theater | Blank; Shock", "hand [Shock]", 2),
    case("surveil fills the graveyard", "Mountain; Raucous Theater | Blank; Lava Dart", "damage >= 1", 1, on="draw"),
    case("scry does not", "Mountain; Temple of Triumph | Blank; Lava Dart", "damage >= 1", 2, on="draw"),
    case("the fifth card", "Forest; Ancient Stirrings | 4 Blank; Memnite", "cast [Memnite]", 1),
    case("not the sixth", "Forest; Ancient Stirrings | 5 Blank; Memnite", "cast [Memnite]", 2),
    case("only what fits", "Forest; Ancient Stirrings | 2 Blank; Shock", "hand [Shock]", 4),
    case(
        "Brainstorm puts two back",
        "Island; Brainstorm; Shock | 3 Shock",
        "hand [Shock] >= 4 and hand [Blank] >= 4 and control [Island]",
        3,
    ),
    case("a tutor to hand", "2 Swamp; Demonic Tutor | | Memnite", "cast [Memnite]", 2),
    case("a tutor to the top", "Forest; Worldly Tutor | | Memnite", "cast [Memnite]", 2),
    case("a tutor in the upkeep", "Temple of Mystery; Worldly Tutor | | Memnite", "cast [Memnite]", 2),
    case("a tutor's filter", "Forest; Worldly Tutor | | Shock; Memnite", "hand [Shock]", None),
    case("a late draw", "Mishra's Bauble | Blank; Shock", "hand [Shock]", 2),
    case("is not at once", "Mountain; Mishra's Bauble | Lava Spike", "damage >= 1", 2),
)
def test_looking_and_searching(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case(
        "a Pact may be cast on the last turn", "Forest; Summoner's Pact | | Llanowar Elves", "cast [Llanowar Elves]", 1
    ),
    case("an unpaid Pact loses", "4 Forest; Summoner's Pact | | Llanowar Elves", "damage >= 1", 5),
    case("the debt needs its colours", "Forest; 4 Wastes; Summoner's Pact | | Elvish Visionary", "damage >= 1", None),
    case(
        "a Ritual pays in the upkeep",
        "2 Forest; Swamp; Dark Ritual; Summoner's Pact | | Elvish Visionary",
        "damage >= 1",
        4,
    ),
    case(
        "a Lotus off suspend pays",
        "Forest; Lotus Bloom; Summoner's Pact | | Sakura-Tribe Scout",
        "damage >= 1",
        4,
    ),
    case("echo paid", "2 Mountain; Mogg War Marshal", "damage >= 2", 3),
    case(
        "echo takes the turn's mana",
        "2 Mountain; Mogg War Marshal | Blank; Mind Stone",
        "damage >= 2 and cast [Mind Stone]",
        4,
    ),
)
def test_upkeep_debts(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("nine payments of two", "7 Gut Shot | 3 Gut Shot", "damage >= 9", 2, on="draw"),
    case("the tenth is fatal", "7 Gut Shot | 3 Gut Shot", "damage >= 10", None, on="draw"),
    case("unless life is gained", "Zuran Orb; Wastes; 5 Gut Shot | 5 Gut Shot", "damage >= 10", 5, on="draw"),
    case("a Shadow lives below thirteen", "Swamp; Death's Shadow; 4 Street Wraith", "control [Death's Shadow]", 1),
    case("and dies at fourteen", "Swamp; Death's Shadow; 3 Street Wraith", "control [Death's Shadow]", None),
    case(
        "and at thirteen",
        "Bloodstained Mire; Death's Shadow; 3 Street Wraith | | Swamp",
        "control [Death's Shadow]",
        None,
    ),
    case(
        "a fetch and a shock cost three",
        "Bloodstained Mire; Death's Shadow; 3 Street Wraith | | Blood Crypt",
        "control [Death's Shadow]",
        1,
    ),
    case(
        "a Tomb may hurt for nothing",
        "Swamp; Ancient Tomb; Death's Shadow; 3 Street Wraith",
        "control [Death's Shadow]",
        2,
    ),
    case(
        "a pain land may hurt by choice",
        "2 Sulfurous Springs; Death's Shadow; 3 Street Wraith",
        "control [Death's Shadow]",
        2,
    ),
)
def test_life(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected
