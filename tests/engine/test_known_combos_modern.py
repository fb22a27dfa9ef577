"""Combos that Modern players know.

Each expected turn was worked out from the printed cards and the rules, and is model-labelled.
"""

from puzzles import case, most, puzzles, stacked, turn

import deckwright

BALLISTA = "Walking Ballista"


@puzzles(
    # The Redcap persists without a counter.
    case("Melira and Redcap", "3 Swamp; Forest; Viscera Seer; Melira, Sylvok Outcast; Murderous Redcap", "kill", 4),
    # Seven mana of pieces, and none of them costs one.
    case(
        "Melira and Finks", "3 Forest; Mountain; Melira, Sylvok Outcast; Kitchen Finks; Goblin Bombardment", "kill", 4
    ),
    # Each Wolf's death clears the other's counter, and the Artist pays the life back.
    case(
        "Yawgmoth and two Wolves",
        "2 Forest; Swamp; 2 Young Wolf; Blood Artist; Yawgmoth, Thran Physician | Swamp",
        "kill",
        4,
    ),
    # Each copy of the Angel blinks Kiki-Jiki, who has haste.
    case(
        "Kiki-Jiki and Restoration Angel", "4 Mountain; Plains; Restoration Angel; Kiki-Jiki, Mirror Breaker", "kill", 5
    ),
    # Pili-Pala attacks to become tapped; the Architect pays for its untap, whose mana turns it blue.
    case("Pili-Pala and Grand Architect", f"3 Island; Pili-Pala; Grand Architect; {BALLISTA}", "kill", 3),
    # Each Retriever pays for the other.
    case(
        "Myr Retrievers and Ironworks",
        "3 Swamp; Disciple of the Vault; 2 Myr Retriever; Krark-Clan Ironworks | Swamp",
        "kill",
        4,
    ),
    # Equip and adapt on turn 3; the Spawn pay for the Fleshraker, which needs no attack.
    case(
        "Broodscale and Fleshraker",
        "3 Forest; Blade of the Bloodchief; Basking Broodscale; Glaring Fleshraker",
        "kill",
        3,
        versus="blocker",
    ),
    # The Feeder gets its counter back each time, and Memnite grows with it.
    case(
        "Spike Feeder and Archangel",
        "2 Forest; 2 Plains; Memnite; Spike Feeder; Archangel of Thune | Plains",
        "kill",
        5,
    ),
    # A Druid that is no creature does not die of its counters.
    case(
        "Devoted Druid and Swift Reconfiguration",
        f"2 Forest; Plains; Devoted Druid; Swift Reconfiguration; {BALLISTA}",
        "kill",
        3,
    ),
    # Quillspike eats each counter, and can first attack on turn 4.
    case("Devoted Druid and Quillspike", "3 Forest; Devoted Druid; Quillspike", "kill", 4),
    # Each arrival of the Cat makes the Food for its next.
    case("Samwise and the Cat", "Swamp; Forest; Plains; Viscera Seer; Samwise Gamgee; Cauldron Familiar", "kill", 3),
    # Saffi returns the Rallier, who returns Saffi.
    case(
        "Saffi and Renegade Rallier",
        "Mountain; Forest; Plains; Saffi Eriksdotter; Renegade Rallier; Goblin Bombardment",
        "kill",
        4,
    ),
    # The Elves are made on turn 3 and attack on turn 4.
    case(
        "Famished Paladin and Presence of Gond",
        "2 Plains; Forest; Soul Warden; Famished Paladin; Presence of Gond",
        "kill",
        4,
    ),
    # Three Rings chase each other round, and the last is aimed at the Altar to stop.
    case("three Oblivion Rings", "3 Plains; Altar of the Brood; 3 Oblivion Ring", "kill", 5),
    # The cascade finds it on turn 3; four Wraiths and the Agent attack on turn 4.
    most(
        "Living End",
        "Forest; 2 Island; Shardless Agent; 3 Street Wraith | Street Wraith; 6 Craw Wurm; Living End",
        14,
        4,
    ),
    # The free Rider costs seven, so it becomes an eight-drop with a counter and its own bonus.
    most(
        "Neoform and Allosaurus Rider",
        "Forest; Island; Allosaurus Rider; Neoform; 2 Craw Wurm | | Craterhoof Behemoth",
        7,
        2,
    ),
    # The Rituals pay for Ad Nauseam and the Plains for the Grace, so that the Wurms cannot kill us.
    case(
        "Ad Nauseam and Angel's Grace",
        "Swamp; Plains; 2 Dark Ritual; Ad Nauseam; Angel's Grace | 8 Craw Wurm; 2 Lotus Petal; Thassa's Oracle",
        "kill",
        2,
        blanks=0,
    ),
    # The Guildmage's ability and its attack, on turn 4.
    case("Mindcrank and Duskmantle Guildmage", "2 Island; Swamp; Duskmantle Guildmage; Mindcrank", "kill", 4),
    # Three end steps from turn 2 give the counters, and the opponent's discard to seven starts it.
    case(
        "Mindcrank and Bloodchief Ascension",
        "Mountain; Swamp; Goblin Guide; Bloodchief Ascension; Mindcrank",
        "kill",
        4,
    ),
    # Each Memnite mills the three cards that its escape costs; Breach and Oracle share turn 4.
    case(
        "Grinding Station and Breach",
        "2 Island; Mountain; Memnite; Grinding Station; Underworld Breach; Thassa's Oracle | Mountain",
        "kill",
        4,
        blanks=14,
    ),
    # The Ravager has two counters and gains six, and the Nexus gets those and one more.
    case(
        "Hardened Scales, Ravager and Inkmoth",
        "Forest; Inkmoth Nexus; Hardened Scales; Arcbound Ravager; 3 Ornithopter",
        "kill",
        3,
    ),
    # The Chamber is played four times; the Titan's lands give it haste and two more power.
    most(
        "Amulet, Summer Bloom and Titan",
        "Forest; Amulet of Vigor; Simic Growth Chamber; Summer Bloom; Primeval Titan"
        " | | Boros Garrison; Slayers' Stronghold",
        8,
        2,
    ),
    # Each land thrown at the Swans draws two more.
    case("Seismic Assault and Swans", "5 Plateau; Seismic Assault; Swans of Bryn Argoll | 30 Mountain", "kill", 4),
    # The Assault must come first, or the lands are discarded down to seven.
    case(
        "Seismic Assault and Treasure Hunt",
        "5 Volcanic Island; Seismic Assault; Treasure Hunt | 15 Mountain",
        "kill",
        4,
    ),
    # Fifteen on turn 5, and its three tokens on turn 6.
    case("Through the Breach and Worldspine Wurm", "5 Mountain; Through the Breach; Worldspine Wurm", "kill", 6),
    # Finding only two cards makes the opponent bury both.
    case(
        "Gifts Ungiven and Unburial Rites",
        "3 Island; Plains; Gifts Ungiven | | Unburial Rites; Griselbrand",
        "control [Griselbrand]",
        5,
    ),
    # Two Bolts and Manamorphose on turn 2 bring back both.
    most(
        "Arclight Phoenix",
        "2 Mountain; Faithless Looting; 2 Arclight Phoenix; Manamorphose; Lightning Bolt | Lightning Bolt",
        12,
        2,
    ),
    # The second free creature brings back both.
    most("Vengevine", "Mountain; Faithless Looting; 2 Vengevine; 2 Memnite", 8, 1),
    # The Bolt on turn 1, and again on turn 3.
    most("Snapcaster Mage and a Bolt", "Mountain; 2 Island; Lightning Bolt; Snapcaster Mage", 6, 3),
    # The tokens' trigger resolves first, so that battle cry finds them.
    most("Hero of Bladehold", "4 Plains; Hero of Bladehold", 7, 5),
    # The Arena's mana gives haste.
    most("Arena of Glory", "Mountain; Arena of Glory; Goblin Piker", 2, 2),
    # Two equips on turn 3 take two cards.
    case("Nadu and Shuko", "Forest; 2 Island; Shuko; Nadu, Winged Wisdom | 3 Blank; Craw Wurm", "hand [Craw Wurm]", 3),
    # Two Images on turn 4 and the last on turn 5.
    case("Biovisionary and three clones", "Forest; 2 Island; Biovisionary; 3 Phantasmal Image | Island", "kill", 5),
    # Bolster finds the Finks, who come back with one toughness.
    case(
        "Anafenza and Finks",
        "3 Plains; Mountain; Anafenza, Kin-Tree Spirit; Kitchen Finks; Goblin Bombardment",
        "kill",
        4,
    ),
    # The Blooms are cast on turn 4, so with the Rite there are four Dragons.
    case("Dragonstorm", "3 Mountain; 2 Lotus Bloom; Rite of Flame; Dragonstorm | | 4 Bogardan Hellkite", "kill", 4),
    # Blinked after its attack on turn 3, Griselbrand is a new creature and stays for two more.
    case(
        "Goryo's Vengeance and Ephemerate",
        "2 Swamp; Plains; Entomb; Goryo's Vengeance; Ephemerate | | Griselbrand",
        "kill",
        5,
    ),
    # Three as it returns, then three and a shrunken five.
    most("Persist and the Archon", "2 Swamp; Entomb; Persist | | Archon of Cruelty", 11, 3),
    # The debt is countered in the upkeep of turn 2.
    case("Pact of the Titan and Stifle", "Island; Pact of the Titan; Stifle", "damage >= 4", 2),
    # X is nothing, and so is the Footfalls' mana value.
    case(
        "Electrodominance and Crashing Footfalls", "2 Mountain; Electrodominance; Crashing Footfalls", "damage >= 8", 3
    ),
)
def test_modern_combos(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


def test_rosie_cotton_and_scurry_oak():
    """Her Food starts it: a token gives a counter, and a counter a token. She is partial only beside spell copies."""
    deck = stacked("Mountain; Forest; Plains; Impact Tremors; Scurry Oak; Rosie Cotton of South Lane")
    result = deckwright.solve(deck, goal="kill", turns=6, players=2)
    assert (result.turn, result.proved) == (4, True)
