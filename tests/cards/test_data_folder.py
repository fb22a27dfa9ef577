"""A data folder that is read-only, full or corrupt loses nothing, and a command says what is wrong."""

import json
import os
import random
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from deckwright import InputError, parse_deck
from deckwright.cards.importer import import_cards

resource = pytest.importorskip("resource", reason="needs POSIX permissions and limits")

NOBODY = 65534


def magic(*names):
    return "".join(json.dumps({"name": name, "type_line": "Land"}) + "\n" for name in names)


def fab(*names):
    return "Name\tPitch\tCost\tPower\tDefense\tTypes\n" + "".join(f"{name}\t1\t0\t3\t2\tAction\n" for name in names)


@pytest.fixture
def home(_own_home, monkeypatch):
    """Not under pytest's own folder, which another user may not enter."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        monkeypatch.setenv("DECKWRIGHT_HOME", str(Path(folder, "home")))
        yield Path(folder, "home")


def source(home, text):
    (path := home.with_name("cards")).write_text(text)
    path.chmod(0o644)
    return path


def contents(home):
    return {path.name: path.read_bytes() for path in home.iterdir()}


def is_known(name, write):
    return not parse_deck(f"1 {name}{' (red)' * (write is fab)}", game=write.__name__, abilities=False).unknown


@contextmanager
def read_only(home):
    user = os.geteuid()
    for path in (home, *home.iterdir()):
        path.chmod(0o555)
    os.seteuid(user or NOBODY)  # root may write anywhere
    try:
        with pytest.raises(PermissionError):
            (home / "probe").touch()
        yield
    finally:
        os.seteuid(user)
        for path in (home, *home.iterdir()):
            path.chmod(0o755)


@contextmanager
def no_file_larger_than(size):
    """A write fails part of the way through, as on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("write", [magic, fab])
def test_a_read_only_folder_is_still_read(home, write):
    import_cards(source(home, write("Old Isle")))
    assert is_known("Old Isle", write)
    before, more = contents(home), source(home, write("New Isle"))
    with read_only(home):
        with pytest.raises(InputError, match=r"cannot write(.|\n)*DECKWRIGHT_HOME"):
            import_cards(more)
        assert is_known("Old Isle", write)
    assert contents(home) == before


@pytest.mark.parametrize("write", [magic, fab])
@pytest.mark.parametrize("room", [0, 0.5, 1.2])
def test_a_full_folder_keeps_the_old_catalogue(home, write, room):
    size = Path(import_cards(source(home, write("Old Isle"))).path).stat().st_size
    before, more = contents(home), source(home, write(*(f"Isle {n}" for n in range(300))))
    with pytest.raises(InputError, match="free space"), no_file_larger_than(int(room * size)):
        import_cards(more)
    assert contents(home) == before
    assert import_cards(more).total == 301


def test_a_folder_that_fills_up_while_a_large_catalogue_is_copied_keeps_no_litter(home):
    long = {"type_line": "Land", "oracle_text": "x" * 100_000}  # more in all than SQLite holds in memory
    cards = source(home, "".join(json.dumps({"name": f"Isle {n}", **long}) + "\n" for n in range(30)))
    import_cards(cards)
    before = contents(home)
    with pytest.raises(InputError, match="free space"), no_file_larger_than(100_000):
        import_cards(cards)
    assert contents(home) == before


@pytest.mark.parametrize("write", [magic, fab])
def test_a_corrupt_byte_anywhere_gives_a_message_and_is_mended(home, write):
    cards = source(home, write("Old Isle", "Far Isle"))
    path = Path(import_cards(cards).path)
    whole, rng, refused = path.read_bytes(), random.Random(1), 0
    places = rng.sample([at for at, byte in enumerate(whole) if byte], 12)
    # SQLite's version for writing, its schema, an entry, and the type of a name.
    places += [18, *(whole.rfind(text) for text in (b"CREATE", b'"Land"', b"\x1dold isle") if text in whole)]
    for at in places:
        path.write_bytes(whole[:at] + (b"\x1c" if whole[at] == 0x1D else b"\xff") + whole[at + 1 :])
        try:
            is_known("Old Isle", write)
        except InputError as error:
            refused += 1
            if "a newer Deckwright" in str(error):
                continue
        import_cards(cards)
        assert is_known("Old Isle", write), at
    assert refused
