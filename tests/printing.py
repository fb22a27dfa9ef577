"""Results as the terminal shows them."""

from deckwright.views.panels import panel_of
from deckwright.views.render.terminal import panel_text


def text_of(result, *, details=False):
    """On one line, so that a test does not depend on where lines fold."""
    return " ".join(panel_text(panel_of(result), details=details).split())
