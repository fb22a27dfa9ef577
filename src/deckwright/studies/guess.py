"""What do I pick, when the opponent picks at the same time?"""

from collections.abc import Mapping
from dataclasses import dataclass

from deckwright.display import Shown
from deckwright.files import StrPath
from deckwright.metagame.equilibria import best_mix, dominated_rows, exploitability, saddle_points
from deckwright.metagame.payoffs import read_payoffs
from deckwright.metagame.sheets import Sheet, square_sheet


@dataclass(frozen=True, slots=True, kw_only=True)
class GuessResult(Shown):
    """We choose a row and want more; the opponent chooses a column and wants less."""

    value: float
    percent: bool  # the cells had percent signs, and the payoffs here are fractions
    rows: Mapping[str, float]  # how often to pick each
    columns: Mapping[str, float]
    row_payoffs: Mapping[str, float]  # of each row against `columns`
    column_payoffs: Mapping[str, float]  # ours, of `rows` against each column
    saddle_points: tuple[tuple[str, str], ...]
    dominated_rows: Mapping[str, str]  # each to an option that is never worse
    dominated_columns: Mapping[str, str]
    unique: bool  # if not, the mixes are the most even of the best
    exploitability: float


def guess(table: StrPath | Sheet | Mapping[str, Mapping[str, float | str]]) -> GuessResult:
    """Solve a two-player zero-sum table: a CSV file, or row to column to the row player's payoff.

    Raises InputError for anything that the caller must fix.
    """
    payoffs = read_payoffs(square_sheet(table))
    values, rows, columns = payoffs.values, payoffs.rows, payoffs.columns
    ours, theirs = best_mix(values), best_mix(-values.T)
    saddles = saddle_points(values)
    return GuessResult(
        value=float(values[saddles[0]] if saddles else ours.mix @ values @ theirs.mix),
        percent=payoffs.percent,
        rows=dict(zip(rows, ours.mix.tolist(), strict=True)),
        columns=dict(zip(columns, theirs.mix.tolist(), strict=True)),
        row_payoffs=dict(zip(rows, (values @ theirs.mix).tolist(), strict=True)),
        column_payoffs=dict(zip(columns, (ours.mix @ values).tolist(), strict=True)),
        saddle_points=tuple((rows[row], columns[column]) for row, column in saddles),
        dominated_rows={rows[worse]: rows[better] for worse, better in dominated_rows(values).items()},
        dominated_columns={columns[worse]: columns[better] for worse, better in dominated_rows(-values.T).items()},
        unique=ours.unique and theirs.unique,
        exploitability=exploitability(values, ours.mix, theirs.mix),
    )
