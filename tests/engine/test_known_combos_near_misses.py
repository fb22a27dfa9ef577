"""Lines that look like known combos, but that the rules forbid or delay.

Each expected turn was worked out from the printed cards and the rules, and is model-labelled.
"""

from puzzles import case, most, puzzles, turn

TABLE = {"commander": "Sliver Legion", "players": 4, "on": "draw"}
BALLISTA = "Walking Ballista"
ORACLE = "Thassa's Oracle"
EMRAKUL = "Emrakul, the Aeons Torn"
ISAMARU = "Isamaru, Hound of Konda"


@puzzles(
    # Nobody gains or loses the first life.
    case("Bond and Blood with no start", "5 Swamp; Sanguine Bond; Exquisite Blood", "kill", None, turns=7),
    # The Redcap comes back once.
    case("Redcap without Melira", "4 Swamp; Viscera Seer; Murderous Redcap", "kill", None, turns=5),
    # Nothing clears the one Wolf's counter: it is gone when the ability resolves.
    case(
        "Yawgmoth and one Wolf",
        "2 Forest; 2 Swamp; Young Wolf; Blood Artist; Yawgmoth, Thran Physician",
        "kill",
        None,
        turns=4,
    ),
    # In the graveyard it is no Zombie that we control.
    case(
        "Gravecrawler alone",
        "3 Swamp; Gravecrawler; Blood Artist; Phyrexian Altar",
        "cast [Gravecrawler] >= 2",
        None,
        turns=4,
    ),
    # It returns another artifact, never itself.
    case("one Myr Retriever", "3 Swamp; Myr Retriever; Ashnod's Altar", "cast [Myr Retriever] >= 2", None, turns=4),
    # Colourless cards share no colour.
    case("Grindstone without Painter", "3 Mountain; Grindstone", "kill", None),
    # It stops after X cards.
    case("Helm of Obedience alone", "5 Plains; Helm of Obedience", "kill", None),
    # The Depths make no mana, and the Stage cannot pay for itself.
    case("Depths and Stage a land short", "Forest; Thespian's Stage; Dark Depths", "damage >= 1", None),
    # Three mana untap it for three.
    most("Basalt Monolith alone", "3 Wastes; Basalt Monolith", 6, 4, of="mana"),
    # Earthcraft untaps only basic lands.
    case("Squirrel Nest on a dual land", "4 Taiga; Earthcraft; Squirrel Nest; Impact Tremors", "kill", None, turns=5),
    # The Spy and one Narcomoeba are only two creatures.
    case(
        "Oops with one Narcomoeba",
        f"2 Lotus Petal; Dark Ritual; Balustrade Spy | | Narcomoeba; Dread Return; {ORACLE}",
        "kill",
        None,
        turns=3,
    ),
    # The Giant does not count itself.
    most(
        "Lotleth Giant a creature short",
        "2 Lotus Petal; Dark Ritual; Balustrade Spy; 2 Ornithopter | | 16 Grizzly Bears; Lotleth Giant; Dread Return",
        19,
        1,
    ),
    # The fourth Wurm kills us.
    case(
        "Ad Nauseam without the Grace",
        f"2 Swamp; 2 Dark Ritual; Ad Nauseam | 8 Craw Wurm; 2 Lotus Petal; {ORACLE}",
        "kill",
        None,
        turns=3,
        blanks=0,
    ),
    # Eight poison.
    case(
        "Inkmoth an artifact short",
        "Forest; Inkmoth Nexus; Hardened Scales; Arcbound Ravager; 2 Ornithopter",
        "kill",
        None,
        turns=3,
    ),
    # The Wall stops a Broodscale of any size.
    case(
        "Broodscale against a blocker",
        "2 Forest; Swamp; Basking Broodscale; Sadistic Glee",
        "kill",
        None,
        turns=3,
        versus="blocker",
    ),
    # Each damage draws a card, and the library has fewer than they have life.
    case(
        "Niv-Mizzet runs out of cards",
        "3 Island; 3 Mountain; Curiosity",
        "kill",
        None,
        turns=7,
        **TABLE | {"commander": "Niv-Mizzet, Parun"},
    ),
    # Three spells after it make 49 life.
    case(
        "the Reservoir a life short",
        "4 Wastes; Aetherflux Reservoir; Ornithopter; Phyrexian Walker | Shield Sphere",
        "kill",
        None,
        turns=5,
        **TABLE | {"players": 2},
    ),
    # Three creatures convoked it, and the Giant costs four.
    case(
        "Knight-Errant and a four-drop",
        "Mountain; Plains; Ornithopter; Gleeful Demolition; Knight-Errant of Eos | 3 Blank; Hill Giant",
        "hand [Hill Giant]",
        None,
        turns=2,
    ),
    # A Bird shares no type with Marwyn, so there is no scry.
    case(
        "Path of Ancestry and a Bird",
        "Path of Ancestry; Birds of Paradise | 3 Blank; Memnite",
        "cast [Memnite]",
        4,
        **TABLE | {"commander": "Marwyn, the Nurturer"},
    ),
    # A green commander's Tower makes no red.
    case(
        "Command Tower off colour",
        "Command Tower; Lightning Bolt",
        "damage >= 1",
        None,
        **TABLE | {"commander": "Marwyn, the Nurturer"},
    ),
    # Mana cannot pay for it.
    case(
        "Hogaak from lands",
        "6 Swamp; Hogaak, Arisen Necropolis | Swamp",
        "cast [Hogaak, Arisen Necropolis]",
        None,
        turns=7,
    ),
    # The Scepter takes only an instant.
    case("Isochron Scepter and a sorcery", "2 Mountain; Isochron Scepter; Lava Spike", "damage >= 4", None),
    # Melira forbids the counter, so the cost cannot be paid.
    case(
        "Devoted Druid and Melira",
        f"3 Forest; Devoted Druid; Melira, Sylvok Outcast; {BALLISTA}",
        "kill",
        None,
        turns=4,
    ),
    # The Angel's copy cannot blink an Angel.
    case("Splinter Twin and Restoration Angel", "3 Mountain; 2 Plains; Restoration Angel; Splinter Twin", "kill", None),
    # Vesuva enters as the Depths do, with the ice.
    case("Dark Depths and Vesuva", "Dark Depths; Vesuva", "damage >= 1", None),
    # Food Chain's mana casts only creatures.
    case("Food Chain and Blaze", "2 Forest; Mountain; Food Chain; Ornithopter; Blaze", "damage >= 3", None, turns=4),
    # A spell cast for nothing has an X of nothing.
    case("Omniscience and Blaze", "3 Island; Show and Tell; Omniscience; Blaze", "damage >= 1", None),
    # It frees only spells from the hand.
    case("Omniscience and a commander", "3 Island; Show and Tell; Omniscience", "cast [Sliver Legion]", None, **TABLE),
    # The Ironworks is not tapped for its mana.
    most(
        "Kinnan and Ironworks",
        "2 Island; 2 Forest; Krark-Clan Ironworks",
        6,
        5,
        of="mana",
        **TABLE | {"commander": "Kinnan, Bonder Prodigy"},
    ),
    # A mana ability is not copied.
    case("Rings and a mana ability", "3 Wastes; Rings of Brighthearth; Thran Dynamo; Lotus Petal", "mana >= 8", None),
    # The Key still costs one, so it adds only one to the five of the lands and the Ring.
    case(
        "Zirda never makes it free", "3 Plains; Zirda, the Dawnwaker; Sol Ring; Voltaic Key", "mana >= 7", None, turns=4
    ),
    # The two cost eight in all.
    case(
        "Protean Hulk for Kiki-Jiki and Pestermite",
        "5 Mountain; Through the Breach; Protean Hulk | | Kiki-Jiki, Mirror Breaker; Pestermite",
        "kill",
        None,
    ),
    # Escape exiles three other cards, and there are two.
    case(
        "Underworld Breach a card short",
        "2 Mountain; Underworld Breach; 2 Lotus Petal; Lightning Bolt",
        "damage >= 4",
        None,
        turns=2,
    ),
    # A library of three is more than a devotion of two.
    case("the Oracle a card short", f"2 Island; {ORACLE}", "kill", None, turns=2, blanks=4),
    # Dredge 5 needs five cards, and there are four.
    case(
        "dredge with a short library",
        "Mountain; Faithless Looting; Stinkweed Imp | 5 Blank; Lava Dart",
        "damage >= 1",
        None,
        turns=2,
        blanks=0,
    ),
    # It returns only when it is milled.
    case("Narcomoeba discarded", "Mountain; Faithless Looting; Narcomoeba", "control [Narcomoeba]", None),
    # With no land to discard it never arrives.
    case("Mox Diamond with no land", "Mox Diamond", "mana >= 1", None),
    # The Diamond discards the spell that it would pay for.
    case("Lion's Eye Diamond and a spell in hand", "Lion's Eye Diamond; Lightning Bolt", "damage >= 1", None),
    # A split card in the hand costs both halves.
    case("Isochron Scepter and a split card", "2 Mountain; Isochron Scepter; Fire // Ice", "damage >= 3", None),
    # Natural Order takes a green creature.
    case(
        "Natural Order and Memnite",
        "4 Forest; Memnite; Natural Order | | Craterhoof Behemoth",
        "cast [Natural Order]",
        None,
    ),
    # With no Blood Artist each card costs a life: three draws and nineteen more do not reach the Wurm.
    case(
        "Yawgmoth runs out of life",
        "2 Taiga; 2 Swamp; 2 Young Wolf; Yawgmoth, Thran Physician | 22 Blank; Craw Wurm",
        "hand [Craw Wurm]",
        None,
        turns=4,
    ),
    # Aluren pays the mana cost, but not the tax.
    case(
        "Aluren and a commander",
        "4 Forest; Aluren; Goblin Bombardment | Mountain",
        "kill",
        None,
        turns=5,
        **TABLE | {"commander": ISAMARU},
    ),
    # A card with no mana cost has no escape cost either.
    case(
        "Underworld Breach and Lotus Bloom",
        "2 Badlands; Entomb; Underworld Breach; 3 Lotus Petal | | Lotus Bloom",
        "cast [Lotus Bloom]",
        None,
        turns=3,
    ),
    # Only one copy can be found, and the opponent buries it.
    case("Gifts Ungiven for one name", "4 Island; Gifts Ungiven | | 4 Memnite", "cast [Memnite]", None, turns=5),
)
def test_a_piece_short(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    # Both are cast on turn 1, but Pestermite cannot tap yet.
    case("Splinter Twin on a new creature", "Volcanic Island; 2 Black Lotus; Pestermite; Splinter Twin", "kill", 2),
    # Both are cast on turn 1, but the Druid cannot tap yet.
    case("a new Devoted Druid", f"Plains; Black Lotus; Devoted Druid; Vizier of Remedies; {BALLISTA}", "kill", 2),
    # The untap symbol waits a turn as the tap symbol does.
    case("a new Pili-Pala", f"3 Island; Grand Architect; {BALLISTA} | Blank; Pili-Pala; Island", "kill", 4),
    # Drawn on turn 4 it has one counter, and dies of its first ping.
    case("Heliod and a new Ballista", f"4 Plains; Heliod, Sun-Crowned | 2 Blank; {BALLISTA}", "kill", 5),
    # The Forest stops the Druid, who must wait to untap.
    case(
        "Hermit Druid meets a basic land",
        f"Bayou; Tropical Island; Hermit Druid; Memnite | | Forest; Narcomoeba; Dread Return; {ORACLE}; Blank",
        "kill",
        4,
    ),
    # With no graveyard the Inverter leaves nothing to draw, so both must come in one turn.
    case("Inverter with an empty graveyard", f"3 Island; 2 Swamp; Inverter of Truth; {ORACLE} | Island", "kill", 6),
    # Emrakul is not cast, so there is no extra turn.
    case("Show and Tell without Omniscience", f"3 Island; Show and Tell; {EMRAKUL}", "damage >= 15", 4),
    # The shuffle resolves before a sorcery can be cast.
    case(
        "Reanimate and Emrakul",
        f"Swamp; Dark Ritual; Entomb; Reanimate | | {EMRAKUL}",
        f"control [{EMRAKUL}]",
        None,
        turns=3,
    ),
    # The Pet that pays for it lands on top of Griselbrand.
    case(
        "Shallow Grave takes the top creature",
        "Swamp; Entomb; Blood Pet; Shallow Grave | | Griselbrand",
        "control [Griselbrand]",
        None,
        turns=4,
    ),
    # A card in the opening hand was never drawn.
    case("a miracle in hand", "6 Mountain; Thunderous Wrath", "damage >= 5", 6),
    # The Probe would draw it second; left alone, it is the first draw of turn 2.
    case("a miracle drawn second", "Mountain; Gitaxian Probe | Blank; Thunderous Wrath", "damage >= 5", 2, on="draw"),
    # A creature that deals no damage casts no copy.
    most("cipher on an Ornithopter", "5 Swamp; Ornithopter; Shadow Slice", 3, 5),
    # A third equip takes no third card.
    case(
        "Nadu triggers twice",
        "Forest; 2 Island; Shuko; Nadu, Winged Wisdom | 4 Blank; Craw Wurm",
        "hand [Craw Wurm]",
        4,
    ),
    # The sacrifice comes before any attack.
    case("Dreadnought without Stifle", "2 Island; Phyrexian Dreadnought", "damage >= 1", None),
    # Each mode is chosen once.
    case("Demonic Pact", "4 Swamp; Demonic Pact", "damage >= 5", None, turns=9),
    # The Shot is the second card that the Probe draws, after the graveyard has been given its flashback.
    case(
        "Past in Flames and a later spell",
        "4 Mountain; Past in Flames; Gitaxian Probe | 4 Blank; Gut Shot",
        "damage >= 2",
        5,
    ),
    # It never reaches the graveyard.
    case(
        "Shallow Grave and Blightsteel",
        "Swamp; Dark Ritual; Entomb; Shallow Grave | | Blightsteel Colossus",
        "control [Blightsteel Colossus]",
        None,
        turns=3,
    ),
    # The Elixir lets a new creature tap, but not attack.
    case("Thousand-Year Elixir is not haste", "4 Mountain; Thousand-Year Elixir | 2 Blank; Memnite", "damage >= 1", 5),
    # A land played this turn is as new as any creature.
    case("a new Mutavault", "Mountain | Mutavault", "damage >= 1", 3),
    # Only his first attack of a turn brings a combat.
    most("Godo without the Helm", "6 Mountain; Godo, Bandit Warlord", 6, 7),
    # He is exerted once a turn, and untaps only the others.
    most("Combat Celebrant alone", "3 Mountain; Combat Celebrant", 4, 4),
    # The extra turn ends the game, so it is worth taking only last.
    most("Final Fortune", "2 Mountain; Memnite; Final Fortune", 3, 3),
    # The opponent has the Talisman after its first use.
    case("Wishclaw Talisman twice", "3 Swamp; Wishclaw Talisman | | 2 Memnite", "cast [Memnite] >= 2", None),
    # Lurrus casts one card a turn from the graveyard.
    case("Lurrus and Black Lotus", "Black Lotus; Lurrus of the Dream-Den", "cast [Black Lotus] >= 3", 2),
    # The Lotus is exiled when it is sacrificed again.
    case("Yawgmoth's Will and Black Lotus", "Black Lotus; Yawgmoth's Will", "cast [Black Lotus] >= 3", None, turns=3),
    # The cards come at the end step, too late for a creature.
    case("Necropotence", "Swamp; Dark Ritual; Necropotence | 3 Blank; Memnite", "cast [Memnite]", 2),
    # Storm counts the spells before it, not one cast in response.
    most("Grapeshot and Reverberate", "4 Mountain; Grapeshot; Reverberate", 2, 4),
    # The first Grapeshot has no copies and is taken back; the second has two.
    case("Grapeshot and Remand", "6 Volcanic Island; Grapeshot | Remand", "damage >= 4", None),
    # Looting leaves one land, and the shuffle does not wait for the next turn.
    case(
        "Goryo's Vengeance a turn after Emrakul",
        f"2 Badlands; Faithless Looting; Goryo's Vengeance; {EMRAKUL}",
        "damage >= 15",
        None,
        turns=2,
    ),
    # The Grace ends with the turn, and so does a player below one life.
    case(
        "Angel's Grace wears off",
        "Plains; Swamp; 2 Dark Ritual; Ad Nauseam; Angel's Grace | 8 Craw Wurm; Memnite",
        "damage >= 1",
        None,
        turns=3,
        blanks=5,
    ),
)
def test_the_wrong_time(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    # A black Aura cannot hold her, so she is sacrificed before combat.
    case(
        "Animate Dead and protection",
        "2 Swamp; Entomb; Animate Dead | | Akroma, Angel of Wrath",
        "damage >= 1",
        None,
        turns=4,
    ),
    # The only creature has protection from red.
    case(
        "Splinter Twin and protection",
        "2 Plains; 2 Mountain; Kor Firewalker; Splinter Twin",
        "cast [Splinter Twin]",
        None,
    ),
    # The only creature has shroud.
    case("Curiosity and shroud", "Forest; Island; Nimble Mongoose; Curiosity", "cast [Curiosity]", None),
    # Kiki-Jiki copies no legend.
    case(
        "Kiki-Jiki and a legend",
        f"4 Mountain; Plains; {ISAMARU} | 3 Blank; Kiki-Jiki, Mirror Breaker",
        "damage >= 11",
        None,
        turns=5,
    ),
    # One of the two goes before either can attack.
    case("a clone of a legend", f"Plains; Island; {ISAMARU}; Phantasmal Image", "damage >= 5", None, turns=3),
    # One Opal goes before the three artifacts can be counted.
    case("two Mox Opals", "2 Mox Opal; Ornithopter", "mana >= 1", None, turns=2),
    # The target is chosen before the three are sacrificed.
    case(
        "Dread Return for its own cost",
        "Swamp; Entomb; 3 Memnite | | Dread Return",
        "cast [Dread Return]",
        None,
        turns=2,
    ),
    # No spell is there to be copied.
    case("Twincast alone", "2 Island; Twincast", "cast [Twincast]", None),
    # It needs two targets, and the Lotus is one.
    case("Ghostly Flicker with one target", "Black Lotus; Ghostly Flicker", "cast [Ghostly Flicker]", None, turns=2),
    # A Treasure that pays for the spell is not there to be destroyed.
    case(
        "Creativity on the Treasure that pays",
        "4 Mountain; Strike It Rich; Indomitable Creativity | | Archon of Cruelty",
        "control [Archon of Cruelty]",
        4,
    ),
    # The opponent hands us anything else.
    case("Intuition for a single copy", "3 Island; Intuition | | Memnite; 2 Ornithopter", "cast [Memnite]", None),
    # The opponent hands us the Rites, which cost five from the hand and four from the graveyard.
    case(
        "Intuition for Unburial Rites",
        "Island; Plains; 3 Swamp; Intuition | | 2 Griselbrand; Unburial Rites",
        "control [Griselbrand]",
        5,
    ),
    # The Rite does nothing at twenty.
    case("the Second Rite at the wrong total", "4 Mountain; Hidetsugu's Second Rite", "damage >= 1", None),
    # A copy has as many targets as the spell, and with no creature Twinflame has none.
    case(
        "Dualcaster and Twinflame with no creature",
        "5 Mountain; Twinflame | 3 Blank; Dualcaster Mage",
        "kill",
        None,
        turns=5,
    ),
    # Goryo's Vengeance takes only a legend, and Persist none.
    case(
        "Goryo's Vengeance and the Archon",
        "2 Swamp; Entomb; Goryo's Vengeance | | Archon of Cruelty",
        "damage >= 1",
        None,
    ),
    case("Persist and Griselbrand", "2 Swamp; Entomb; Persist | | Griselbrand", "control [Griselbrand]", None),
    # Emrakul's protection stops a coloured spell.
    case(
        "Emrakul and Giant Growth",
        f"2 Island; Forest; Show and Tell; {EMRAKUL}; Giant Growth",
        "cast [Giant Growth]",
        None,
    ),
)
def test_targets_and_legends(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    # At an even total we die with them, which is a draw.
    case(
        "Hidetsugu kills everyone",
        "5 Mountain; Furnace of Rath",
        "kill",
        None,
        **TABLE | {"commander": "Heartless Hidetsugu"},
    ),
    # Paying all twenty life loses before the damage.
    case("Hatred on an Ornithopter", "Swamp; Ornithopter; 2 Dark Ritual; Hatred", "kill", None, turns=2),
    # Four spells make exactly fifty, and paying it all loses before the ability resolves.
    case(
        "the Reservoir at exactly fifty",
        "4 Plains; Aetherflux Reservoir; 2 Savannah Lions | 2 Savannah Lions",
        "kill",
        None,
        turns=5,
        **TABLE | {"players": 2},
    ),
    # The Pact's five mana are due in an upkeep with one land.
    case("an unpaid Pact of the Titan", "Mountain; Pact of the Titan", "damage >= 1", None),
    # The Angel keeps us in the game, but a third seven life is not there to be paid.
    case(
        "Platinum Angel and Griselbrand",
        "Swamp; 3 Dark Ritual; Buried Alive; 2 Exhume | 14 Blank; Memnite | Platinum Angel; Griselbrand",
        "cast [Memnite]",
        None,
        turns=1,
    ),
)
def test_a_draw_is_no_win(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected
