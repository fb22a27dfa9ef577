"""Adding cards to the catalogue. Cards are added or replaced, never removed, and a failure changes nothing."""

import json
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import Any

from deckwright.cards.bulk import SHAPE_HINT, read_objects
from deckwright.cards.card import Card
from deckwright.cards.catalogue import SCHEMA, Catalogue, DamagedCatalogueError, catalogue_path
from deckwright.cards.fab.importer import store_fab
from deckwright.cards.fab.records import is_record
from deckwright.cards.names import keys
from deckwright.cards.scryfall import Json, card_from_json
from deckwright.cards.storing import ImportResult, drafting, swap_in
from deckwright.errors import InputError
from deckwright.files import StrPath, expanded, unreadable

# Called with the bytes read so far and, if it is known, their total.
Progress = Callable[[int, int | None], None]

# Some sources lack these fields, and importing from one must not erase them.
_OPTIONAL = ("oracle_text", "keywords", "color_identity", "produced_mana")
_FACTS = (
    *("name", "layout", "type_line", "mana_cost", "colors", "color_indicator"),
    *("power", "toughness", "loyalty", "defense", *_OPTIONAL),
)


def import_cards(path: StrPath, *, progress: Progress | None = None) -> ImportResult:
    """Add the cards in a file to the catalogue of their game, which the first card tells."""
    file = os.fspath(path)
    objects = read_objects(_file_chunks(file, progress), file)
    first = list(islice(objects, 1))
    if first and is_record(first[0][1]):
        return store_fab(chain(first, objects), file)
    return store(chain(first, objects), file)


def _file_chunks(file: str, progress: Progress | None) -> Iterator[bytes]:
    try:
        with open(0, "rb", closefd=False) if file == "-" else expanded(file).open("rb") as stream:
            done, total = 0, os.fstat(stream.fileno()).st_size or None
            while chunk := stream.read(1 << 16):
                done += len(chunk)
                if progress:
                    progress(done, total)
                yield chunk
    except OSError as error:
        raise unreadable(file, error) from None


def store(objects: Iterable[tuple[int, Any]], source: str, *, edition: str | None = None) -> ImportResult:
    """Merge `objects` into a copy of the catalogue, then put the copy in its place.

    `edition` marks a download. The user cannot mend one, so a malformed object in it is reported and passed over.
    """
    path = catalogue_path()
    with drafting(path) as draft:
        return _rebuild(path, draft, objects, source, edition)


def _rebuild(
    path: Path, draft: Path, objects: Iterable[tuple[int, Any]], source: str, edition: str | None
) -> ImportResult:
    damaged = path.exists() and not _copy_if_sound(path, draft)
    fresh = not draft.exists()
    with closing(sqlite3.connect(draft)) as db:
        db.execute("PRAGMA journal_mode = OFF")  # a draft that fails is thrown away whole
        if fresh:
            db.executescript(SCHEMA)
        merge = _Merge(db)
        merge.add_all(objects, source, strict=edition is None)
        db.execute("DELETE FROM meta WHERE key = 'edition'")
        if edition:
            db.execute("INSERT INTO meta VALUES ('edition', ?)", (edition,))
        db.commit()
        (total,) = db.execute("SELECT count(*) FROM cards").fetchone()
    return ImportResult(
        path=str(path),
        total=total,
        added=len(merge.added),
        changed=len(merge.changed - merge.added),
        skipped=merge.skipped,
        notes=swap_in(draft, path, damaged=damaged, malformed=merge.malformed),
    )


def _copy_if_sound(path: Path, draft: Path) -> bool:
    try:
        with closing(Catalogue(path)) as catalogue:
            catalogue.verify()
            catalogue.copy_to(draft)
    except DamagedCatalogueError:
        return False
    return True


class _Merge:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.added: set[str] = set()
        self.changed: set[str] = set()
        self.skipped = 0
        self.malformed: list[str] = []

    def add_all(self, objects: Iterable[tuple[int, Any]], source: str, *, strict: bool) -> None:
        cards = 0
        for line, obj in objects:
            try:
                if card := _card(obj):
                    self._add(card, obj)
                    cards += 1
                else:
                    self.skipped += 1
            except ValueError as error:
                if strict:
                    name = obj.get("name") if isinstance(obj, dict) else None
                    cause = f"{f'{name!r}' if name else 'this'} is not a Magic card object: {error}"
                    raise InputError(cause, file=source, line=line, hint=SHAPE_HINT) from None
                self.malformed.append(f"line {line}: {error}")
        if cards <= len(self.malformed):
            raise InputError("it holds no cards that can be used", file=source, hint=SHAPE_HINT if strict else None)

    def _add(self, card: Card, obj: Json) -> None:
        facts, standing = _facts(obj), _standing(obj)
        row = self._db.execute("SELECT standing, facts FROM cards WHERE name = ?", (card.name,)).fetchone()
        if row is None or standing >= row[0]:
            old = json.loads(row[1]) if row else {}
            facts = {key: old[key] for key in _OPTIONAL if key in old} | facts
            if facts != old:
                (self.changed if row else self.added).add(card.name)
            self._db.execute("REPLACE INTO cards VALUES (?, ?, ?)", (card.name, standing, json.dumps(facts)))
        names = [(key, rank.value, card.name) for key, rank in keys(card.name, _printed_names(obj))]
        self._db.executemany("INSERT OR IGNORE INTO names VALUES (?, ?, ?)", names)


def _card(obj: object) -> Card | None:
    if not isinstance(obj, dict):
        raise ValueError("it is not a JSON object")
    card = card_from_json(obj)
    if card and not card.front.type_line:
        raise ValueError('it has no "type_line"')
    if card and "oracle_text" not in obj and not obj.get("card_faces") and obj.keys() & {"text", "oracleText"}:
        raise ValueError('its rules text must be under "oracle_text"')
    return card


def _facts(obj: Json) -> dict[str, Any]:
    facts = {key: obj[key] for key in _FACTS if obj.get(key) is not None}
    if faces := obj.get("card_faces"):
        facts["card_faces"] = [{key: face[key] for key in _FACTS if face.get(key) is not None} for face in faces]
    return facts


def _standing(obj: Json) -> int:
    """Which object wins when two share a name: some playtest and joke cards have the name of a real one."""
    promo_types = obj.get("promo_types")
    if obj.get("set_type") in ("funny", "memorabilia") or (isinstance(promo_types, list) and "playtest" in promo_types):
        return 0
    return 1 if obj.get("layout") == "reversible_card" else 2


def _printed_names(obj: Json) -> Iterator[str]:
    for field in ("printed_name", "flavor_name"):
        whole, *faces = (part.get(field) for part in (obj, *(obj.get("card_faces") or ())))
        yield from (name for name in (whole, *faces) if name and isinstance(name, str))
        if faces and all(name and isinstance(name, str) for name in faces):
            yield " // ".join(map(str, faces))
