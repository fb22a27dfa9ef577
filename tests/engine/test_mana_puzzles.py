"""Paying for things. Each expected turn comes from the printed cards and the rules, not from the engine."""

from puzzles import card, case, puzzles, turn

DUALS = [
    card(f"Dual {pair}", "Land", abilities=f"activated(cost(tap), add_mana({pair}))")
    for pair in ("WU", "UB", "WG", "RG")
]
OWN = [
    *DUALS,
    card("Slow Tower", "Land", abilities="enters_tapped; activated(cost(tap), add_mana(WU))"),
    card("Ember Well", "Land", oracle_text="{T}: Add {R}.\n{1}{U}, {T}: Scry 3."),
    card("Beast Den", "Land", abilities="activated(cost(tap), add_mana(WUBRG, only=[creature]))"),
    card("Shaman", "Creature - Shaman", "{0}", "activated(cost({1}), damage(1))", "0/1"),
    card("Drone", "Creature - Eldrazi", "{0}", "activated(cost({2}), damage(1))", "0/1"),
    card("Sprout", "Creature - Elf", "{0}", size="1/1"),
]
SIX_DUALS = "Dual WU; 2 Dual UB; Dual WG; 2 Dual RG"


def pay(name, stack, cost, expected, kind="Enchantment", **options):
    """How soon a card of that cost and type, which is added to the hand, can be cast."""
    prize = card("Prize", kind, cost, size="1/1" if "Creature" in kind else None)
    return case(name, f"Prize; {stack}", "cast [Prize]", expected, cards=[prize, *OWN], **options)


