"""What tools/fuzz.py feeds. Each target takes bytes and a scratch file, and has seeds from the project's own files."""

import json
import random
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

import deckwright
from deckwright import InputError
from deckwright.cards import pool
from deckwright.cards.card import Card
from deckwright.cards.importer import import_cards
from deckwright.cards.lookup import Lookup, Source
from deckwright.cards.notation import parse_abilities, print_abilities
from deckwright.cards.reader import read_card
from deckwright.cards.scryfall import card_from_json
from deckwright.engine.setup import Setup
from deckwright.query.goals import Kill
from deckwright.views.cards import card_text
from deckwright.views.panels import panel_of
from deckwright.views.render.json import json_of
from deckwright.views.render.terminal import panel_text

__all__ = ["TARGETS", "InputError"]

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "src" / "deckwright" / "examples"
Target = Callable[[bytes, Path], None]


def _shown(result: object) -> str:
    return panel_text(panel_of(result), details=True)


def _text(data: bytes) -> str:
    return data.decode(errors="surrogateescape")  # as Python reads a command line


def _blocks(*pages: str) -> Iterator[bytes]:
    for page in pages:
        yield from re.findall(rb"^```\w*\n(.*?)^```", (ROOT / "docs" / page).read_bytes(), re.MULTILINE | re.DOTALL)


