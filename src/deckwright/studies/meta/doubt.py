"""How much of a metagame's answer survives, in other tables that its matches could have come from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from deckwright.checks import whole
from deckwright.metagame.arrays import Floats
from deckwright.metagame.equilibria import any_best_mixes
from deckwright.metagame.events import swiss_records
from deckwright.studies.meta.inputs import Metagame

_MOST_RESAMPLES, _FEWEST_RESAMPLES = 2_000, 200
_CELLS_TO_SOLVE = 1_000_000


@dataclass(frozen=True, slots=True)
class Doubt:
    """Arrays run over decks. An interval has a row for each, with its two ends."""

    vs_field: Floats
    matchups: Floats | None  # of the deck in focus
    top_cut: Floats | None
    best: Floats
    in_equilibrium: Floats
    dominated: dict[int, float]


def checked_resamples(asked: int | None, rated: int) -> int:
    """Each resample solves a table of the rated decks, so a large table gets fewer."""
    usual = max(_FEWEST_RESAMPLES, min(_MOST_RESAMPLES, _CELLS_TO_SOLVE // rated**2 // 100 * 100))
    return usual if asked is None else whole("resamples", asked, 100, 10 * usual)


def measure_doubt(
    game: Metagame, stacks: Iterable[Floats], dominated: Mapping[int, int], focus: int | None, cut: Floats | None
) -> Doubt:
    """`cut` is the share of each Swiss record that makes the top cut."""
    vs_field, matchups, top_cut, mixes, holds = [], [], [], [], []
    for tables in stacks:
        vs_field.append(tables @ game.field)
        against_rated = tables[:, :, game.rated]
        mixes.append(any_best_mixes(against_rated[:, game.rated]))
        holds.append((against_rated[:, list(dominated.values())] >= against_rated[:, list(dominated)]).all(axis=2))
        if focus is not None:
            matchups.append(tables[:, focus].copy())
        if cut is not None:
            top_cut.append(swiss_records(tables, game.field, len(cut) - 1) @ cut)
    rates = np.concatenate(vs_field)
    best = np.bincount(game.rated[rates[:, game.rated].argmax(axis=1)], minlength=len(game.decks)) / len(rates)
    in_equilibrium = np.zeros(len(game.decks))
    in_equilibrium[game.rated] = (np.concatenate(mixes) > 0).mean(axis=0)
    return Doubt(
        _intervals(vs_field),
        _intervals(matchups) if matchups else None,
        _intervals(top_cut) if top_cut else None,
        best,
        in_equilibrium,
        dict(zip(dominated, np.concatenate(holds).mean(axis=0).tolist(), strict=True)),
    )


def _intervals(stacks: list[Floats]) -> Floats:
    return np.asarray(np.quantile(np.concatenate(stacks), [0.025, 0.975], axis=0).T)
