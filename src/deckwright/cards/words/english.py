"""Lists, plurals and articles."""

from collections.abc import Sequence


def joined(items: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def plural_of(noun: str) -> str:
    if noun.endswith("f"):
        return noun[:-1] + "ves"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun if noun.endswith(("s", "folk", "Equipment")) else noun + "s"


def with_article(noun: str) -> str:
    if noun.startswith("other "):
        return "an" + noun
    return f"{'an' if noun[:1].lower() in 'aeiou8' else 'a'} {noun}"


def remarks(*notes: tuple[object, str]) -> str:
    """The notes whose flag is set, in parentheses after a space; empty if there are none."""
    shown = [note for flag, note in notes if flag]
    return f" ({', '.join(shown)})" if shown else ""
