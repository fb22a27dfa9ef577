"""A solved zero-sum table as terminal text. Its JSON is the result's own fields."""

from collections.abc import Callable, Iterator, Mapping

from deckwright.phrases import listed
from deckwright.studies.guess import GuessResult
from deckwright.views.layout import assumption_lines, percent, table, wrapped
from deckwright.views.rates import page
from deckwright.views.text import visible

_DIGITS = 9  # beyond these, beside the largest payoff, a figure is the solver's rounding
_NEAR_ENOUGH = 1e-6
ASSUMPTIONS = (
    "You pick a row and want more, they pick a column and want less, and neither sees the other's pick.",
    "Your mix earns at least the value whatever they do. Against a habit that you know, a fixed pick may earn more.",
)


def guess_text(result: GuessResult) -> str:
    amount = payoff_format(result)
    return page(
        [f"Value {amount(result.value)}", *wrapped(verdict(result))],
        _side(["You", "Pick", "You get"], result.rows, result.row_payoffs, result.dominated_rows, amount),
        _side(["They", "Pick", "You get"], result.columns, result.column_payoffs, result.dominated_columns, amount),
        assumption_lines(ASSUMPTIONS),
    )


def _largest(result: GuessResult) -> float:
    return max(map(abs, (*result.row_payoffs.values(), *result.column_payoffs.values(), 1e-3)))


def payoff_format(result: GuessResult) -> Callable[[float], str]:
    largest = _largest(result)

    def amount(payoff: float) -> str:
        payoff = round(payoff / largest, _DIGITS) * largest + 0.0
        return f"{payoff:.1%}" if result.percent else f"{payoff:,.6g}"

    return amount


def verdict(result: GuessResult) -> str:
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


def _side(
    titles: list[str],
    mix: Mapping[str, float],
    payoffs: Mapping[str, float],
    dominated: Mapping[str, str],
    amount: Callable[[float], str],
) -> Iterator[str]:
    rows = [[visible(option), percent(share), amount(payoffs[option])] for option, share in mix.items()]
    head, *lines = table(titles, rows, labels=True)
    yield head
    for option, line in zip(mix, lines, strict=True):
        yield f"{line}  dominated by {visible(dominated[option])}" if option in dominated else line
