"""Wordings that are easily read as better than printed: they play exactly, or their cards are not `full`."""

import pytest
from puzzles import card, case, most, puzzles, stacked, turn

import deckwright
from deckwright.cards.abilities import Caution, Ignored
from deckwright.cards.card import Card, Face, Support
from deckwright.cards.mana import Mana
from deckwright.cards.reader import read_card

CRAB = "Creature — Crab"


def written(name, type_line, text, size=None, cost="{0}"):
    return card(name, type_line, cost, size=size, oracle_text=text)


OWN = [
    written("Shell", CRAB, "Defender", "0/1"),
    written("Bury", "Sorcery", "Discard a Crab card."),
    written("Purge", "Sorcery", "Exile target Crab card from your graveyard. If you do, each opponent loses 2 life."),
    written("Late", CRAB, "When Late dies, return it to the battlefield at the beginning of the next end step.\n"
            "At the beginning of your upkeep, each opponent loses 7 life.", "0/1", "{9}"),
    written("Flash", "Sorcery", "Put a Crab card from your hand onto the battlefield, then sacrifice it."),
    written("Omen", "Sorcery", "When you next cast a creature spell this turn, that creature enters with three "
            "additional +1/+1 counters on it."),
    written("Heavy", CRAB, "Haste", "1/1"),
    written("Ghost", CRAB, "Haste", "1/1", "{9}"),
    written("Caller", "Creature — Elf", "When you cast this spell, return a Crab card from your graveyard to the "
            "battlefield.", "0/1"),
    written("Class", "Sorcery", "Whenever a Crab enters this turn, you gain 1 life.\nEach opponent loses 3 life."),
    written("Trade", "Sorcery", "Choose target Crab card in your graveyard. Sacrifice a creature. If you do, return "
            "the chosen card to the battlefield."),
    written("Herald", CRAB, "When Herald enters, each opponent loses 2 life.", "0/1"),
    written("Titan", CRAB, "When Titan enters, each opponent loses 7 life.", "0/1", "{9}"),
    written("Peek", "Sorcery", "Exile the top card of your library. You may play it until your next end step."),
    written("Jab", "Instant", "Each opponent loses 1 life.", cost="{1}"),
    written("Spring", "Enchantment", "At the beginning of your end step, add {C}."),
    written("Penny", "Sorcery", "Add {C}."),
    written("Cache", "Artifact", "Hideaway 1\n{T}: You may play the exiled card without paying its mana cost."),
    written("Tremor", "Enchantment", "Whenever a land you control enters, each opponent loses 1 life."),
    written("Star", CRAB, "Haste\nStar's power and toughness are each equal to the number of Crabs you "
            "control.", "*/*"),
    written("Decree", "Legendary Sorcery", "Each opponent loses 7 life."),
    written("Season", "Enchantment", "If an effect would put one or more counters on a permanent you control, it puts "
            "twice that many of those counters on that permanent instead."),
    written("Tale", "Enchantment — Saga", "I, II, III — Each opponent loses 1 life.\nIV — Each opponent loses 7 life."),
    written("Keen", CRAB, "Haste, vigilance\nYou may exert Keen as it attacks. When you do, it gets +2/+0 until end "
            "of turn.\n{T}: Each opponent loses 2 life.", "1/1"),
    written("Proud", CRAB, "Haste, amplify 2", "1/1"),
    written("Envy", "Enchantment", "Whenever an opponent attacks you with a Crab, draws their second card each turn, "
            "or casts a Crab spell, each opponent loses 7 life."),
    written("Gift", "Sorcery", "Target opponent draws two cards."),
    written("Mould", CRAB, "Haste\n{0}: Until end of turn, Mould has base power and toughness X/X, where X is the "
            "number of Crabs you control.", "1/1"),
    written("Shape", "Sorcery", "Create an X/X green Wolf creature token, where X is the number of Crabs you control."),
    written("Haste", "Enchantment", "Creatures you control have haste."),
    written("Grow", "Sorcery", "Until end of turn, target Crab has base power and toughness 4/4."),
]  # fmt: skip


