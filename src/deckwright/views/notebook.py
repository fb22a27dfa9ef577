"""Results as a notebook shows them."""

from deckwright.views.html import panel_html, stylesheet
from deckwright.views.panels import panel_of


def notebook_html(result: object) -> str:
    panel = panel_of(result)
    cells = "".join(f'<div class="deckwright notebook">{panel_html(part)}</div>' for part in panel.parts or [panel])
    return f"<style>{stylesheet()}</style>{cells}"
