"""A study of mana as terminal text and as JSON."""

import math
from collections.abc import Iterator
from dataclasses import asdict

from deckwright.phrases import counted
from deckwright.studies.mana.land_count import FITTED_SIZE
from deckwright.studies.mana.result import ManaResult, Sources, Spell
from deckwright.views.games import gaps_json
from deckwright.views.layout import assumption_lines, percent, table, width, wrapped
from deckwright.views.text import visible

_BESIDE_THE_NAME = 62  # columns that a spell's figures take
_SHORTEST_NAME, _LONGEST_COST = 12, 12
_OFTEN_UNPAID = 0.01
SOURCES_NOTE = (
    "Exact, for the spell that is shortest of each colour: the chance of that colour on curve, given enough "
    "lands, with every land untapped and a fetch land as all that it can find. Others are spells that make "
    "or find the colour, and are not counted."
)


def mana_json(result: ManaResult) -> dict[str, object]:
    return asdict(result) | {"not_modelled": gaps_json(result.not_modelled)}


def mana_text(result: ManaResult) -> str:
    sections = [
        _heading(result),
        wrapped(result.warning or "", "Warning: "),
        _spells(result),
        _sources(result),
        wrapped(land_count_text(result)),
        _swaps(result),
        assumption_lines(result.assumptions),
        _gaps(result),
    ]
    return "\n\n".join(filter(None, map("\n".join, sections)))


def _heading(result: ManaResult) -> Iterator[str]:
    low, high = result.on_curve_interval
    yield from wrapped(f"{result.deck} ({result.deck_size} cards, {counted(result.lands, 'land')})")
    mulligans = "" if result.mulligan == "none" else f", {percent(result.mulligan_rate)} with a mulligan"
    yield f"{counted(result.games, 'game')} for each cost{mulligans}"
    yield from wrapped(f"The average spell is on curve in {percent(result.on_curve)} ({low:.1%} to {high:.1%}).")


def short_cost(cost: str) -> str:
    """`{1}{W/U}{W}` as `1(W/U)W`."""
    return "".join(f"({symbol})" if "/" in symbol else symbol for symbol in cost[1:-1].split("}{"))


def _front(name: str) -> str:
    return name.partition(" // ")[0]


def _cut(text: str, room: int) -> str:
    text = visible(" ".join(text.split()))
    return text if len(text) <= room else text[: room - 2] + ".."


def _spells(result: ManaResult) -> Iterator[str]:
    listed = [
        row
        for name, spell in result.spells.items()
        for row in ((_front(name), spell), *((f"  or {face}", s) for face, s in spell.other_faces.items()))
    ]
    costs = min(_LONGEST_COST, max(len(short_cost(spell.cost)) for _, spell in listed))
    room = max(_SHORTEST_NAME, width() - _BESIDE_THE_NAME - max(costs, len("Cost")))

    def row(name: str, spell: Spell) -> list[str]:
        low, high = spell.on_curve_interval
        shares = (spell.too_few_lands, spell.wrong_colors, spell.tapped_lands, spell.given_lands)
        return [
            "  " * name.startswith(" ") + _cut(name, room - 2 * name.startswith(" ")),
            _cut(short_cost(spell.cost), _LONGEST_COST),
            percent(spell.on_curve),
            f"{math.ceil(1000 * max(high - spell.on_curve, spell.on_curve - low)) / 10:.1f}",
            *(percent(share) if share else "-" for share in shares),
            f"{spell.delay:.2f}{'+' if spell.unpaid >= _OFTEN_UNPAID else ' '}",
        ]

    header = ["Spell", "Cost", "On curve", "+/-", "Too few", "Colours", "Tapped", "If lands", "Delay "]
    yield from map(str.rstrip, table(header, (row(*entry) for entry in listed), labels=True))
    yield from wrapped(
        "On curve: the deck can pay the cost on the turn of its mana value, drawn or not; +/- is its 95% margin. "
        "The other games had too few lands, the wrong colours, or a land that entered tapped. If lands: on curve, "
        "among the games without too few. Delay: mean turns late over all games; + marks a floor, where 1% or more "
        "were still unpaid at the end."
    )


def _sources(result: ManaResult) -> Iterator[str]:
    def row(symbol: str, have: Sources) -> list[str]:
        lack = None if have.needed is None else have.needed - have.held
        return [
            f"{symbol} for {_cut(have.spell, max(_SHORTEST_NAME, width() - 70))} ({_cut(short_cost(have.cost), 12)})",
            str(have.held),
            "more lands" if have.needed is None else str(have.needed),
            str(lack) if lack and lack > 0 else "-",
            "-" if have.chance is None else percent(have.chance),
            f"{have.target:.0%}",
            str(have.others or "-"),
        ]

    if result.sources:
        header = ["Sources", "Held", "Needed", "Short", "Chance", "Target", "Others"]
        yield from table(header, (row(*entry) for entry in result.sources.items()), labels=True)
        yield from wrapped(SOURCES_NOTE)


def land_count_text(result: ManaResult) -> str:
    if count := result.land_count:
        scaled = "" if result.deck_size == FITTED_SIZE else f", scaled to {result.deck_size} cards,"
        backs = "" if count.held == result.lands else ", counting a land on a spell's back as part of one"
        return (
            f"Land count: Karsten's regression on winning {FITTED_SIZE}-card decks{scaled} suggests "
            f"{count.suggested:.1f}, and the deck has {round(count.held, 1):g}{backs}. Real decks stray from it by "
            f"about 3. It goes by the mean mana value, {count.mean_mana_value:.2f}, and by cheap draw and ramp: "
            f"{'; '.join(sorted(map(_front, (*count.cheap_draw, *count.cheap_ramp)))) or 'none'}."
        )
    return ""


def _swaps(result: ManaResult) -> Iterator[str]:
    room = max(_SHORTEST_NAME, (width() - 45) // 2)
    rows = (
        [
            f"{_cut(_front(swap.cut), room)} -> {_cut(_front(swap.add), room)}",
            f"{100 * swap.gain:+.2f}",
            "{:+.2f} to {:+.2f}".format(*(100 * end for end in swap.gain_interval)),
            "helps" if swap.gain_interval[0] > 0 else "hurts" if swap.gain_interval[1] < 0 else "unproved",
        ]
        for swap in result.swaps
    )
    if result.swaps:
        yield from map(str.rstrip, table(["Swap one land", "Gain", "95% interval", ""], rows, labels=True))
    yield from wrapped(swaps_note(result))


def swaps_note(result: ManaResult) -> str:
    if not result.swaps:
        return (
            f"No swap of one land was seen to help, of {result.swaps_considered} considered. "
            "--offer NAME tries a land from outside the deck."
        ) * bool(result.swaps_considered)
    return (
        f"From {result.swaps_considered} possible swaps, each measured alone on {result.swaps[0].games:,} fresh "
        "games with and without it. Gains are in points of the average spell's chance, and do not add up. "
        "Only mana is weighed, not what else a land does or the life it costs."
    )


def _gaps(result: ManaResult) -> Iterator[str]:
    if not result.not_modelled:
        yield "Every card is fully modelled."
        return
    names = "; ".join(_front(gap.name) for gap in result.not_modelled)
    yield from wrapped(f"Not fully modelled, which matters here only if it bears on mana: {names}.")
    yield "`deckwright check` lists their clauses."
