"""A decision on one hand as a panel."""

from collections.abc import Iterator

from deckwright.phrases import counted
from deckwright.studies.keep.result import KeepResult
from deckwright.views.charts import Curve, curves
from deckwright.views.keep import card_list, keep_json, mulligan_label, remarks, verdict
from deckwright.views.layout import percent
from deckwright.views.outlook import Scale
from deckwright.views.panel import Columns, Panel, Section, Tile, tabulate
from deckwright.views.panels.parts import gap_sections, last_turn, present, until


def keep_panel(result: KeepResult) -> Panel:
    scale, after = Scale(result), f" after {counted(result.taken, 'mulligan')}" * bool(result.taken)
    options = {f"Keep {result.size}": (result.keep_value, result.keep_interval, result.keep_by_turn)}
    if result.mulligan_value is not None and result.mulligan_interval and result.mulligan_by_turn:
        options[mulligan_label(result)] = (result.mulligan_value, result.mulligan_interval, result.mulligan_by_turn)
    by_turn = {label: shares for label, (_, _, shares) in options.items()}
    last = last_turn(*by_turn.values())
    lines = [Curve(label, until(last, shares)) for label, shares in by_turn.items()]
    chart = curves("Games at the goal by each turn", "Turn", lines)
    rows = [(turn, *(shares[turn] for shares in by_turn.values())) for turn in range(1, last + 1)]
    table = tabulate({"Turn": str, **dict.fromkeys(by_turn, percent)}, rows)
    return Panel(
        title="Keep or mulligan",
        subject=f"{card_list(result.hand)}{after}",
        finding=verdict(result),
        data=keep_json(result),
        tiles=[
            Tile(label, scale.value(value), scale.titles[0].lower() + "".join(f", {it}" for it in doubt))
            for label, (value, ends, _) in options.items()
            for _, *doubt in [scale.cells(value, ends)]
        ],
        warnings=present(result.warning),
        sections=[
            Section(chart.title, chart=chart, table=table, notes=list(remarks(result))),
            *_bottoms(result),
            *gap_sections(result.not_modelled, result.inert),
        ],
        assumptions=result.assumptions,
    )


def _bottoms(result: KeepResult) -> Iterator[Section]:
    if result.other_bottoms:
        scale = Scale(result)
        rows = [(card_list(other.cards), other.behind, other.behind_interval) for other in result.other_bottoms]
        columns: Columns = {
            "Instead": str,
            "Worse by": scale.gap,
            "95% interval": lambda ends: " to ".join(scale.ends(ends)),
        }
        lead = f"If you keep, put {card_list(result.bottom)} on the bottom."
        yield Section("What to put on the bottom", lead, table=tabulate(columns, rows))
