"""Reading the text files that users write, however their editor saved them, and replacing a file safely."""

import math
import os
import re
import shutil
import sys
from pathlib import Path

from deckwright.errors import InputError

StrPath = str | os.PathLike[str]

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# Archives, documents and pictures, some of which would pass for text.
_NOT_TEXT = (b"PK\x03\x04", b"%PDF", b"\x1f\x8b", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")
STDIN = "standard input"


def expanded(path: StrPath) -> Path:
    """With `~` as the home folder. `Path.expanduser` would raise for a file called "~burn.txt"."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def data_folder() -> Path:
    if home := os.environ.get("DECKWRIGHT_HOME"):
        return expanded(home).absolute()
    from platformdirs import user_data_path

    return user_data_path("deckwright", appauthor=False)


def read_text(path: StrPath, limit: int) -> str:
    """The text of a file of at most `limit` bytes; `-` is standard input."""
    file = STDIN if path == "-" else os.fspath(path)
    try:
        if path == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with expanded(path).open("rb") as stream:
                data = stream.read(limit + 1)
    except OSError as error:
        raise unreadable(file, error) from None
    if len(data) > limit:
        raise too_large(file, limit)
    return decode(data, file)


def replace_file(path: Path, data: bytes) -> None:
    """Leaves the old file whole if it fails or is killed. A link is followed, and the file's permissions are kept."""
    path = Path(os.path.realpath(path))
    # Not from `tempfile`, whose files only their owner can read. The name is short, as the file's may be at the limit.
    draft = path.with_name(f".deckwright-{os.urandom(8).hex()}.tmp")
    stream = draft.open("xb")
    try:
        with stream:
            if path.exists():
                shutil.copymode(path, draft)
            stream.write(data)
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, path: Path) -> None:
    with draft.open("r+b") as written:  # else a power cut could leave the new name on an empty file
        os.fsync(written.fileno())
    draft.replace(path)


def unreadable(file: str, error: OSError) -> InputError:
    if re.match(r"https?://|www\.", file):
        hint = "Export or download it from the site, and name that file."
        return InputError("this is a web address, and only files can be read", file=file, hint=hint)
    if isinstance(error, FileNotFoundError):
        return InputError("there is no such file", file=file, hint="Check the path.")
    if isinstance(error, IsADirectoryError):
        return InputError("this is a folder", file=file, hint="Name a file in it.")
    return InputError(f"cannot read it: {error.strerror or error}", file=file)


def too_large(file: str | None, limit: int) -> InputError:
    return InputError(f"larger than the limit of {limit // 1_000_000} MB", file=file, hint="Is it the right file?")


def unix_newlines(text: str) -> str:
    # A second conversion to CRLF leaves "\r\r\n", which is still one line end.
    return re.sub("\r\r\n|\r\n|[\r\x85\u2028\u2029]", "\n", text)


def decode(data: bytes, file: str) -> str:
    from charset_normalizer import from_bytes

    # With no threshold, text that is valid UTF-8 is always among the matches, however odd; and then it is meant so.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False, threshold=math.inf)
    match = next((m for m in matches if "utf_8" in m.could_be_from_charset and "\0" not in str(m)), matches.best())
    if match is None or "\0" in (text := str(match)) or data.startswith(_NOT_TEXT):
        raise InputError("this is not a plain text file", file=file, hint="Save it as plain text, in UTF-8.")
    return unix_newlines(text).removeprefix("\ufeff").removesuffix("\x1a")
