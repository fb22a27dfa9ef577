"""The reader of text lists: plain, MTGO and Arena, and the dialects of deck sites.

Every line becomes a card, a heading, a comment or a title. Any guess goes into the notes; the rest is an error.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate, islice, pairwise

from deckwright.cards.names import closest
from deckwright.decks.dialects import Dialect
from deckwright.decks.games import MAGIC, POKEMON
from deckwright.decks.headings import Heading, parse_heading
from deckwright.decks.lines import LINE_HINT, CardLine, parse_card_line, tidy, too_many_cards
from deckwright.decks.listing import MAX_CARDS, MAX_LINE_LENGTH, Entry, Listing, Section, line_numbers
from deckwright.errors import InputError
from deckwright.phrases import counted

_SIDEBOARD_SIZE = 15
_DECK_SIZES = (40, 60, 80, 99, 100)
_TITLE_LINES = 3
_SECTION_WORDS = ("sideboard", "commander", "companion", "maybeboard")
_SHORT_SECTIONS = (Section.COMMANDER, Section.COMPANION, Section.HERO, Section.ARENA)

_COMMENT = re.compile(r"//|#|```|LAYOUT (?:MAIN|SIDEBOARD):|https?://\S+$", re.IGNORECASE)
_RULE = re.compile(r"[-=*~]{3,}|_{7,}")  # drawn across the page, it does the job of a blank line
_PROPERTY = re.compile(
    r"(?://|#)? ?(name|title|deck ?name|game|format|author|player|date|source|event|url) ?: ?(.*)", re.IGNORECASE
)
_TOTAL = re.compile(r"total(?: cards)?\W{1,3}(\d{1,5})(?: cards)?\)?|(\d{1,5}) total(?: cards)?", re.IGNORECASE)
_HEADING_SHAPE = re.compile(r".*:|\D.*\(\d+(?: cards?)?\)")
_PREFIX = re.compile(r"([a-z ]{2,12}?) ?: ?(.+)", re.IGNORECASE)
_NUMBER_WORD = re.compile(r"(?:one|two|three|four|five|six|seven|eight|nine|ten)x? (.+)", re.IGNORECASE)


@dataclass(slots=True)
class _Row:
    """A line that is not blank. Until the whole list has been seen, it may be both a card and a heading."""

    number: int
    text: str
    after_gap: bool  # a blank line stands before it
    card: CardLine | None = None
    heading: Heading | None = None

    @property
    def copies(self) -> int:
        return 0 if self.card is None else 1 if self.card.count is None else self.card.count

    @property
    def is_counted(self) -> bool:
        return self.card is not None and self.card.count is not None

    @property
    def is_bare(self) -> bool:
        """It may be a card without a count, but nothing on the line says so."""
        return self.card is not None and self.card == CardLine(None, self.text)


@dataclass(slots=True)
class _Block:
    """Card lines with no blank line or heading between them."""

    headed: bool
    entries: list[Entry] = field(default_factory=list)


def read_text_list(text: str, file: str | None, dialect: Dialect) -> Listing:
    return _Reader(file, dialect).read(text)


class _Reader:
    def __init__(self, file: str | None, dialect: Dialect) -> None:
        self._file, self._dialect, self._is_card = file, dialect, dialect.is_card
        self._listing = Listing()
        self._note = self._listing.notes.append
        self._totals: list[tuple[_Row, int]] = []

    def read(self, text: str) -> Listing:
        rows = list(self._rows(text))
        self._settle_counted_headings(rows)
        self._settle_bare_lines(rows)
        self._check_sizes(rows)
        blocks = self._blocks(rows)
        if not any(row.heading and row.heading.section is Section.SIDEBOARD for row in rows):
            self._find_sideboard(blocks)
        self._listing.entries = [entry for block in blocks for entry in block.entries]
        self._check_totals()
        if doubtful := [row.number for row in rows if row.card and row.card.also_outside]:
            self._note(
                f"Kept {line_numbers(doubtful)} in the deck: as in Archidekt, only a card's first category decides."
            )
        return self._listing

    def _rows(self, text: str) -> Iterator[_Row]:
        after_gap, previous, copies = False, "", 0
        for number, raw in enumerate(text.split("\n"), 1):
            if not (line := tidy(raw)) or _RULE.fullmatch(line):
                after_gap = True
                continue
            row = _Row(number, self._dialect.plain(line), after_gap)
            try:
                is_row = self._classify(row, previous)
                copies += row.copies if row.heading is None else 0
                if copies > MAX_CARDS:
                    raise too_many_cards()
            except InputError as error:
                raise self._error(row, error.cause, error.hint) from None
            if is_row:
                yield row
            after_gap, previous = after_gap and not is_row, line

    def _classify(self, row: _Row, previous: str) -> bool:
        """Fill in what the line could be, judged alone. False if it says nothing about any card."""
        text = row.text
        if stated := _PROPERTY.fullmatch(text):
            if stated[1].lower() == "format":
                self._listing.format = stated[2]
            elif stated[1].lower().endswith(("name", "title")):
                self._listing.title = stated[2]
            return False
        if previous.lower() == "about" and text.lower().startswith("name "):
            self._listing.title = text[5:]
            return False
        if len(text) > MAX_LINE_LENGTH:
            if _COMMENT.match(text):
                return False
            cause = f"this line passes the limit of {MAX_LINE_LENGTH:,} characters"
            raise InputError(cause, hint="Put one card on a line.")
        if total := _TOTAL.fullmatch(text):
            self._totals.append((row, int(total[1] or total[2])))
        if total or self._dialect.is_chatter(text):
            return False
        heading = parse_heading(text, self._dialect)
        if _COMMENT.match(text):
            # "// 4 Opt" is a card taken out, not the heading of four cards.
            row.heading = heading if heading.known else Heading("")
            return heading.known or not re.match(r"\W*\d", text)
        if text.lower() == "about":
            return False
        prefix = None if heading.known else _PREFIX.fullmatch(text)
        if prefix and (section := parse_heading(prefix[1], self._dialect).section):
            card = parse_card_line(prefix[2], self._dialect)
            if section is Section.MAIN and card.count is None:  # "Deck: Burn"
                self._listing.title = prefix[2]
                return False
            row.card = replace(card, section=card.section or section)
        elif (heading.section and not text[0].isdigit()) or (
            _HEADING_SHAPE.fullmatch(text) and not self._is_card(text)  # "Snatch (3)" is the blue one
        ):
            self._read_heading(row, heading)
        else:
            row.card = parse_card_line(text, self._dialect)
            if heading.known and not self._is_card(row.card.name):
                row.heading = heading
                row.card = row.card if row.is_counted else None
        return True

    def _read_heading(self, row: _Row, heading: Heading) -> None:
        if heading.known:
            row.heading = heading
        elif section := parse_heading(heading.words.partition(" ")[0]).section:  # "Sideboard against control:"
            row.heading = replace(heading, section=section if section is Section.SIDEBOARD else None)
        elif closest(heading.words, _SECTION_WORDS, cutoff=80):
            raise self._unreadable(row)
        elif (card := parse_card_line(row.text, self._dialect)).count is not None:
            row.card = card
        else:
            row.heading = heading
            if heading.size and self._is_card(heading.words):  # "Opt (4)"
                row.card = CardLine(heading.size, heading.words)

    def _settle_counted_headings(self, rows: list[_Row]) -> None:
        """Take "24 Lands" as a heading if 24 cards follow, and "60 Cards" if that is the total; else as a card."""
        doubtful = [(i, row.copies) for i, row in enumerate(rows) if row.heading and row.card]
        so_far = list(accumulate(0 if row.heading else row.copies for row in rows))
        for i, size in doubtful:
            is_total = "card" in rows[i].text.lower() and size in (so_far[i], so_far[-1])
            if is_total or size in _running_totals(rows, i):
                rows[i].card = None
            else:
                rows[i].heading = None

    def _settle_bare_lines(self, rows: list[_Row]) -> None:
        """Decide whether each line without a count is a card, a heading or a title."""
        bare = [i for i, row in enumerate(rows) if row.is_bare]
        with_counts = sum(row.is_counted for row in rows)
        opens = {i for i in bare if self._opens_a_group(rows, i)}
        # One such line may be a mistyped card; several are the list's way of grouping its cards.
        grouped = sum(not self._is_card(rows[i].text) for i in opens) >= 2
        headings, singles = [], []
        for i in bare:
            row, following = rows[i], rows[i + 1] if i + 1 < len(rows) else None
            if following and following.card and following.card.category == row.text.lower():
                row.card, row.heading = None, Heading(row.text.lower(), Section.MAIN)
            elif grouped and i in opens:
                self._read_heading(row, Heading(row.text.lower()))
                row.card = None
                headings.append(row.number)
            elif self._is_title(rows, i, counts_are_usual=with_counts >= len(bare)):
                row.card = None
                self._listing.title = self._listing.title or row.text
                self._note(f'Read line {row.number}, "{row.text}", as a title and not as a card.')
            elif self._is_card(row.text) or with_counts < len(bare) > 1:
                singles.append(row.number)
            else:
                raise self._unreadable(row)
        if headings:
            self._note(f"Read {line_numbers(headings)} as headings.")
        if singles and with_counts:
            self._note(f"Read {line_numbers(singles)}, with no count, as one copy.")

    def _opens_a_group(self, rows: list[_Row], i: int) -> bool:
        following = rows[i + 1] if i + 1 < len(rows) else None
        return (
            (i == 0 or rows[i].after_gap) and following is not None and following.is_counted and not following.after_gap
        )

    def _is_title(self, rows: list[_Row], i: int, *, counts_are_usual: bool) -> bool:
        if i >= _TITLE_LINES or any(row.card for row in rows[:i]):
            return False
        if any(row.heading and row.heading.section for row in rows[:i]):
            return False
        text, rest = rows[i].text, rows[i + 1 :]
        if (spelt := _NUMBER_WORD.fullmatch(text)) and self._is_card(spelt[1]):
            return False
        if self._is_card(text):
            # Many decks are named for their best card, which then has a counted line of its own.
            return i == 0 and any(r.is_counted and r.card and r.card.name.lower() == text.lower() for r in rest)
        set_apart = any(row.after_gap or row.heading for row in rest[: _TITLE_LINES - i])
        return any(row.card for row in rest) and (counts_are_usual or set_apart)

    def _check_sizes(self, rows: list[_Row]) -> None:
        for i, row in enumerate(rows):
            if not row.heading or not row.heading.size or row.heading.words.startswith("card"):
                continue
            found = _running_totals(rows, i)
            if self._dialect.game == POKEMON and row.heading.size == _lines_under(rows, i):
                continue  # Pokémon TCG Live counts lines, and not copies
            if row.heading.size not in found and not (row.heading.section is Section.MAIN and not found):
                self._note(f'Line {row.number} says "{row.text}", but has {counted(max(found, default=0), "card")}.')

    def _check_totals(self) -> None:
        entries = self._listing.entries
        main = sum(entry.count for entry in entries if entry.section is Section.MAIN)
        kept = sum(entry.count for entry in entries if entry.section is not Section.OUTSIDE)
        side = sum(entry.count for entry in entries if entry.section is Section.SIDEBOARD)
        for row, total in self._totals:
            if total not in (main, side, kept, kept - side):
                self._note(f'Line {row.number} says "{row.text}", but the main deck has {counted(main, "card")}.')

    def _blocks(self, rows: list[_Row]) -> list[_Block]:
        blocks = [_Block(headed=False)]
        section, group = Section.MAIN, ""
        for row in rows:
            # Commanders, heroes and the like end at the first break; other sections run on to the next one.
            is_short = section in _SHORT_SECTIONS and bool(blocks[-1].entries)
            if row.heading:
                is_custom = not row.heading.known and row.heading.words and row.after_gap
                ends = is_short or (section is Section.OUTSIDE and is_custom)
                # "Equipment" may be one group of a sideboard.
                is_gear = row.heading.section is Section.ARENA and row.heading.words != "arena"
                if not (is_gear and section is Section.SIDEBOARD):
                    section = row.heading.section or (Section.MAIN if ends else section)
                group = row.heading.group if row.heading.words else group
                if row.heading.words or row.after_gap or ends:  # a comment alone divides nothing
                    blocks.append(_Block(headed=bool(row.heading.words)))
            elif row.card:
                if row.after_gap and blocks[-1].entries:
                    section = Section.MAIN if is_short else section
                    blocks.append(_Block(headed=False))
                card = row.card
                entry = Entry(row.copies, card.name, card.section or section, card.tags, self._file, row.number, group)
                blocks[-1].entries.append(replace(entry, others=card.others, most=card.most))
        return [block for block in blocks if block.entries]

    def _find_sideboard(self, blocks: list[_Block]) -> None:
        """MTGO sets the sideboard off with only a blank line, but people also group a main deck that way."""
        if any(entry.section is Section.SIDEBOARD for block in blocks for entry in block.entries):
            return
        sizes = [_size(block, Section.MAIN) for block in blocks]
        commanders = sum(_size(block, Section.COMMANDER) for block in blocks)
        starts = [i for i, size in enumerate(sizes) if size]
        last_heading = max((i for i in starts if blocks[i].headed), default=0)
        # Slots and ranges belong to the main deck, so no sideboard starts above one.
        choices = [i for i, block in enumerate(blocks) if any(entry.is_choice for entry in block.entries)]
        last_of_main = max([last_heading, *choices])
        before, total = commanders, commanders + sum(sizes)
        for previous, start in pairwise(starts if self._dialect.game == MAGIC else ()):
            before += sizes[previous]
            if start > last_of_main and _is_sideboard(before, total - before, len(starts), bool(commanders)):
                cards = counted(total - before, "card")
                self._note(f"Read the {cards} from line {blocks[start].entries[0].line} on as the sideboard.")
                for block in blocks[start:]:
                    block.entries = [
                        replace(e, section=Section.SIDEBOARD) if e.section is Section.MAIN else e for e in block.entries
                    ]
                return
        if len(starts) > 1 and not blocks[starts[-1]].headed and not commanders:
            self._note('Blank lines only group the main deck here. To mark a sideboard, put "Sideboard" above it.')

    def _unreadable(self, row: _Row) -> InputError:
        close = closest(parse_heading(row.text).words, _SECTION_WORDS, limit=1, cutoff=75)
        hint = f'Did you mean "{close[0].title()}"?' if close else LINE_HINT
        return self._error(row, f'cannot read "{row.text}": it has no count, and is no known card or heading', hint)

    def _error(self, row: _Row, cause: str, hint: str | None) -> InputError:
        return InputError(cause, file=self._file, line=row.number, hint=hint)


def _is_sideboard(before: int, after: int, blocks: int, has_commander: bool) -> bool:
    total = before + after
    if has_commander:
        return before == 100
    if total == 100:
        return after <= 2  # where MTGO keeps commanders
    if before >= 60:
        return (after <= _SIDEBOARD_SIZE and total != 99) or (blocks == 2 and before == 60 and total not in _DECK_SIZES)
    return blocks == 2 and total not in _DECK_SIZES and (before == 40 or after <= min(before, _SIDEBOARD_SIZE))


def _size(block: _Block, section: Section) -> int:
    return sum(entry.count for entry in block.entries if entry.section is section)


def _lines_under(rows: list[_Row], heading: int) -> int:
    return next((n for n, row in enumerate(islice(rows, heading + 1, None)) if row.heading), len(rows) - heading - 1)


def _running_totals(rows: list[_Row], heading: int) -> list[int]:
    """The number of cards under a heading, at each place where its group might end."""
    totals, total = [], 0
    for i in range(heading + 1, len(rows)):
        row = rows[i]
        if row.after_gap or row.heading:
            totals.append(total)
        if row.heading and row.heading.words:
            break
        total += row.copies
    return [size for size in (*totals, total) if size]
