"""A report as one HTML file."""

from base64 import b64encode
from hashlib import sha256

from deckwright.views.html import render, stylesheet
from deckwright.views.panel import Panel


def report_html(report: Panel) -> str:
    """It has no script, and its own policy lets it fetch nothing."""
    style_hash = f"sha256-{b64encode(sha256(stylesheet().encode()).digest()).decode()}"
    return render("report.html", report=report, assumptions=_assumptions(report), style_hash=style_hash)


def _assumptions(report: Panel) -> dict[str, list[str]]:
    """Each sentence once: under its part, or at the top if several parts share it."""
    said = [sentence for part in report.parts for sentence in dict.fromkeys(part.assumptions)]
    shared = [sentence for sentence in dict.fromkeys(said) if said.count(sentence) > 1]
    own = {part.title: [sentence for sentence in part.assumptions if sentence not in shared] for part in report.parts}
    return {"Shared by several parts": shared, **own}
