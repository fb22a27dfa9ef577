"""Cards of more than one face: double-faced, split, adventure, prepare and Room cards.

Each expected turn comes from the printed cards and the rules, not from the engine.
"""

from puzzles import case, most, puzzles, turn

FABLE = "Fable of the Mirror-Breaker"
KUMANO = "Kumano Faces Kakkazan"
HAZARD = "Spikefield Hazard"
BEAST = "Lovestruck Beast"
ANNEX = "Unholy Annex // Ritual Chamber"


@puzzles(
    case("the land side", f"{HAZARD}; Shock", "cast [Shock]", 2),
    case("the spell side", f"Mountain; {HAZARD}", "damage >= 1", 1),
    case("not both", f"Mountain; {HAZARD}", "damage >= 1 and mana >= 2", None),
    case("in the library it is its front", f"Forest; Crop Rotation | | {HAZARD}", f"control [{HAZARD}]", None),
    most("Delver sees an instant", "Island; Delver of Secrets | Opt", 3, 2),
    most("Delver sees a land", "Island; Delver of Secrets | Island", 1, 2),
    most("a Saga comes back sick", f"3 Mountain; {FABLE}", 4, 5),
    most("or with haste", f"Mountain; {KUMANO}", 3, 3),
)
def test_double_faced_cards(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    most("one half", "2 Mountain; Fire // Ice", 2, 2),
    case("the other", "2 Island; Fire // Ice | Blank; Shock", "hand [Shock]", 2),
    case("each at its own cost", "2 Island; Fire // Ice", "damage >= 1", None),
    case("not both", "2 Mountain; 2 Island; Fire // Ice | | Fire // Ice", "cast [Fire // Ice] >= 2", None),
)
def test_split_cards(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    most("the adventure, then the creature", f"3 Forest; {BEAST}", 8, 4),
    case("the adventure only once", f"2 Forest; {BEAST} | | {BEAST}", f"cast [{BEAST}] >= 2", None),
    case("an Omen is cast", "4 Island; Marang River Regent", "cast [Marang River Regent]", 4),
    case(
        "and shuffled away",
        "6 Island; Marang River Regent | | Marang River Regent",
        "cast [Marang River Regent] >= 2",
        None,
    ),
)
def test_adventures(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("the spell", "2 Plains; Elite Interceptor | Blank; Shock", "hand [Shock]", 2),
    case("not from the hand", "Ancient Tomb; Lotus Petal; Elite Interceptor | Shock", "hand [Shock]", 2),
    case("only once", "4 Plains; Elite Interceptor | 4 Blank; Shock", "hand [Shock]", 5),
    case("again after a flicker", "4 Plains; Elite Interceptor; Cloudshift | 4 Blank; Shock", "hand [Shock]", 4),
)
def test_prepared_spells(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("one door", f"3 Swamp; {ANNEX} | 2 Blank; Shock", "hand [Shock]", 3),
    case("the other stays locked", f"4 Swamp; {ANNEX}", "damage >= 1", None),
    most("both doors, each once", f"5 Swamp; {ANNEX}", 10, 6),
)
def test_rooms(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected
