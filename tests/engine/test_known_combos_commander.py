"""Combos that Commander players know, against three opponents at 40 life unless a row says otherwise.

Each expected turn was worked out from the printed cards and the rules, and is model-labelled. We are on the draw.
"""

from puzzles import case, most, puzzles, turn

# Five colours, so that any card is legal, and too many to be cast by accident.
TABLE = {"commander": "Sliver Legion", "players": 4, "on": "draw", "turns": 8}
TREMORS = "Impact Tremors"
CUTTHROAT = "Zulaport Cutthroat"
BALLISTA = "Walking Ballista"


@puzzles(
    # A lifelinked attack on turn 4 earns the second counter that keeps Ballista alive.
    case("Heliod and Ballista", f"4 Plains; {BALLISTA}", "kill", 4, commander="Heliod, Sun-Crowned"),
    # The Monolith waits untapped, and once Zirda is out it makes three and untaps for two.
    case(
        "Zirda and Grim Monolith", f"3 Plains; Grim Monolith; {BALLISTA}", "kill", 3, commander="Zirda, the Dawnwaker"
    ),
    # Turn 4 pays for the Mantle but not its first untap; after that each untap adds two to her mana.
    case(
        "Marwyn and Umbral Mantle", f"5 Forest; Umbral Mantle; {BALLISTA}", "kill", 5, commander="Marwyn, the Nurturer"
    ),
    # Godo takes all of turn 6 and equipping takes turn 7; each copy brings a combat, which brings a copy.
    case("Godo and Helm", "6 Mountain | | Helm of the Host", "kill", 7, commander="Godo, Bandit Warlord"),
    # Each copy exerts to untap Kiki-Jiki for the next combat.
    case("Kiki-Jiki and Celebrant", "5 Mountain; Combat Celebrant", "kill", 5, commander="Kiki-Jiki, Mirror Breaker"),
    # Krenko can first tap on turn 5, which also pays to equip; each Goblin sacrificed untaps him.
    case(
        "Krenko and Thornbite Staff",
        f"4 Mountain; Skirk Prospector; Thornbite Staff; {TREMORS}",
        "kill",
        5,
        commander="Krenko, Mob Boss",
    ),
    # Turn 4 has no mana left to start. The ability aims at the Squirrel that pays for it, and so harms nothing.
    case(
        "Chatterfang and Plunderer",
        f"2 Forest; 2 Swamp; Chatter of the Squirrel; {CUTTHROAT}; Pitiless Plunderer",
        "kill",
        5,
        commander="Chatterfang, Squirrel General",
    ),
    # The hit on turn 4 starts it; there is always a second small creature for the next counter.
    case(
        "Hapatra and Blowfly Infestation",
        f"Forest; 2 Swamp; Memnite; Signal Pest; Blowfly Infestation; {CUTTHROAT}",
        "kill",
        4,
        commander="Hapatra, Vizier of Poisons",
    ),
    # Combat damage makes the first Treasure while the Buccaneer still attacks; each discard then makes three.
    case(
        "Malcolm and Glint-Horn",
        "2 Island; 2 Mountain; Glint-Horn Buccaneer",
        "kill",
        4,
        commander="Malcolm, Keen-Eyed Navigator",
        blanks=60,
    ),
    # The third spell of turn 4 is copied again and again, and each new Role buries the last.
    case(
        "Stella Lee and Twisted Fealty",
        "2 Island; 2 Mountain; Memnite; Ornithopter; Twisted Fealty",
        "kill",
        4,
        commander="Stella Lee, Wild Card",
    ),
    # The legend rule buries the Metamorph in time for its own trigger to aim at it.
    case(
        "Sharuum and Metamorph",
        "Swamp; Island; 3 Plains; Disciple of the Vault; Phyrexian Metamorph | Plains",
        "kill",
        6,
        commander="Sharuum the Hegemon",
    ),
    # Memnite pays for the first Sliver, and each Sliver for the next.
    case(
        "Sliver Queen and Ashnod's Altar",
        f"Swamp; Plains; Island; Mountain; Forest; {CUTTHROAT}; Ashnod's Altar | Memnite",
        "kill",
        5,
        commander="Sliver Queen",
    ),
    # Half of each library, doubled, once six lands pay the kicker.
    case("Bruvac and Cacophony", "6 Island; Maddening Cacophony", "kill", 6, commander="Bruvac the Grandiloquent"),
    # Brago hits on turn 3; each copy of his trigger blinks the Resonator and the Ring that pays for it.
    case(
        "Brago and Resonator",
        "Plains; 2 Island; Sol Ring; Strionic Resonator; Altar of the Brood",
        "kill",
        3,
        commander="Brago, King Eternal",
    ),
    # Seven lands cast both at once; each copy is aimed anew at Naru Meha and a land.
    case(
        "Naru Meha and Ghostly Flicker",
        f"5 Island; Ghostly Flicker; {BALLISTA} | 2 Island",
        "kill",
        7,
        commander="Naru Meha, Master Wizard",
    ),
    # Each discard of Dakmor Salvage gives a draw, which dredges it back, until Dread Return can fetch the Oracle.
    case(
        "Gitrog and Dakmor Salvage",
        "3 Swamp; 2 Forest; Putrid Imp; Dakmor Salvage | | Narcomoeba; Dread Return; Thassa's Oracle; 2 Blank",
        "kill",
        5,
        commander="The Gitrog Monster",
        blanks=12,
    ),
    # The Confluence leaves us at an odd total, so half of it doubled leaves us one.
    case(
        "Hidetsugu and Furnace",
        "4 Mountain; Mana Confluence; Furnace of Rath",
        "kill",
        6,
        commander="Heartless Hidetsugu",
    ),
    # One opponent: the attack on turn 7 draws a card, and each card deals the damage that draws the next.
    case(
        "Niv-Mizzet and Curiosity",
        "3 Island; 3 Mountain; Curiosity",
        "kill",
        7,
        commander="Niv-Mizzet, Parun",
        players=2,
        blanks=60,
    ),
    # Three and one on turn 4; three, one and two new Warriors on turn 5.
    most("Najeela's Warriors", "3 Mountain", 10, 5, commander="Najeela, the Blade-Blossom"),
    # An Elf cast with the Path's mana scries away one of the three Blanks.
    case(
        "Path of Ancestry and an Elf",
        "Path of Ancestry; Llanowar Elves | 3 Blank; Memnite",
        "cast [Memnite]",
        3,
        commander="Marwyn, the Nurturer",
    ),
    # The Drake untaps five lands, and three of them blink it.
    case(
        "Emiel and Peregrine Drake",
        f"2 Plains; 3 Island; Peregrine Drake; {BALLISTA}",
        "kill",
        5,
        commander="Emiel the Blessed",
    ),
    # Krenko can first tap on turn 5, and his Goblins untap him.
    case(
        "Krenko and Intruder Alarm",
        f"3 Mountain; Island; {TREMORS}; Intruder Alarm",
        "kill",
        5,
        commander="Krenko, Mob Boss",
    ),
    # The hit on turn 5 draws an eighth card; each discard then draws more, and brings another cleanup step.
    case(
        "Brallin and Curiosity",
        "3 Mountain; Island; Curiosity",
        "kill",
        5,
        commander="Brallin, Skyshark Rider",
        blanks=60,
    ),
    # Two cards each on two of their turns, seven each from the Wheel, and one attack for two.
    most(
        "Nekusar and Wheel of Fortune",
        "2 Island; 2 Swamp; Mountain; Wheel of Fortune",
        35,
        6,
        commander="Nekusar, the Mindrazer",
    ),
    # Selvala counts the Dreadnought's twelve power before its trigger resolves; two lands are left.
    most(
        "Selvala and Dreadnought",
        "4 Forest; Phyrexian Dreadnought",
        14,
        4,
        of="mana",
        commander="Selvala, Heart of the Wilds",
    ),
    # A commander may stay in exile, and Squee is cast from there with no tax.
    case(
        "Food Chain and Squee as commander",
        f"2 Mountain; Forest; {TREMORS}; Food Chain",
        "kill",
        4,
        commander="Squee, the Immortal",
    ),
    # Five lands buy a combat on turn 5, and each hit untaps them.
    case(
        "Najeela and Nature's Will",
        "Plains; Island; Swamp; Taiga; Forest; Nature's Will",
        "kill",
        5,
        commander="Najeela, the Blade-Blossom",
    ),
)
def test_combos_with_the_commander(stack, goal, expected, options):
    assert turn(stack, goal, **TABLE | options) == expected


