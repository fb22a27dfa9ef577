"""A deck's profile as a panel."""

from collections.abc import Iterator, Mapping

from deckwright.decks.games import FAB, MAGIC, rules_of
from deckwright.phrases import counted
from deckwright.studies.profile.result import ProfileResult, Spread
from deckwright.views import charts
from deckwright.views.layout import percent
from deckwright.views.panel import Chart, Columns, Panel, Section, Tile, tabulate
from deckwright.views.panels.parts import capital, hundredths, whole
from deckwright.views.profile import RARE, group_label, group_title, profile_json, unknown_warnings

_KEEPABLE = (2, 3, 4)
_PITCHES = {"Red": charts.RED, "Yellow": charts.YELLOW, "Blue": charts.BLUE, "None": charts.GREY}
_HEADINGS = {
    "mana_value": "Mana curve",
    "type": "Card types",
    "color": "Colours",
    "keyword": "Keywords",
    "tag": "Your tags",
    "card": "Cards",
    "class": "Classes and talents",
    "trait": "Subtypes and traits",
}
_MOST_BARS = 12


def profile_panel(result: ProfileResult) -> Panel:
    finding, tiles, sections = {MAGIC: _magic, FAB: _fab}.get(result.game, _other)(result)
    played = rules_of(result.game).name + f", {result.format}" * (result.format != "constructed")
    return Panel(
        title="Overview",
        subject=f"{result.deck}: {played}, with an opening hand of {result.hand_size}",
        finding=finding,
        data=profile_json(result),
        tiles=[Tile("Cards", str(result.deck_size), "in the main deck"), *tiles],
        warnings=[capital(text) for text in unknown_warnings(result)],
        sections=[*sections, *_changes(result)],
        assumptions=result.assumptions,
    )


def _magic(result: ProfileResult) -> tuple[str, list[Tile], list[Section]]:
    lands = result.groups["type"]["land"]
    keepable = percent(sum(lands.exactly.get(amount, 0) for amount in _KEEPABLE))
    tiles = [Tile("Lands", str(lands.copies), f"{lands.mean:.2f} in an average hand")]
    if result.mean_cost is not None:
        tiles.append(Tile("Mean mana value", hundredths(result.mean_cost), "of the spells"))
    play, draw = result.land_drops["play"], result.land_drops["draw"]
    if 3 in play:
        tiles.append(Tile("Three lands by turn 3", percent(play[3]), "on the play, with no mulligans"))
    drops = tabulate(
        {"Turn": str, "On the play": percent, "On the draw": percent}, ((n, play[n], draw.get(n)) for n in play)
    )
    sections = [
        *_groups(result, "mana_value", upright=True),
        _spread("Lands in the opening hand", "Lands", lands, _KEEPABLE),
        *_groups(result, "type"),
        *_groups(result, "tag"),
        Section("Land drops", "The chance of making every land drop up to that turn.", table=drops, folded=True),
        *_rest(result, "mana_value", "type", "tag"),
        *_rates(result),
    ]
    return f"With {counted(lands.copies, 'land')}, {keepable} of opening hands hold two to four.", tiles, sections


def _fab(result: ProfileResult) -> tuple[str, list[Tile], list[Section]]:
    resources, defense, playable = (result.totals[name] for name in ("resources", "defense", "playable"))
    tiles = [
        Tile("Resources", hundredths(resources.mean), "in an average hand"),
        Tile("Defence", hundredths(defense.mean), "in an average hand"),
    ]
    if result.mean_cost is not None:
        tiles.append(Tile("Mean cost", hundredths(result.mean_cost), "of the cards that have one"))
    sections = [
        *_groups(result, "pitch", upright=True),
        *_groups(result, "cost", upright=True),
        _spread("Resources in a hand", "Resources", resources),
        _spread("Defence in a hand", "Defence", defense),
        _spread("Cards that a hand can pay for", "Cards", playable),
        *_groups(result, "tag"),
        *_rest(result, "pitch", "cost", "tag"),
    ]
    finding = (
        f"An average hand of {result.hand_size} blocks for {defense.mean:.1f}, or pays for {playable.mean:.1f} of its "
        "cards by pitching the rest."
    )
    return finding, tiles, sections


