"""Win rates and events as options give them."""

from numbers import Real

from deckwright.checks import whole
from deckwright.errors import InputError
from deckwright.metagame.figures import figure

MAX_ROUNDS = 30
MAX_PLAYERS = 1_000_000
USUAL_TOP = 8

Rate = float | str


def chance(what: str, value: Rate) -> float:
    """A number from 0 to 1, or text such as "55%", "55" or "0.55"."""
    hint = "Write it as 55% or 0.55."
    if isinstance(value, str):
        try:
            number = figure(value.strip())
        except InputError:
            raise InputError(f'{what} cannot be "{value}"', hint=hint) from None
        if number.value == 1 and not number.percent and number.step == 1:
            raise InputError(f'{what} is "1", which could be 1% or 100%', hint="Add a percent sign.")
        rate = number.value / 100 if number.percent or number.value > 1 else number.value
    elif isinstance(value, Real) and not isinstance(value, bool):
        rate = float(value)
    else:
        raise InputError(f"{what} must be a number", hint=hint)
    if not 0 <= rate <= 1:
        raise InputError(f"{what} must be from 0% to 100%, not {value}", hint=hint)
    return rate


def event_shape(rounds: int | None, players: int | None, top: int | None) -> tuple[int | None, int | None]:
    """The rounds and the size of the cut. Without `rounds`, there are enough to leave one player unbeaten."""
    if players is None:
        if top is not None:
            raise InputError("--top needs --players", hint="The cut depends on how many play.")
    else:
        whole("players", players, 2, MAX_PLAYERS)
        top = min(USUAL_TOP, players // 2) if top is None else whole("top", top, 1, players)
        rounds = (players - 1).bit_length() if rounds is None else rounds
    return None if rounds is None else whole("rounds", rounds, 1, MAX_ROUNDS), top


def swiss_assumptions(players: int | None) -> list[str]:
    sentences = ["Swiss rounds have no draws, byes or drops."]
    if players:
        sentences.append(
            "Each record holds its average number of players, and tiebreaks are a lottery. "
            "Intentional draws usually raise the record that a cut needs."
        )
    return sentences
