"""What the catalogues of all games share: one writer at a time, and a draft that takes the old file's place."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from deckwright.errors import InputError
from deckwright.files import put_in_place


@dataclass(frozen=True, slots=True, kw_only=True)
class ImportResult:
    path: str  # the catalogue
    total: int  # cards in the catalogue now
    added: int = 0
    changed: int = 0
    skipped: int = 0  # tokens, art cards and other objects that no deck holds
    notes: tuple[str, ...] = ()
    game: str = "magic"


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """The place for a draft of the catalogue at `path`. Whatever is still there at the end is thrown away."""
    draft = path.with_suffix(".draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with _lock(path):
            try:
                draft.unlink(missing_ok=True)
                yield draft
            finally:
                draft.unlink(missing_ok=True)
                path.with_suffix(".draft-journal").unlink(missing_ok=True)  # SQLite leaves it on a full disk
    except (OSError, sqlite3.Error) as error:
        raise InputError(
            f"cannot write the card catalogue ({getattr(error, 'strerror', None) or error})",
            file=str(path),
            hint="Check the folder's permissions and free space, or set DECKWRIGHT_HOME to another folder.",
        ) from None


def swap_in(draft: Path, path: Path, *, damaged: bool, malformed: list[str]) -> tuple[str, ...]:
    """Put the draft in the catalogue's place, and return the notes for the user."""
    notes = []
    if malformed:
        notes.append(f"Passed over {len(malformed)} malformed object(s), the first on {malformed[0]}.")
    if damaged:
        notes.append(f"The old catalogue was damaged. It is kept as {path.replace(path.with_suffix('.damaged'))}.")
    put_in_place(draft, path)
    return tuple(notes)


@contextmanager
def _lock(path: Path) -> Iterator[None]:
    """Keep two imports from losing each other's cards. SQLite's lock is portable and ends with the process."""
    with closing(sqlite3.connect(path.with_suffix(".lock"), timeout=0)) as db:
        try:
            db.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            hint = "Try again when it has finished."
            raise InputError("another import or update is running", file=str(path), hint=hint) from None
        yield
