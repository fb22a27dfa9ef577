"""A deck's profile as terminal text and as JSON."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict

from deckwright.decks.games import FAB, MAGIC, rules_of
from deckwright.phrases import counted
from deckwright.studies.profile.result import Group, ProfileResult, Rate, Spread, Yield
from deckwright.views.layout import assumption_lines, wrapped
from deckwright.views.shifts import Figure, Row, chance, count, figure_table, number

_TITLES = {
    "mana_value": "Mana value",
    "color": "Colour",
    "defense": "Defence",
    "class": "Class or talent",
    "trait": "Subtype or trait",
}
_CHARTED = ("mana_value", "cost", "pitch")
_AS_WRITTEN = {"tag": "#{}", "card": "{}"}
_LABELS = 18  # so that the columns of most tables line up
_RATE_ROWS = 10
_UNKNOWN_NAMES = 12
RARE = 0.0005  # a total that is rarer than this gets no row


def profile_json(result: ProfileResult) -> dict[str, object]:
    return asdict(result)


def profile_text(result: ProfileResult, *, blocks: bool = True) -> str:
    """With `blocks` off, the bars are plain ASCII."""
    page = _Page(result, "█" if blocks else "#")
    own = {MAGIC: page.magic, FAB: page.fab}.get(result.game, page.inventory)
    sections = [page.heading(), page.changes(), unknown_lines(result), *own(), page.assumptions()]
    return "\n\n".join(filter(None, map("\n".join, sections)))


def group_title(kind: str) -> str:
    return _TITLES.get(kind, kind.title())


def group_label(kind: str, name: str) -> str:
    return _AS_WRITTEN[kind].format(name) if kind in _AS_WRITTEN else name[:1].upper() + name[1:]


def unknown_lines(result: ProfileResult) -> list[str]:
    return [line for warning in unknown_warnings(result) for line in wrapped(warning, "Warning: ")]


def unknown_warnings(result: ProfileResult) -> Iterator[str]:
    """That the figures lack some cards."""
    before = result.before.unknown if result.before else {}
    lacking = {"": result.unknown, " in the earlier deck": {} if before == result.unknown else before}
    for place, unknown in lacking.items():
        if unknown:
            names = [f"{copies} {name}" for name, copies in unknown.items()]
            if rest := list(unknown.values())[_UNKNOWN_NAMES:]:
                names[_UNKNOWN_NAMES:] = [f"and {sum(rest)} more"]
            cards = counted(sum(unknown.values()), "card")
            yield f"no data for {cards}{place}, counted as blank: {'; '.join(names)}."


class _Page:
    """Without an earlier deck, the deck stands in for it, and so nothing shifts."""

    def __init__(self, result: ProfileResult, block: str) -> None:
        self.now, self.was, self.block = result, result.before or result, block

    def heading(self) -> Iterator[str]:
        now = self.now
        played = rules_of(now.game).name + f", {now.format}" * (now.format != "constructed")
        yield from wrapped(f"{now.deck} ({counted(now.deck_size, 'card')}): {played}")
        yield from wrapped(f"Means and chances are for an opening hand of {now.hand_size}.")

    def changes(self) -> Iterator[str]:
        now, was = self.now, self.now.before
        if was is None:
            return
        name = "the list before" if was.deck == now.deck else was.deck
        size = counted(was.deck_size, "card") + f", a hand of {was.hand_size}" * (was.hand_size != now.hand_size)
        yield from wrapped(f"Shifts are from {name} ({size}), with chances in points.")
        for label, sign in (("  Out  ", -1), ("  In   ", 1)):
            moved = [f"{abs(gain)} {name}" for name, gain in now.changes.items() if gain * sign > 0]
            yield from wrapped("; ".join(moved) or "nothing", label)

    def magic(self) -> list[Iterable[str]]:
        lands, earlier = (each.groups["type"]["land"] for each in (self.now, self.was))
        return [
            [*self._groups("mana_value"), *self._mean_cost("Mean mana value of spells")],
            [*self._spread("Lands in hand", lands, earlier), *self._lands(lands, earlier)],
            self._land_drops(),
            *self.inventory("mana_value"),
            *(self._rate(name, rate, self.was.rates[name]) for name, rate in self.now.rates.items()),
        ]

    def fab(self) -> list[Iterable[str]]:
        def total(name: str, title: str, mean: str) -> Iterator[str]:
            now, was = self.now.totals[name], self.was.totals[name]
            yield from self._spread(title, now, was)
            yield from wrapped(f"{mean}: {number(now.mean, was.mean)}")

        pays = chance(self.now.pays_for_each, self.was.pays_for_each)
        return [
            self._groups("pitch"),
            self._pitches(),
            [*self._groups("cost"), *self._mean_cost("Mean cost")],
            total("resources", "Resources in hand", "Mean resources"),
            total("defense", "Defence in hand", "Mean defence"),
            [
                *total("playable", "Cards paid for", "Mean cards that a hand can pay for by pitching the rest"),
                *wrapped(f"Hands that can pay for each of their cards on its own: {pays}"),
            ],
            *self.inventory("pitch", "cost"),
        ]

    def inventory(self, *shown: str) -> list[Iterable[str]]:
        return [self._groups(kind) for kind in self.now.groups if kind not in shown]

    def assumptions(self) -> Iterator[str]:
        earlier = [note for note in self.was.assumptions if note not in self.now.assumptions]
        return assumption_lines([*self.now.assumptions, *(f"Before: {note}" for note in earlier)])

    def _table(self, header: list[str], rows: list[Row]) -> Iterable[str]:
        return figure_table(header, rows, self.block, label_width=_LABELS) if rows else ()

    def _groups(self, kind: str) -> Iterable[str]:
        amounts = range(1, min(self.now.hand_size, 2 if kind in _CHARTED else 3) + 1)

        def row(name: str, now: Group, was: Group) -> Row:
            figures = [count(now.copies, was.copies), number(now.mean, was.mean)]
            figures += [_chance(now.at_least, was.at_least, amount) for amount in amounts]
            if not (now.copies or was.copies):  # a gap in a curve
                figures[1:] = [Figure("")] * len(figures[1:])
            return Row(group_label(kind, name), figures, now.copies * (kind in _CHARTED))

        header = [group_title(kind), "Cards", "Mean", *(f"At least {amount}" for amount in amounts)]
        earlier = self.was.groups[kind]
        rows = [row(name, group, earlier[name]) for name, group in self.now.groups[kind].items()]
        partial = rows and kind == "keyword" and not self.now.all_keywords
        more = wrapped("Most keywords need rules text, which `deckwright cards update` downloads.") if partial else []
        return [*self._table(header, rows), *more]

    def _mean_cost(self, words: str) -> list[str]:
        now, was = self.now.mean_cost, self.was.mean_cost
        return [] if now is None else wrapped(f"{words}: {number(now, was)}")

    def _spread(self, title: str, now: Spread, was: Spread) -> Iterable[str]:
        likely = {n for each in (now, was) for n, share in each.exactly.items() if share >= RARE}
        rows = [
            Row(
                str(amount),
                [
                    _chance(now.exactly, was.exactly, amount),
                    _chance(now.at_least, was.at_least, amount),
                    chance(now.at_most.get(amount, 1), was.at_most.get(amount, 1)),
                ],
                now.exactly.get(amount, 0),
            )
            for amount in sorted(likely)
        ]
        return self._table([title, "Exactly", "At least", "At most"], rows)

    def _lands(self, now: Group, was: Group) -> list[str]:
        middle = chance(*(sum(each.exactly.get(amount, 0) for amount in (2, 3, 4)) for each in (now, was)))
        lands, mean = count(now.copies, was.copies), number(now.mean, was.mean)
        return wrapped(f"Lands in the deck: {lands}. Mean in hand: {mean}. Two to four: {middle}")

    def _land_drops(self) -> Iterable[str]:
        now, was = self.now.land_drops, self.was.land_drops
        alike = now["play"] == now["draw"] and was["play"] == was["draw"]
        seats = {"Either seat": "play"} if alike else {"On the play": "play", "On the draw": "draw"}
        rows = [
            Row(
                f"{turn} by turn {turn}",
                [chance(now[seat].get(turn), was[seat].get(turn)) for seat in seats.values()],
            )
            for turn in now["play"]
        ]
        return self._table(["Land drops", *seats], rows)

    def _pitches(self) -> Iterable[str]:
        now, was = self.now.groups["pitch"], self.was.groups["pitch"]
        amounts = range(self.now.hand_size + 1)
        rows = [
            Row(name.title(), [_chance(now[name].exactly, was[name].exactly, amount) for amount in amounts])
            for name in now
        ]
        return self._table(["In hand, exactly", *map(str, amounts)], rows)

    def _rate(self, what: str, now: Rate, was: Rate) -> Iterable[str]:
        def copies(rate: Rate, names: Iterable[str]) -> int:
            return sum(rate.cards[name].copies for name in names if name in rate.cards)

        def row(name: str, card: Yield) -> Row:
            rate = card.amount / card.mana if card.mana else None
            facts = [Figure(str(card.amount)), Figure(str(card.mana)), number(rate, rate)]
            return Row(name, [count(copies(now, [name]), copies(was, [name])), *facts])

        cards = {**now.cards, **was.cards}
        if not cards:
            return ()
        shown = [name for place, name in enumerate(cards) if place < _RATE_ROWS or name in self.now.changes]
        header = [f"{what.title()} per mana", "Cards", what.title(), "Mana", "Per mana"]
        more = copies(now, cards) - copies(now, shown)
        total = f"{count(now.amount, was.amount)} {what} for {count(now.mana, was.mana)} mana"
        rate = f", or {number(now.per_mana, was.per_mana)} per mana"
        return [
            *self._table(header, [row(name, cards[name]) for name in shown]),
            *[f"and {more} more"] * bool(more),
            *wrapped(f"All together: {total}{rate if now.mana else ''}"),
        ]


def _chance(now: Mapping[int, float], was: Mapping[int, float], amount: int) -> Figure:
    return chance(now.get(amount, 0), was.get(amount, 0))
