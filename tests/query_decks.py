"""A small deck of invented cards for the tests of groups and goals."""

from deckwright.cards.abilities import Caution, Ignored, Spell
from deckwright.cards.card import BLANK, Card, Face
from deckwright.cards.effects import Damage, NoTarget
from deckwright.cards.mana import Mana
from deckwright.cards.statics import Has, Suspend
from deckwright.cards.terms import Keyword
from deckwright.decks.deck import Deck

ZAP = Spell((Damage(2),))


def face(name, type_line, cost=None, text="", **facts):
    mana = Mana.parse(cost) if cost else None
    return Face(name, type_line, mana, mana.colors if mana else "", text=text, **facts)


def card(name, *facts, **more):
    return Card(name, (face(name, *facts, **more),))


def deck_of(copies, *, tags=None, commanders=(), sideboard=()):
    cards = {c.name: c for c in (*copies, *commanders, *sideboard)}
    return Deck(
        name="test",
        main={c.name: count for c, count in copies.items()},
        sideboard={c.name: 1 for c in sideboard},
        commanders=tuple(c.name for c in commanders),
        cards=cards,
        tags={name: frozenset((tags or {}).get(name, ())) for name in cards},
    )


RUNNER = card(
    "Runner",
    "Creature — Goblin Scout",
    "{R}",
    "First strike, haste (It runs at once.)",
    power="2",
    toughness="1",
    abilities=(Has(Keyword.HASTE),),
)
GIANT = card("Summon: Giant", "Artifact Creature — Giant", "{4}{G}{R}", "Ward {2}", power="1+*", toughness="6")
COACH = card("Æther Coach", "Enchantment", "{1}{U}", "Æther Coach says that Scouts have haste.")
TRUTH = card("Truth or Dare", "Instant", "{1}{R}", "Zap twice.", abilities=(ZAP,))
SLOW = card("Slow Zap", "Sorcery", None, "Suspend 2—{R}", abilities=(ZAP, Suspend(2, Mana.parse("{R}"))))
SMITE = card("Smite", "Instant", "{W}", abilities=(Spell((NoTarget("a blocker"),)),))
RIDDLE = card("Riddle", "Artifact", "{2}", abilities=(Ignored("a drawback", Caution.UNPLAYABLE),))
PEAK = card("Peak", "Basic Land — Mountain")
DAWN = Card(
    "Dawn // Dusk Field", (face("Dawn", "Sorcery", "{2}{W}", abilities=(ZAP,)), face("Dusk Field", "Land")), "modal_dfc"
)
CHIEF = card("Chief, the Boss", "Legendary Creature — Goblin", "{2}{R}", power="3", toughness="3")
SPARE = card("Spare", "Artifact", "{1}")

DECK = deck_of(
    {RUNNER: 4, GIANT: 2, COACH: 1, TRUTH: 4, SLOW: 1, SMITE: 1, RIDDLE: 1, PEAK: 20, DAWN: 2, BLANK: 3},
    tags={"Runner": ["fast"], "Truth or Dare": ["fast", "card draw"], "Spare": ["side"]},
    commanders=[CHIEF],
    sideboard=[SPARE],
)
