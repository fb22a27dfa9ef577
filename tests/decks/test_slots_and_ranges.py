import pytest

import deckwright
from deckwright import InputError, parse_deck
from deckwright.decks.deck import Range, Slot


def read(text, **options):
    return parse_deck(text, file="list.txt", choices=True, **options)


def test_slots_and_ranges_stand_beside_the_fixed_cards():
    deck = read("4 Opt\n4x lightning bolt (M10) 146 | Shock | 4 Lava Spike\n18-24 Mountain\n0–4 Consider\n")
    assert deck.main == {"Opt": 4}
    assert deck.slots == (Slot(4, ("Lightning Bolt", "Shock", "Lava Spike"), 2),)
    assert deck.ranges == (Range("Mountain", 18, 24, 3), Range("Consider", 0, 4, 4))
    assert set(deck.cards) == {"Opt", *deck.candidates}
    build = deck.with_main({"Opt": 4, "Shock": 4, "Consider": 0})
    assert (build.main, build.slots, build.ranges) == ({"Opt": 4, "Shock": 4}, (), ())


@pytest.mark.parametrize(
    ("line", "opt", "shock"),
    [("4 Opt | Shock #cheap", {"cheap"}, {"cheap"}), ("4 Opt #draw | Shock #burn", {"draw"}, {"burn"})],
)
def test_tags_of_a_slot(line, opt, shock):
    assert read(line).tags == {"Opt": opt, "Shock": shock}


@pytest.mark.parametrize("line", ["4 Opt|XLN|1", "4 Opt #early | late", "4 Opt [Draw | Filter]"])
def test_other_bars_make_no_slot(line):
    deck = read(line)
    assert (deck.main, deck.slots) == ({"Opt": 4}, ())


def test_a_blank_line_above_candidates_starts_no_sideboard():
    deck = read("60 Mountain\n\n2 Opt\n0-4 Shock\n\n3 Duress\n")
    assert (deck.main, deck.sideboard) == ({"Mountain": 60, "Opt": 2}, {"Duress": 3})


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("24-18 Mountain", "backwards"),
        ("0-99999999999 Mountain", "limit"),
        ("2-4 Opt | Shock", "both a range and a slot"),
        ("4 Opt | 2 Shock", "one count"),
        ("4 Opt |", "empty choice"),
        ("SB: 2 Opt | Shock", "only in the main deck"),
        ("4 Opt | Shokc", "Shokc"),
        ("0-4 Shokc", "Shokc"),
    ],
)
def test_a_bad_choice_names_its_line(line, cause):
    with pytest.raises(InputError, match=cause) as error:
        read(f"20 Island\n{line}\n").require_known()
    assert (error.value.file, error.value.line) == ("list.txt", 2)


@pytest.mark.parametrize(("line", "command"), [("4 Opt | Shock", "compare"), ("0-4 Opt", "optimize")])
@pytest.mark.parametrize("study", ["goldfish", "solve", "check", "profile"])
def test_a_study_of_one_list_refuses_choices(line, command, study):
    with pytest.raises(InputError, match=f"(?s)list.txt, line 2.*deckwright {command}"):
        getattr(deckwright, study)(read(f"20 Island\n{line}\n"))
