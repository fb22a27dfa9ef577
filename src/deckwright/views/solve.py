"""A solved stack as terminal text and as JSON."""

from deckwright.studies.solve import SolveResult
from deckwright.views.games import OUTGREW, gap_lines, gaps_json, inert_json, step_lines
from deckwright.views.layout import assumption_lines, wrapped


def solve_json(result: SolveResult) -> dict[str, object]:
    return {
        "deck": result.deck,
        "goal": result.goal,
        "on": result.on,
        "versus": result.versus,
        "turns": result.turns,
        "turn": result.turn,
        "proved": result.proved,
        "engine_limit": result.engine_limit,
        "line": result.line,
        "positions": result.positions,
        "assumptions": result.assumptions,
        "not_modelled": gaps_json(result.not_modelled),
        "inert": inert_json(result.inert),
    }


def solve_text(result: SolveResult) -> str:
    sections = [
        [*wrapped(f"{result.deck}, goal: {result.goal}"), *wrapped(verdict(result))],
        list(step_lines(result.steps)),
        list(assumption_lines(result.assumptions)),
        list(gap_lines(result.not_modelled, result.inert)),
    ]
    return "\n\n".join("\n".join(section) for section in sections if section)


def verdict(result: SolveResult) -> str:
    modelled = " with the cards as modelled" if result.not_modelled else ""
    if result.proved and result.turn is None:
        return f"No line reaches the goal by turn {result.turns}{modelled}."
    if result.proved:
        return f"Turn {result.turn}, and no line is sooner{modelled}."
    found = "Undecided: no line was found" if result.turn is None else f"Turn {result.turn}, but a line may be sooner"
    if result.engine_limit:
        return f"{found}. Some lines {OUTGREW}."
    return f"{found}. The search ran out of budget after {result.positions:,} positions; try a larger --budget."
