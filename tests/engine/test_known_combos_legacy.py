"""Combos that Legacy players know.

Each expected turn was worked out from the printed cards and the rules, and is model-labelled.
"""

import pytest
from puzzles import case, most, puzzles, turn

ORACLE = "Thassa's Oracle"
EMRAKUL = "Emrakul, the Aeons Torn"


@puzzles(
    # The Stage and two lands to pay make a copy without ice on turn 4.
    case("Dark Depths and Stage", "2 Forest; Thespian's Stage; Dark Depths", "kill", 5),
    # Urborg lets the Depths pay for the Hexmage on turn 2.
    case("Dark Depths and Hexmage", "Urborg, Tomb of Yawgmoth; Dark Depths; Vampire Hexmage", "kill", 3),
    # No card ever reaches their graveyard, so X=1 takes the whole library.
    case("Helm of Obedience and Rest in Peace", "5 Plains; Rest in Peace; Helm of Obedience", "kill", 5),
    # The same, with the Helm cast on turn 2.
    case("Helm of Obedience and the Leyline", "2 Ancient Tomb; Leyline of the Void; Helm of Obedience", "kill", 3),
    # Both on turn 2, then two attacks for twelve.
    case("Dreadnought and Stifle", "2 Island; Phyrexian Dreadnought; Stifle", "kill", 4),
    # Both on turn 3, and the Dreadnought enters with no trigger.
    case("Dreadnought and Dress Down", "3 Island; Phyrexian Dreadnought; Dress Down", "kill", 5),
    # We aim the Chain at ourselves, and each copy drains one.
    case("Chain of Smog and the Apprentice", "2 Swamp; Forest; Witherbloom Apprentice; Chain of Smog", "kill", 3),
    # The Ooze has the Devourer's counters without its sacrifice, and four Wurms are 24 of them.
    case(
        "Necrotic Ooze",
        "2 Swamp; Dark Ritual; Buried Alive; Reanimate | Blank; 4 Craw Wurm"
        " | Necrotic Ooze; Triskelion; Phyrexian Devourer",
        "kill",
        2,
    ),
    # The Cauldron lends Kiki-Jiki's ability to Pestermite, which can first tap on turn 4.
    case(
        "Soul Cauldron and Kiki-Jiki",
        "Swamp; 2 Island; Entomb; Agatha's Soul Cauldron; Pestermite | | Kiki-Jiki, Mirror Breaker",
        "kill",
        4,
    ),
    # Omniscience casts Emrakul, so the extra turn and its attack belong to turn 3.
    most("Show and Tell and Omniscience", f"3 Island; Show and Tell; Omniscience; {EMRAKUL}", 15, 3),
    # The Ritual pays for both.
    case("Entomb and Reanimate", "Swamp; Dark Ritual; Entomb; Reanimate | | Griselbrand", "control [Griselbrand]", 1),
    # An instant takes Emrakul from the graveyard while its shuffle waits.
    most("Shallow Grave and Emrakul", f"Swamp; Dark Ritual; Entomb; Shallow Grave | | {EMRAKUL}", 15, 1),
    # The Diamond empties the hand under the Tutor; Past in Flames repeats three spells, and Tendrils is the eleventh.
    case(
        "Infernal Tutor and Past in Flames",
        "Swamp; 2 Dark Ritual; 2 Lotus Petal; Lion's Eye Diamond; Infernal Tutor | | Past in Flames; Tendrils of Agony",
        "kill",
        1,
    ),
    # With no land the Spy mills everything, and is the third creature for Dread Return.
    case(
        "Oops, All Spells",
        f"2 Lotus Petal; Dark Ritual; Balustrade Spy | | 2 Narcomoeba; Dread Return; {ORACLE}",
        "kill",
        1,
    ),
    # The Monolith pays for its own untap, and each untap mills one.
    case(
        "Mesmeric Orb and Basalt Monolith",
        f"3 Wastes; Mesmeric Orb; Basalt Monolith | | 3 Narcomoeba; Dread Return; {ORACLE}",
        "kill",
        3,
    ),
    # The Monolith then makes three and untaps for two.
    case("Power Artifact and Grim Monolith", "3 Island; Grim Monolith; Power Artifact; Walking Ballista", "kill", 3),
    # A round costs eleven, so it takes six Islands to gain by it.
    case("High Tide and Palinchron", "4 Island; High Tide; Palinchron; Blaze | Island; Volcanic Island", "kill", 6),
    # Every trip through the Lost Mine drains one and draws one.
    case("Aluren and Acererak", "4 Forest; Aluren; Acererak the Archlich", "kill", 4),
    # One Elf hits on turn 2. On turn 3 one pays and is sacrificed, and the rest attack for 8, 4 and 4.
    most("Natural Order and Craterhoof", "3 Forest; 3 Llanowar Elves; Natural Order | | Craterhoof Behemoth", 17, 3),
    # One, plus four, doubled.
    case("Invigorate and Berserk", "Forest; Glistener Elf; Invigorate; Berserk", "kill", 2),
    # Nineteen life on top of Memnite's one power.
    case("Hatred", "Swamp; Memnite; 2 Dark Ritual; Hatred", "kill", 2),
    # The Ornithopter comes back to hand each time that it is thrown.
    case(
        "Enduring Renewal and Bombardment",
        "2 Plains; 2 Mountain; Goblin Bombardment; Enduring Renewal; Ornithopter",
        "kill",
        4,
    ),
    # Ten mana in all; half their library is more cards than they have life.
    case(
        "Peer into the Abyss and Underworld Dreams",
        "3 Swamp; 3 Dark Ritual; Underworld Dreams | Peer into the Abyss",
        "kill",
        3,
    ),
    # Each cast of the Top makes the Spawn that pays for the next.
    case(
        "Mystic Forge, Top and Fleshraker",
        "4 Wastes; Sensei's Divining Top; Glaring Fleshraker; Mystic Forge",
        "kill",
        4,
    ),
    # The library is exiled on turn 5, after the draw.
    case("Thought Lash and the Oracle", f"4 Island; Thought Lash; {ORACLE}", "kill", 5),
    # Both must come in one turn, or the draw between them loses.
    case("Paradigm Shift and the Oracle", f"4 Island; Paradigm Shift; {ORACLE}", "kill", 4),
    # The Welder can first tap on turn 2.
    case(
        "Goblin Welder",
        "Mountain; Swamp; Goblin Welder; Entomb; Ornithopter | | Wurmcoil Engine",
        "control [Wurmcoil Engine]",
        2,
    ),
    # Whichever of three copies they choose, we have one.
    case("Intuition for three copies", "3 Island; Intuition | | 3 Memnite", "cast [Memnite]", 3),
    # Brainstorm puts it back, to be the first draw of turn 2.
    case("Brainstorm and a miracle", "Volcanic Island; Brainstorm; Thunderous Wrath", "damage >= 5", 2),
    # Imprinted on turn 2, and cast once in each turn after.
    most("Isochron Scepter and a Bolt", "2 Mountain; Isochron Scepter; Lightning Bolt", 6, 4),
    # The turn ends with the Dreadnought's trigger on the stack.
    case("Dreadnought and Sundial", "3 Wastes; Sundial of the Infinite; Phyrexian Dreadnought", "kill", 5),
    # Grief is evoked on turn 1, and comes back with a Role.
    most("Grief and Not Dead After All", "Swamp; Grief; Not Dead After All; Walking Corpse", 4, 2),
    # Unmask is aimed at ourselves, for nothing.
    case("Unmask and Reanimate", "Swamp; Unmask; Walking Corpse; Reanimate; Griselbrand", "control [Griselbrand]", 1),
    # The discarded Corpse feeds it in the next upkeep.
    case("Ichorid", "Mountain; Faithless Looting; Ichorid; Walking Corpse", "damage >= 3", 2),
    # The Diamond's discard and its mana come together.
    case("Lion's Eye Diamond and Echo of Eons", "Lion's Eye Diamond; Echo of Eons", "cast [Echo of Eons]", 1),
)
def test_legacy_combos(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@pytest.mark.xfail(strict=True, raises=AssertionError, reason="damage to our own side triggers nothing for its source")
def test_stuffy_doll_and_guilty_conscience():
    """The Doll can first tap on turn 6, and the Aura answers each damage that it deals."""
    assert turn("5 Plains; Stuffy Doll; Guilty Conscience", "kill") == 6
