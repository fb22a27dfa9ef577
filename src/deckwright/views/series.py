"""Matches, events and sample sizes as terminal text. Their JSON is the result's own fields."""

from collections.abc import Iterator

from deckwright.phrases import counted
from deckwright.studies.event import EventResult
from deckwright.studies.match import MatchResult
from deckwright.studies.trials import TrialsResult
from deckwright.views.layout import assumption_lines, percent, table, wrapped
from deckwright.views.rates import page, record


def match_text(result: MatchResult) -> str:
    heading = [f"{percent(result.win_rate)} to win a best of {result.best_of}"]
    if any(play != draw for play, draw in result.games.values()):
        heading.append(f"{percent(result.on_play)} starting on the play, {percent(result.on_draw)} on the draw")
    games = [[str(game), *map(percent, rates)] for game, rates in result.games.items()]
    return page(
        heading,
        table(["Game", "On the play", "On the draw"], games),
        table(["Score", "Chance"], [[score, percent(share)] for score, share in result.scores.items()]),
        assumption_lines(result.assumptions),
    )


def event_text(result: EventResult) -> str:
    heading = [f"{counted(result.rounds, 'Swiss round')} at {percent(result.win_rate)} a match"]
    if result.top_cut is not None and result.top and result.players:
        heading += wrapped(
            f"{percent(result.top_cut)} to make the top {result.top:,} of {result.players:,}; "
            f"the average player has {percent(result.top / result.players)}"
        )
    return page(heading, _records(result), assumption_lines(result.assumptions))


def _records(result: EventResult) -> Iterator[str]:
    columns = {"Exactly": result.exactly, "Or better": result.at_least}
    if result.cut_by_wins:
        columns["Makes the cut"] = result.cut_by_wins
    rows = [
        [record(wins, result.rounds), *(percent(column[wins]) for column in columns.values())]
        for wins in range(result.rounds, -1, -1)
    ]
    return table(["Record", *columns], rows)


def trials_text(result: TrialsResult) -> str:
    first, second, power, confidence = (
        f"{100 * share:.6g}%" for share in (*result.rates, result.power, result.confidence)
    )
    size = len(f"{max(result.matches_each, result.matches_if_known):,}")
    return page(
        wrapped(f"Matches to tell {first} from {second}, {power} of the time, with {confidence} confidence"),
        [
            f"{result.matches_each:{size},} with each deck, if both rates must be measured",
            f"{result.matches_if_known:{size},} with the first deck, if the {second} is known",
        ],
        assumption_lines(result.assumptions),
    )
