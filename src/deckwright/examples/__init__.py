"""Example lists and tables that ship with the package. Commands take `example:burn` wherever they take a file."""

from functools import cache
from pathlib import Path

from deckwright.errors import InputError

_PREFIX = "example:"


def locate(path: str, suffix: str = "txt") -> str:
    """The file that `example:NAME` stands for. Any other path is left alone."""
    if not path.startswith(_PREFIX):
        return path
    examples = {_PREFIX + file.stem: file for file in sorted(Path(__file__).parent.glob(f"*.{suffix}"))}
    if path not in examples:
        raise InputError(f'there is no "{path}"', hint=f"The examples are {', '.join(examples)}.")
    return str(examples[path])


@cache
def example_texts(suffix: str) -> dict[str, str]:
    """By name, without the prefix."""
    return {file.stem: file.read_text(encoding="utf-8") for file in sorted(Path(__file__).parent.glob(f"*.{suffix}"))}
