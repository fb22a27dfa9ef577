"""Chance against skill as a panel."""

from deckwright.studies.skill import SkillResult
from deckwright.views.charts import estimates
from deckwright.views.layout import percent
from deckwright.views.panel import Columns, Panel, Section, tabulate
from deckwright.views.panels.parts import between, gap_sections, hundredths, present
from deckwright.views.skill import duel_findings, skill_json


def skill_panel(result: SkillResult) -> Panel:
    speeds = {name.capitalize(): speed for name, speed in result.pilots.items()}
    means = {name: (speed.mean_turn, speed.mean_turn_interval) for name, speed in speeds.items()}
    columns: Columns = {"Pilot": str, "Mean turn": hundredths, "95% interval": between, "Unfinished": percent}
    rows = [(name, *means[name], speed.unfinished, speed.undecided) for name, speed in speeds.items()]
    chart = estimates("The pilots", "Mean turn", means, form=hundredths)
    note = f"An unfinished game counts as turn {result.turns + 1}."
    duels = [
        Section(
            f"{duel.pilot.capitalize()} against {duel.against}",
            notes=[f"{label}: {text}." for label, text in duel_findings(duel).items()],
        )
        for duel in result.duels
    ]
    first = result.duels[0]
    return Panel(
        title="Luck and skill",
        subject=f"{result.deck}, goal: {result.goal}; three pilots on the same {result.games:,} shuffles",
        finding=f"The {first.pilot} pilot gains {first.turns_gained:.2f} turns on the {first.against} pilot.",
        data=skill_json(result),
        warnings=present(result.warning),
        sections=[
            Section(chart.title, chart=chart, table=tabulate(columns | {"Undecided": percent}, rows), notes=[note]),
            *duels,
            *gap_sections(result.not_modelled, result.inert),
        ],
        assumptions=result.assumptions,
    )
