"""A goldfish result as terminal text and as JSON."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise

from deckwright.phrases import counted
from deckwright.studies.goldfish.result import GoldfishResult, SampleGame
from deckwright.studies.solve import line_of
from deckwright.views.games import OUTGREW, gap_lines, gaps_json, inert_json, step_lines
from deckwright.views.layout import assumption_lines, percent, width, wrapped

_EIGHTHS = " ▏▎▍▌▋▊▉"
_BESIDE_THE_BAR = 52  # columns that the rest of a row takes
_COMMANDERS = ("Commander", "Partner")


def goldfish_json(result: GoldfishResult) -> dict[str, object]:
    def keyed(by_number: Mapping[int, object]) -> dict[str, object]:
        return {str(number): value for number, value in by_number.items()}

    return {
        "deck": result.deck,
        "deck_size": result.deck_size,
        "goal": result.goal,
        "by": result.by,
        "pilot": result.pilot,
        "effort": result.effort,
        "exact": result.exact,
        "on": result.on,
        "mulligan": result.mulligan,
        "versus": result.versus,
        "players": result.players,
        "turns": result.turns,
        "seed": result.seed,
        "games": result.games,
        "seconds": result.seconds,
        "training_seconds": result.training_seconds,
        "interrupted": result.interrupted,
        "by_turn": keyed(result.by_turn),
        "by_turn_interval": keyed(result.by_turn_interval),
        "by_turn_at_best": keyed(result.by_turn_at_best),
        "mean_turn": result.mean_turn,
        "mean_turn_interval": result.mean_turn_interval,
        "unfinished": result.unfinished,
        "lost": result.lost,
        "undecided": result.undecided,
        "engine_limit": result.engine_limit,
        "hurried": result.hurried,
        "lands_by_turn": keyed(result.lands_by_turn),
        "mana_by_turn": keyed(result.mana_by_turn),
        "games_by_turn": keyed(result.games_by_turn),
        "commander_by_turn": {name: keyed(shares) for name, shares in result.commander_by_turn.items()},
        "warning": result.warning,
        "pilot_doubt": result.pilot_doubt,
        "mulligan_rate": result.mulligan_rate,
        "mulligans": keyed(result.mulligans),
        "positions": result.positions,
        "assumptions": result.assumptions,
        "not_modelled": gaps_json(result.not_modelled),
        "inert": inert_json(result.inert),
        "samples": [
            {
                "number": game.number,
                "on": game.on,
                "turn": game.turn,
                "proved": game.proved,
                "line": line_of(game.steps),
            }
            for game in result.samples
        ],
        "ceiling": result.ceiling and goldfish_json(result.ceiling),
    }


def goldfish_text(result: GoldfishResult, *, blocks: bool = True) -> str:
    """With `blocks` off, the bars are plain ASCII."""
    sections = [
        _heading(result),
        *([wrapped(result.warning, "Warning: ")] if result.warning else []),
        (_exact_table if result.exact else _table)(result, blocks),
        _summary(result),
        assumption_lines(result.assumptions),
        gap_lines(result.not_modelled, result.inert),
        *(_sample(game, result) for game in result.samples),
    ]
    return "\n\n".join("\n".join(section) for section in sections)


def _heading(result: GoldfishResult) -> Iterator[str]:
    yield from wrapped(f"{result.deck} ({result.deck_size} cards), goal: {result.goal}")
    stopped = ", stopped early by Ctrl-C" if result.interrupted else ""
    who = "best play" if result.pilot == "best" else f"the {result.pilot} pilot"
    what = "Every draw, exactly," if result.exact else counted(result.games, "game")
    practice = f", after {result.training_seconds:.1f} s of practice" * (result.training_seconds > 0)
    yield from wrapped(f"{what} by {who} in {result.seconds:.1f} s{practice}{stopped}")


def _exact_table(result: GoldfishResult, blocks: bool) -> Iterator[str]:
    size = max(0, min(24, width() - 30))
    yield "Turn      On it    By then"
    for (_, before), (turn, share) in pairwise([(0, 0.0), *result.by_turn.items()]):
        yield f"{turn:>4}  {share - before:>9.4%}  {share:>9.4%}  {_bar(share, size, blocks)}".rstrip()
        if share > 0.9999995:
            break


def _table(result: GoldfishResult, blocks: bool) -> Iterator[str]:
    landings = result.commander_by_turn
    extras = dict(zip(_COMMANDERS, landings.values(), strict=False))
    if result.ceiling:
        extras = {"Ceiling": result.ceiling.by_turn, **extras}
    size = max(0, min(24, width() - _BESIDE_THE_BAR - 11 * len(extras)))
    titles = "".join(f"  {title:>9}" for title in extras)
    yield f"Turn  On it  By then  {'':{size}}  {'95% interval':>13}  Lands   Mana{titles}"
    before = 0.0
    for turn, share in result.by_turn.items():
        low, high = result.by_turn_interval[turn]
        interval = f"{math.floor(low * 1000) / 10:.1f}-{math.ceil(high * 1000) / 10:.1f}%"
        lands, mana = (f"{by[turn]:.1f}" if turn in by else "-" for by in (result.lands_by_turn, result.mana_by_turn))
        yield (
            f"{turn:>4} {percent(share - before):>6}  {percent(share):>7}  {_bar(share, size, blocks):{size}}"
            f"  {interval:>13}  {lands:>5}  {mana:>5}"
        ) + "".join(f"  {percent(shares[turn]):>9}" for shares in extras.values())
        if share == 1:
            break
        before = share
    among = "the winning lines still going" if result.pilot == "clairvoyant" else "the games still going"
    yield from wrapped(f"Lands in play and mana available are means over {among}.")
    if landings:
        columns = " and ".join(_COMMANDERS[: len(landings)])
        yield from wrapped(f"{columns}: the share of games in which we had cast {', and '.join(landings)} by then.")


def _bar(share: float, size: int, blocks: bool) -> str:
    if not blocks:
        return "#" * round(share * size)
    whole, eighths = divmod(round(share * size * 8), 8)
    return ("█" * whole + _EIGHTHS[eighths]).rstrip()


def _summary(result: GoldfishResult) -> Iterator[str]:
    def row(label: str, text: str) -> list[str]:
        return wrapped(text, f"{label:<12}")

    yield from row("Mean turn", mean_text(result))
    if result.pilot_doubt:
        yield from row("Pilot", result.pilot_doubt)
    if result.ceiling:
        text = f"mean turn {mean_text(result.ceiling)} for a player who knows the order of the same shuffles."
        if result.ceiling.undecided:
            text += f" {_part(result.ceiling.undecided, result)} are undecided, so the true ceiling may be higher."
        yield from row("Ceiling", text)
    if result.mulligan != "none":
        twice = sum(share for taken, share in result.mulligans.items() if taken > 1)
        yield from row("Mulligans", f"{percent(result.mulligan_rate)} of games; two or more in {percent(twice)}")
    for label, text in caveats(result):
        yield from row(label, text)


def _part(share: float, result: GoldfishResult) -> str:
    return percent(share) + ("" if result.exact else f" ({counted(round(share * result.games), 'game')})")


def caveats(result: GoldfishResult, *, has_budget: bool = True) -> Iterator[tuple[str, str]]:
    """The games that did not simply reach the goal: a label and a sentence for each kind. The page has no budget."""
    if result.unfinished:
        text = f"{_part(result.unfinished, result)} not there by turn {result.turns}"
        yield "Unfinished", f"{text}, counted as turn {result.turns + 1}"
    if result.lost:
        yield "Lost", f"{_part(result.lost, result)}, to our own cards or an empty library; among the unfinished"
    if result.undecided and not result.exact:
        text = f"{_part(result.undecided, result)} may be faster than counted, and the intervals allow for that."
        if result.engine_limit:
            text += f" In {percent(result.engine_limit)} the game {OUTGREW}."
        if result.undecided > result.engine_limit:
            text += f" A search ran out of positions: {'raise --budget or ' * has_budget}lower --turns."
        yield "Undecided", text
    if result.hurried:
        text = f"in {_part(result.hurried, result)} the search of some turn was cut short"
        yield "Hurried", text + ("; a larger --budget may play better" if has_budget else ", so a player may be faster")


def mean_text(result: GoldfishResult) -> str:
    if result.exact:
        return f"{'at least ' * (result.unfinished > 0)}{result.mean_turn:.6f}"
    interval = result.mean_turn_interval
    doubt = f"95% interval {interval[0]:.2f} to {interval[1]:.2f}" if interval else "too few games for an interval"
    if not result.unfinished:
        return f"{result.mean_turn:.2f} ({doubt})"
    # "At least" must hold even if every undecided game was really won on turn 1.
    floor = max(1.0, result.mean_turn - result.undecided * result.turns)
    return f"at least {floor:.2f} ({doubt})"


def _sample(game: SampleGame, result: GoldfishResult) -> list[str]:
    return [sample_title(game, result), *step_lines(game.steps)]


def sample_title(game: SampleGame, result: GoldfishResult) -> str:
    if game.turn is not None:
        outcome = f"goal reached on turn {game.turn}" + ("" if game.proved else ", not proved soonest")
    else:
        outcome = f"goal not reached by turn {result.turns}" if game.proved else "undecided"
    return f"Game {game.number}, on the {game.on}: {outcome}"