def _literals(pattern: str, files: str) -> list[bytes]:
    """Strings in the tests that look like this target's input."""
    import ast

    trees = (ast.parse(path.read_bytes()) for path in sorted((ROOT / "tests").glob(files)))
    values = {node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    texts = sorted(value for value in values if isinstance(value, str) and re.search(pattern, value))
    return [text.encode(errors="replace") for text in random.Random(1).sample(texts, min(len(texts), 200))]


@cache
def _spare_the_indexes() -> None:
    """A command indexes every card's name once. Doing that for each input would take all of the time."""
    from deckwright.cards.fab import lookup as fab

    fab.FabLookup = cache(fab.FabLookup)
    with Lookup() as lookup:
        Lookup._spellings = dict(list(lookup._spellings.items())[::50])


def lists(data: bytes, file: Path) -> None:

    _spare_the_indexes()
    file.write_bytes(data)
    deck = deckwright.read_deck(file, choices=len(data) % 4 == 0)
    result = deckwright.check(deck)
    _shown(result).encode()
    json.dumps(json_of(result))


@cache
def _deck() -> deckwright.Deck:
    return deckwright.parse_deck("8 Forest #mana\n4 Opt #draw\n4 Lightning Bolt\n3 Primeval Titan #threat\n2 Blank")


def queries(data: bytes, _: Path) -> None:
    from deckwright.query.goal_reader import read_goal

    with suppress(InputError):
        read_goal(_text(data), _deck())
    _shown(deckwright.odds(_deck(), _text(data)))


def _query_seeds() -> Iterator[bytes]:
    names = random.Random(1).choices([b"[Opt]", b"[Forest]", b"[#mana]", b"[Primeval Titan]"], k=7)
    for number, text in enumerate(_literals(r"^[^\n]*\[.*\][^\n]*$|^(kill|damage|mana)\b", "[qo]*/*.py")):
        yield re.sub(rb"\[[A-Z#][^\]]*\]", names[number % 7], text)


def _use(card: Card) -> None:
    """The engine checks no bounds, so it must be able to play whatever card is let through."""
    from deckwright.pilots.table import Play, Table

    card_text(card, Source.FILE)
    others = map(pool.get, ("Black Lotus", "City of Brass", "Ancient Tomb", "Ornithopter", "Lotus Petal"))
    library = (card, card, *filter(None, others)) * 3
    table = Table(Setup(library, Kill(), turns=4), Play(pilot="random", mulligan="none", budget=30))
    table.play(0, 6)
    table.but(pilot="quick").story(0)


def _card(type_line: str, text: str = "") -> Card:
    size = {"power": "2", "toughness": "2"} if "Creature" in type_line else {}
    card = card_from_json({"name": "Probe", "type_line": type_line, "mana_cost": "{1}", "oracle_text": text} | size)
    assert card
    return card


def notation(data: bytes, _: Path) -> None:
    abilities = parse_abilities(_text(data))
    assert parse_abilities(print_abilities(abilities)) == abilities, "what is printed reads back the same"
    card = _card("Sorcery" if data.startswith(b"spell") else "Artifact Creature")
    _use(replace(card, faces=(replace(card.front, abilities=abilities),)))


def _notation_seeds() -> Iterator[bytes]:
    """The built-in cards that between them use every word of the notation."""
    used: set[str] = set()
    for line in sorted(pool.FILE.read_text(encoding="utf-8").splitlines()[1:], key=len):
        script = line.rpartition("\t")[2]
        if not (words := set(re.findall(r"\b[a-z_]+(?=[(=])", script))) <= used:
            used |= words
            yield script.encode()


def rules(data: bytes, _: Path) -> None:
    """A type line, and then rules text. What the reader makes of it must also be legal notation."""
    type_line, _, text = data.decode(errors="replace").partition("\n")
    try:
        card = read_card(_card(type_line, text))
    except AssertionError:  # a token, or something else that no deck holds
        return
    card_text(card, Source.FILE)
    if not card.ignored:
        _use(card)


def _rules_seeds() -> Iterator[bytes]:
    for text in _literals(r"^[A-Z{].*[.}]$", "cards/test_reader*.py"):
        yield (b"Creature\n" if re.search(rb"^(When|At|As|\{)|this creature", text) else b"Instant\n") + text


def tables(data: bytes, file: Path) -> None:

    file.write_bytes(data)
    with suppress(InputError):
        _shown(deckwright.guess(file))
    for table, shares in ((file, None), (EXAMPLES / "league.csv", file)):
        with suppress(InputError):
            result = deckwright.meta(table, shares=shares, resamples=0)
            _shown(result).encode()
            json.dumps(asdict(result), allow_nan=False)


def card_files(data: bytes, file: Path) -> None:
    file.write_bytes(data)
    with Lookup(file) as lookup:
        for name in re.findall(r'(?m)^name = "(.*)"', data.decode(errors="replace"))[:2]:
            if match := lookup.find(name):
                card_text(lookup.card(match), match.source).encode()


def card_data(data: bytes, file: Path) -> None:
    file.write_bytes(data)
    result = import_cards(file)
    try:
        with Lookup() as lookup:
            for name in re.findall(r'"name": ?"(.*?)"', data.decode(errors="replace"))[:2]:
                if match := lookup.find(name):
                    card_text(lookup.card(match), match.source)
    finally:
        Path(result.path).unlink()


def _card_data_seeds() -> Iterator[bytes]:
    face = {"name": "Cub", "type_line": "Creature", "mana_cost": "{G}", "power": "1", "toughness": "1", "colors": ["G"]}
    faces = [face | {"oracle_text": "Haste"}, face | {"name": "Bear", "printed_name": "Ours"}]
    for layout in ("modal_dfc", "split", "flip", "reversible_card"):
        card = {"object": "card", "name": "Cub // Bear", "layout": layout, "card_faces": faces}
        yield json.dumps(card).encode()
    yield json.dumps([face, {"object": "list", "data": faces}]).encode()
    yield b"Name\tPitch\tCost\tPower\tDefense\tTypes\tCard Keywords\nJab\t1\t0\t3\t2\tNinja, Action, Attack\tGo again\n"


def _examples(pattern: str) -> list[bytes]:
    return [path.read_bytes() for path in sorted(EXAMPLES.glob(pattern))]


TARGETS: dict[str, tuple[Target, Callable[[], Iterable[bytes]]]] = {
    "lists": (lists, lambda: [*_examples("*.txt"), *_blocks("lists.md"), *_literals("\n|<", "decks/*.py")]),
    "queries": (queries, _query_seeds),
    "notation": (notation, _notation_seeds),
    "rules": (rules, _rules_seeds),
    "tables": (tables, lambda: [*_examples("*.csv"), *_literals("[,;\t].*\n", "metagame/*.py")]),
    "card-files": (card_files, lambda: [*_blocks("cards.md"), *_literals(r"\[\[card", "*/*.py")]),
    "card-data": (card_data, _card_data_seeds),
}
