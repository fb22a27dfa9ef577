"""Panels of played games: many shuffles, or one stack."""

from collections.abc import Iterator, Mapping

from deckwright.phrases import counted
from deckwright.studies.goldfish.result import GoldfishResult
from deckwright.studies.solve import SolveResult
from deckwright.views.charts import Curve, curves
from deckwright.views.goldfish import caveats, goldfish_json, mean_text, sample_title
from deckwright.views.layout import percent
from deckwright.views.panel import Columns, Panel, Section, Tile, tabulate
from deckwright.views.panels.parts import SEATS, capital, gap_sections, last_turn, present, span, tenths, told, until
from deckwright.views.solve import solve_json, verdict


def goldfish_panel(result: GoldfishResult) -> Panel:
    games = "every draw, exactly" if result.exact else counted(result.games, "game")
    pilot = "best play" if result.pilot == "best" else f"{result.pilot} pilot"
    samples = [told(sample_title(game, result), game.steps) for game in result.samples]
    return Panel(
        title="Speed",
        subject=f"{result.deck}, goal: {result.goal}; {games}, {pilot}, {SEATS[result.on]}",
        finding=_finding(result),
        data=goldfish_json(result),
        tiles=list(_tiles(result)),
        warnings=present(result.warning, result.pilot_doubt, "The run was stopped early." * result.interrupted),
        sections=[
            _curve(result),
            *[Section("Sample games", games=samples)] * bool(samples),
            *_board(result),
            *gap_sections(result.not_modelled, result.inert),
        ],
        assumptions=result.assumptions,
    )


def solve_panel(result: SolveResult) -> Panel:
    line = [Section("The line", games=[told("Step by step", result.steps)])] * bool(result.steps)
    return Panel(
        title="Fastest line",
        subject=f"{result.deck}, goal: {result.goal}; {SEATS[result.on]}",
        finding=verdict(result),
        data=solve_json(result),
        sections=[*line, *gap_sections(result.not_modelled, result.inert)],
        assumptions=result.assumptions,
    )


def _first(result: GoldfishResult, share: float) -> int | None:
    return next((turn for turn, reached in result.by_turn.items() if reached >= share), None)


def _key_turn(result: GoldfishResult) -> int:
    return result.by or _first(result, 0.5) or result.turns


def _finding(result: GoldfishResult) -> str:
    does = "wins" if result.goal == "kill" else "reaches the goal"
    if result.ceiling:
        turn = _key_turn(result)
        ours, best = (percent(run.by_turn[turn]) for run in (result, result.ceiling))
        most = "at least " * bool(result.ceiling.undecided)
        return (
            f"Of {counted(result.games, 'game')}, the deck {does} by turn {turn} in {ours}. "
            f"Knowing the order of the same shuffles makes that {most}{best}."
        )
    turn, nearly_all = _key_turn(result), _first(result, 0.9)
    who = "With the order known, the deck" if result.pilot == "clairvoyant" else "The deck"
    text = f"{who} {does} by turn {turn} in {percent(result.by_turn[turn])} of games"
    if nearly_all and nearly_all > turn:
        text += f", and by turn {nearly_all} in {percent(result.by_turn[nearly_all])}"
    return f"{text}."


def _tiles(result: GoldfishResult) -> Iterator[Tile]:
    def mean(label: str, run: GoldfishResult, note: str = "") -> Tile:
        figure, _, doubt = mean_text(run).removesuffix(")").partition(" (")
        return Tile(label, figure.replace("at least ", "≥ "), note or doubt or "exact")

    turn = _key_turn(result)
    yield mean("Mean turn", result)
    doubt = "exact" if result.exact else f"95% interval {span(result.by_turn_interval[turn])}"
    yield Tile(f"By turn {turn}", percent(result.by_turn[turn]), doubt)
    if result.ceiling:
        yield mean("Ceiling", result.ceiling, "mean turn, knowing the order")
    if result.mulligan != "none":
        yield Tile("Mulligans", percent(result.mulligan_rate), "of games have one or more")


def _curve(result: GoldfishResult) -> Section:
    others: dict[str, Mapping[int, float]] = {"Ceiling": result.ceiling.by_turn} if result.ceiling else {}
    others |= dict(zip(("Commander cast", "Partner cast"), result.commander_by_turn.values(), strict=False))
    last = last_turn(result.by_turn, *others.values())
    name = "Best play" if result.pilot == "best" else capital(f"{result.pilot} pilot")
    lines = [Curve(name, until(last, result.by_turn), result.by_turn_interval)]
    lines += [Curve(title, until(last, shares)) for title, shares in others.items()]
    columns: Columns = {"Turn": str, "By then": percent, "95% interval": span}
    end = next((turn for turn, share in result.by_turn.items() if share == 1), result.turns)
    rows = [
        (turn, share, result.by_turn_interval[turn], *(shares[turn] for shares in others.values()))
        for turn, share in until(end, result.by_turn).items()
    ]
    notes = [f"{label}: {text.removesuffix('.')}." for label, text in caveats(result, has_budget=False)]
    if result.ceiling:
        text = f"The mean turn is {mean_text(result)}; at the ceiling it is {mean_text(result.ceiling)}."
        if result.ceiling.undecided:
            text += f" {percent(result.ceiling.undecided)} of the ceiling's games are undecided, so it may be higher."
        notes.insert(0, text)
    title = "Games won by each turn" if result.goal == "kill" else "Games at the goal by each turn"
    table = tabulate(columns | dict.fromkeys(others, percent), rows)
    return Section(title, chart=curves(title, "Turn", lines), table=table, notes=notes)


def _board(result: GoldfishResult) -> list[Section]:
    rows = [
        (turn, games, result.lands_by_turn[turn], result.mana_by_turn[turn])
        for turn, games in result.games_by_turn.items()
    ]
    table = tabulate({"Turn": str, "Games": "{:,}".format, "Lands in play": tenths, "Mana available": tenths}, rows)
    return [Section("Lands and mana", "Means over the games still going.", table=table, folded=True)] * bool(rows)
