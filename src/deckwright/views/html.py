"""Panels as HTML that needs no script and fetches nothing."""

import json
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from deckwright import __version__
from deckwright.views.drawing import inline_svg
from deckwright.views.panel import Panel
from deckwright.views.text import visible


def panel_html(panel: Panel) -> str:
    """A fragment, for a page that has `stylesheet()`."""
    return render("panel.html", panel=panel)


def render(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values)


def stylesheet() -> str:
    return files("deckwright.views").joinpath("templates/panel.css").read_text(encoding="utf-8")


def environment(package: str) -> Environment:
    """Templates that escape every value, and spell out its control characters."""
    templates = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["version"] = __version__
    return templates


@cache
def _templates() -> Environment:
    templates = environment("deckwright.views")
    filters: dict[str, Callable[..., str]] = {
        "svg": lambda chart: Markup(inline_svg(chart)),
        # Excel takes a file for UTF-8 only if it starts with the byte-order mark.
        "csv_link": lambda table: _link("text/csv", "\ufeff" + table.csv),
        "text_link": lambda text: _link("text/plain", visible(text)),
        "json_link": lambda data: _link("application/json", json.dumps(data, allow_nan=False)),
    }
    templates.filters.update(filters)
    templates.globals["stylesheet"] = Markup(stylesheet())
    return templates


def _link(kind: str, text: str) -> str:
    return f"data:{kind};charset=utf-8,{quote(text, safe=',:')}"
