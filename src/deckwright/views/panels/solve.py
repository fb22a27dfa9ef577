"""The fastest line from one stack, as a panel."""

from deckwright.studies.solve import SolveResult
from deckwright.views.panel import Panel, Section
from deckwright.views.panels.games import OUTGREW, coverage, gap_sections, told
from deckwright.views.panels.parts import SEATS


def solve_panel(result: SolveResult) -> Panel:
    line = [Section("The line", games=[told("", result.steps)])] * bool(result.steps)
    return Panel(
        title="Fastest line",
        subject=f"{result.deck}, goal: {result.goal}; {SEATS[result.on]}",
        finding=_verdict(result),
        caveats=[coverage(result.not_modelled, result.inert)],
        hints=["Try a larger --budget."] * (not result.proved and not result.engine_limit),
        sections=[*line, *gap_sections(result.not_modelled, result.inert)],
        assumptions=result.assumptions,
    )


def _verdict(result: SolveResult) -> str:
    modelled = " with the cards as modelled" if result.not_modelled else ""
    if result.proved and result.turn is None:
        return f"No line reaches the goal by turn {result.turns}{modelled}."
    if result.proved:
        return f"Turn {result.turn}, and no line is sooner{modelled}."
    found = "Undecided: no line was found" if result.turn is None else f"Turn {result.turn}, but a line may be sooner"
    if result.engine_limit:
        return f"{found}. Some lines {OUTGREW}."
    return f"{found}. The search ran out of budget after {result.positions:,} positions."
