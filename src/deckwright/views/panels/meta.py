"""A metagame, and a solved guessing game, as panels."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from deckwright.studies.guess import GuessResult
from deckwright.studies.meta.result import MetaResult
from deckwright.views import charts, guess
from deckwright.views.layout import percent
from deckwright.views.meta import verdicts
from deckwright.views.panel import Columns, Format, Panel, Section, Table, Tile, tabulate
from deckwright.views.panels.parts import span, whole
from deckwright.views.rates import record

_MOST_CHARTED = 16  # the most played decks; the tables have them all

_ByDeck = Mapping[str, tuple[Format, Mapping[str, Any] | None]]


def meta_panel(result: MetaResult) -> Panel:
    said = verdicts(result)
    sample = f", {sum(result.matches.values()) / 2:,.0f} matches" if result.matches else ""
    best, ends = result.best_reply, result.vs_field_interval
    tiles = [Tile(best, percent(result.vs_field[best]), f"95% interval {span(ends[best])}" if ends else "")]
    mix = {deck: share for deck, share in sorted(result.equilibrium.items(), key=lambda item: -item[1]) if share}
    tiles.append(Tile("Decks in the equilibrium", str(len(mix)), f"of {len(result.field)}"))
    columns: _ByDeck = {"Share": (percent, mix), "Stability": (percent, result.stability)}
    notes = [f"Dominated: {said['Dominated']}"]
    notes += ["Stability is how often a resample's equilibrium has the deck."] * bool(result.stability)
    equilibrium = Section(
        "The equilibrium", said["Equilibrium"], charts.bars("The equilibrium", mix), _by_deck(mix, columns), notes=notes
    )
    return Panel(
        title="Metagame",
        subject=f"{len(result.field)} decks{sample}",
        finding=f"The best reply is {said['Best reply']}",
        data=asdict(result),
        tiles=tiles,
        warnings=result.warnings,
        sections=[_heat(result), _standings(result), equilibrium, *_focus(result), *_event(result), *_details(result)],
        assumptions=result.assumptions,
    )


def guess_panel(result: GuessResult) -> Panel:
    amount = guess.payoff_format(result)

    def side(title: str, mix: Mapping[str, float], pays: Mapping[str, float], worse: Mapping[str, str]) -> Section:
        rows = [(option, share, pays[option], worse.get(option)) for option, share in mix.items()]
        table = tabulate({"Option": str, "Pick": percent, "You get": amount, "Dominated by": str}, rows)
        return Section(title, chart=charts.bars(title, mix), table=table)

    return Panel(
        title="Guessing game",
        subject=f"{len(result.rows)} options against {len(result.columns)}",
        finding=f"The value is {amount(result.value)}. {guess.verdict(result)}",
        data=asdict(result),
        sections=[
            side("Your mix", result.rows, result.row_payoffs, result.dominated_rows),
            side("Their mix", result.columns, result.column_payoffs, result.dominated_columns),
        ],
        assumptions=guess.ASSUMPTIONS,
    )


def _by_deck(decks: Mapping[str, object] | list[str], columns: _ByDeck) -> Table:
    """A column with no figures is left out."""
    filled = {title: (form, cells) for title, (form, cells) in columns.items() if cells}
    rows = [(deck, *(cells.get(deck) for _, cells in filled.values())) for deck in decks]
    return tabulate({"Deck": str, **{title: form for title, (form, _) in filled.items()}}, rows)


def _charted(result: MetaResult) -> list[str]:
    """The most played of the decks with enough results, and the best reply; the best first."""
    rated = [deck for deck in result.vs_field if deck not in result.unrated]
    common = sorted(rated, key=lambda deck: (deck != result.best_reply, -result.field[deck]))[:_MOST_CHARTED]
    return [deck for deck in rated if deck in common]


def _heat(result: MetaResult) -> Section:
    decks = _charted(result)
    missing = {*result.missing, *((other, deck) for deck, other in result.missing)}
    rates = {
        deck: {
            other: None if deck == other or (deck, other) in missing else result.matchups[deck][other]
            for other in decks
        }
        for deck in decks
    }
    lead = "How often the row beats the column, in percent: blue is good, orange is bad, and blank has no results."
    if len(decks) < len(result.field):
        lead += f" These are the {len(decks)} most played decks with enough results, of {len(result.field)}."
    return Section("Matchups", lead, charts.heat_map("Win rate of the row against the column", rates))


def _standings(result: MetaResult) -> Section:
    decks, ends = _charted(result), result.vs_field_interval or {}
    values = {deck: (result.vs_field[deck], ends.get(deck)) for deck in decks}
    chart = charts.estimates("Against this field", "Match win rate", values, even=0.5)
    columns: _ByDeck = {
        "Field": (percent, result.field),
        "Wins": (percent, result.vs_field),
        "95% interval": (span, ends),
    }
    return Section(chart.title, chart=chart, table=_by_deck(decks, columns))


def _focus(result: MetaResult) -> Iterator[Section]:
    if result.deck_matchups:
        columns: Columns = {
            "Opponent": str,
            "Matches": whole,
            "Won": percent,
            "Estimate": percent,
            "95% interval": span,
        }
        rows = [(deck, it.matches, it.observed, it.win_rate, it.interval) for deck, it in result.deck_matchups.items()]
        yield Section(f"The matchups of {result.deck}", table=tabulate(columns, rows))


def _event(result: MetaResult) -> Iterator[Section]:
    if result.records and (rounds := result.rounds):
        columns: dict[str, tuple[Format, Mapping[str, Any] | None]] = {
            record(least, rounds) + "+" * (least < rounds): (
                percent,
                {
                    deck: min(1, sum(p for wins, p in by.items() if wins >= least))
                    for deck, by in result.records.items()
                },
            )
            for least in range(rounds, max(0, rounds - 3), -1)
        }
        columns |= {f"Top {result.top}": (percent, result.top_cut), "95% interval": (span, result.top_cut_interval)}
        lead = "The chances for one player of each deck."
        yield Section(f"After {rounds} Swiss rounds", lead, table=_by_deck(_charted(result), columns))
    if result.knockout:
        yield Section(
            "Knockout", table=_by_deck(result.knockout, {"Some player of it wins": (percent, result.knockout)})
        )


def _details(result: MetaResult) -> Iterator[Section]:
    columns: _ByDeck = {
        "Field": (percent, result.field),
        "Matches": (whole, result.matches),
        "Raw win rate": (percent, result.observed),
        "Against the field": (percent, result.vs_field),
        "95% interval": (span, result.vs_field_interval),
        "Equilibrium": (percent, result.equilibrium),
        "Note": (str, dict.fromkeys(result.unrated, "too few results")),
    }
    yield Section("Every deck", table=_by_deck(result.vs_field, columns), folded=True)
    rows = [(deck, other, rate) for deck in _charted(result) for other, rate in result.matchups[deck].items()]
    table = tabulate({"Deck": str, "Opponent": str, "Estimate": percent}, rows)
    yield Section("The matchups as a table", table=table, folded=True)
