"""Users' own cards: TOML `[[card]]` tables with Scryfall's field names."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator, model_validator

from deckwright.cards.abilities import Ability
from deckwright.cards.card import Card
from deckwright.cards.mana import COLORS, Mana
from deckwright.cards.names import did_you_mean
from deckwright.cards.scryfall import card_from_json
from deckwright.errors import InputError
from deckwright.files import StrPath, read_text

VERSION = 1
MAX_BYTES = 5_000_000

# Fields of a Scryfall card that say nothing we need. They are let through so that an object can be pasted whole.
_UNUSED_FIELDS = """
    all_parts arena_id artist artist_id artist_ids attraction_lights booster border_color card_back_id cardmarket_id
    collector_number color_identity content_warning defense digital edhrec_rank finishes flavor_text foil frame
    frame_effects full_art game_changer games hand_modifier highres_image id illustration_id image_status
    image_updated_at image_uris lang legalities life_modifier mtgo_foil_id mtgo_id multiverse_ids nonfoil object
    oracle_id oversized penny_rank preview prices printed_text printed_type_line prints_search_uri promo promo_types
    purchase_uris rarity related_uris released_at reprint reserved resource_id rulings_uri scryfall_set_uri
    scryfall_uri security_stamp set set_id set_name set_search_uri set_type set_uri story_spotlight
    tcgplayer_etched_id tcgplayer_id textless uri variation variation_of watermark
