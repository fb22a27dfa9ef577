"""The notation parses, prints and refuses."""

import random
import re
from dataclasses import is_dataclass
from pathlib import Path
from typing import get_args

import pytest
from cards.random_trees import random_abilities

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards import terms as t
from deckwright.cards.mana import Mana
from deckwright.cards.notation import parse_abilities, print_abilities
from deckwright.cards.notation.schema import node_name, parameters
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
        ("spell(scry(1, 2))", "no place for `2`", "count"),
        ("spell(draw(1, count=2))", "given twice", None),
        ("spell(damage)", "needs `amount`", "damage(amount, to=..."),
        ("spell(look(2, rest=hand))", "one of bottom, top", "graveyard"),
        ("enchant([creture])", "is no type", "`creature`"),
        ("enchant([mv 3])", "mv<=2", None),
        ("suspend(1, {Q})", "not a mana symbol", None),
        ("spell(add_mana(Q))", "letters", None),
        ("spell(draw(1000))", "numbers run from", None),
        ("spell(draw(" + "9" * 5000 + "))", "numbers run from", None),
        ("spell(draw(-1))", "cannot be negative", None),
        ("spell(" + "may(" * 400 + "draw" + ")" * 401, "nested more than", None),
        ("has(haste);" * 3000, "longer than", None),
        ("spell(may_pay(cost({X})))", "cannot take X", None),
        ("spell(may_pay(cost({B/P})))", "Phyrexian", None),
        ("spell(may_pay(cost(tap)))", "only mana, life, energy and picked cards", None),
        ("activated(cost(tap), draw, hand)", "only a permanent", None),
        ("spell(create(token(Imp, Creature)))", "power and toughness", None),
        ("spell(draw(scaled(life, over=0)))", "at least 1", None),
        ("spell(draw(least(())))", "needs an amount", None),
        ("spell(draw(devotion(Q)))", "colours are written", None),
        ("spell(put([land], library, hand))", "count=all", None),
        ("spell(repeat(2, may(repeat(2, draw))))", "inside another", None),
        ("spell(for_each([Elf], for_each([land], draw)))", "inside another", None),
        ("spell(choose_one((" + "mode(draw), " * 9 + ")))", "at most 8 modes", None),
        ("spell(chance(()))", "needs a mode", None),
        ("; ".join(f"spell(draw(paid({name})))" for name in "ABCDEFG"), "at most 6 costs", None),
        ("optional_cost(Toll, cost(life=1), repeated)", "only mana", None),
        ("optional_cost(Toll, cost(tap))", "picked cards", None),
        ("activated(cost(energy=-1), draw)", "cannot be negative", None),
        ("grants(host, has(haste))", "only activated and triggered", None),
        ("spell(emblem(changed_while(at_least(life), change(power=1))))", "emblem is no permanent", None),
        ("spell(emblem(triggered(upkeep, draw(-1))))", "cannot be negative", None),
        ("is_also(tapped)", "no type or colour", None),
        ("spell(become(self, change(abilities)))", "no type or colour", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_errors_give_cause_and_suggestion(text, cause, hint):
    with pytest.raises(InputError) as caught:
        parse_abilities(text)
    assert cause in caught.value.cause
    assert hint is None or hint in caught.value.hint


@pytest.mark.parametrize(
    "text",
    [
        "spell(add_counters(-2, target([creature])))",
        "enters_with(1, oil); spell((add_counters(2, you, energy), draw(counters(experience, you))))",
        "enters_with(1, oil); spell((add_counters(1, it, finality), add_counters(1, target([land]), stun)))",
        "boost(self, toughness=power)",
        "spell(repeat(2, for_each([Elf], untap(it))))",
        "spell(put([land], library, hand, all))",
        'spell(become(self, change((creature, red, "every creature type"), (land, abilities), 2, 2)))',
    ],
)
def test_the_limits_leave_room_for(text):
    assert parse_abilities(text)


def test_all_is_a_count():
    abilities = (a.Spell((fx.Discard(t.ALL),)),)
    assert print_abilities(abilities) == "spell(discard(all))"
    assert parse_abilities("spell(discard(all))") == abilities


def test_any_tree_survives_a_round_trip():
    for ability in random_abilities(1500):
        assert parse_abilities(print_abilities([ability])) == (ability,)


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


def signature(node: type) -> str:
    """Such as `discard(count=, optional?, random?)`: `=` marks an optional argument, and `?` a yes-or-no one."""
    names = [p.name + ("?" if p.hint is bool else "" if p.required else "=") for p in parameters(node).values()]
    return node_name(node) + (f"({', '.join(names)})" if names else "")


def test_the_page_lists_every_node_and_its_examples_parse():
    nodes = {node for union in (a.Ability, a.Effect, t.Condition) for node in get_args(union)}
    nodes |= {node for node in get_args(t.Amount) if is_dataclass(node)} | {t.Cost, t.Pick, a.Token, a.Change, a.Mode}
    assert [signature(node) for node in nodes if f"`{signature(node)}`" not in DOCS] == []
    words = [word for kind in (t.Stat, t.Event, t.Zone, t.Keyword, t.Spend, st.Law) for word in kind]
    assert [word for word in (*words, *t.STATUS_WORDS, *t.CARD_WORDS) if f"`{word}`" not in DOCS] == []
    examples = re.findall(r"```text\n(.*?)```", DOCS, re.DOTALL)
    assert examples
    assert all(map(parse_abilities, examples))
