"""A program that was written against a released Deckwright keeps working."""

import pytest
from released.surface import current, documented, recorded


@pytest.fixture(scope="module")
def surface():
    return current()


def beyond(these, those):
    extra = {subject: set(promises) - set(those.get(subject, ())) for subject, promises in these.items()}
    return {subject: promises for subject, promises in extra.items() if promises}


def test_nothing_that_was_released_is_gone_or_changed(surface):
    assert beyond(recorded(), surface) == {}


def test_all_that_the_docs_show_is_recorded_and_no_more(surface):
    assert beyond(documented(surface), recorded()) == {}, "run python tests/released/surface.py"
    assert beyond(recorded(), documented(recorded())) == {}
