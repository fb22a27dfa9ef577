"""Walking any part of the ability tree, whatever its nodes are."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

T = TypeVar("T")


def _field_names(node: object) -> tuple[str, ...]:
    return tuple(getattr(node, "__dataclass_fields__", ()))


def walk(node: object, *, stop: type | tuple[type, ...] = ()) -> Iterator[object]:
    """The node and all that it holds, parents first. Nodes of a `stop` type are yielded but not entered."""
    if isinstance(node, tuple):
        for item in node:
            yield from walk(item, stop=stop)
        return
    yield node
    if not isinstance(node, stop):
        for name in _field_names(node):
            yield from walk(getattr(node, name), stop=stop)


def rewrite(node: T, change: Callable[[Any], Any]) -> T:
    """A copy in which `change` has been applied to every node, children first."""
    copy: Any = node
    if isinstance(node, tuple):
        copy = tuple(rewrite(item, change) for item in node)
    elif names := _field_names(node):
        copy = replace(copy, **{name: rewrite(getattr(node, name), change) for name in names})
    result: T = change(copy)
    return result
