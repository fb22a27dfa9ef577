"""Cards that change the rules or the turn.

Each expected turn comes from the printed cards and the rules, not from the engine.
"""

from puzzles import card, case, most, puzzles, turn

OWN = [
    card("Walk", "Sorcery", "{0}", "spell(extra_turn)"),
    card("Charge", "Sorcery", "{0}", "spell(extra_combat)"),
    card("Elder", "Legendary Creature - Human", "{0}", size="1/1"),
    card("Siphon", "Sorcery", "{1}", "spell((gain_life(3), damage(life_gained)))"),
]


def law(abilities):
    """It is a land, so that a line cannot do without it."""
    return [*OWN, card("Law", "Land", None, f"activated(cost(tap), add_mana(WUBRG)); {abilities}")]


@puzzles(
    most("Scales", "2 Forest; Hardened Scales; Walking Ballista", 2, 2),
    case("adds nothing to none", "Forest; Hardened Scales; Walking Ballista", "damage >= 1", None),
    most("tokens", "Law; Mountain; Dragon Fodder", 4, 3, cards=law("more(tokens, times=2)")),
    most("two doublers multiply", "2 Law; Dragon Fodder", 8, 3, cards=law("more(tokens, times=2)")),
    # The damaged player orders the replacements (rule 616.1).
    most("damage, doubled before added", "Law; Shock", 5, 1, cards=law("more(damage, times=2); more(damage, plus=1)")),
    most("life loss is no damage", "Law; Bump in the Night", 3, 1, cards=law("more(damage, times=2)")),
    most("only from such a source", "Law; Shock; Memnite", 5, 2, cards=law("more(damage, plus=2, filter=[red])")),
    most("not in combat", "Law; Shock; Memnite", 5, 2, cards=law("more(noncombat_damage, times=2)")),
    most("life", "Law; Siphon", 6, 1, cards=law("more(life, times=2)")),
    case("draws", "Law | 3 Blank; Shock", "hand [Shock]", 3, cards=law("more(draws, times=2)")),
    most("enters triggers", "Law; Mountain; Viashino Pyromancer", 4, 2, cards=law("more(enters_triggers, plus=1)")),
    most("and no others", "Law; Monastery Swiftspear; Lotus Petal", 2, 1, cards=law("more(enters_triggers, plus=1)")),
    most("all triggers", "Law; Monastery Swiftspear; Lotus Petal", 3, 1, cards=law("more(triggers, plus=1)")),
    case("others enter untapped", "Law | Ketria Triome", "mana >= 2", 2, cards=law("others_enter([land], untapped)")),
    case("others enter tapped", "Law; Goblin Guide", "damage >= 1", 2, cards=law("others_enter([creature], tapped)")),
)
def test_replacement_effects(stack, goal, expected, options):
    assert turn(stack, goal, **{"cards": OWN} | options) == expected


@puzzles(
    case("no maximum hand size", "Reliquary Tower", "hand [Blank] >= 9", 4),
    case("no draw step", "Law; Goblin Guide | Gut Shot", "damage >= 5", 3, cards=law("rule(skip_draw)")),
    case("no life gain", "Law; Siphon", "damage >= 1", None, cards=law("rule(no_life_gain)")),
    case("we cannot lose", "3 Law", "mana >= 3", 3, blanks=0, cards=law("rule(cant_lose)")),
    case(
        "unless it holds",
        "3 Law",
        "mana >= 3",
        None,
        blanks=0,
        cards=law("rule(cant_lose, at_least(count([creature])))"),
    ),
    case(
        "abilities at once",
        "Law; Llanowar Elves; Giant Growth",
        "cast [Giant Growth]",
        1,
        cards=law("rule(ability_haste)"),
    ),
    case("but no attack", "Law; Llanowar Elves", "damage >= 1", 2, cards=law("rule(ability_haste)")),
    case(
        "no graveyard",
        "3 Law; Faithless Looting | | Faithless Looting",
        "cast [Faithless Looting] >= 2",
        None,
        cards=law("rule(no_graveyard)"),
    ),
    most("no legend rule", "Law; 2 Elder", 2, 2, cards=law("rule(no_legend_rule)")),
    most("damage by toughness", "Law; Ornithopter", 2, 2, cards=law("rule(toughness_damage)")),
    case("no spell for less than three", "3 Law; Shock", "cast [Shock]", 3, cards=law("rule(three_mana)")),
    most("mana is kept", "Law; Dark Ritual", 4, 2, of="mana", cards=law("rule(keep_mana)")),
    case("a tax", "Law; Mountain; Opt", "cast [Opt]", 2, cards=law("discount(-1, [instant])")),
)
def test_laws(stack, goal, expected, options):
    assert turn(stack, goal, **{"cards": OWN} | options) == expected