def deals(name, stack, amount, by=1):
    return most(name, stack, amount, by, cards=OWN)


@puzzles(
    deals("a delayed return", "Late; Flash", 7, 2),
    deals("a card that has left the graveyard does not return", "Late; Flash; Purge", 7, 2),
    deals("the counter goes to the creature that was cast", "Omen; Heavy", 4),
    deals("and not to one that enters first", "Omen; Caller; Bury; Ghost", 1),
    deals("a delayed trigger ends with its paragraph", "Class; 2 Shell", 3),
    deals("the targets return", "Trade; Titan; Bury; Shell", 7),
    deals("and not what was sacrificed", "Trade; Herald", 2),
    deals("until the end step", "Peek; Penny | Jab", 1),
    case("and not within it", "Peek; Spring | Jab", "damage >= 1", None, cards=OWN, turns=1),
    deals("a hidden land", "Cache; Tremor | Forest", 1),
    deals("takes the land drop", "Cache; Tremor; Forest | Forest", 1),
    deals("a base size replaces a star", "Star; 2 Shell; Grow", 4),
    deals("which otherwise counts", "Star; 2 Shell", 3),
    case("a legendary sorcery needs a legend", "Decree; Shell", "damage >= 1", None, cards=OWN),
    deals("the lore counter of a turn is not doubled", "Season; Tale", 3, 2),
    deals("an exerted creature with vigilance stays untapped", "Keen", 5),
    deals("and then does not untap", "Keen", 8, 2),
    deals("amplify", "Proud; 2 Shell", 5),
    case("one of a list of events", "Envy; Gift", "damage >= 7", 1, cards=OWN),
)
def test_exact_readings(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@pytest.mark.parametrize(
    ("stack", "damage"), [("Mould; 2 Shell", 3), ("Mould; 2 Shell; Grow", 4), ("Heavy; 2 Shell; Shape; Haste", 4)]
)
def test_a_base_size_replaces_x(stack, damage):
    deck = stacked(stack, cards=OWN)
    turns = [deckwright.solve(deck, goal=f"damage >= {n}", turns=1, players=2).turn for n in (damage, damage + 1)]
    assert turns == [1, None]


def face(text, type_line=CRAB, name="Quillwort"):
    return Face(name, type_line, Mana.parse("{G}"), "G", "2", "2", text=text)


def cautions(read):
    return {ability.caution for ability in read.front.abilities if isinstance(ability, Ignored)}


@pytest.mark.parametrize(
    "text",
    [
        "Melee",
        "Wither",
        "Whenever one or more Crabs you control attack a player, scry 7.",
        "Whenever Quillwort deals damage, you gain 7 life.",
        "Whenever you create a Crab token, scry 7.",
        "{7}: Scry 7 if you attacked with seven or more Crabs this turn.",
        "{7}: You gain 7 life for each Crab target player controls.",
    ],
)
def test_a_weaker_reading_runs_and_is_reported(text):
    read = read_card(Card("Quillwort", (face(text),)))
    assert cautions(read) == {Caution.NONE}
    assert not all(isinstance(ability, Ignored) for ability in read.front.abilities)


@pytest.mark.parametrize(
    ("text", "type_line"),
    [
        ("Split second\nEach opponent loses 7 life.", "Instant"),
        ("Whenever Quillwort deals damage, you lose 7 life.", CRAB),
        ("When Quillwort enters, if {R} was spent to cast it, destroy target Crab.", CRAB),
    ],
)
def test_a_drawback_that_could_be_dodged_bars_the_card(text, type_line):
    assert Caution.UNPLAYABLE in cautions(read_card(Card("Quillwort", (face(text, type_line),))))


def test_a_forced_turn_to_an_unread_drawback_bars_the_card():
    front = face("At the beginning of your upkeep, transform Quillwort.")
    back = face("At the beginning of your upkeep, sacrifice a whim.", name="Thornwort")
    read = read_card(Card("Quillwort", (front, back), layout="transform"))
    assert read.support is not Support.FULL
    assert Caution.UNPLAYABLE in cautions(read)
