"""Combos that Pauper players know.

Each expected turn was worked out from the printed cards and the rules, and is model-labelled.
"""

from puzzles import case, most, puzzles, turn


@puzzles(
    # Glee and adapt on turn 3; each Spawn sacrificed gives a counter and a Spawn, and then it attacks.
    case("Broodscale and Sadistic Glee", "2 Forest; Swamp; Basking Broodscale; Sadistic Glee", "kill", 3),
    # The Guardian can first tap on turn 4, for two mana, and untaps for one.
    case(
        "Freed from the Real and Axebane Guardian",
        "2 Forest; Island; Overgrown Battlement; Axebane Guardian; Freed from the Real; Valakut Invoker",
        "kill",
        4,
    ),
    # The Forest makes green and blue; the blue untaps the Elf, who untaps the Forest.
    case(
        "Freed from the Real and Arbor Elf",
        "2 Forest; Arbor Elf; Utopia Sprawl; Freed from the Real; Lotus Petal; Valakut Invoker",
        "kill",
        2,
    ),
    # The Denizen's counter cancels that of persist, and the Feeder grows until it attacks.
    case(
        "Ivy Lane Denizen and Safehold Elite",
        "Swamp; 3 Forest; Carrion Feeder; Safehold Elite; Ivy Lane Denizen",
        "kill",
        4,
    ),
    # The Retrievers pay only for each other, so the Terror takes four lands.
    case(
        "Myr Retrievers and Ashnod's Altar",
        "3 Swamp; 2 Myr Retriever; Ashnod's Altar; Pactdoll Terror | Swamp",
        "kill",
        4,
    ),
    # The Golem returns the Ornithopter, whose arrival untaps it.
    case(
        "Battered Golem and Banishing Knack",
        "2 Mountain; Island; Reckless Fireweaver; Battered Golem; Banishing Knack; Ornithopter",
        "kill",
        4,
    ),
    # The Flicker costs one, and blinks the Island that pays and the Archaeomancer who returns it.
    case(
        "Familiars",
        "Plains; 2 Island; 2 Sunscape Familiar; Sage's Row Denizen; Archaeomancer | Island; Ghostly Flicker",
        "kill",
        4,
    ),
    # Three spells make ten power, which strikes twice.
    case("Kiln Fiend and Assault Strobe", "3 Mountain; Kiln Fiend; 2 Lightning Bolt; Assault Strobe", "kill", 3),
    # It attacks for seven, since two lands must stay to pay; then it eats those too and is thrown for eleven.
    most("Atog and Fling", "3 Great Furnace; Atog; Fling; 2 Ornithopter", 18, 3),
    # Seventeen milled creatures and the three that pay for Dread Return.
    case(
        "Balustrade Spy and Lotleth Giant",
        "2 Lotus Petal; Dark Ritual; Balustrade Spy; 2 Ornithopter | | 17 Grizzly Bears; Lotleth Giant; Dread Return",
        "kill",
        1,
    ),
    # Playing nothing on turn 1 lets us discard it.
    case(
        "Exhume and Ulamog's Crusher",
        "Swamp; Dark Ritual; Exhume; Ulamog's Crusher",
        "control [Ulamog's Crusher]",
        2,
        on="draw",
    ),
    # Four cycled creatures.
    most("Songs of the Damned", "Swamp; Songs of the Damned; 4 Street Wraith", 4, 1, of="mana"),
    # Four hits by Memnite, and the spell twice on turn 5.
    most("Shadow Slice", "5 Swamp; Memnite; Shadow Slice", 10, 5),
    # Looting draws two and discards the Imp, whose dredge on turn 2 just reaches the Dart.
    case(
        "Stinkweed Imp finds a flashback",
        "Mountain; Faithless Looting; Stinkweed Imp | 6 Blank; Lava Dart",
        "damage >= 1",
        2,
    ),
    # Blinked with evoke's sacrifice waiting, it is a new creature and stays.
    case("Mulldrifter and Ephemerate", "3 Island; Plains; Mulldrifter; Ephemerate", "damage >= 2", 5),
)
def test_pauper_combos(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected
