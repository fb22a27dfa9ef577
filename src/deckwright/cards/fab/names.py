"""Flesh and Blood names. One name has up to three cards, told apart by pitch: "Sink Below (red)"."""

import re

from deckwright.cards.fab.facts import COLORS

_PITCHES = {spelling: pitch for pitch, color in COLORS.items() for spelling in (color, color[:3], color[0], str(pitch))}
_COLOR = "|".join(COLORS.values())
_MARK = re.compile(rf"(.+?) ?[(\[] ?(?:pitch ?)?({'|'.join(_PITCHES)}) ?[)\]]|(.+?)(?: [-–]|[,;]) ?({_COLOR})", re.I)


def pitch_named(word: str) -> int | None:
    """The pitch that "red", "yel" or "3" stands for."""
    return _PITCHES.get(word.strip().lower())


def split_pitch(written: str) -> tuple[str, int | None]:
    if found := _MARK.fullmatch(written):
        return found[1] or found[3], pitch_named(found[2] or found[4])
    return written, None


def full_name(name: str, pitch: int | None) -> str:
    return f"{name} ({COLORS[pitch]})" if pitch in COLORS else name