def _other(result: ProfileResult) -> tuple[str, list[Tile], list[Section]]:
    cards = result.groups["card"]
    name, most = next(iter(cards.items()))
    finding = f"With {most.copies} in the deck, {name} is in {percent(most.at_least[1])} of opening hands."
    return finding, [Tile("Different cards", str(len(cards)))], [*_groups(result, "tag"), *_groups(result, "card")]


def _groups(result: ProfileResult, kind: str, *, upright: bool = False, folded: bool = False) -> Iterator[Section]:
    groups = {group_label(kind, name): group for name, group in result.groups[kind].items()}
    if not groups:
        return
    amounts = range(1, min(result.hand_size, 2) + 1)
    label, title = group_title(kind), _HEADINGS.get(kind, group_title(kind))
    columns: Columns = {
        label: str,
        "Cards": whole,
        "In hand": hundredths,
        **{f"At least {n}": percent for n in amounts},
    }
    rows = [(name, it.copies, it.mean, *(it.at_least[n] for n in amounts)) for name, it in groups.items()]
    copies: Mapping[str, float] = {name: group.copies for name, group in groups.items()}
    chart: Chart | None = None
    if upright:
        chart = charts.columns(title, label, copies, form=whole, colors=_PITCHES if kind == "pitch" else None)
    elif not folded and (len(copies) > 1 or kind == "card"):
        chart = charts.bars(title, dict(list(copies.items())[:_MOST_BARS]), form=whole)
    partial = kind == "keyword" and not result.all_keywords
    notes = ["Most keywords need rules text, which `deckwright cards update` downloads."] * partial
    yield Section(title, chart=chart, table=tabulate(columns, rows), notes=notes, folded=folded)


def _rest(result: ProfileResult, *shown: str) -> list[Section]:
    return [section for kind in result.groups if kind not in shown for section in _groups(result, kind, folded=True)]


def _spread(title: str, label: str, spread: Spread, stress: tuple[int, ...] | None = None) -> Section:
    likely = [amount for amount, share in spread.exactly.items() if share >= RARE]
    shown = {amount: spread.exactly[amount] for amount in range(min(likely), max(likely) + 1)}
    rows = [(amount, share, spread.at_least[amount], spread.at_most[amount]) for amount, share in shown.items()]
    table = tabulate({label: str, "Exactly": percent, "At least": percent, "At most": percent}, rows)
    return Section(title, chart=charts.columns(title, label, shown, stress=stress), table=table)


def _rates(result: ProfileResult) -> Iterator[Section]:
    for what, rate in result.rates.items():
        columns: Columns = {"Card": str, "Copies": whole, what.title(): whole, "Mana": whole, "Per mana": hundredths}
        rows = [
            (name, card.copies, card.amount, card.mana, card.amount / card.mana if card.mana else None)
            for name, card in rate.cards.items()
        ]
        if rows:
            lead = f"All together, {rate.amount} {what} for {rate.mana} mana."
            yield Section(f"{what.title()} per mana", lead, table=tabulate(columns, rows), folded=True)


def _changes(result: ProfileResult) -> Iterator[Section]:
    if not result.before:
        return
    rows = [
        (f"{group_title(kind)}: {group_label(kind, name)}", was.copies, now.copies, was.at_least[1], now.at_least[1])
        for kind, groups in result.groups.items()
        for name, now in groups.items()
        if (was := result.before.groups[kind][name]).copies != now.copies
    ]
    columns: Columns = {
        "Group": str,
        "Cards before": whole,
        "Now": whole,
        "In hand before": percent,
        "In hand now": percent,
    }
    moved = "; ".join(f"{gain:+} {name}" for name, gain in result.changes.items()) or "No card differs"
    yield Section(f"Changes from {result.before.deck}", f"{moved}.", table=tabulate(columns, rows) if rows else None)
