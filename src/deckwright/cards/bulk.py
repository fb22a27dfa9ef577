"""The objects in a file of card data, one at a time: JSON, JSON Lines or a table, gzipped or not."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import Any

from deckwright.cards.tables import find_header, rows_under
from deckwright.errors import InputError
from deckwright.files import decode, too_large, unix_newlines

_CHUNK = 1_000_000
_LARGEST_VALUE = 16_000_000  # a card takes about 5,000 characters, and a page of search results a million
_SPACE = re.compile(r"\s*")
_LARGEST_TABLE = 50_000_000
_HEAD = 1 << 13
SHAPE_HINT = (
    "The file must hold Scryfall card objects, as a JSON array or one a line, or a table of Flesh and Blood cards. "
    "Your own cards go in --cards."
)


def read_objects(chunks: Iterator[bytes], file: str) -> Iterator[tuple[int, Any]]:
    """Each object with the line that it starts on. For JSON, memory use does not grow with the file."""
    try:
        raw = io.BufferedReader(_Chunks(chunks))
        stream = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
        head = stream.read(_HEAD)
        whole = io.BufferedReader(_Chunks(chain([head], iter(lambda: stream.read(_CHUNK), b""))))
        encoding = json.detect_encoding(head)  # `decode` needs the whole file, which may not fit in memory
        if find_header(unix_newlines(head.decode(encoding, errors="replace")), _is_table):
            yield from _table_rows(whole.read(_LARGEST_TABLE + 1), file)
            return
        text = io.TextIOWrapper(whole, encoding=encoding)
        for line, value in _Scanner(text, file).values():
            if isinstance(value, dict) and value.get("object") == "list" and isinstance(value.get("data"), list):
                yield from ((line, item) for item in value["data"])
            else:
                yield line, value
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError("the gzip data is damaged or cut short", file=file, hint="Download it again.") from None
    except UnicodeError:
        raise InputError("this is not text in UTF-8 or UTF-16", file=file, hint=SHAPE_HINT) from None


def _is_table(columns: tuple[str, ...]) -> bool:
    # One that lacks a column is still a table, so that the error can name the column.
    return len({"name", "pitch", "types", "type text", "card keywords"}.intersection(columns)) >= 3


def _table_rows(data: bytes, file: str) -> Iterator[tuple[int, dict[str, str]]]:
    if len(data) > _LARGEST_TABLE:
        raise too_large(file, _LARGEST_TABLE)
    text = decode(data, file)
    if header := find_header(text, _is_table):
        # Editors strip the empty cells at a row's end, but a row that stops before its types was cut short.
        needed = header.columns.index("types") + 1 if "types" in header.columns else 0
        for line, cells in rows_under(header, text, file):
            padding = [""] * len(header.columns) if len(cells) >= needed else []
            yield line, dict(zip(header.columns, cells + padding, strict=False))


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._rest = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        # Fill the buffer, because `peek` reads only once and a network may deliver a single byte.
        while len(self._rest) < len(buffer) and (chunk := next(self._chunks, b"")):
            self._rest += chunk
        data, self._rest = self._rest[: len(buffer)], self._rest[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)


class _Scanner:
    """Splits text into JSON values. The members of a top-level array count as values of their own."""

    def __init__(self, text: io.TextIOBase, file: str) -> None:
        self._text, self._file = text, file
        self._buffer, self._at, self._line = "", 0, 1
        self._decoder = json.JSONDecoder()

    def values(self) -> Iterator[tuple[int, Any]]:
        while mark := self._peek():
            if mark == "[":
                yield from self._members()
            else:
                yield self._value()

    def _members(self) -> Iterator[tuple[int, Any]]:
        self._at += 1
        while (mark := self._peek()) != "]":
            if not mark:
                raise self._error("the file ends before the array's closing ]", self._line)
            yield self._value()
            if self._peek() == ",":
                self._at += 1
        self._at += 1

    def _value(self) -> tuple[int, Any]:
        while True:
            try:
                value, end = self._decoder.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                line = self._line + self._buffer.count("\n", self._at, error.pos)
                if len(self._buffer) - self._at > _LARGEST_VALUE:
                    raise self._error("this is not JSON, or is one object of over 16 MB", self._line) from None
                if not self._refill():
                    raise self._error(f"this is not valid JSON ({error.msg.removesuffix(' at')})", line) from None
            except (RecursionError, ValueError):
                raise self._error("this JSON is nested too deeply or holds a huge number", self._line) from None
            else:
                line = self._line
                self._advance(end)
                return line, value

    def _peek(self) -> str:
        """The next character that is not white space; empty at the end."""
        while True:
            if space := _SPACE.match(self._buffer, self._at):
                self._advance(space.end())
            if self._at < len(self._buffer) or not self._refill():
                return self._buffer[self._at : self._at + 1]

    def _advance(self, to: int) -> None:
        self._line += self._buffer.count("\n", self._at, to)
        self._at = to

    def _refill(self) -> bool:
        more = self._text.read(_CHUNK)
        self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)

    def _error(self, cause: str, line: int) -> InputError:
        return InputError(cause, file=self._file, line=line, hint=SHAPE_HINT)
