"""Users' own cards."""

import json

import pytest

from deckwright.cards.card import Support
from deckwright.cards.importer import import_cards
from deckwright.cards.notation import print_abilities
from deckwright.decks import parse_deck
from deckwright.errors import InputError

CAT = '[[card]]\nname = "Alley Tom"\nmana_cost = "{1}{G}"\ntype_line = "Creature - Cat"\npower = 2\ntoughness = "1"\n'
SPELL = '[[card]]\nname = "{0}"\nmana_cost = "{{1}}"\ntype_line = "Sorcery"\n'
BURN = 'oracle_text = "{0} deals 7 damage to target player."\n'


@pytest.fixture
def deck(tmp_path):
    def deck(toml, text="1 Alley Tom"):
        (tmp_path / "mine.toml").write_text(toml, encoding="utf-8")
        return parse_deck(text, cards=[tmp_path / "mine.toml"])

    return deck


def test_text_that_was_copied_from_a_web_page_may_hold_no_break_spaces(deck):
    name, text = ("Big Zap", "Big Zap deals 7 damage to target player.")
    pasted = SPELL.format(name.replace(" ", "\xa0")) + 'oracle_text = "{}"'.format(text.replace(" ", "\xa0"))
    assert print_abilities(deck(pasted, f"1 {name}").cards[name].front.abilities) == "spell(damage(7, to=target))"


def test_facts_aliases_and_scryfalls_other_fields(deck):
    read = deck(f'version = 1\n{CAT}aliases = ["Tom"]\nrarity = "rare"\nprinted_name = "Kater"', "1 tom\n2 Kater")
    face = read.cards["Alley Tom"].front
    assert read.main == {"Alley Tom": 3}
    assert (face.power, face.toughness, face.colors, face.subtypes) == ("2", "1", "G", {"Cat"})


def test_a_type_line_may_be_typed_in_any_case(deck):
    card = deck(CAT.replace("Creature - Cat", "CREATURE – cat")).cards["Alley Tom"]
    assert card.front.type_line == "Creature — Cat"


def test_text_is_read_and_notation_replaces_it(deck):
    from_text = deck((SPELL + BURN).format("Zap"), "1 Zap").cards["Zap"]
    assert from_text.support is Support.FULL
    assert from_text.front.abilities
    notation = json.dumps(print_abilities(from_text.front.abilities))
    scripted = deck(f'{SPELL.format("Zap")}oracle_text = "Hum a tune."\nabilities = {notation}', "1 Zap").cards["Zap"]
    assert scripted.front.abilities == from_text.front.abilities


def test_own_text_wins_over_a_built_in_card_or_script(deck):
    expected = deck((SPELL + BURN).format("Zap"), "1 Zap").cards["Zap"].front.abilities
    for name in ("Lightning Bolt", "Chain Lightning"):
        assert deck((SPELL + BURN).format(name), f"1 {name}").cards[name].front.abilities == expected


def test_a_clause_that_runs_in_part_says_which_part_does_not(deck):
    text = "Whenever you create a token, you gain 1 life."
    card = deck(f'{CAT}oracle_text = "{text}"', "1 Alley Tom").cards["Alley Tom"]
    missing = "tokens made in a turn in which a permanent spell was copied"
    assert card.ignored == (f"{text} [only this part: {missing}]",)


def test_an_imported_namesake_gets_no_script(deck, tmp_path):
    card = {"name": "Chain Lightning", "type_line": "Sorcery", "mana_cost": "{R}", "oracle_text": "Draw a card."}
    (tmp_path / "cards.json").write_text(json.dumps([card]))
    import_cards(tmp_path / "cards.json")
    assert print_abilities(parse_deck("1 Chain Lightning").cards["Chain Lightning"].front.abilities) == "spell(draw)"


def test_aliases_and_replacements_of_catalogue_cards(deck, tmp_path):
    halves = [{"name": name, "type_line": "Instant"} for name in ("Alley Tom", "Pounce Away")]
    objects = [{"name": "Alley Tom // Pounce Away", "card_faces": halves}, {"name": "Zap", "type_line": "Instant"}]
    (tmp_path / "cards.json").write_text(json.dumps(objects))
    import_cards(tmp_path / "cards.json")
    read = deck(f'{CAT}[[card]]\nname = "Zap"\naliases = ["Zot"]', "1 Zot\n1 Alley Tom // Pounce Away\n1 Alley Tom")
    assert read.main == {"Zap": 1, "Alley Tom": 2}
    with pytest.raises(InputError, match='Did you mean "Zap"'):
        deck('[[card]]\nname = "Zapp"\naliases = ["Zot"]')


def test_a_card_with_two_faces(deck):
    toml = '[[card]]\nname = "Up"\nlayout = "modal_dfc"\n' + "".join(
        f'[[card.card_faces]]\nname = "{name}"\ntype_line = "Land"\n' for name in ("Up", "Down")
    )
    assert deck(toml, "1 Up\n1 Up // Down").main == {"Up // Down": 2}
    with pytest.raises(InputError, match="line 10: unknown key"):
        deck(toml + "pow = 1")
    with pytest.raises(InputError, match="needs a layout"):
        deck(toml.replace('layout = "modal_dfc"', ""))


@pytest.mark.parametrize(
    ("toml", "line", "words"),
    [
        (CAT + "oracle_txt = ''", 7, 'Did you mean "oracle_text"'),
        (CAT + CAT.replace("name", "nmae"), 8, 'Did you mean "name"'),
        (CAT.replace("{1}{G}", "1G"), 3, "{1}{R}"),
        (CAT.replace("Creature", "Creture"), 4, 'Did you mean "Creature"'),
        (CAT.replace("power = 2", 'power = "two"'), 5, "whole number"),
        (CAT.replace("power = 2\n", ""), 1, "needs power"),
        (CAT.replace('"Alley Tom"', "Alley Tom"), 2, "not valid TOML"),
        (CAT.replace("[[card]]", "[card]"), 1, "[[card]]"),
        (CAT.replace("[[card]]", "[[cards]]"), 1, "[[card]]"),
        (CAT + 'aliases = "Tom"', 7, "must be a list"),
        (CAT + 'colors = ["green"]', 7, "letters"),
        (CAT + 'keywords = ["Haste"]', 7, "oracle_text"),
        (CAT + 'abilities = "no such thing"', 7, 'abilities of "Alley Tom"'),
        (CAT + CAT, 7, "already defined"),
        (CAT + SPELL.format("Zap") + 'aliases = ["alley tom"]', 7, "name of a card"),
        ('[[card]]\nname = "Bare"', 1, "no type_line"),
        ("version = 2\n" + CAT, 1, "Upgrade"),
        ("", None, "no [[card]]"),
    ],
    ids=range(18),
)
def test_a_broken_file_gives_its_place_and_cause(deck, toml, line, words):
    with pytest.raises(InputError) as caught:
        deck(toml)
    assert caught.value.file.endswith("mine.toml")
    assert caught.value.line == line
    assert words in str(caught.value)
