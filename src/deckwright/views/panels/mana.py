"""A study of mana as a panel."""

from collections.abc import Iterator

from deckwright.phrases import counted
from deckwright.studies.mana.result import ManaResult, Spell
from deckwright.views import charts
from deckwright.views.layout import percent
from deckwright.views.mana import SOURCES_NOTE, land_count_text, mana_json, short_cost, swaps_note
from deckwright.views.panel import Columns, Panel, Section, Tile, tabulate
from deckwright.views.panels.parts import SEATS, gap_sections, present, signed, signed_between, span, tenths, whole

_CAUSES = {
    "On curve": charts.BLUE,
    "Too few lands": "#c9ced6",
    "Wrong colours": charts.RED,
    "Tapped lands": charts.YELLOW,
}
_MOST_BARS = 14
_OFTEN_UNPAID = 0.01


def mana_panel(result: ManaResult) -> Panel:
    return Panel(
        title="Mana",
        subject=f"{result.deck}: {result.games:,} games for each cost, {SEATS[result.on]}",
        finding=_finding(result),
        data=mana_json(result),
        tiles=list(_tiles(result)),
        warnings=present(result.warning),
        sections=[*_spells(result), *_swaps(result), *_sources(result), *gap_sections(result.not_modelled)],
        assumptions=[*result.assumptions, *present(land_count_text(result))],
    )


def _finding(result: ManaResult) -> str:
    text = f"The average spell can be cast on curve in {percent(result.on_curve)} of games."
    if best := next((swap for swap in result.swaps if swap.gain_interval[0] > 0), None):
        text += f" Swapping one {best.cut} for {best.add} adds {100 * best.gain:.1f} points."
    return text


def _tiles(result: ManaResult) -> Iterator[Tile]:
    yield Tile("On curve", percent(result.on_curve), f"95% interval {span(result.on_curve_interval)}")
    count = result.land_count
    yield Tile("Lands", str(result.lands), f"Karsten's formula suggests {tenths(count.suggested)}" if count else "")
    name, worst = max(result.spells.items(), key=lambda item: item[1].wrong_colors)
    yield Tile("Worst colour trouble", percent(worst.wrong_colors), name if worst.wrong_colors else "no spell has any")


def _split(spell: Spell) -> tuple[float, ...]:
    return spell.on_curve, spell.too_few_lands, spell.wrong_colors, spell.tapped_lands


def _spells(result: ManaResult) -> Iterator[Section]:
    faces = {
        label: spell
        for name, card in result.spells.items()
        for label, spell in ((name.partition(" // ")[0], card), *card.other_faces.items())
    }
    # Spells of one cost share their games, so one bar stands for them all.
    alike: dict[tuple[str, tuple[float, ...]], list[str]] = {}
    for name, spell in faces.items():
        alike.setdefault((spell.cost, _split(spell)), []).append(name)
    worst = sorted(alike, key=lambda key: -key[1][2] - key[1][3])[:_MOST_BARS]
    bars = {
        f"{short_cost(key[0])} · {names[0]}" + f" +{len(names) - 1}" * (len(names) > 1): key[1]
        for key, names in alike.items()
        if key in worst
    }
    lead = "Whether the deck can pay each cost on the turn of its mana value, and if not, why."
    title = "Casting on curve"
    if len(alike) > _MOST_BARS:
        title += f": {_MOST_BARS} of {len(alike)} costs"  # a saved chart has no lead
        lead += f" These are the {_MOST_BARS} costs that colours and tapped lands hold up most."
    chart = charts.shares(title, _CAUSES, bars)
    rows = [(label, *split) for label, split in bars.items()]
    short = dict.fromkeys(("On curve", "Too few", "Colours", "Tapped"), percent)
    yield Section(chart.title, lead, chart, tabulate({"Cost": str, **short}, rows))

    columns: Columns = {"Spell": str, "Cost": short_cost, **short, "95% interval": span, "Given lands": percent}
    every = [
        (name, spell.cost, *_split(spell), spell.on_curve_interval, spell.given_lands, spell.delay)
        for name, spell in faces.items()
    ]
    note = "Given lands: on curve, among the games without too few. Turns late is a mean over all games"
    floor = any(spell.unpaid >= _OFTEN_UNPAID for spell in faces.values())
    note += f", and a floor where a cost was still unpaid on turn {result.turns}." if floor else "."
    table = tabulate(columns | {"Turns late": "{:.2f}".format}, every)
    yield Section(f"All {counted(len(faces), 'spell')}", table=table, notes=[note], folded=True)


def _swaps(result: ManaResult) -> Iterator[Section]:
    rows = [
        (swap.cut, swap.add, 100 * swap.gain, (100 * swap.gain_interval[0], 100 * swap.gain_interval[1]))
        for swap in result.swaps
    ]
    table = tabulate({"Cut one": str, "Add one": str, "Gain": signed, "95% interval": signed_between}, rows)
    if note := swaps_note(result):
        yield Section("Lands to swap", note, table=table if rows else None)


def _sources(result: ManaResult) -> Iterator[Section]:
    rows = [
        (symbol, f"{it.spell} ({short_cost(it.cost)})", it.held, it.needed, it.chance, it.target, it.others)
        for symbol, it in result.sources.items()
    ]
    columns: Columns = {"Colour": str, "Hardest spell": str, "Held": whole, "Needed": whole, "Chance": percent}
    table = tabulate(columns | {"Target": "{:.0%}".format, "Others": whole}, rows)
    dash = ["A dash under Needed means that the deck has too few lands for any number to do."]
    if rows:
        yield Section("Coloured sources", SOURCES_NOTE, table=table, notes=dash * any(row[3] is None for row in rows))
