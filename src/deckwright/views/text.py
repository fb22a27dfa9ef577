"""Users' text made safe for a terminal. Imports nothing heavy, so error paths can use it."""

import re

# Control characters, text-direction overrides, lone surrogates, and the two others that XML forbids.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def visible(text: str) -> str:
    """`text` with control characters spelt out (`\\x1b`); line feeds and tabs stay. For `print` and `rich.Text`."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
