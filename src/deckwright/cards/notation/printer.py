"""Abilities to notation."""

import json
import re
from collections.abc import Iterable
from enum import Enum

from deckwright.cards.abilities import Ability
from deckwright.cards.mana import Mana
from deckwright.cards.notation.schema import choices, node_name, parameters
from deckwright.cards.terms import ALL, Compare, Filter, Named, Trait, Where


def print_abilities(abilities: Iterable[Ability]) -> str:
    """One line that `parse_abilities` reads back to equal abilities."""
    return "; ".join(map(_value, abilities))


def _value(value: object) -> str:
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case Enum():
            return str(value.value)
        case int():
            return "all" if value == ALL else str(value)
        case str():
            return value if re.fullmatch(r"[A-Z][A-Za-z]*", value) else _quoted(value)
        case Mana():
            return str(value) or "{}"
        case Filter():
            return "[" + " ".join("|".join(map(_trait, clause)) for clause in value.clauses) + "]"
        case tuple():
            return _value(value[0]) if len(value) == 1 else "(" + ", ".join(map(_value, value)) + ")"
    return _node(value)


def _node(node: object) -> str:
    kind: type = type(node)
    arguments = []
    for index, parameter in enumerate(parameters(kind).values()):
        value = getattr(node, parameter.name)
        if value == parameter.default:
            continue
        text = value if type(value) is str and value in choices(parameter.hint).words else _value(value)
        if value is True:
            arguments.append(parameter.name)
        elif parameter.required or index == 0:
            arguments.append(text)
        else:
            arguments.append(f"{parameter.name}={text}")
    return node_name(kind) + (f"({', '.join(arguments)})" if arguments else "")


def _trait(trait: Trait) -> str:
    if isinstance(trait, Compare):
        return f"{trait.measure}{trait.relation}{_value(trait.value)}"
    if isinstance(trait, Filter | Where):
        return _value(trait)
    return "-" * trait.negated + (_quoted(trait.name) if isinstance(trait, Named) else trait.word)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
