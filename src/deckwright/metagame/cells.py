"""The cells of a matchup table, whether it is long (a row for each pair of decks) or square."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from deckwright.cards.names import closest, fold
from deckwright.errors import InputError
from deckwright.metagame.figures import RECORD, count
from deckwright.metagame.sheets import TITLE_ROWS, Row, Sheet, checked_name, is_blank, is_figure, is_total, places
from deckwright.phrases import quoted

MAX_DECKS = 200
DECK_COLUMNS = (
    *("deck", "archetype", "deck name", "my deck", "player deck", "deck a", "deck 1", "deck1", "archetype a"),
    *("archetype 1", "archetype1", "hero", "leader", "name"),
)
SHARE_COLUMNS = ("share", "share pct", "meta share", "meta share pct", "meta pct", "field pct", "field share", "shares")

_SPARE_COLUMNS = 10  # for names, shares and totals
_COLUMNS = {
    "deck": DECK_COLUMNS,
    "opponent": (
        *("opponent", "opponent deck", "opponent archetype", "opposing deck", "opp", "opp deck", "vs", "versus"),
        *("against", "deck b", "deck 2", "deck2", "archetype b", "archetype 2", "archetype2"),
    ),
    "wins": ("wins", "won", "win", "w", "match wins", "matches won"),
    "losses": ("losses", "lost", "loss", "l", "match losses", "matches lost"),
    "draws": ("draws", "drawn", "draw", "d", "ties", "tie", "t"),
    "matches": ("matches", "total matches", "played", "total", "n", "games", "sample size", "count"),
    "result": (
        *("record", "w l", "w l d", "win rate", "winrate", "win pct", "win rate pct", "winrate pct", "win percent"),
        *("win percentage", "match win pct", "mwp", "wr", "wr pct", "rate", "pct", "percent", "percentage", "result"),
    ),
}
LAYOUT_HINT = (
    "A long table has the columns deck, opponent, and either wins and losses or win rate. "
    "A square table has deck names along the top and down the side."
)


@dataclass(frozen=True, slots=True)
class Cell:
    row: Row
    deck: str
    opponent: str
    text: str  # "55%", "12-8", "55% (20)", or empty
    in_percent: bool = False  # its column's heading says so


@dataclass(slots=True)
class Cells:
    cells: list[Cell] = field(default_factory=list)
    shares: Sheet | None = None  # from a square table's own column
    notes: list[str] = field(default_factory=list)


def read_cells(sheet: Sheet) -> Cells:
    top = sheet.rows[:TITLE_ROWS]
    for index, header in enumerate(top):
        if _is_long(header, sheet.rows[index + 1 : index + 2]):
            return _long(sheet, header)
    header = max(top, key=lambda row: 0 if row.figures else row.labels)
    if header.figures or not header.labels:
        raise sheet.error("there is no header row", top[0], LAYOUT_HINT)
    return _square(sheet, header)


def _is_long(header: Row, below: tuple[Row, ...]) -> bool:
    found = places(header, _COLUMNS)
    if not ("result" in found or ("wins" in found and ("losses" in found or "matches" in found))):
        return False
    # Two columns of names, and nothing else before the figures, need no particular headings.
    first_figure = min(place for what, place in found.items() if what not in ("deck", "opponent"))
    two_names = first_figure == 2 and any(not is_figure(row[1]) and not is_blank(row[1]) for row in below)
    return two_names or {"deck", "opponent"} <= found.keys()


def _long(sheet: Sheet, header: Row) -> Cells:
    found, read = sheet.places(header, _COLUMNS), Cells()
    if "deck" not in found:
        found["deck"] = int(found.get("opponent") == 0)
    found.setdefault("opponent", int(found["deck"] == 0))
    in_percent = "result" in found and "%" in header[found["result"]]
    for row in sheet.under(header):
        cells = {what: row[place] for what, place in found.items()}
        if is_total(cells["deck"] or row[0]) or is_total(cells["opponent"]):
            read.notes.append("Rows of totals are left out.")
            continue
        with sheet.at(row):
            deck, opponent = checked_name(cells["deck"]), checked_name(cells["opponent"])
            read.cells.append(Cell(row, deck, opponent, _result(cells), in_percent))
    return read


def _result(cells: dict[str, str]) -> str:
    """A long row's figures, as a square table would hold them."""
    given = {what: cell for what, cell in cells.items() if what not in ("deck", "opponent") and not is_blank(cell)}
    if "wins" not in cells or not {"losses", "matches"} & cells.keys():
        rate = given.get("result", "")
        is_bare = rate and "(" not in rate and not RECORD.fullmatch(rate)
        return f"{rate} ({count(given['matches'])})" if is_bare and "matches" in given else rate
    if not given:
        return ""
    if "wins" not in given or not {"losses", "matches"} & given.keys():
        raise InputError(f"the {'losses' if 'wins' in given else 'wins'} are missing", hint="Write 0 for none.")
    wins, draws = count(given["wins"]), count(given.get("draws", "0"))
    losses = count(given["losses"]) if "losses" in given else count(given["matches"]) - wins - draws
    if losses < 0 or ("matches" in given and wins + losses > count(given["matches"])):
        raise InputError(f"this row has more results than its {given['matches']} matches", hint="Correct one of them.")
    return f"{wins}-{losses}" + (f"-{draws}" if draws else "")


