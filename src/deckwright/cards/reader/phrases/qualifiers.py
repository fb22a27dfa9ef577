"""What may follow a noun: "with power 2 or less", "without flying", "of the chosen type"."""

import re
from typing import Literal

from deckwright.cards.reader.grammar import AMOUNT, Scope, need, some
from deckwright.cards.reader.phrases.nouns import (
    ALTERNATIVES,
    MEASURE,
    MEASURES,
    QUALIFIER,
    Clauses,
    clauses_of,
    measured,
    number,
    scale,
    trait_of,
)
from deckwright.cards.terms import BASIC_LAND_TYPES, Amount, Compare, Filter, Greatest, Is, Keyword, Measure, Named, Ref

_KEYWORD = "|".join(keyword.replace("_", " ") for keyword in Keyword)
_DEAREST = 16  # the highest printed mana value


def _bounded(measure: str, relation: str, value: Amount) -> Clauses:
    bound: Literal["<=", "=", ">="] = "<=" if "less" in relation else ">=" if "greater" in relation else "="
    if relation in ("less than", "greater than", "lesser", "greater"):
        value = scale(value, plus=-1 if bound == "<=" else 1)
    return [(Compare(MEASURES[measure], bound, value),)]


def _chosen(scope: Scope, negated: bool = False) -> Clauses:
    need(re.search(r"\bAs [^.]* enters[^.]*, choose a", scope.face.text or ""))
    return [(Is("chosen", negated),)]


@QUALIFIER.rule(rf"with {MEASURE} (\w+)(?: (or less|or greater))?")
def _with_size(scope: Scope, measure: str, value: str, relation: str) -> Clauses:
    return _bounded(measure, relation, AMOUNT.read(scope, value))


@QUALIFIER.rule(rf"with {MEASURE} ((?:less|greater) than(?: or equal to)?|equal to) (.+)")
def _with_size_against(scope: Scope, measure: str, relation: str, value: str) -> Clauses:
    need(not value.startswith("its ") or measure in value)  # or else it is the card's own
    return _bounded(measure, relation, AMOUNT.read(scope, value))


@QUALIFIER.rule(rf"with (lesser|greater|equal or lesser|equal or greater) {MEASURE}(?: than (~))?")
def _with_relative_size(scope: Scope, relation: str, measure: str, than: str) -> Clauses:
    return _bounded(measure, relation, measured(measure, Ref.SELF if than else some(scope.it)))


@QUALIFIER.rule(r"with (?:power or toughness (\d+)(?: (or less|or greater))?)")
def _with_either_size(scope: Scope, value: str, relation: str) -> Clauses:
    return [_bounded("power", relation, int(value))[0] + _bounded("toughness", relation, int(value))[0]]


@QUALIFIER.rule(rf"with {MEASURE} (\d+(?:, \d+)*,? or \d+)")
def _with_one_of(scope: Scope, measure: str, values: str) -> Clauses:
    return [tuple(Compare(MEASURES[measure], "=", int(n)) for n in re.findall(r"\d+", values))]


@QUALIFIER.rule(rf"with the (?:greatest|highest) {MEASURE}(?: among (creatures(?: you control)?))?")
def _with_greatest(scope: Scope, measure: str, among: str) -> Clauses:
    need(among or measure != "mana value")
    return _bounded(measure, "or greater", Greatest(MEASURES[measure], Filter.of("creature")))


@QUALIFIER.rule(r"with (?:an )?(odd|even) mana values?")
def _with_parity(scope: Scope, parity: str) -> Clauses:
    return [tuple(Compare(Measure.MV, "=", n) for n in range(parity == "odd", _DEAREST + 1, 2))]


@QUALIFIER.rule(r"(with|without) (an? |one or more |no |\w+ or more |)(\+1/\+1 )?counters? on (?:it|them)")
def _with_counters(scope: Scope, word: str, count: str, plus: str) -> Clauses:
    measure = Measure.PLUS if plus else Measure.COUNTERS
    if word == "without" or count == "no ":
        need("more" not in count)
        return [(Compare(measure, "<=", 0),)]
    return [(Compare(measure, ">=", number(count.split()[0]) if count else 1),)]


@QUALIFIER.rule(rf"(with|without|that ha(?:s|ve)) ((?:{_KEYWORD})(?:(?:,| or|, or| and/or) (?:{_KEYWORD}))*)")
def _with_keywords(scope: Scope, word: str, keywords: str) -> Clauses:
    traits = [Is(keyword.replace(" ", "_"), word == "without") for keyword in ALTERNATIVES.split(keywords)]
    return [(trait,) for trait in traits] if word == "without" else [tuple(traits)]


@QUALIFIER.rule(r"that(?:'s| is| are) (.+)")
def _that_is(scope: Scope, text: str) -> Clauses:
    text = re.sub(r" cards?\b", "", text.replace("have an adventure", "adventurer"))
    return clauses_of(re.sub(r"\ban? ", "", text))


@QUALIFIER.rule(r"that(?:'s not| isn't| aren't) (.+)")
def _that_is_not(scope: Scope, text: str) -> Clauses:
    if re.fullmatch(r"(of )?the chosen (type|color)", text):
        return _chosen(scope, negated=True)
    return [trait_of("non" + re.sub(r"^an? ", "", option)) for option in ALTERNATIVES.split(text)]


QUALIFIER.add(r"(not )?named ~", lambda s, negated: [(Named(s.face.name, bool(negated)),)])
QUALIFIER.add(r"with the same name as ~", lambda s: [(Named(s.face.name),)])
QUALIFIER.add(
    r"(?:that(?:'s| are) )?attacking(?: (?:one of )?your opponents| an opponent| a player)?",
    lambda s: [(Is("attacking"),)],
)
QUALIFIER.add(r"except for (.+)", lambda s, kinds: [trait_of(f"non{kind}") for kind in ALTERNATIVES.split(kinds)])
QUALIFIER.add(r"other than ~", lambda s: [(Is("other"),)])
QUALIFIER.add(r"that(?:'s| are) one or more colors", lambda s: [(Is("colorless", True),)])
QUALIFIER.add(r"with a basic land type", lambda s: [tuple(map(Is, BASIC_LAND_TYPES))])
QUALIFIER.add(r"(?:that(?:'s| are) )?of the chosen (?:creature )?(?:type|color)", _chosen)
QUALIFIER.add(r"that(?:'s| are) the chosen color", _chosen)
QUALIFIER.add(r"that (?:you control )?entered(?: under your control)? this turn", lambda s: [(Is("new"),)])
QUALIFIER.add(r"that didn't enter this turn", lambda s: [(Is("new", True),)])
QUALIFIER.add(r"that (?:has|have) an adventure", lambda s: [(Is("adventurer"),)])
QUALIFIER.add(r"with \{x\} in (?:its|their) mana costs?", lambda s: [(Is("x"),)])


@QUALIFIER.rule(r"(not )?named ([^~]+)")
def _named(scope: Scope, negated: str, name: str) -> Clauses:
    # Only the printed text has the capitals, which also show where the name ends.
    printed = some(re.search(rf"named ({re.escape(name)})", scope.face.text or "", re.IGNORECASE))[1]
    need(all(word[:1].isupper() or word in ("of", "the", "to", "in") for word in printed.split()))
    need(printed.split()[-1][0].isupper())
    return [(Named(printed, bool(negated)),)]
