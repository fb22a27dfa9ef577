"""Files that commands write. None may take the place of a file that is read, or of a file of another kind."""

import errno
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NamedTuple

from cyclopts import Parameter

from deckwright.errors import InputError
from deckwright.examples import locate
from deckwright.files import data_folder, expanded, replace_file, unreadable

# A file may be open to writing though it cannot be replaced: its folder is locked, or it is mounted by itself.
_IRREPLACEABLE = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY)


class Kind(NamedTuple):
    name: str
    opening: bytes  # a pattern that the start of such a file matches


SVG = Kind("an SVG picture", rb"\s*(<\?xml[^>]*>\s*)?<svg\b")
PNG = Kind("a PNG picture", rb"\x89PNG")
REPORT = Kind("an HTML page", rb"(?i)\s*<(!doctype )?html\b")
HANDS = Kind("a table of hands", rb'(\xef\xbb\xbf)?"?taken\W+size\W+on\W+cards\b')
# A list with comments, tags or ranges, or with no heading, is the user's own work.
DECKLIST = Kind(
    "a list as optimize writes it",
    rb"(?=(?s:.*\n)?Deck\r?\n)"
    rb"(((Game: |Hero: |\d+ )[^#|\r\n]+|Arena cards|Commander|Companion|(Extra )?Deck|Sideboard)?\r?\n)+\Z",
)
_CHARTS = {".svg": SVG, ".png": PNG}
_OPENING_BYTES = 100_000
_OTHER_NAME = "It was left as it is. Name another file."


def writable(path: str, kind: Kind, *, reads: Iterable[str | None] = ()) -> Path:
    """Checked before the work starts. `reads` are the command's other files, as they were typed."""
    try:
        file = expanded(path)
        is_folder, is_placed = file.is_dir(), file.parent.is_dir()
    except (OSError, ValueError):
        raise InputError("no file can have this name", file=path) from None
    if is_folder:
        raise InputError("this is a folder", file=path, hint="Name a file in it.")
    if not is_placed or not os.access(file if file.exists() else file.parent, os.W_OK):
        raise InputError("its folder is missing, or it cannot be written to", file=path, hint="Check the path.")
    keep_apart(path, reads)
    if file.is_file():
        try:
            with file.open("rb") as stream:
                opening = stream.read(_OPENING_BYTES)
        except OSError as error:
            raise unreadable(path, error) from None
        if opening and not re.match(kind.opening, opening):
            raise InputError(f"this file exists, and is not {kind.name}", file=path, hint=_OTHER_NAME)
    return file


def keep_apart(path: str | None, reads: Iterable[str | None]) -> None:
    """Refuses to write to one of `reads`, or to the card data and pilots, whether or not they exist yet."""
    if path is None:
        return
    file, folder = _real(path), _real(str(data_folder()))
    for other in filter(None, reads):
        if _is_same(file, other):
            raise InputError("writing here would overwrite a file that this run reads", file=path, hint=_OTHER_NAME)
    stored = (_real(str(folder / name)) for name in ("magic.sqlite", "fab.txt", "pilots"))
    if any(map(file.is_relative_to, stored)):
        raise InputError("Deckwright keeps its own data here", file=path, hint="Name a file in another folder.")


def _real(path: str) -> Path:
    return Path(os.path.realpath(expanded(path)))


def _is_same(file: Path, other: str) -> bool:
    with suppress(OSError, ValueError, AttributeError):  # a file is missing, or there is no standard input
        if other == "-":
            return file.is_file() and os.path.samestat(file.stat(), os.fstat(sys.stdin.fileno()))
        return file == _real(str(locate(other))) or file.samefile(expanded(other))
    return False


def _is_ordinary(file: Path) -> bool:
    """Unlike a pipe, or /dev/stdout."""
    return file.is_file() and file.parent not in (Path("/dev"), Path("/dev/fd"))


def _replaced(file: Path, contents: bytes) -> bool:
    if file.exists() and not _is_ordinary(file):
        return False
    try:
        replace_file(file, contents)
    except OSError as error:
        if error.errno not in _IRREPLACEABLE:
            raise
        return False
    return True


def write(file: Path, contents: bytes) -> None:
    try:
        if not _replaced(file, contents):
            file.write_bytes(contents)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror or error}", file=str(file)) from None


def _chart_file(path: str) -> Path:
    kind = _CHARTS.get(Path(path).suffix.lower())
    if kind is None:
        raise InputError("a chart's name must end in .svg or .png", file=path)
    return writable(path, kind)


def _check_chart(_: object, path: str | None) -> None:
    if path is not None:
        _chart_file(path)


ChartFile = Annotated[
    str | None, Parameter(validator=_check_chart, help="Also save the chart, as a .svg or .png file.")
]


def save_chart(result: object, path: str | None) -> None:
    if path is None:
        return
    from deckwright.views.panels import panel_of
    from deckwright.views.render.chart import picture

    panel, file = panel_of(result), _chart_file(path)
    if panel.chart is None:
        raise InputError("this answer has no chart, so none was saved", file=path)
    write(file, picture(panel.chart, panel.subject, *panel.warnings, png=file.suffix.lower() == ".png"))