@puzzles(
    # One enchantment a turn, and the Fountain as the sixth land starts it.
    case("Sanguine Bond and Exquisite Blood", "5 Swamp; Sanguine Bond; Exquisite Blood | Radiant Fountain", "kill", 6),
    # Two five-drops, and each brings the other back.
    case(
        "Karmic Guide and Reveillark",
        "3 Plains; Mountain; Goblin Bombardment; Karmic Guide; Reveillark | Plains",
        "kill",
        6,
    ),
    # The Titan returns the Hunter, who hides the Titan until he is sacrificed.
    case(
        "Fiend Hunter and Sun Titan",
        "3 Plains; Mountain; Goblin Bombardment; Fiend Hunter; Sun Titan | 2 Plains",
        "kill",
        6,
    ),
    # The Warder exiles the Aura that holds him up, dies, and so gives it back.
    case(
        "Relic-Warder and Animate Dead",
        f"3 Swamp; Entomb; {CUTTHROAT}; Animate Dead | | Leonin Relic-Warder",
        "kill",
        3,
    ),
    # Turn 6 has nothing left for the first blink, which costs two and untaps five.
    case(
        "Deadeye Navigator and Drake", f"4 Island; Peregrine Drake; Deadeye Navigator; {BALLISTA} | 2 Island", "kill", 7
    ),
    # With no basic land the Druid mills everything, and is one of the three that Dread Return costs.
    case(
        "Hermit Druid",
        "Bayou; Tropical Island; Hermit Druid; Memnite | | Narcomoeba; Dread Return; Thassa's Oracle",
        "kill",
        3,
    ),
    # Diver and Retriever return each other at a loss of one, and the Trawler adds two Ornithopters a round.
    case(
        "Scrap Trawler and Ironworks",
        f"4 Wastes; Myr Retriever; Scrap Trawler; Krark-Clan Ironworks | Junk Diver; Ornithopter; {BALLISTA}",
        "kill",
        4,
    ),
    # Seven mana of enchantments; each Squirrel then untaps the land that made it.
    case("Earthcraft and Squirrel Nest", f"3 Forest; Mountain; Earthcraft; Squirrel Nest; {TREMORS}", "kill", 4),
    # Seven mana of pieces, with the Ghoul as the Zombie that stays.
    case(
        "Gravecrawler and Phyrexian Altar",
        f"3 Swamp; Gravecrawler; Diregraf Ghoul; {CUTTHROAT}; Phyrexian Altar",
        "kill",
        4,
    ),
    # Each hit untaps the five lands that buy the next combat.
    case(
        "Aggravated Assault and the Sword",
        "4 Mountain; Memnite; Sword of Feast and Famine; Aggravated Assault | Mountain",
        "kill",
        5,
    ),
    # The Dragon first attacks on turn 7, and its six mana last into the main phase.
    case(
        "Aggravated Assault and Ventmaw", "4 Mountain; Forest; Aggravated Assault; Savage Ventmaw | Forest", "kill", 7
    ),
    # Squee is exiled for four mana and cast from there for three.
    case("Food Chain and Squee", f"2 Mountain; Forest; {TREMORS}; Food Chain; Squee, the Immortal", "kill", 4),
    # The Ranger is a Forest, so she returns herself to untap the Memnite that pays for her.
    case(
        "Ashaya and Quirion Ranger",
        f"2 Forest; Mountain; Memnite; Quirion Ranger; {TREMORS}; Ashaya, Soul of the Wild | 2 Forest",
        "kill",
        5,
    ),
    # The Horror takes all of turn 5; then Ring and Memnite return each other for one mana a round.
    case(
        "Hullbreaker Horror and Sol Ring",
        f"4 Island; Sol Ring; Memnite; Hullbreaker Horror | Island; {BALLISTA}",
        "kill",
        6,
    ),
    # We aim the Chain at ourselves and copy it at will.
    case("Professor Onyx and Chain of Smog", "5 Swamp; Professor Onyx; Chain of Smog | Swamp", "kill", 7),
    # One opponent: after three free spells, Haze and its copies make the four Treasures that buy it back.
    case(
        "Storm-Kiln Artist and Haze of Rage",
        "4 Mountain; Storm-Kiln Artist; Haze of Rage; Memnite | Ornithopter; Phyrexian Walker",
        "kill",
        5,
        players=2,
    ),
    # The draw of turn 6 finds no library.
    case("Leveler and Laboratory Maniac", "5 Island; Laboratory Maniac; Leveler", "kill", 6),
    # We start with the forty life that it asks for.
    case("Felidar Sovereign", "6 Plains; Felidar Sovereign", "kill", 7),
    # The Leyline supplies every land type and colour, so only the eight mana are wanting.
    case(
        "Coalition Victory and the Leyline",
        "4 Wastes; Leyline of the Guildpact; Ornithopter; Coalition Victory | 4 Wastes",
        "kill",
        8,
    ),
    # One opponent: the four spells after it gain 2, 3, 4 and 5, which makes 54.
    case(
        "Aetherflux Reservoir",
        "4 Wastes; Aetherflux Reservoir; Memnite; Ornithopter | Phyrexian Walker; Shield Sphere",
        "kill",
        4,
        players=2,
    ),
    # One opponent: Sorin sets ten on turn 6, and the Rite needs the next turn's mana.
    case(
        "Sorin and the Second Rite",
        "4 Swamp; Mountain; Sorin Markov; Hidetsugu's Second Rite | Mountain",
        "kill",
        7,
        players=2,
    ),
    # One opponent: from the upkeep of turn 7 five Thopters buy each extra turn, which counts as the same one.
    case(
        "Time Sieve and Thopter Assembly",
        f"2 Island; Swamp; Mountain; {TREMORS}; Time Sieve; Thopter Assembly | 2 Island",
        "kill",
        7,
        players=2,
    ),
    # One opponent: Time Warp is imprinted with the upkeep trigger of turn 6 waiting.
    case(
        "Panoptic Mirror and Time Warp",
        "4 Island; Juggernaut; Panoptic Mirror; Time Warp | Island",
        "kill",
        6,
        players=2,
    ),
    # On the draw, the opponents have lands from the start.
    case("Exotic Orchard at a full table", "Exotic Orchard; Sol Ring", "cast [Sol Ring]", 1),
    # Teferi returns the Ring and draws, and casting the Ring blinks Teferi.
    case(
        "Displacer Kitten and Teferi",
        "Plains; 2 Island; Sol Ring; Displacer Kitten; Teferi, Time Raveler; Laboratory Maniac",
        "kill",
        3,
        blanks=12,
    ),
    # The Alchemist can first tap on turn 3; the ability untaps the Ring, and its copy untaps him.
    case(
        "Aphetto Alchemist and Bracers",
        f"3 Island; Sol Ring; Illusionist's Bracers; Aphetto Alchemist; {BALLISTA}",
        "kill",
        3,
    ),
    # Five Swamps by Urborg: two pay the Coffers, so X is five.
    most("Cabal Coffers and Exsanguinate", "3 Swamp; Urborg, Tomb of Yawgmoth; Cabal Coffers; Exsanguinate", 15, 5),
    # Mikaeus keeps an empty Ballista alive, and undying gives it a counter to shoot.
    case("Mikaeus and Ballista", f"4 Swamp; Viscera Seer; {BALLISTA}; Mikaeus, the Unhallowed | 2 Swamp", "kill", 6),
)
def test_combos_in_the_ninety_nine(stack, goal, expected, options):
    assert turn(stack, goal, **TABLE | options) == expected
