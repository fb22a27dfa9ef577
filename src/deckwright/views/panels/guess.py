"""A solved guessing game as a panel."""

from collections.abc import Mapping

from deckwright.phrases import listed
from deckwright.studies.guess import GuessResult
from deckwright.views import charts
from deckwright.views.figures import percent
from deckwright.views.panel import Keyed, Panel, Section, by_key

_DIGITS = 9  # beyond these, beside the largest payoff, a figure is the solver's rounding
_NEAR_ENOUGH = 1e-6
_ASSUMPTIONS = (
    "You pick a row and want more, they pick a column and want less, and neither sees the other's pick.",
    "Your mix earns at least the value whatever they do. Against a habit that you know, a fixed pick may earn more.",
)


def guess_panel(result: GuessResult) -> Panel:
    largest = _largest(result)

    def amount(payoff: float) -> str:
        payoff = round(payoff / largest, _DIGITS) * largest + 0.0
        return f"{payoff:.1%}" if result.percent else f"{payoff:,.6g}"

    def side(title: str, mix: Mapping[str, float], pays: Mapping[str, float], worse: Mapping[str, str]) -> Section:
        columns: Keyed = {"Pick": (percent, mix), "You get": (amount, pays), "Dominated by": (str, worse)}
        return Section(title, chart=charts.bars(title, mix), table=by_key("Option", mix, columns))

    return Panel(
        title="Guessing game",
        subject=f"{len(result.rows)} options against {len(result.columns)}",
        finding=f"The value is {amount(result.value)}. {_verdict(result)}",
        sections=[
            side("Your mix", result.rows, result.row_payoffs, result.dominated_rows),
            side("Their mix", result.columns, result.column_payoffs, result.dominated_columns),
        ],
        assumptions=_ASSUMPTIONS,
    )


def _largest(result: GuessResult) -> float:
    return max(map(abs, (*result.row_payoffs.values(), *result.column_payoffs.values(), 1e-3)))


def _verdict(result: GuessResult) -> str:
    if result.saddle_points:
        cells = listed(f"{row} against {column}" for row, column in result.saddle_points)
        text = f"Saddle point: {cells}. You need not mix, even if they know your pick."
    else:
        text = "There is no saddle point: pick at random, in these shares."
    if not result.unique:
        text += " Other mixes are as good; these are the most even."
    if result.exploitability > _NEAR_ENOUGH * _largest(result):
        text += f" The solver's rounding leaves the value uncertain by {result.exploitability:.2g}."
    return text