@puzzles(
    most("one spell a turn", "2 Law; 3 Lava Spike", 6, 2, cards=law("cant_play([-land], at_least(spells_cast))")),
    most(
        "and one in theirs", "3 Law; 3 Shock; Lava Spike", 7, 2, cards=law("cant_play([-land], at_least(spells_cast))")
    ),
    case("for nothing", "Law; Griselbrand", "cast [Griselbrand]", 1, cards=law("may_play([creature], free)")),
    case("only such cards", "Law; Time Warp", "cast [Time Warp]", None, cards=law("may_play([creature], free)")),
    case("a land from the top", "3 Forest; Courser of Kruphix | 3 Blank; Forest", "mana >= 4", 4),
    case("not a spell", "3 Forest; Courser of Kruphix | 3 Blank; Memnite", "cast [Memnite]", 5),
    most("a land from the graveyard", "2 Wastes; Evolving Wilds; Crucible of Worlds | | 3 Island", 5, 6, of="mana"),
)
def test_leave_to_play(stack, goal, expected, options):
    assert turn(stack, goal, **{"cards": OWN} | options) == expected


@puzzles(
    most("Time Warp", "5 Island; Time Warp; Memnite", 5, 5),
    most("a land drop", "3 Mountain; Walk", 2, 1, of="mana"),
    case("a draw", "Walk | Shock", "hand [Shock]", 1),
    case("only one", "Walk | Blank; Shock", "hand [Shock]", 2),
    most("they get no turn between", "Walk; Memnite", 1, 1, versus="removal"),
    most("Celebrant untaps the others", "3 Mountain; Combat Celebrant; Memnite", 8, 4),
    most("Seize the Day", "4 Mountain; Memnite; Seize the Day", 4, 4),
    most("a combat untaps nothing", "Memnite; Charge", 1, 2),
)
def test_extra_turns_and_combats(stack, goal, expected, options):
    assert turn(stack, goal, **{"cards": OWN} | options) == expected


@puzzles(
    most("a Leyline", "3 Wastes; Leyline Axe; Memnite", 5, 3),
    case("not when drawn", "Blank | Leyline Axe", "control [Leyline Axe]", None, on="draw"),
    most("Caverns on the draw", "Gemstone Caverns; Mountain", 2, 1, of="mana", on="draw"),
    case("not on the play", "Gemstone Caverns; Mountain", "mana >= 2", 2),
    case("Chancellor's mana", "Chancellor of the Tangle; Llanowar Elves", "cast [Llanowar Elves]", 1),
    case("on the first turn only", "Chancellor of the Tangle | Llanowar Elves", "cast [Llanowar Elves]", None),
    case("Devourer looks at four", "Devourer of Destiny | 3 Blank; Shock", "hand [Shock]", 1, on="draw"),
    case("and no deeper", "Devourer of Destiny | 5 Blank; Shock", "hand [Shock]", 2, on="draw"),
)
def test_opening_hand(stack, goal, expected, options):
    assert turn(stack, goal, **{"cards": OWN} | options) == expected
