"""Files that commands write: a chart, or a report."""

import errno
import os
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from deckwright.errors import InputError
from deckwright.files import expanded, replace_file

# A file may be open to writing though it cannot be replaced: its folder is locked, or it is mounted by itself.
_IRREPLACEABLE = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY)


def writable(path: str) -> Path:
    """Checked before the work starts."""
    try:
        file = expanded(path)
        is_folder, is_placed = file.is_dir(), file.parent.is_dir()
    except (OSError, ValueError):
        raise InputError("no file can have this name", file=path) from None
    if is_folder:
        raise InputError("this is a folder", file=path, hint="Name a file in it.")
    if not is_placed or not os.access(file if file.exists() else file.parent, os.W_OK):
        raise InputError("its folder is missing, or it cannot be written to", file=path, hint="Check the path.")
    return file


def _replaced(file: Path, contents: bytes) -> bool:
    # Such as a pipe, or /dev/stdout.
    if file.exists() and (not file.is_file() or file.parent in (Path("/dev"), Path("/dev/fd"))):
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


def _check_chart(_: object, path: str | None) -> None:
    if path is not None and writable(path).suffix.lower() not in (".svg", ".png"):
        raise InputError("a chart's name must end in .svg or .png", file=path)


ChartFile = Annotated[
    str | None, Parameter(validator=_check_chart, help="Also save the chart, as a .svg or .png file.")
]


def save_chart(result: object, path: str | None) -> None:
    if path is None:
        return
    from deckwright.views.panels import panel_of
    from deckwright.views.render.chart import picture

    panel, file = panel_of(result), writable(path)
    if panel.chart is None:
        raise InputError("this answer has no chart, so none was saved", file=path)
    write(file, picture(panel.chart, panel.subject, *panel.warnings, png=file.suffix.lower() == ".png"))
