"""What each opponent of `--versus` promises.

Each expected turn comes from the printed cards and the rules, not from the engine.
"""

from puzzles import card, case, most, puzzles, turn

SPOT, DISCARD, BLOCKER = ({"versus": name} for name in ("spot-removal", "discard", "blocker"))
OWN = [
    card("Statue", "Artifact Creature - Golem", "{0}", "has(indestructible)", "1/1"),
    card("Ambusher", "Creature - Cat", "{0}", "has(flash)", "1/1"),
    card("Brute", "Creature - Ogre", "{0}", "has(menace)", "2/2"),
    card("Wurm", "Creature - Wurm", "{0}", "has(trample); has(deathtouch)", "3/3"),
    card("Champion", "Creature - Human", "{0}", "has(trample); has(double_strike)", "3/3"),
]


@puzzles(
    case("a lone creature", "Memnite", "damage >= 1", None, **SPOT),
    most("only one", "2 Memnite", 1, 2, **SPOT),
    most("the strongest", "Mountain; Goblin Guide; Memnite", 3, 2, **SPOT),
    case("it waits for a target", "Blank | 2 Blank; Memnite", "damage >= 1", None, **SPOT),
    case("hexproof", "Forest; Slippery Bogle", "damage >= 1", 2, **SPOT),
    case("indestructible", "Statue", "damage >= 1", 2, **SPOT),
    most("undying", "Forest; Young Wolf", 2, 2, **SPOT),
    most("a creature land is safe", "Mutavault; Mountain", 4, 3, **SPOT),
    case("flash gets one attack", "Ambusher", "damage >= 1", 2, **SPOT),
    case("and no second", "Ambusher", "damage >= 2", None, **SPOT),
)
def test_spot_removal(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    case("the dearest card goes", "3 Mountain; Ball Lightning; Shock", "damage >= 3", None, **DISCARD),
    case("only one", "3 Mountain; 2 Ball Lightning", "damage >= 6", 3, **DISCARD),
    case("on the play we act first", "Mountain; Shock", "damage >= 2", 1, **DISCARD),
    case("on the draw they do", "Mountain; Shock", "damage >= 2", None, on="draw", **DISCARD),
    case("never a land, and never later", "Mountain | Shock", "damage >= 2", 1, on="draw", **DISCARD),
    case("to the graveyard", "Swamp; Reanimate; Griselbrand", "control [Griselbrand]", 1, on="draw", **DISCARD),
    case("madness", "Blazing Rootwalla", "damage >= 1", 1, on="draw", **DISCARD),
)
def test_discard(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    case("after our third turn", "2 Memnite", "damage >= 4", 3, versus="sweeper:3"),
    case("all are gone", "2 Memnite", "damage >= 5", None, versus="sweeper:3"),
    case("on the draw, before it", "Memnite", "damage >= 2", 5, versus="sweeper:3", on="draw"),
    case("the fourth by default", "Memnite", "damage >= 3", 4, versus="sweeper"),
    case("and no later", "Memnite", "damage >= 4", None, versus="sweeper"),
    case("only once", "Memnite", "damage >= 3", 5, versus="sweeper:1"),
    case("hexproof is no help", "Forest; Slippery Bogle", "damage >= 1", 3, versus="sweeper:1"),
    case("indestructible is", "Statue", "damage >= 1", 2, versus="sweeper:1"),
)
def test_sweeper(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    case("a lone attacker", "Memnite", "damage >= 1", None, **BLOCKER),
    most("the largest is blocked", "Mountain; Memnite | Goblin Guide", 1, 2, **BLOCKER),
    case("it is not there before their first turn", "Mountain; Goblin Guide", "damage >= 2", 1, **BLOCKER),
    case("on the draw it is", "Mountain; Goblin Guide", "damage >= 1", None, on="draw", **BLOCKER),
    case("it cannot be burnt", "Mountain; Memnite; 2 Shock", "damage >= 5", None, **BLOCKER),
    most("flying", "Wastes; Vault Skirge", 1, 2, **BLOCKER),
    most("menace", "Brute", 2, 2, **BLOCKER),
    most("trample", "3 Mountain; Ball Lightning", 2, 3, **BLOCKER),
    most("trample with deathtouch", "Wurm", 2, 2, **BLOCKER),
    most("trample with double strike", "Champion", 2, 2, **BLOCKER),
    most(
        "ninjutsu comes after the block",
        "2 Island; Ornithopter; Ninja of the Deep Hours",
        2,
        2,
        **BLOCKER,
    ),
    case(
        "and needs an unblocked attacker",
        "2 Island; Memnite; Ninja of the Deep Hours",
        "damage >= 1",
        None,
        **BLOCKER,
    ),
)
def test_blocker(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected
