"""Panels for the questions that need no list: matches, events, sample sizes and shuffles."""

from dataclasses import asdict

from deckwright.phrases import counted
from deckwright.studies.event import EventResult
from deckwright.studies.match import MatchResult
from deckwright.studies.shuffle import ShuffleResult
from deckwright.studies.trials import TrialsResult
from deckwright.views.charts import Curve, columns, curves
from deckwright.views.layout import percent
from deckwright.views.panel import Panel, Section, Tile, tabulate
from deckwright.views.rates import record

_RANDOM_ENOUGH = 0.005  # later riffles are not shown


def match_panel(result: MatchResult) -> Panel:
    wins = [score for score in result.scores if int(score.split("-")[0]) > result.best_of // 2]
    chart = columns("The final score", "Score", result.scores, stress=wins)
    return Panel(
        title="Match",
        subject=f"Best of {result.best_of}",
        finding=f"You win {percent(result.win_rate)} of matches.",
        data=asdict(result),
        tiles=[Tile("Starting on the play", percent(result.on_play)), Tile("On the draw", percent(result.on_draw))],
        sections=[Section(chart.title, "", chart, tabulate({"Score": str, "Chance": percent}, result.scores.items()))],
        assumptions=result.assumptions,
    )


def event_panel(result: EventResult) -> Panel:
    order = range(result.rounds, -1, -1)
    chart = columns("Your record", "Record", {record(wins, result.rounds): result.exactly[wins] for wins in order})
    figures = {"Exactly": result.exactly, "Or better": result.at_least}
    figures |= {"Makes the cut": result.cut_by_wins} if result.cut_by_wins else {}
    # An en dash, since a spreadsheet reads 5-2 as a date.
    rows = [(f"{wins}–{result.rounds - wins}", *(column[wins] for column in figures.values())) for wins in order]
    finding = f"Your likeliest record is {record(max(order, key=result.exactly.__getitem__), result.rounds)}."
    if result.top_cut is not None:
        finding += f" You make the top {result.top:,} of {result.players:,} in {percent(result.top_cut)} of events."
    return Panel(
        title="Event",
        subject=f"{counted(result.rounds, 'Swiss round')} at {percent(result.win_rate)} a match",
        finding=finding,
        data=asdict(result),
        sections=[Section(chart.title, "", chart, tabulate({"Record": str, **dict.fromkeys(figures, percent)}, rows))],
        assumptions=result.assumptions,
    )


def trials_panel(result: TrialsResult) -> Panel:
    first, second = map(percent, result.rates)
    return Panel(
        title="Sample size",
        subject=f"{percent(result.confidence)} confidence, finding the difference {percent(result.power)} of the time",
        finding=f"It takes {result.matches_each:,} matches with each deck to tell {first} from {second}.",
        data=asdict(result),
        tiles=[
            Tile("With each deck", f"{result.matches_each:,}", "if both rates must be measured"),
            Tile("With the first deck", f"{result.matches_if_known:,}", f"if the {second} is known"),
        ],
        assumptions=result.assumptions,
    )


def shuffle_panel(result: ShuffleResult) -> Panel:
    last = max(result.enough, next(riffles for riffles, left in result.distance.items() if left < _RANDOM_ENOUGH))
    shown = {riffles: left for riffles, left in result.distance.items() if riffles <= last}
    chart = curves("Distance from random", "Riffles", [Curve("Distance", shown)], mark=(result.enough, "enough"))
    lead = "The most by which any chance can differ from that in a perfectly random deck."
    return Panel(
        title="Shuffling",
        subject=f"{result.size:,} cards",
        finding=f"It takes {counted(result.enough, 'riffle')} to bring the distance below {100 * result.below:g}%.",
        data=asdict(result),
        sections=[Section(chart.title, lead, chart, tabulate({"Riffles": str, "Distance": percent}, shown.items()))],
        assumptions=result.assumptions,
    )
