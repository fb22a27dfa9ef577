"""A metagame as terminal text. Its JSON is the result's own fields."""

from collections.abc import Callable, Iterator, Mapping

from deckwright.phrases import counted, listed
from deckwright.studies.meta.result import MetaResult
from deckwright.views.layout import assumption_lines, percent, table, wrapped
from deckwright.views.rates import interval, page, record
from deckwright.views.text import visible

_UNRATED_ROWS = 3  # more than these are summed up in a sentence

_Columns = dict[str, Callable[[str], str]]


def meta_text(result: MetaResult) -> str:
    return page(
        _verdict(result),
        _standings(result),
        _focus(result),
        _swiss(result),
        _focus_records(result),
        _knockout(result),
        assumption_lines(result.assumptions),
    )


def _verdict(result: MetaResult) -> Iterator[str]:
    sample = f", {sum(result.matches.values()) / 2:,.0f} matches without mirrors" if result.matches else ""
    yield f"{len(result.field)} decks{sample}"
    yield ""
    for label, text in verdicts(result).items():
        yield from wrapped(text, f"{label:<13}")


def verdicts(result: MetaResult) -> dict[str, str]:
    return {"Best reply": _best_reply(result), "Equilibrium": _equilibrium(result), "Dominated": _dominated(result)}


def _best_reply(result: MetaResult) -> str:
    best = result.vs_field[result.best_reply]
    tied = [deck for deck, rate in result.vs_field.items() if abs(rate - best) < 1e-12 and deck not in result.unrated]
    text = f"{listed(tied)}, at {percent(best)} against this field."
    if result.best_chance:
        text += f" {tied[0] if tied[1:] else 'It'} is best in {percent(result.best_chance[tied[0]])} of resamples."
    return text


def _equilibrium(result: MetaResult) -> str:
    mix = sorted((deck for deck, share in result.equilibrium.items() if share), key=lambda d: -result.equilibrium[d])
    if len(mix) == 1:
        text = f"{mix[0]} alone: no {'rated ' * bool(result.unrated)}deck is favoured against it."
        if result.stability and result.stability[mix[0]] < 0.95:
            text += f" That is uncertain: it drops out in {percent(1 - result.stability[mix[0]])} of resamples."
    else:
        text = f"{listed((f'{deck} {percent(result.equilibrium[deck])}' for deck in mix), 10)}."
        text += " No deck is best against everything." if result.unique else " It is the most even of several."
    return text


def _dominated(result: MetaResult) -> str:
    """Shrunk rates are smoother than true ones, so most dominance among them is no finding."""
    held = result.dominated_chance or {}
    doubtful = [deck for deck in result.dominated if held.get(deck, 1) < 0.5]
    firm = listed(
        f"{deck} by {better}" + (f" (in {percent(held[deck])} of resamples)" if held else "")
        for deck, better in result.dominated.items()
        if deck not in doubtful
    )
    if not doubtful:
        return f"{firm or 'None'}."
    return f"{firm or 'None clearly'}. On the estimates, but not in most resamples: {listed(doubtful)}."


def _shown(result: MetaResult) -> list[str]:
    rated = [deck for deck in result.vs_field if deck not in result.unrated]
    few = len(result.unrated) <= _UNRATED_ROWS
    return rated + [deck for deck in result.unrated if few or deck == result.deck]


def _by_deck(result: MetaResult, columns: _Columns) -> Iterator[str]:
    rows = [
        [visible(deck) + " *" * (deck in result.unrated), *(cell(deck) for cell in columns.values())]
        for deck in _shown(result)
    ]
    return table(["Deck", *columns], rows, labels=True)


def _shares(shares: Mapping[str, float]) -> Callable[[str], str]:
    return lambda deck: percent(shares[deck]) if deck in shares else "-"


def _standings(result: MetaResult) -> Iterator[str]:
    columns: _Columns = {"Field": _shares(result.field)}
    matches, ends = result.matches, result.vs_field_interval
    if matches and result.observed:
        columns |= {"Matches": lambda deck: f"{matches[deck]:,.0f}", "Won": _shares(result.observed)}
    columns["Vs field"] = _shares(result.vs_field)
    if ends:
        columns["95% interval"] = lambda deck: interval(ends[deck])
    columns["Equilibrium"] = _shares({deck: share for deck, share in result.equilibrium.items() if share})
    if result.stability:
        columns["Stability"] = _shares({d: share for d, share in result.stability.items() if d not in result.unrated})
    yield from _by_deck(result, columns)
    if result.stability:
        yield from wrapped("Won is the raw rate. Stability is how often a resample's equilibrium has the deck.")
    shown = _shown(result)
    if any(deck in shown for deck in result.unrated):
        yield "* Too few results to recommend."
    if hidden := [deck for deck in result.unrated if deck not in shown]:
        share = percent(sum(result.field[deck] for deck in hidden))
        yield from wrapped(
            f"{len(hidden)} more decks, {share} of the field, have too few results; see --json or --deck."
        )


def _focus(result: MetaResult) -> Iterator[str]:
    if not result.deck_matchups:
        return
    rows = []
    for opponent, matchup in result.deck_matchups.items():
        row = [visible(opponent), percent(result.field[opponent])]
        if matchup.interval:
            row += [f"{matchup.matches:,.0f}", "-" if matchup.observed is None else percent(matchup.observed)]
            rows.append([*row, percent(matchup.win_rate), interval(matchup.interval)])
        else:
            rows.append([*row, "missing" if matchup.observed is None else percent(matchup.win_rate)])
    titles = ["Matches", "Won", "Estimate", "95% interval"] if result.matches else ["Win rate"]
    yield from table([f"{visible(result.deck or '')} against", "Field", *titles], rows, labels=True)


def _swiss(result: MetaResult) -> Iterator[str]:
    records, rounds, ends = result.records, result.rounds, result.top_cut_interval
    if not (records and rounds and result.unbeaten_field):
        return
    players = f" with {result.players:,} players" if result.players else ""
    yield f"{counted(rounds, 'Swiss round')}{players}: the chances for one player of each deck"
    columns: _Columns = {
        record(least, rounds) + "+" * (least < rounds): _shares(
            {deck: min(1, sum(share for wins, share in by.items() if wins >= least)) for deck, by in records.items()}
        )
        for least in range(rounds, max(0, rounds - 3), -1)
    }
    if result.top_cut:
        columns[f"Top {result.top}"] = _shares(result.top_cut)
    if ends:
        columns["95% interval"] = lambda deck: interval(ends[deck])
    columns[f"Field at {rounds}-0"] = _shares(result.unbeaten_field)
    yield from _by_deck(result, columns)


def _focus_records(result: MetaResult) -> Iterator[str]:
    if not (result.deck and result.records and result.rounds):
        return
    rows, so_far = [], 0.0
    for wins, share in reversed(list(result.records[result.deck].items())):
        so_far += share
        rows.append([record(wins, result.rounds), percent(share), percent(min(1, so_far) if wins else 1)])
    yield from table([visible(result.deck), "Exactly", "Or better"], rows, labels=True)


def _knockout(result: MetaResult) -> Iterator[str]:
    if result.knockout:
        rows = [[visible(deck), percent(share)] for deck, share in result.knockout.items() if result.field[deck]]
        yield from table(["Knockout", "Some player of it wins"], rows, labels=True)
