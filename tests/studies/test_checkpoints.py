import json
import os
import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest

import deckwright
from deckwright import InputError, compare, goldfish, parse_deck
from deckwright.simulation import checkpoints

BURN = "20 Mountain\n20 Lightning Bolt\n16 Goblin Guide\n"
SLOTS = BURN + "4 Shock | Mountain"
GAMES = {"pilot": "curve", "keep": "lands", "goal": "kill or control [t:permanent] >= 9", "games": 600, "jobs": 1}


def comparing(**options):
    return compare(parse_deck(SLOTS, choices=True), **GAMES | options)


def goldfishing(**options):
    return goldfish(parse_deck(BURN), **GAMES | options)


def timeless(result):
    return replace(result, seconds=0)


def press_ctrl_c(done, wanted):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    "study",
    [
        partial(comparing, versus=["nobody", "removal"], keep=(), games=100),
        partial(comparing, exact=True, goal="damage >= 4", turns=3),
        goldfishing,
    ],
    ids=["compare", "exact", "goldfish"],
)
def test_a_run_that_goes_on_after_ctrl_c_equals_an_unbroken_one(study, tmp_path):
    file, steps = tmp_path / "run.json", []
    with pytest.raises(KeyboardInterrupt):
        study(checkpoint=file, progress=press_ctrl_c)
    assert json.loads(file.read_text())["state"]
    assert timeless(study(checkpoint=file)) == timeless(study())
    study(checkpoint=file, progress=lambda *step: steps.append(step))
    assert steps == []  # nothing is played twice
    assert list(tmp_path.iterdir()) == [file]


def test_ctrl_c_can_give_the_games_so_far():
    stopped = comparing(progress=press_ctrl_c, keep_partial=True)
    assert stopped.interrupted
    assert stopped.builds == comparing(games=stopped.games).builds


def test_a_run_goes_on_after_a_kill(tmp_path):
    """The child hashes strings otherwise, and dies with no chance to tidy up."""
    file = tmp_path / "run.json"
    script = f"""
import os, deckwright
from deckwright.simulation import checkpoints
checkpoints.SAVE_SECONDS = checkpoints.WORK_PER_SAVE = 0
deck = deckwright.parse_deck({SLOTS!r}, choices=True)
deckwright.compare(deck, **{GAMES!r}, checkpoint={str(file)!r}, progress=lambda done, _: done > 20 and os._exit(9))
"""
    assert subprocess.run([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": "7"}).returncode == 9
    assert 10 < json.loads(file.read_text())["state"]["standings"][0]["paired"]["games"] < GAMES["games"]
    assert timeless(comparing(checkpoint=file)) == timeless(comparing())


@pytest.mark.parametrize("study", [comparing, goldfishing])
def test_a_finished_run_can_grow_but_not_shrink(study, tmp_path):
    study(games=50, checkpoint=tmp_path / "run")
    assert timeless(study(games=90, checkpoint=tmp_path / "run")) == timeless(study(games=90))
    with pytest.raises(InputError, match="holds 90 games"):
        study(games=50, checkpoint=tmp_path / "run")


@pytest.mark.parametrize(
    ("edit", "study", "cause"),
    [
        (str, partial(comparing, seed=2), "another run"),
        (str, partial(comparing, versus="removal"), "another run"),
        (str, partial(compare, parse_deck(BURN), parse_deck(BURN + "4 Shock"), **GAMES), "another run"),
        (str, goldfishing, "another run, of `compare`"),
        (lambda text: text[:-40], comparing, "damaged"),
        (lambda text: text.replace('"games": 20', '"games": 21'), comparing, "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 2'), comparing, "format 2"),
        (lambda text: BURN, comparing, "not a checkpoint"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_and_left_alone(edit, study, cause, tmp_path):
    file = tmp_path / "run.json"
    comparing(games=20, checkpoint=file)
    file.write_text(text := edit(file.read_text()))
    with pytest.raises(InputError, match=cause):
        study(checkpoint=file)
    assert file.read_text() == text


def test_another_version_may_play_other_games(tmp_path, monkeypatch):
    comparing(games=20, checkpoint=tmp_path / "run")
    monkeypatch.setattr(deckwright, "__version__", "99")
    with pytest.raises(InputError, match="cannot be continued"):
        comparing(checkpoint=tmp_path / "run")


@pytest.mark.parametrize(("name", "cause"), [(".", "ordinary file"), ("nowhere/run.json", "cannot save")])
def test_a_place_that_cannot_hold_it_is_told_before_any_game(name, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        comparing(checkpoint=tmp_path / name, progress=press_ctrl_c)


def test_a_failed_save_leaves_the_last_one(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    with checkpoints.Checkpoint(tmp_path / "run", "study", 1) as saved:
        saved.keep({"step": 1})
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        with pytest.raises(InputError, match="No space"), saved:
            saved.keep({"step": 2})
    assert checkpoints.Checkpoint(tmp_path / "run", "study", 1).state == {"step": 1}
