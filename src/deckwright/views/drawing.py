"""Charts drawn as SVG and PNG, by the copy of Vega that vl-convert runs without a browser."""

import textwrap
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import SubElement, tostring

import vl_convert
from defusedxml.ElementTree import fromstring

from deckwright.views.panel import Chart
from deckwright.views.text import visible

_PNG_SCALE = 2.5
_TITLE_ROOM, _CAPTION_COLUMNS = 410, 66


def inline_svg(chart: Chart) -> str:
    """For use inside HTML. Each mark's description becomes its tooltip, which needs no script."""
    root = fromstring(_svg({**chart.spec, "background": "transparent"}))
    for element in list(root.iter()):
        element.tag = element.tag.rpartition("}")[2]
        role, label = element.attrib.pop("role", None), element.attrib.pop("aria-label", None)
        for key in ("aria-roledescription", "aria-hidden", "class"):
            element.attrib.pop(key, None)
        if label and role == "graphics-symbol" and element.tag == "path":
            SubElement(element, "title").text = label
        elif element.tag == "text":
            element.set("pointer-events", "none")
    # A screen reader gets one named picture; the table beside it has the figures.
    root.attrib.update({"role": "img", "aria-label": visible(chart.title)})
    return tostring(root, encoding="unicode")


def picture(chart: Chart, *captions: str, png: bool) -> bytes:
    """A file's contents. It will be seen on its own, so it has a heading."""
    lines = [line for text in captions for line in textwrap.wrap(visible(text), _CAPTION_COLUMNS, max_lines=4)]
    heading = {"text": visible(chart.title), "subtitle": lines, "limit": _TITLE_ROOM, "frame": "bounds"}
    svg = _svg({**chart.spec, "title": heading, "padding": 14})
    return vl_convert.svg_to_png(svg, scale=_PNG_SCALE) if png else svg.encode()


def _svg(spec: Mapping[str, Any]) -> str:
    return vl_convert.vegalite_to_svg(dict(spec), allowed_base_urls=[])
