"""What the notation knows about the ability tree, all of it read from type hints."""

import re
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from deckwright.cards.mana import Mana
from deckwright.cards.terms import Filter


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    hint: Any
    default: object

    @property
    def required(self) -> bool:
        return self.default is MISSING


@dataclass(slots=True)
class Choices:
    """All that a type hint allows."""

    words: dict[str, object] = field(default_factory=dict)
    nodes: dict[str, type] = field(default_factory=dict)
    plain: set[type] = field(default_factory=set)  # those with a spelling of their own
    item: Any = None  # the hint of a tuple's items


@cache
def node_name(node: type) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", node.__name__).lower()


@cache
def parameters(node: type) -> dict[str, Parameter]:
    hints = get_type_hints(node)
    return {f.name: Parameter(f.name, hints[f.name], f.default) for f in fields(node)}


@cache
def choices(hint: Any) -> Choices:
    found = Choices()
    for option in get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,):
        if get_origin(option) is Literal:
            found.words.update({str(value): value for value in get_args(option)})
        elif get_origin(option) is tuple:
            found.item = get_args(option)[0]
        elif option is NoneType:
            found.words["none"] = None
        elif option is bool:
            found.words.update(yes=True, no=False)
        elif option in (int, str, Mana, Filter):
            found.plain.add(option)
        elif issubclass(option, Enum):
            found.words.update({member.value: member for member in option})
        elif isinstance(option, type) and is_dataclass(option):
            found.nodes[node_name(option)] = option
        else:
            raise TypeError(f"the notation has no spelling for {option}")
    return found