"""
_UNUSED = frozenset(_UNUSED_FIELDS.split())
_TYPES = (
    *("Artifact", "Battle", "Creature", "Enchantment", "Instant", "Kindred", "Land", "Planeswalker", "Sorcery"),
    *("Basic", "Conspiracy", "Host", "Legendary", "Snow", "Tribal", "World"),
)
_LAYOUTS = ("modal_dfc", "split", "transform", "adventure", "flip", "prepare")
_OTHER_WORDS = {"text": "oracle_text", "rules": "oracle_text", "cost": "mana_cost", "type": "type_line"}
_EXPECTED = {
    "string_type": "must be text in quotes",
    "list_type": "must be a list in square brackets",
    "float_type": "must be a number",
    "model_type": "must be a table",
}
_Path = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class OwnCard:
    """One `[[card]]` table. With no `card`, it only gives other names to a card that exists elsewhere."""

    name: str
    aliases: tuple[str, ...]
    card: Card | None  # its text is not yet read
    scripts: tuple[tuple[Ability, ...] | None, ...]  # for each face, the abilities that the file states
    file: str
    line: int | None


class _Face(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, str_strip_whitespace=True)

    name: str
    type_line: str | None = None
    mana_cost: str | None = None
    oracle_text: str | None = None
    abilities: str | None = None
    power: str | None = None
    toughness: str | None = None
    loyalty: str | None = None
    colors: list[str] | None = None
    color_indicator: list[str] | None = None
    printed_name: str | None = None
    flavor_name: str | None = None
    layout: str | None = None
    cmc: float | None = None
    keywords: list[str] | None = None
    produced_mana: list[str] | None = None

    @model_validator(mode="before")
    @classmethod
    def _drop_unused(cls, table: Any) -> Any:
        return {key: value for key, value in table.items() if key not in _UNUSED} if isinstance(table, dict) else table

    @field_validator("name")
    @classmethod
    def _named(cls, name: str) -> str:
        name = name.replace("\xa0", " ")  # a name that was copied from a web page
        if not name or not name.isprintable():
            raise ValueError("must be one line of text, and not empty")
        return name

    @field_validator("power", "toughness", "loyalty", mode="before")
    @classmethod
    def _number(cls, value: Any) -> str:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if not re.fullmatch(r"[+-]?\d{1,4}|(\d{1,2}[+-])?\*(\+\d{1,2})?|X", text := str(value).strip()):
            raise ValueError(f'must be a whole number below 10,000 or "*", not "{text}"')
        return text

    @field_validator("type_line")
    @classmethod
    def _as_printed(cls, line: str) -> str:
        """Subtypes are compared letter for letter, so "creature - goblin" must not miss a Goblin lord."""
        words = re.sub(r" --? |[–—]", " — ", line).split()
        return " ".join(word.capitalize() if word.isupper() or word.islower() else word for word in words)

    @field_validator("mana_cost")
    @classmethod
    def _cost(cls, cost: str) -> str:
        for half in cost.split(" // "):
            try:
                Mana.parse(half)
            except ValueError as error:
                raise ValueError(f"cannot be read: {error}") from None
        return cost

    @field_validator("colors", "color_indicator")
    @classmethod
    def _colors(cls, colors: list[str], info: ValidationInfo) -> list[str]:
        if not {color.upper() for color in colors} <= set(COLORS):
            raise ValueError(f'takes the letters W, U, B, R and G, as in {info.field_name} = ["R", "G"]')
        return [color.upper() for color in colors]


class _Card(_Face):
    aliases: list[str] = []
    card_faces: list[_Face] = []

    @model_validator(mode="after")
    def _faces_have_a_layout(self) -> Self:
        if len(self.card_faces) > 1 and self.layout not in _LAYOUTS:
            raise ValueError(f"a card with several faces needs a layout, one of {', '.join(_LAYOUTS)}")
        return self


def read_card_file(path: StrPath) -> list[OwnCard]:
    return _CardFile(read_text(path, MAX_BYTES), os.fspath(path)).cards()


class _CardFile:
    def __init__(self, text: str, file: str) -> None:
        self._text, self._file = text, file
        self._lines = _key_lines(text)

    def cards(self) -> list[OwnCard]:
        document = self._document()
        version = document.get("version", VERSION)
        if type(version) is not int or version < 1:
            raise self._error(("version",), f"version must be a whole number, such as {VERSION}")
        if version > VERSION:
            cause = f"this file has version {version}, and this Deckwright reads version {VERSION}"
            raise self._error(("version",), cause, "Upgrade Deckwright.")
        start = "Start each card with a line that reads [[card]]."
        for key in document:
            if key not in ("version", "card"):
                raise self._error((key,), f'unknown key "{key}"', start)
        tables = document.get("card")
        if not tables or not isinstance(tables, list):
            raise self._error(("card",), "there are no [[card]] tables", start)
        return [self._own_card(table, ("card", index)) for index, table in enumerate(tables)]

    def _document(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self._text)
        except RecursionError:
            raise InputError("this TOML is nested too deeply", file=self._file) from None
        except ValueError as error:
            place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", str(error))
            line = int(place[1]) if place and place[1] else self._text.rstrip().count("\n") + 1
            cause = str(error)[: place.start() if place else 100]
            hint = 'Write [[card]], then one key a line, with text in straight quotes: name = "Lion".'
            if self._text.lstrip().startswith(("{", "[{", "[\n")):
                hint = "For Scryfall's JSON, run `deckwright cards import FILE`."
            raise InputError(f"this is not valid TOML ({cause})", file=self._file, line=line, hint=hint) from None

    def _own_card(self, table: Any, at: _Path) -> OwnCard:
        try:
            model = _Card.model_validate(table)
        except ValidationError as error:
            # A misspelt key also shows as a missing one, and the misspelling is the cause.
            raise self._invalid(min(error.errors(), key=lambda e: e["type"] != "extra_forbidden"), at) from None
        printed = (name for face in (model, *model.card_faces) for name in (face.printed_name, face.flavor_name))
        aliases = tuple(name for name in (*model.aliases, *printed) if name)
        if aliases and model.model_fields_set <= {"name", "aliases", "printed_name", "flavor_name"}:
            return OwnCard(model.name, aliases, None, (), self._file, self._line(at))
        faces = [(face, (*at, "card_faces", i)) for i, face in enumerate(model.card_faces)] or [(model, at)]
        if model.card_faces and (model.abilities or model.oracle_text):
            raise self._error(at, "a card with card_faces has its oracle_text and abilities on those faces")
        for face, face_at in faces:
            self._check(face, face_at)
        card = card_from_json(model.model_dump(exclude_none=True))
        if card is None:
            raise self._error((*at, "layout"), f'no deck can hold a card with the layout "{model.layout}"')
        full_name = " // ".join(face.name for face in card.faces)
        if model.name not in (full_name, card.front.name):
            aliases = (*aliases, model.name)
        scripts = tuple(self._script(face, face_at) for face, face_at in faces)
        return OwnCard(full_name, aliases, replace(card, name=full_name), scripts, self._file, self._line(at))

    def _check(self, face: _Face, at: _Path) -> None:
        """Refuse a face that would quietly play as something other than what its author meant."""
        if not face.type_line:
            raise self._error(at, f'"{face.name}" has no type_line', 'Add one, such as type_line = "Creature".')
        types = face.type_line.split("—")[0].title().split()
        for word in types:
            if word not in _TYPES:
                hint = did_you_mean(word, _TYPES) or 'Subtypes come after a dash: "Creature - Goblin".'
                raise self._error((*at, "type_line"), f'"{word}" is not a card type', hint)
        if "Creature" in types and (face.power is None or face.toughness is None):
            raise self._error(at, f'the creature "{face.name}" needs power and toughness', "Write power = 2.")
        if " // " in (face.mana_cost or ""):
            raise self._error((*at, "mana_cost"), "one face has one cost", "Give each half a [[card.card_faces]].")
        if face.cmc and face.mana_cost is None:
            raise self._error((*at, "cmc"), "cmc does not give a card its cost", 'Add mana_cost = "{1}{R}".')
        if not face.oracle_text and face.abilities is None:
            for key in ("keywords", "produced_mana"):
                if getattr(face, key):
                    raise self._error((*at, key), f"{key} gives a card no abilities", "Write them in oracle_text.")

    def _script(self, face: _Face, at: _Path) -> tuple[Ability, ...] | None:
        if face.abilities is None:
            return None
        from deckwright.cards.notation import parse_abilities

        try:
            return tuple(parse_abilities(face.abilities))
        except InputError as error:
            part = f"line {error.line} of " if error.line and "\n" in face.abilities else ""
            cause = f'in {part}the abilities of "{face.name}": {error.cause}'
            raise self._error((*at, "abilities"), cause, error.hint) from None

    def _invalid(self, detail: Mapping[str, Any], at: _Path) -> InputError:
        where = (*at, *detail["loc"])
        key = next(step for step in reversed(where) if isinstance(step, str))
        if detail["type"] == "extra_forbidden":
            known = list((_Face if "card_faces" in where[:-1] else _Card).model_fields)
            hint = did_you_mean(_OTHER_WORDS.get(key, key), known) or f"The keys are {', '.join(known)}."
            return self._error(where, f'unknown key "{key}"', hint)
        if detail["type"] == "missing":
            return self._error(where, f"this card has no {key}", f'Add {key} = "...".')
        cause = _EXPECTED.get(detail["type"]) or detail["msg"].removeprefix("Value error, ")
        return self._error(where, f"{key} {cause}" if detail["loc"] or detail["type"] in _EXPECTED else cause)

    def _line(self, at: _Path) -> int | None:
        return next((self._lines[at[:n]] for n in range(len(at), 0, -1) if at[:n] in self._lines), None)

    def _error(self, at: _Path, cause: str, hint: str | None = None) -> InputError:
        return InputError(cause, file=self._file, line=self._line(at), hint=hint)


def _key_lines(text: str) -> dict[_Path, int]:
    """The line of each table and key. tomllib keeps no positions; these serve only to point at an error."""
    lines: dict[_Path, int] = {}
    table: _Path = ()
    card = face = -1
    in_string = False
    for number, line in enumerate(text.split("\n"), 1):
        bare = "" if in_string else re.sub("[ \t\"']", "", line)
        if bare.startswith("[[card]]"):
            card, face = card + 1, -1
            lines[table := ("card", card)] = number
        elif bare.startswith("[[card.card_faces]]"):
            face += 1
            lines[table := ("card", card, "card_faces", face)] = number
        elif header := re.match(r"\[\[?([\w-]+)(?:\.([\w-]+))?\]", bare):
            lines.setdefault(table := ("card", card, header[2]) if header[2] else (header[1],), number)
        elif key := re.match(r"([\w-]+)[=.]", bare):
            lines.setdefault((*table, key[1]), number)
        in_string ^= (line.count('"""') + line.count("'''")) % 2 == 1
    return lines