def _square(sheet: Sheet, header: Row) -> Cells:
    read, under = Cells(), sheet.under(header)
    share = sheet.places(header, {"share": (*SHARE_COLUMNS, "players", "pilots", "decks")}).get("share")
    rows = [row for row in under if not is_total(row[0])]
    if len(rows) < len(under):
        read.notes.append("Rows of totals are left out.")
    if all(is_figure(row[0]) or not (is_figure(row[1]) or is_blank(row[1])) for row in rows):
        raise sheet.error("this is not a matchup table that can be read", header, LAYOUT_HINT)
    if max(len(rows), len(header.cells) - _SPARE_COLUMNS) > MAX_DECKS:
        raise too_many_decks(sheet)
    filled = [place for place in range(1, len(header.cells)) if header[place] or any(row[place] for row in rows)]
    extras = [place for place in filled if place != share and _is_extra(header, rows, place)]
    columns = [place for place in filled if place != share and place not in extras]
    if not columns:
        raise sheet.error("no column is an opponent", header, LAYOUT_HINT)
    if extras:
        read.notes.append(f"Columns that are no opponent are left out: {quoted(header[place] for place in extras)}.")
    for row, names in ((header, [header[place] for place in columns]), *((row, [row[0]]) for row in rows)):
        with sheet.at(row):
            list(map(checked_name, names))
    _refuse_repeats(sheet, [(header, header[place]) for place in columns], "columns")
    _refuse_repeats(sheet, [(row, row[0]) for row in rows], "rows")
    opponents = _opponents(sheet, header, rows, columns, read.notes)
    for row in rows:
        for place, opponent in zip(columns, opponents, strict=True):
            read.cells.append(Cell(row, row[0], opponent, "" if is_blank(row[place]) else row[place]))
    if share is not None:
        shares = (Row(row.line, (row[0], row[share])) for row in rows)
        read.shares = Sheet(sheet.file, (Row(header.line, ("deck", header[share])), *shares))
    return read


def _is_extra(header: Row, rows: list[Row], place: int) -> bool:
    """Whether a square table's column holds totals or remarks."""
    if any(fold(row[0]) == fold(header[place]) for row in rows):
        return False
    (name,) = Row(None, (header[place],)).columns
    if is_total(header[place]) or (len(name) > 3 and any(name in names for names in _COLUMNS.values())):
        return True
    cells = [row[place] for row in rows if not is_blank(row[place])]
    return bool(cells) and not any(cell[0].isdigit() or is_figure(cell) for cell in cells)


def _refuse_repeats(sheet: Sheet, names: list[tuple[Row, str]], what: str) -> None:
    seen = set()
    for row, name in names:
        if name in seen:
            raise sheet.error(f'two {what} are called "{name}"', row, "Rename one, or remove it.")
        seen.add(name)


def _opponents(sheet: Sheet, header: Row, rows: list[Row], columns: list[int], notes: list[str]) -> list[str]:
    """The deck of each column. Rows and columns may be different decks, but must not merely look it."""
    names = [header[place].removeprefix("vs ").removeprefix("vs. ") for place in columns]
    down, across = {fold(row[0]): row for row in rows}, {fold(name): name for name in names}
    if len(rows) == len(names):
        pairs = list(zip(rows, names, columns, strict=True))
        differ = [(row, name) for row, name, _ in pairs if fold(row[0]) != fold(name)]
        if differ and not any(fold(name) in down or fold(row[0]) in across for row, name in differ):
            mirrors = all(
                is_blank(row[place]) or row[place].startswith(("50", "0.5", "0,5")) for row, _, place in pairs
            )
            if mirrors and all(_abbreviates(name, row[0]) for row, name in differ):
                notes.append(f"The columns {quoted(name for _, name in differ)} are taken to be in the rows' order.")
                return [row[0] for row in rows]
            if len(differ) < len(rows):
                raise _two_names(sheet, *differ[0])
    for row, name in _near_misses(down, across):
        raise _two_names(sheet, row, name)
    return names


def _near_misses(down: dict[str, Row], across: dict[str, str]) -> Iterator[tuple[Row, str]]:
    spare = [key for key in across if key not in down]
    for key, row in down.items():
        if key not in across:
            yield from ((row, across[other]) for other in look_alikes(key, spare))


def look_alikes(key: str, others: list[str]) -> list[str]:
    """Folded names that differ from `key` by a slip. "Deck 1" and "Deck 2" differ on purpose."""
    digits = list(filter(str.isdigit, key))
    return [other for other in closest(key, others, cutoff=90) if list(filter(str.isdigit, other)) == digits]


def _abbreviates(short: str, name: str) -> bool:
    letters = iter(fold(name))
    return len(short) < len(name) and all(letter in letters for letter in fold(short) if letter.isalnum())


def _two_names(sheet: Sheet, row: Row, column: str) -> InputError:
    cause = f'the row "{row[0]}" has no column, and the column "{column}" has no row'
    return sheet.error(cause, row, "If they are one deck, spell it one way. If not, give each a row and a column.")


def too_many_decks(sheet: Sheet) -> InputError:
    return sheet.error(f"the table has more than {MAX_DECKS} decks", hint='Merge the rare ones into "Other".')
