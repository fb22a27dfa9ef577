"""A program that was written against a released Deckwright keeps working."""

import inspect
from dataclasses import fields

import pytest
from released.surface import current, recorded

import deckwright
from deckwright.cli.games import GameOptions
from deckwright.simulation.lineup import line_up
from deckwright.web.inputs import Piloted


@pytest.fixture(scope="module")
def surface():
    return current()


def beyond(these, those):
    extra = {subject: set(promises) - set(those.get(subject, ())) for subject, promises in these.items()}
    return {subject: promises for subject, promises in extra.items() if promises}


def test_nothing_that_was_released_is_gone_or_changed(surface):
    assert beyond(recorded(), surface) == {}


def test_all_that_is_public_is_recorded(surface):
    assert beyond(surface, recorded()) == {}, "run python tests/released/surface.py"


@pytest.mark.parametrize("study", ["goldfish", "keep", "mulligans", "compare", "report"])
def test_a_study_that_plays_games_takes_every_option_with_the_same_default(study):
    """Each spells its keywords out for help() and editors, so nothing else keeps them alike."""
    options = {field.name: field.default for field in fields(GameOptions)}
    for function in (getattr(deckwright, study), line_up):
        defaults = {name: it.default for name, it in inspect.signature(function).parameters.items()}
        assert options.items() <= defaults.items()


def test_the_page_has_the_defaults_of_the_command_line():
    for name, field in Piloted.model_fields.items():
        assert (field.default or None) == (getattr(GameOptions, name) or None), name
