"""A report as one HTML file."""

from base64 import b64encode
from hashlib import sha256

from deckwright.phrases import listed
from deckwright.views.html import render, stylesheet
from deckwright.views.panel import Panel


def report_html(report: Panel) -> str:
    """It has no script, and its own policy lets it fetch nothing."""
    style_hash = f"sha256-{b64encode(sha256(stylesheet().encode()).digest()).decode()}"
    return render("report.html", report=report, assumptions=_assumptions(report), style_hash=style_hash)


def _assumptions(report: Panel) -> dict[str, list[str]]:
    """Each sentence once, under the names of the parts that assume it."""
    grouped: dict[str, list[str]] = {}
    for sentence in dict.fromkeys(sentence for part in report.parts for sentence in part.assumptions):
        titles = [part.title for part in report.parts if sentence in part.assumptions]
        grouped.setdefault("Every part" if len(titles) == len(report.parts) else listed(titles), []).append(sentence)
    return grouped
