"""From one match win rate to a Swiss record and a top cut."""

from collections.abc import Mapping
from dataclasses import dataclass

from deckwright.display import Shown
from deckwright.errors import InputError
from deckwright.metagame.series import cut_chances, record_chances
from deckwright.studies.rates import Rate, chance, event_shape, swiss_assumptions


@dataclass(frozen=True, slots=True, kw_only=True)
class EventResult(Shown):
    """Mappings are by number of wins. What needs `players` is None without it."""

    win_rate: float
    rounds: int
    players: int | None
    top: int | None
    exactly: Mapping[int, float]
    at_least: Mapping[int, float]
    cut_by_wins: Mapping[int, float] | None  # the share of the players on that record who make the cut
    top_cut: float | None
    assumptions: tuple[str, ...]


def event(rate: Rate, *, rounds: int | None = None, players: int | None = None, top: int | None = None) -> EventResult:
    """The chance of each Swiss record at a steady match win rate, and with `players`, of making the `top`.

    Raises InputError for anything that the caller must fix.
    """
    win_rate = chance("the win rate", rate)
    rounds, top = event_shape(rounds, players, top)
    if rounds is None:
        raise InputError("an event needs --rounds or --players", hint="Try: deckwright event 60% --players 128")
    records = record_chances(win_rate, rounds)
    cut = cut_chances(rounds, players, top) if players and top else None
    return EventResult(
        win_rate=win_rate,
        rounds=rounds,
        players=players,
        top=top,
        exactly=dict(enumerate(records)),
        at_least={wins: min(1.0, sum(records[wins:])) if wins else 1.0 for wins in range(rounds + 1)},
        cut_by_wins=dict(enumerate(cut)) if cut else None,
        top_cut=min(1.0, sum(share * makes for share, makes in zip(records, cut, strict=True))) if cut else None,
        assumptions=(
            "The win rate is the same in every round. `deckwright meta --rounds` lets the field shift.",
            *swiss_assumptions(players),
        ),
    )