@puzzles(
    pay("generic takes any colour", "Mountain; Forest", "{1}{G}", 2),
    pay("wrong colour", "3 Mountain", "{G}", None),
    pay("two pips need two sources", "Forest; 2 Mountain | Blank; Blank; Forest", "{G}{G}", 4),
    pay("a dual makes one mana", "Dual WU", "{W}{U}", None),
    pay("hybrid by its first colour", "Plains", "{W/U}", 1),
    pay("hybrid by its second colour", "Island", "{W/U}", 1),
    pay("hybrid by neither", "3 Swamp", "{W/U}", None),
    pay("two-or-white by white", "Plains", "{2/W}", 1),
    pay("two-or-white by any two", "2 Swamp", "{2/W}", 2),
    pay("two-or-white mixed", "Plains; 4 Swamp", "{2/W}{2/W}{2/W}", 5),
    pay("colourless by Wastes", "Wastes", "{C}", 1),
    pay("colourless is no colour", "Mana Confluence; Lotus Petal; Island", "{C}", None),
    pay("snow by a snow land", "Snow-Covered Island", "{S}", 1),
    pay("snow by a plain land", "2 Island", "{S}", None),
    pay("one snow land pays one symbol", "Snow-Covered Island; Mountain", "{S}{U}", None),
    pay("six pips that greed misses", SIX_DUALS, "{W}{U}{U}{B}{R}{G}", 6),
    pay("six pips with too little blue", SIX_DUALS, "{U}{U}{U}{B}{R}{G}", None),
    pay("a colour in a cost is not made", "3 Ember Well", "{U}", None),
    pay("the same land makes red", "Ember Well", "{R}", 1),
    pay("mana does not keep for a turn", "Swamp; Dark Ritual | Swamp", "{5}", None),
    case("Phyrexian for life", "Gitaxian Probe", "cast [Gitaxian Probe]", 1),
    case("X of zero", "Walking Ballista", "cast [Walking Ballista]", 1),
    case("X of zero dies", "Walking Ballista; Wastes", "control [Walking Ballista]", None),
    case("double X", "Walking Ballista; 4 Wastes", "damage >= 2", 3),
    case("mana value of two-or-white", "Spectral Procession", "hand [mv=6]", 1),
)
def test_colours_and_payment(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    pay("creature mana for a creature", "Beast Den", "{G}", 1, "Creature - Bear"),
    pay("creature mana for another spell", "2 Beast Den", "{1}", None),
    pay("Temple for an Eldrazi", "2 Eldrazi Temple", "{4}", 2, "Creature - Eldrazi"),
    pay("Temple for a Golem", "4 Eldrazi Temple", "{4}", 4, "Creature - Golem"),
    pay("Temple for a coloured Eldrazi", "2 Eldrazi Temple; Island", "{2}{U}", 3, "Creature - Eldrazi"),
    pay("Castle for a creature", "4 Forest; Castle Garenbrig", "{6}", 5, "Creature - Giant"),
    pay("Castle for another spell", "4 Forest; Castle Garenbrig", "{6}", None),
    case("creature mana for an ability", "3 Beast Den; Shaman", "damage >= 1", None, cards=OWN),
    case("the Temple's may pay for one", "Eldrazi Temple; Drone", "damage >= 1", 1, cards=OWN),
    case("creature mana for suspend", "Beast Den; Rift Bolt", "damage >= 3", None, cards=OWN),
)
def test_restricted_mana(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    pay("only tapped lands", "4 Slow Tower", "{W}{U}", 3),
    pay("the tapped land goes first", "Island; Slow Tower", "{W}{U}", 2),
    pay("check land with its type", "Island; Glacial Fortress | Blank", "{W}{U}", 2),
    pay("check lands do not check each other", "2 Glacial Fortress", "{W}{U}", 3),
    pay("check land drawn late", "Island | Glacial Fortress", "{2}", 2),
    pay("check land without its type", "Swamp | Glacial Fortress", "{2}", 3),
    pay("fast land third", "3 Blackcleave Cliffs", "{3}", 3),
    pay("fast land fourth", "4 Blackcleave Cliffs", "{4}", 5),
    pay("slow land second", "2 Deathcap Glade", "{2}", 3),
    pay("slow land third", "3 Deathcap Glade", "{3}", 3),
    pay("two basics", "2 Forest | Blank; Cinder Glade", "{3}", 3),
    pay("basic types are not basics", "3 Cinder Glade", "{3}", 4),
    pay("shock land", "Blood Crypt", "{B}", 1),
    pay("verge with its type", "Swamp; Blazemire Verge", "{R}", 2),
    pay("verge without it", "2 Blazemire Verge", "{R}", None),
    pay("filter land", "Plains; Mystic Gate", "{U}{U}", 2),
    pay("filter lands alone", "3 Mystic Gate", "{U}", None),
    pay("Tron", "Urza's Mine; Urza's Tower; Urza's Power Plant", "{7}", 3),
    pay("Tron is not eight", "Urza's Mine; Urza's Tower; Urza's Power Plant", "{8}", None),
    pay("two thirds of Tron", "Urza's Mine; 2 Urza's Tower", "{4}", None),
    pay("Temple with five lands", "4 Forest; Temple of the False God", "{6}", 5),
    pay("Temple with four", "3 Forest; Temple of the False God", "{4}", None),
    pay("a Pathway's front", "Branchloft Pathway", "{G}", 1),
    pay("a Pathway's back", "Branchloft Pathway", "{W}", 1),
    case(
        "a Pathway is chosen once",
        "Branchloft Pathway; Llanowar Elves; Champion of the Parish",
        "cast [Llanowar Elves] and cast [Champion of the Parish] and hand [Branchloft Pathway] = 0",
        None,
        versus="removal",
    ),
    pay("a land on the back", "Bala Ged Recovery", "{G}", 2),
    case(
        "a land on the back is no land in the library",
        "Forest; Crop Rotation | | Bala Ged Recovery",
        "control [Bala Ged Recovery]",
        None,
    ),
    pay("Urborg makes Swamps", "Urborg, Tomb of Yawgmoth; Arid Mesa", "{B}{B}", 2),
    pay("Urborg adds no mana", "Urborg, Tomb of Yawgmoth; Ancient Tomb", "{1}{B}{B}", None),
    pay("Coffers counts Urborg's Swamps", "Urborg, Tomb of Yawgmoth; Cabal Coffers; 3 Forest", "{7}", 5),
    pay("a land sacrificed for two", "Crystal Vein", "{2}", 1),
    pay("it is tapped only once", "Crystal Vein", "{3}", None),
    case("three mining counters", "Gemstone Mine; 4 Shock", "damage >= 6", 3),
    case("no fourth", "Gemstone Mine; 4 Shock", "damage >= 8", None),
)
def test_tapped_and_conditional_lands(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    pay("blue from a blue Plains", "Arid Mesa | | Hallowed Fountain", "{U}", 1),
    pay("no blue from an Island", "Arid Mesa | | Island; Mountain", "{U}", None),
    pay("no blue once it is taken", "2 Arid Mesa | | Hallowed Fountain; Mountain", "{U}{U}", None),
    pay("nothing to find", "Arid Mesa", "{1}", None),
    pay("not from the hand", "Arid Mesa; Mountain", "{2}", None),
    pay("a tapped fetch", "Evolving Wilds | | Forest", "{G}", 2),
    pay("basic only", "Evolving Wilds | | Blood Crypt", "{1}", None),
    pay("a fetched tapland is tapped", "Arid Mesa | | Raucous Theater", "{R}", 2),
    pay("Passage as the fourth land", "3 Forest | 2 Blank; Fabled Passage | Forest", "{4}", 4),
    pay("Passage as the third", "2 Forest | Blank; Fabled Passage | Forest", "{3}", 4),
    pay("a fetched Dryad Arbor is sick", "Wooded Foothills | | Dryad Arbor", "{G}", 2),
    pay("two landfalls", "2 Forest; Lotus Cobra; Wooded Foothills | | Forest", "{5}", 3),
    pay("not three", "2 Forest; Lotus Cobra; Wooded Foothills | | Forest", "{6}", None),
    case("a fetch thins a stack", "Arid Mesa | Mountain; Shock", "hand [Shock]", 2),
)
def test_fetches(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    pay("alone it returns itself", "2 Simic Growth Chamber", "{1}", None),
    pay("three mana from two cards", "Forest; Simic Growth Chamber", "{3}", 3),
    pay("not two on turn two", "Forest; Simic Growth Chamber", "{2}", 3),
    pay("one of each colour", "Mountain; Simic Growth Chamber", "{G}{G}", None),
    pay("Amulet untaps it", "Forest; Amulet of Vigor; Simic Growth Chamber", "{3}", 2),
    pay("two Amulets untap it twice", "Forest; 2 Amulet of Vigor; Simic Growth Chamber", "{4}", 2),
    pay("the second Amulet costs a mana", "Forest; 2 Amulet of Vigor; Simic Growth Chamber", "{5}", 3),
    pay("Lotus Field eats two lands", "2 Forest; Lotus Field", "{3}", 4),
    pay(
        "Lotus Field is tapped before it eats itself",
        "Forest; Amulet of Vigor; Lotus Field",
        "{4}",
        2,
    ),
    pay("Lotus Field makes one colour", "2 Forest; Lotus Field", "{W}{U}", None),
)
def test_bounce_lands(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    pay("an Elf", "3 Forest; Llanowar Elves", "{3}", 2),
    pay("an Elf is sick", "Forest; Llanowar Elves", "{2}", 2),
    pay("a sick Elf pays for nothing", "Forest; 2 Llanowar Elves", "{3}", 3),
    pay("Birds fix", "Forest; Birds of Paradise", "{B}", 2),
    pay("Priest counts Elves", "2 Forest; Llanowar Elves; Priest of Titania", "{5}", 3),
    pay("and no more", "2 Forest; Llanowar Elves; Priest of Titania", "{6}", None),
    pay("Druid untaps once", "2 Forest; Devoted Druid", "{4}", 3),
    case("a mana goal counts the untap", "3 Forest; Devoted Druid", "mana >= 5", 3),
    pay("the second counter kills it", "2 Forest; Devoted Druid", "{5}", None),
    pay("sick Elves tap for Heritage Druid", "Forest; Heritage Druid; 2 Sprout", "{3}", 1),
    pay("Heritage Druid needs three", "Forest; Heritage Druid; Sprout", "{3}", None),
    pay("Arbor Elf untaps a Forest", "Forest; Arbor Elf", "{2}", 2),
    pay("from the hand", "Mountain; Simian Spirit Guide", "{2}", 1),
    case("an Elf taps or attacks", "Forest; Llanowar Elves | Mind Stone", "damage >= 1 and cast [Mind Stone]", 3),
)
def test_mana_creatures(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    pay("a rock taps at once", "Wastes; Sol Ring", "{2}", 1),
    pay("a rock does not pay for itself", "Sol Ring", "{1}", None),
    pay("a tapped rock", "3 Wastes; Worn Powerstone", "{4}", 4),
    pay("a Signet filters", "2 Forest; Izzet Signet", "{1}{U}{R}", 3),
    pay("a Signet needs feeding", "2 Forest; Izzet Signet", "{U}", 3),
    pay("metalcraft", "Mox Opal; 2 Ornithopter", "{U}", 1),
    pay("no metalcraft", "Mox Opal; Ornithopter", "{U}", None),
    pay("a Petal is used once", "Lotus Petal; Island", "{3}", None),
    pay("a Drum taps a sick creature", "Wastes; Springleaf Drum; Memnite", "{G}", 1),
    pay("a Drum needs a creature", "Wastes; Springleaf Drum", "{G}", None),
    pay("a Key untaps a Ring", "Wastes; Sol Ring; Voltaic Key", "{4}", 2),
    pay("Rituals chain", "Swamp; 2 Dark Ritual", "{5}", 1),
    pay("a Ritual needs black", "Mountain; Dark Ritual", "{2}", None),
    pay("Manamorphose gives two colours", "2 Mountain; Manamorphose", "{W}{U}", 2),
    pay("a Monolith", "3 Wastes; Basalt Monolith", "{6}", 4),
    pay("untapping it gains nothing", "3 Wastes; Basalt Monolith", "{7}", None, turns=5),
)
def test_rocks_and_rituals(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("one land a turn", "4 Forest", "control [Forest] >= 4", 4),
    case("Explore", "4 Forest; Explore", "control [Forest] >= 3", 2),
    case("Explore lasts a turn", "6 Forest; Explore", "control [Forest] >= 5", 4),
    case("Exploration", "6 Forest; Exploration", "control [Forest] >= 6", 3),
    case("two Explorations add up", "5 Forest; 2 Exploration", "control [Forest] >= 3", 1),
    case("the second land may be tapped", "Forest; Temple of Mystery; Exploration", "control [t:land] >= 2", 1),
    case("whatever its name", "Forest; Abraded Bluffs; Exploration", "control [t:land] >= 2", 1),
    case("or of the wrong colour", "Mana Confluence; Island; Exploration", "control [t:land] >= 2", 1),
    case("Azusa", "6 Forest; Azusa, Lost but Seeking", "control [Forest] >= 5", 3),
    case("a second Azusa adds none", "5 Forest; 2 Azusa, Lost but Seeking | 4 Forest", "control [Forest] >= 9", 5),
    pay("Grazer's land is tapped", "3 Forest; Arboreal Grazer", "{1}{G}{G}", 2),
    pay("so it pays for nothing yet", "2 Forest; Arboreal Grazer", "{2}", 2),
    case("Scout is sick", "4 Forest; Sakura-Tribe Scout", "control [Forest] >= 2", 2),
    case("Scout works once a turn", "6 Forest; Sakura-Tribe Scout", "control [Forest] >= 4", 3),
    pay("Rampant Growth", "3 Forest; Rampant Growth | | Forest", "{4}", 3),
    pay("Harrow's lands are untapped", "3 Forest; Harrow | | 2 Island", "{U}{U}", 3),
)
def test_extra_land_drops(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    pay("a Treasure keeps", "2 Mountain; Strike It Rich", "{2}{U}", 2),
    pay("a Treasure is spent", "Mountain; Strike It Rich", "{3}", None),
    pay("Ragavan's comes after combat", "2 Mountain; Ragavan, Nimble Pilferer", "{3}", 2),
    pay("Ragavan must hit", "Mountain; Ragavan, Nimble Pilferer", "{U}", 2),
    case("a Treasure is an artifact", "2 Mountain; Strike It Rich; Frogmite; Memnite", "cast [Frogmite]", 2),
)
def test_treasure(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected
