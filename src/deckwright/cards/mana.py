"""Mana costs."""

import re
from dataclasses import dataclass

COLORS = "WUBRG"
COLOR_WORDS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
_SYMBOL = re.compile(r"\d{1,7}|[WUBRGCSXYZ]|[WUBRGC2]/[WUBRG]|[WUBRGC]/P|[WUBRG]/[WUBRG]/P")


@dataclass(frozen=True, slots=True)
class Mana:
    """Mana symbols without their braces: `{1}{W/U}` is `("1", "W/U")`."""

    symbols: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for symbol in self.symbols:
            if not _SYMBOL.fullmatch(symbol):
                raise ValueError(f"{{{symbol}}} is not a mana symbol")

    @classmethod
    def parse(cls, text: str) -> "Mana":
        if not re.fullmatch(r"(\{[^{}]+\})*", text):
            raise ValueError(f"{text!r} is not a mana cost; write it like {{1}}{{R}}")
        return cls(tuple(re.findall(r"\{([^{}]+)\}", text.upper())))

    @property
    def value(self) -> int:
        """The mana value, with X as 0."""
        heads = (symbol.split("/")[0] for symbol in self.symbols)
        return sum(int(head) if head.isdigit() else head not in "XYZ" for head in heads)

    @property
    def colors(self) -> str:
        return "".join(color for color in COLORS if any(color in symbol for symbol in self.symbols))

    def __str__(self) -> str:
        return "".join(f"{{{symbol}}}" for symbol in self.symbols)
