from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from query_decks import DECK

from deckwright import InputError, odds, parse_deck
from deckwright.draws.conditions import holds
from deckwright.query.groups import read_group
from deckwright.query.hands import read_query
from deckwright.query.syntax import Source


def read(text, deck=DECK):
    return read_query(Source.of(text, "query"), deck)


@pytest.mark.parametrize(
    ("text", "met"),
    [
        ("[Runner]", True),
        ("[Smite]", False),
        ("[Runner] or [Smite] and [Riddle]", True),
        ("([Runner] or [Smite]) and [Riddle]", False),
        ("not [Runner] and [Smite]", False),
        ("NOT [Runner] OR [Peak]", True),
        ("not [Peak] >= 3", True),
        ("not " * 240 + "[Runner]", True),
        ("[Peak] ≠ 2", False),
        ("1 < [Peak] < 3", True),
        ("2 < [Peak] <= 4", False),
        ("sum(mv) = 7", True),
        ("sum(power) = 3", True),
        ("sum(MV, [t:goblin]) == 1", True),
        ("distinct([t:creature], [t:goblin], [#fast])", False),
        ("distinct([t:creature], [t:goblin], [Peak], [Peak])", True),
        ("distinct([t:wizard], [t:elf])", False),
    ],
    ids=lambda value: str(value)[:40],
)
def test_queries_are_read(text, met):
    assert holds(read(text).condition, {"Runner": 1, "Peak": 2, "Summon: Giant": 1}) is met


@pytest.mark.parametrize(
    ("text", "marked", "message"),
    [
        ("Runner", "Runner", "expected a group in brackets"),
        ("[Runner] 2", "2", "expected a comparison"),
        ("[Runner] [Peak]", "[", '"and" or "or"'),
        ("[Runner] >= 1.5", ".", "Queries look like"),
        ("[Runner] by 3", "3", 'expected "turn"'),
        ("[Runner] by turn 1001", "1001", "last turn"),
        ("[Runer]", "Runer", r"Did you mean \[Runner\]"),
        ("[Chief, the Boss]", "[Chief, the Boss]", "command zone"),
        ("[pitch=3]", "pitch", "another game"),
        ("sum(mv)", "sum(mv)", "needs a comparison"),
        ("sum(defense) > 1", "defense", "mv, power"),
        ("sum mv", "mv", r'expected "\("'),
        ("distinct([Peak])", "distinct", "two groups or more"),
        ("distinct([Peak] [Runner])", "[", "a comma"),
        ("distinct(" + "[Peak]," * 8 + "[Smite])", "[Smite]", "at most 8"),
        ("4 >= [Peak] >= 2", ">=", "runs upward"),
        ("4 <= [Peak] <= 2", "2", "smaller number first"),
        ("(" * 21 + "[Peak]" + ")" * 21, "(", "more than 20 deep"),
    ],
)
def test_a_bad_query_gets_a_caret_under_the_place(text, marked, message):
    with pytest.raises(InputError, match=message) as caught:
        read(text)
    _, shown, carets = caught.value.cause.split("\n")
    assert shown[carets.index("^") : len(carets)] == marked


def test_notes_say_what_was_counted():
    assert read("[t:goblin] >= 5 or [t:elf] or sum(pow) > 1").notes == (
        "[t:goblin] is 4 cards: 4 Runner.",
        "The whole deck has only 4 of [t:goblin].",
        "[t:elf] matches no card in the deck.",
        "Summon: Giant has pow 1+*, which counts as 1.",
    )


RED, BLUE, CONQUER, RAZOR = "Sink Below (red)", "Sink Below (blue)", "Command and Conquer (red)", "Razor Reflex (red)"
POTION, SCAR = "Energy Potion (blue)", "Scar for a Scar (red)"


@pytest.fixture(scope="module")
def fab():
    return parse_deck("\n".join(f"2 {name}" for name in (RED, BLUE, CONQUER, RAZOR, POTION, SCAR)), game="fab")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Sink Below", {RED, BLUE}),
        ("sink below (blu)", {BLUE}),
        ("Command and Conquer", {CONQUER}),
        ("pitch=3", {BLUE, POTION}),
        ("pitch:blue", {BLUE, POTION}),
        ("c:red cost>=1", {CONQUER, RAZOR}),
        ("defense>=3", {RED, CONQUER}),
        ("defence<3 pitch=3", {BLUE}),
        ("power>=6", {CONQUER}),
        ("t:attack", {CONQUER, SCAR}),
        ('t:"attack reaction"', {RAZOR}),
        ("t:reaction", {RED, BLUE, RAZOR}),
        ("class:generic t:item", {POTION}),
        ('kw:"go again" t:attack', {SCAR}),
    ],
)
def test_flesh_and_blood_groups(fab, text, names):
    assert read_group(Source.of(f"[{text}]", "query"), fab).names == names


def test_a_filter_or_sum_names_the_unknown_card_that_it_needs():
    deck = parse_deck("20 Mountain #land\n4 Mystery Thing #odd")
    assert odds(deck, "[#odd] and [mystery thing] and sum(mv, [#land]) = 0").probability > 0
    for text in ("[t:land]", "sum(mv) > 2"):
        with pytest.raises(InputError, match='facts about "Mystery Thing"'):
            read(text, deck)


PIECES = ["[Peak]", "[#fast]", " or ", " and ", "not ", "distinct(", "sum(", "mv", " by turn ", ">=", "<=", "!="]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*PIECES, *'[](),"<=02 ²\x1b']), max_size=8).map("".join))
def test_any_text_is_a_query_or_an_input_error(text):
    for attempt in (text, f"[Peak]{text}"):
        with suppress(InputError):
            assert 0 <= odds(DECK, attempt, turn=2).fraction <= 1
