"""Making tokens."""

import re
from dataclasses import replace

from deckwright.cards.abilities import Activated, ChooseOne, Create, If, Mode, Token
from deckwright.cards.card import Face
from deckwright.cards.effects import AddCounters, AddMana, Draw, GainLife
from deckwright.cards.mana import Mana
from deckwright.cards.reader.grammar import ABILITY, ACTION, AMOUNT, Abilities, Effects, Scope, Source, need, some
from deckwright.cards.reader.mana import ANY_COLOR
from deckwright.cards.reader.nouns import NUMBER, number, subtypes
from deckwright.cards.reader.text import lift_quotes
from deckwright.cards.statics import Has
from deckwright.cards.terms import (
    CARD_TYPES,
    COLOR_WORDS,
    SUPERTYPES,
    AtMost,
    Chosen,
    Cost,
    Count,
    Filter,
    Keyword,
    Pick,
    Ref,
    Spend,
    Zone,
)


def _artifact(name: str, cost: Cost, *effects: AddMana | Draw | GainLife) -> Token:
    ability = Activated(replace(cost, self_to=Zone.GRAVEYARD), effects)
    return Token(name, f"Artifact — {name}", abilities=(ability,))


_PREDEFINED = {
    "treasure": _artifact("Treasure", Cost(tap=True), AddMana((ANY_COLOR,))),
    "gold": _artifact("Gold", Cost(), AddMana((ANY_COLOR,))),
    "clue": _artifact("Clue", Cost(Mana(("2",))), Draw()),
    "food": _artifact("Food", Cost(Mana(("2",)), tap=True), GainLife(3)),
    "blood": _artifact("Blood", Cost(Mana(("1",)), tap=True, pick=Pick(Spend.DISCARD)), Draw()),
    # Only in part; `cautions.CAVEATS` reports the rest.
    "map": Token("Map", "Artifact — Map"),
    "powerstone": Token(
        "Powerstone",
        "Artifact — Powerstone",
        abilities=(Activated(Cost(tap=True), (AddMana(("C",), only=Filter.of("artifact"), abilities=True),)),),
    ),
}
# Predefined tokens that the rest of the grammar can read from a description.
_DESCRIBED = {
    "lander": "{2}, {t}, sacrifice ~: search your library for a basic land card, put it onto the battlefield tapped, "
    "then shuffle",
    "mutagen": "{1}, {t}, sacrifice ~: put a +1/+1 counter on target creature. activate only as a sorcery",
}


def _abilities(scope: Scope, token: Token, text: str) -> Abilities:
    source = Source(Face(token.name, token.type_line), steps=scope.source.steps, depth=scope.source.depth)
    inner = Scope(source, it=Ref.SELF)
    found: Abilities = ()
    for piece in re.split(r',? and (?=")|(?<="),? and |, (?=")', text):
        quote = re.fullmatch(r'"(\d+)"', piece)
        need(not quote or int(quote[1]) < len(scope.source.quotes))
        wording = scope.source.quotes[int(quote[1])] if quote else piece.replace(", and ", ", ").replace(" and ", ", ")
        found += ABILITY.read(inner, lift_quotes(source, wording))
    scope.source.steps = source.steps
    return found


def _token(scope: Scope, size: str, description: str) -> Token:
    if description in _PREDEFINED and not size:
        return _PREDEFINED[description]
    if description in _DESCRIBED and not size:
        token = Token(description.title(), f"Artifact — {description.title()}")
        return replace(token, abilities=ABILITY.read(scope, _DESCRIBED[description]))
    words = [word for word in description.replace(",", "").split() if word not in ("and", "colorless")]
    colors = "".join(letter for word, letter in COLOR_WORDS.items() if word in words)
    types = [word.title() for word in words if word in CARD_TYPES or word in SUPERTYPES]
    kinds = [some(subtypes().get(w)) for w in words if w not in COLOR_WORDS and w.title() not in types]
    need(types and bool(size) == ("Creature" in types))
    power, toughness = map(number, size.split("/")) if size else (None, None)
    type_line = " ".join(types + (["—", *kinds] if kinds else []))
    return Token(" ".join(kinds or types), type_line, power, toughness, colors)


@ACTION.rule(
    rf"create ({NUMBER}|that many) (tapped (?:and attacking )?)?(?:(\w+/\w+) )?([\w ,'-]+?) tokens?"
    r"(?: named ([\w' -]+?))?(?: with ([^.]+?))?(?: that(?:'s| are) (tapped and attacking|attacking))?"
    r'(?:\. (?:it has|they have|the token has) ("\d+"))?'
)
def _create(
    scope: Scope, count: str, before: str, size: str, description: str, name: str, has: str, after: str, also: str
) -> Effects:
    token = _token(scope, size, description)
    if name:
        need(len(name.split()) <= 3 and not re.search(r"\b(and|for|if|then)\b", name))
        token = replace(token, name=name.title())
    for text in filter(None, (has, also)):
        token = replace(token, abilities=token.abilities + _abilities(scope, token, text))
    state = before + after
    return (Create(token, AMOUNT.read(scope, count), tapped="tapped" in state, attacking="attacking" in state),)


@ACTION.rule(r"create a number of ([^.]+) equal to ([^.]+)")
def _create_some(scope: Scope, what: str, count: str) -> Effects:
    return ACTION.read(replace(scope, x=AMOUNT.read(scope, count)), f"create x {what}")


@ACTION.rule(r"create (an? \w+ token) or (an? \w+ token)")
def _create_either(scope: Scope, *options: str) -> Effects:
    return (ChooseOne(tuple(Mode(ACTION.read(scope, f"create {option}")) for option in options)),)


@ACTION.rule(r"create ([^.]+ tokens?(?: with [\w ]+?)?),? and ((?:an?|two|three) [^.]+)")
def _create_both(scope: Scope, first: str, second: str) -> Effects:
    return ACTION.read(scope, f"create {first}") + ACTION.read(scope, f"create {second}")


@ACTION.rule(r"(create [^.]+)\. (?:they|those tokens) gain haste(?: until end of turn)?")
def _create_hasty(scope: Scope, text: str) -> Effects:
    [made] = ACTION.read(scope, text)
    made = some(made if isinstance(made, Create) else None)
    return (replace(made, token=replace(made.token, abilities=(*made.token.abilities, Has(Keyword.HASTE)))),)


@ACTION.rule(r"amass (\w+)s (\w+)")
def _amass(scope: Scope, kind: str, count: str) -> Effects:
    army = Filter.of("Army")
    token = _token(scope, "0/0", f"black {kind} army creature")
    return If(AtMost(Count(army)), (Create(token),)), AddCounters(AMOUNT.read(scope, count), Chosen(army))


ACTION.add(r"investigate( twice)?", lambda s, twice: (Create(_PREDEFINED["clue"], 2 if twice else 1),))
