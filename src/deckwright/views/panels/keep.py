"""A decision on one hand as a panel."""

from collections.abc import Iterator

from deckwright.phrases import counted
from deckwright.studies.keep.result import KeepResult
from deckwright.views.charts import Curve, curves
from deckwright.views.figures import card_list, percent
from deckwright.views.panel import Columns, Panel, Section, by_key, tabulate
from deckwright.views.panels.games import WHY_UNDECIDED, coverage, gap_sections
from deckwright.views.panels.parts import last_turn, present, until
from deckwright.views.panels.scale import Scale


def keep_panel(result: KeepResult) -> Panel:
    scale, after = Scale(result), f" after {counted(result.taken, 'mulligan')}" * bool(result.taken)
    options = {f"Keep {result.size}": (result.keep_value, result.keep_interval, result.keep_by_turn)}
    if result.mulligan_value is not None and result.mulligan_interval and result.mulligan_by_turn:
        label = "Free mulligan" if result.mulligan_size == result.size else f"Mulligan to {result.mulligan_size}"
        options[label] = (result.mulligan_value, result.mulligan_interval, result.mulligan_by_turn)
    by_turn = {label: shares for label, (_, _, shares) in options.items()}
    last = last_turn(*by_turn.values())
    lines = [Curve(label, until(last, shares)) for label, shares in by_turn.items()]
    chart = curves("Games at the goal by each turn", "Turn", lines)
    table = by_key("Turn", range(1, last + 1), {label: (percent, shares) for label, shares in by_turn.items()})
    return Panel(
        title="Keep or mulligan",
        subject=f"{scale.subject}. Hand{after}: {card_list(result.hand)}",
        finding=_verdict(result),
        tiles=[scale.tile(label, value, ends) for label, (value, ends, _) in options.items()],
        warnings=present(result.warning),
        caveats=[*_remarks(result), coverage(result.not_modelled, result.inert)],
        sections=[
            Section(chart.title, chart=chart, table=table),
            *_bottoms(result),
            *gap_sections(result.not_modelled, result.inert),
        ],
        assumptions=result.assumptions,
    )


def _bottoms(result: KeepResult) -> Iterator[Section]:
    if result.other_bottoms:
        scale = Scale(result)
        same = "just as good" if result.exact else "not shown to be worse in {:,} games"
        rows = [
            (card_list(it.cards), it.behind, ends, "worse" if ends[0] > 1e-9 else same.format(it.games))
            for it in result.other_bottoms
            for ends in [it.behind_interval]
        ]
        columns: Columns = {"Instead": str, "Worse by": scale.gap, "95% interval": scale.between, "Verdict": str}
        lead = f"If you keep, put {card_list(result.bottom)} on the bottom."
        yield Section("What to put on the bottom", lead, table=tabulate(columns, rows))


def _verdict(result: KeepResult) -> str:
    """The decision in plain words."""
    bottom = f" Put on the bottom: {card_list(result.bottom)}." * bool(result.bottom)
    if result.advantage is None or result.advantage_interval is None:
        return "Keep: there are no mulligans."
    if not any(result.keep_by_turn.values()) and not any((result.mulligan_by_turn or {}).values()):
        return f"Too close to call: neither this hand nor a mulligan reached the goal by turn {result.turns}."
    scale, keeps = Scale(result), result.decision == "keep"
    if result.too_close and result.exact:
        return f"Too close to call: keeping and a mulligan are worth exactly the same.{bottom}"
    low, high = result.advantage_interval if keeps else (-end for end in reversed(result.advantage_interval))
    ahead = f"{scale.gap(abs(result.advantage))}" + f" (95% interval {scale.between((low, high))})" * (not result.exact)
    if result.too_close:
        leaning = f"The games lean to {'keeping' if keeps else 'a mulligan'} by {ahead}, which may be luck"
        return f"Too close to call. {leaning}; more --games may settle it.{bottom * keeps}"
    return f"Keep: it beats a mulligan by {ahead}.{bottom}" if keeps else f"Mulligan: it beats keeping by {ahead}."


def _remarks(result: KeepResult) -> Iterator[str]:
    if result.games:
        yield f"Games for each choice: {result.games:,}."
    unfinished = [1 - shares[result.turns] for shares in (result.keep_by_turn, result.mulligan_by_turn) if shares]
    if not result.by and max(unfinished) >= 0.0005:
        shares = " and ".join(map(percent, unfinished))
        yield f"Not there by turn {result.turns}, and counted as turn {result.turns + 1}: {shares}."
    if result.undecided:
        yield f"Up to {percent(result.undecided)} are undecided, and the intervals allow for that. {WHY_UNDECIDED}"
