"""A file that a command writes takes the old one's place only once it is whole."""

import errno
import os
import stat
from pathlib import Path

import pytest

from deckwright.cli.main import run
from deckwright.cli.saving import write

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links, pipes and permissions")


def failing(code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.fixture
def old(tmp_path):
    file = tmp_path / "saved" / "old.svg"
    file.parent.mkdir()
    file.write_bytes(b"old")
    return file


@pytest.mark.parametrize(
    ("command", "suffix"), [("shuffle --chart", ".svg"), ("report example:burn --games 10 --jobs 1 --output", ".html")]
)
def test_a_full_disk_leaves_the_old_file_and_no_litter(command, suffix, old, monkeypatch, capsys):
    old = old.rename(old.with_suffix(suffix))
    old.write_bytes(before := f"<{suffix[1:]}>".encode())
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    assert run([*command.split(), str(old)]) == 2
    assert "cannot write it" in capsys.readouterr().err
    assert {file: file.read_bytes() for file in old.parent.iterdir()} == {old: before}


@posix
def test_a_link_is_followed_and_permissions_are_kept(old, tmp_path):
    link = tmp_path / "link.svg"
    link.symlink_to(old)
    old.chmod(0o640)
    write(link, b"new")
    assert (link.is_symlink(), old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (True, b"new", 0o640)


@posix
def test_a_new_file_has_the_usual_permissions_and_may_have_the_longest_name(old):
    new = old.with_name("x" * os.pathconf(old.parent, "PC_NAME_MAX"))
    write(new, b"new")
    assert (new.read_bytes(), new.stat().st_mode) == (b"new", old.stat().st_mode)


@posix
def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        write(tmp_path / "pipe", b"new")
        assert pipe.read() == b"new"


@pytest.mark.parametrize("code", [errno.EACCES, errno.EBUSY])
def test_a_file_that_cannot_be_replaced_is_written_in_place(code, old, monkeypatch):
    monkeypatch.setattr(Path, "replace", failing(code))
    write(old, b"new")
    assert {file: file.read_bytes() for file in old.parent.iterdir()} == {old: b"new"}
