"""Chance against skill as a panel."""

from deckwright.studies.skill import Duel, SkillResult
from deckwright.views.charts import estimates
from deckwright.views.figures import between, hundredths, percent, span
from deckwright.views.panel import Columns, Panel, Section, tabulate
from deckwright.views.panels.games import WHY_UNDECIDED, coverage, gap_sections, mean_turn
from deckwright.views.panels.parts import present


def skill_panel(result: SkillResult) -> Panel:
    speeds = {name.capitalize(): speed for name, speed in result.pilots.items()}
    means = {name: (speed.mean_turn, speed.mean_turn_interval) for name, speed in speeds.items()}
    columns: Columns = {"Pilot": str, "Mean turn": str, "95% interval": between, "Unfinished": percent}
    rows = [
        (name, mean_turn(it.mean_turn, *shares, result.turns), it.mean_turn_interval, *shares)
        for name, it in speeds.items()
        for shares in [(it.unfinished, it.undecided)]
    ]
    chart = estimates("The pilots", "Mean turn", means, form=hundredths)
    note = f"An unfinished game counts as turn {result.turns + 1}."
    duels = [
        Section(
            f"{duel.pilot.capitalize()} against {duel.against}",
            notes=[f"{label}: {text}." for label, text in _findings(duel).items()],
        )
        for duel in result.duels
    ]
    first = result.duels[0]
    return Panel(
        title="Luck and skill",
        subject=f"{result.deck}, goal: {result.goal}; three pilots on the same {result.games:,} shuffles",
        finding=f"The {first.pilot} pilot gains {first.turns_gained:.2f} turns on the {first.against} pilot.",
        warnings=present(result.warning),
        caveats=present(
            f"An undecided game may be faster than counted. {WHY_UNDECIDED}"
            * any(it.undecided for it in speeds.values()),
            coverage(result.not_modelled, result.inert),
        ),
        sections=[
            Section(chart.title, chart=chart, table=tabulate(columns | {"Undecided": percent}, rows), notes=[note]),
            *duels,
            *gap_sections(result.not_modelled, result.inert),
        ],
        assumptions=result.assumptions,
    )


def _findings(duel: Duel) -> dict[str, str]:
    low, high = duel.turns_gained_interval
    return {
        "Gains": (
            f"{duel.turns_gained:.2f} turns ({low:.2f} to {high:.2f}): "
            f"sooner on {percent(duel.sooner)} of shuffles, later on {percent(duel.later)}"
        ),
        "Spread": (
            f"{percent(duel.from_draw)} is the draw ({span(duel.from_draw_interval)}), "
            f"{percent(duel.from_pilot)} the pilot, and {percent(duel.from_both)} the two together"
            if duel.from_draw or duel.from_pilot or duel.from_both
            else "none: every game ends alike"
        ),
        "Race": (
            f"wins {percent(duel.game_win_rate)} of games ({span(duel.game_win_rate_interval)}) "
            f"and {percent(duel.match_win_rate)} of best-of-threes"
        ),
        "To tell": (
            f"about {duel.matches_to_tell:,} matches show that this is no coin flip"
            if duel.matches_to_tell
            else "these shuffles cannot tell the two apart; more --games may"
        ),
    }
