"""The notation parses, prints and refuses."""

import random
import re
from pathlib import Path
from typing import get_args

import pytest

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards import terms as t
from deckwright.cards.mana import Mana
from deckwright.cards.notation import parse_abilities, print_abilities
from deckwright.cards.notation.schema import node_name
from deckwright.cards.terms import Event
from deckwright.errors import InputError

DOCS = (Path(__file__).parents[2] / "docs" / "notation.md").read_text(encoding="utf-8")
RAMP = "triggered(enters, search([basic land], to=battlefield, tapped))"


def test_parses_to_the_tree():
    search = fx.Search(t.Filter.of("basic", "land"), t.Zone.BATTLEFIELD, tapped=True)
    assert parse_abilities(RAMP) == (a.Triggered(Event.ENTERS, (search,)),)


@pytest.mark.parametrize(
    "text",
    [
        "triggered(enters, (search([basic land], battlefield, tapped)))",
        "triggered(effects=search(tapped=yes, to=battlefield, filter=[basic land]), event=enters);",
        "# ramp\ntriggered(\n  enters,\n  search([basic land], to=battlefield, tapped,),\n)\n",
    ],
)
def test_other_spellings_print_alike(text):
    assert print_abilities(parse_abilities(text)) == RAMP


def test_filters_hold_names_values_and_negations():
    [enchant] = parse_abilities('enchant([Urza\'s|Power-Plant -token -"Odd \\"One\\"" mv<=3])')
    assert enchant.filter.clauses == (
        (t.Is("Urza's"), t.Is("Power-Plant")),
        (t.Is("token", negated=True),),
        (t.Named('Odd "One"', negated=True),),
        (t.Compare(t.Measure.MV, "<=", 3),),
    )


@pytest.mark.parametrize(
    "abilities",
    [
        (),
        (a.Spell(()),),
        (a.Ignored("two\nlines; (and) # more", a.Caution.NO_ATTACK, "é\t"),),
        (a.Activated(t.Cost(Mana(), counters=-2, counter="loyalty"), (fx.Look(t.Stat.X, optional=False),)),),
        (st.Boost(t.Each(t.ANY_CARD), t.Scaled(t.Counters("none"), -1), condition=t.AnyOf(())), st.StaysTapped()),
    ],
)
def test_awkward_values_survive_a_round_trip(abilities):
    text = print_abilities(abilities)
    assert "\n" not in text
    assert parse_abilities(text) == abilities


@pytest.mark.parametrize(
    ("text", "cause", "hint"),
    [
        ("spell(drow(2))", "found `drow` (column 7)", "`draw`"),
        ("spell(draw(2)", "expected `,` or `)` but found the end", None),
        ("spell(draw(cuont=2))", "`draw` has no `cuont`", "`count`"),
        ("spell(draw(1, 2))", "no place for `2`", "count"),
        ("spell(draw(1, count=2))", "given twice", None),
        ("spell(damage)", "needs `amount`", "damage(amount, to=...)"),
        ("spell(search(to=bottom))", "one of hand, battlefield", "top"),
        ("enchant([creture])", "is no type", "`creature`"),
        ("enchant([tapped|land])", "alternatives", None),
        ("enchant([mv 3])", "mv<=2", None),
        ("suspend(1, {Q})", "not a mana symbol", None),
        ("spell(add_mana(Q))", "letters", None),
        ("spell(draw(1000))", "numbers run from", None),
        ("spell(draw(" + "9" * 5000 + "))", "numbers run from", None),
        ("spell(draw(-1))", "cannot be negative", None),
        ("spell(" + "may(" * 400 + "draw" + ")" * 401, "nested more than", None),
        ("has(haste);" * 3000, "longer than", None),
        ("boost(self, scaled(power, 2))", "cannot depend on power", None),
        ("spell(may_pay(cost({X})))", "cannot take X", None),
        ("spell(may_pay(cost({B/P})))", "Phyrexian", None),
        ("spell(may_pay(cost(tap)))", "only mana, life and picked cards", None),
        ("activated(cost(tap), draw, hand)", "only a permanent", None),
        ("enters_with(1, oil); enters_with(1, charge)", "not charge and oil (column 22)", None),
        ("spell(add_counters(1, target([land]), oil))", "only on the card itself", None),
        ("spell(create(token(Imp, Creature)))", "power and toughness", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_errors_give_cause_and_suggestion(text, cause, hint):
    with pytest.raises(InputError) as caught:
        parse_abilities(text)
    assert cause in caught.value.cause
    assert hint is None or hint in caught.value.hint


def test_errors_give_the_line():
    with pytest.raises(InputError, match=r"line 3: .*column 7"):
        parse_abilities("has(haste)\n\n  has(hats)")


def test_a_token_has_its_own_kind_of_counter():
    text = 'enters_with(1, name="oil"); spell(create(token(Cell, Artifact, abilities=enters_with(1, name="charge"))))'
    assert print_abilities(parse_abilities(text)) == text


def test_damaged_text_parses_or_raises_input_error():
    chance = random.Random(1)
    whole = RAMP + '; activated(cost({1}{R}, tap), if(at_least(count([Elf -"A" mv=2])), damage(2), idle("x")))'
    refused = 0
    for _ in range(2000):
        cut = chance.randrange(len(whole))
        text = whole[:cut] + chance.choice(["", *'()[]{},="\\-|9x']) + whole[cut + chance.randrange(4) :]
        try:
            parsed = parse_abilities(text)
        except InputError:
            refused += 1
        else:
            assert parse_abilities(print_abilities(parsed)) == parsed
    assert refused > 1000


def test_the_page_lists_every_node_and_its_examples_parse():
    nodes = {node for union in (a.Ability, a.Effect, t.Condition) for node in get_args(union)}
    assert [node_name(node) for node in nodes if not re.search(rf"`{node_name(node)}\b", DOCS)] == []
    examples = re.findall(r"```text\n(.*?)```", DOCS, re.DOTALL)
    assert examples
    assert all(map(parse_abilities, examples))
