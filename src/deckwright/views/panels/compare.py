"""A comparison of builds as a panel."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from deckwright.phrases import counted
from deckwright.studies.compare.result import BuildResult, CompareResult, Gain
from deckwright.views.charts import MOST_SERIES, Curve, curves, estimates
from deckwright.views.figures import percent
from deckwright.views.panel import Columns, Panel, Section, tabulate
from deckwright.views.panels.games import STOPPED, WHY_UNDECIDED, coverage, gap_sections, played_by
from deckwright.views.panels.parts import SEATS, last_turn, present, until

_MOST_CHARTED = 24
_MOST_TURNS = 4
_VERDICTS = {"better": "Better", "worse": "Worse", "unclear": "Could be luck", "same": "The same"}
_WORTH_NOTE = (
    "Nothing takes the place of a cut card, and no limit on copies is checked. "
    "The games see only speed: what a card does against an opponent's plays counts for nothing."
)


def compare_panel(result: CompareResult) -> Panel:
    def named(versus: str, text: str) -> str:
        return f"Versus {versus}: {text}" if len(result.versus) > 1 else text

    sections = [
        replace(section, title=named(versus, section.title))
        for versus in result.versus
        for section in _sections(result, versus)
    ]
    how = "every draw, exactly," if result.exact else f"the same {counted(result.games, 'shuffle')} for each,"
    count, first = len(result.builds) // len(result.versus), result.builds[0]
    what = f"{count} builds" if count > 1 else f"{first.name} ({sum(first.main.values())} cards)"
    factor = result.pairing_factor or 0
    pairing = f"Separate shuffles would need {factor:,.1f} times the games for the same intervals."
    unclear = any(gain.verdict == "unclear" for gain in _every_gain(result))
    return Panel(
        title="Compare",
        subject=f"{what}, goal: {result.goal}; {how} by {played_by(result.pilot)}, {SEATS[result.on]}",
        finding=" ".join(named(versus, _finding(result, versus)) for versus in result.versus),
        warnings=present(result.warning, STOPPED * result.interrupted),
        caveats=[*_caveats(result), coverage(result.not_modelled, result.inert)],
        hints=["More --games narrow an interval, down to the luck in the pilot's practice."] * unclear,
        sections=[*sections, *gap_sections(result.not_modelled, result.inert)],
        assumptions=[*result.assumptions, *[pairing] * (factor >= 1.05), f"The games took {result.seconds:.1f} s."],
    )


def _every_gain(result: CompareResult) -> list[Gain]:
    steps = (gain for card in result.worth for gain in (card.cut, card.add) if gain)
    return [*(each.gain for kind in (result.differences, result.slots, result.synergies) for each in kind), *steps]


def _caveats(result: CompareResult) -> Iterator[str]:
    if most := max(build.unfinished for build in result.builds):
        yield f"Unfinished: {percent(most)} of games in the slowest build, counted as turn {result.turns + 1}."
    if most := max(build.undecided for build in result.builds):
        text = f"{percent(most)} of games in one build. They may be {'slower' if result.exact else 'faster'} than"
        fragile = any(gain.fragile for gain in _every_gain(result))
        undone = '"Fragile" marks a gain that they could undo.' if fragile else "They could undo no clear gain."
        yield f"Undecided: {text} counted. {undone}" + f" {WHY_UNDECIDED}" * (not result.exact)


def _finding(result: CompareResult, versus: str) -> str:
    cards = [card for card in result.worth if card.versus == versus]
    if not cards:
        page = _Against(result, versus)
        only = page.ranked()[0]
        return page.verdict() or f"The mean turn is {'at least ' * bool(only.unfinished)}{only.mean_turn:.2f}."
    clear = sum(bool(card.cut and card.cut.verdict in ("better", "worse")) for card in cards)
    if not clear:
        return "In these games, cutting a copy of any card changes the speed by no more than luck could."
    sure = f"For {clear} of the {len(cards)} cards, the effect of cutting a copy is more than luck."
    return f"In these games {cards[0].card} adds most to the speed, and {cards[-1].card} least. {sure}"


def _sections(result: CompareResult, versus: str) -> Iterator[Section]:
    page = _Against(result, versus)
    builds = page.ranked()
    names = [page.short(build) for build in builds]
    behind = [(name, page.behind[build.name]) for name, build in zip(names[1:], builds[1:], strict=True)]
    yield from _gains(result, f"Against {names[0]}", "Build", ((name, _as_loss(gain)) for name, gain in behind))
    cards = [card for card in result.worth if card.versus == versus]
    for section in _gains(result, "Cutting one copy", "Card", ((f"{it.copies} {it.card}", it.cut) for it in cards)):
        unclear = sum(all(not gain or gain.verdict == "unclear" for gain in (it.cut, it.add)) for it in cards)
        luck = f"For {unclear} of the {len(cards)} cards no change is clear, so their order may be luck. "
        yield replace(section, notes=[luck * (unclear > 1) + _WORTH_NOTE])
    yield from _gains(result, "Adding one copy", "Card", ((f"{it.copies} {it.card}", it.add) for it in cards))

    shown = dict(zip(names[:MOST_SERIES], (build.by_turn for build in builds), strict=False))
    last = last_turn(*shown.values())
    lines = [Curve(name, until(last, it)) for name, it in shown.items()]
    chart = curves("Games at the goal by each turn", "Turn", lines)
    turns = page.telling_turns()
    mean = "{:.6f}" if result.exact else "{:.3f}"
    columns: Columns = {"Build": str, "Mean turn": mean.format, **{f"Turn {turn}": percent for turn in turns}}
    rows = [(name, it.mean_turn, *(it.by_turn[turn] for turn in turns)) for name, it in zip(names, builds, strict=True)]
    caption = f"The chart has the best {MOST_SERIES} builds." * (len(builds) > MOST_SERIES)
    yield Section(chart.title, "", chart, tabulate(columns, rows), caption=caption)

    if any(len(build.picks) > 1 for build in builds):
        effects = [effect for effect in result.slots if effect.versus == versus]
        several = len({effect.deck for effect in effects}) > 1
        slots = ((f"{it.deck}: " * several + f"{it.card} over {it.other}", it.gain) for it in effects)
        yield from _gains(result, "Each slot, on average over the others", "Choice", slots)
        pairs = (
            (f"{' with '.join(it.cards)}, in place of {' and '.join(it.others)}", it.gain)
            for it in sorted(result.synergies, key=lambda it: -it.gain.value)
            if it.versus == versus and it.gain.verdict == "better"
        )
        title = "Worth more together than apart"
        none = Section(title, "No two cards are shown to be.")
        yield replace(next(_gains(result, title, "Cards", pairs), none), chart=None, caption="", folded=True)


def _as_loss(gain: Gain) -> Gain:
    """A pair's gain has the sign of their order in the input. This is the trailing build's."""
    if gain.value <= 0:
        return gain
    low, high = gain.interval
    verdict = "worse" if gain.verdict == "better" else gain.verdict
    return replace(gain, value=-gain.value, interval=(-high, -low), verdict=verdict)


def _gains(
    result: CompareResult, title: str, label: str, gains: Iterable[tuple[str, Gain | None]]
) -> Iterator[Section]:
    scale, digits = _precision(result)
    unit = f"Points gained by turn {result.by}" if result.by else "Turns sooner"
    form = f"{{:+z.{digits}f}}".format
    rows = [
        (name, scale * gain.value, (scale * low, scale * high), _VERDICTS[gain.verdict] + " (fragile)" * gain.fragile)
        for name, gain in gains
        if gain
        for low, high in [gain.interval]
    ]
    if not rows:
        return
    columns: Columns = {label: str, unit: form, "95% interval": lambda it: " to ".join(map(form, it)), "Verdict": str}
    values = {name: (value, ends) for name, value, ends, _ in rows[:_MOST_CHARTED]}
    lead = f"All {result.comparisons:,} intervals hold together in 95% of runs."
    lead *= not result.exact and result.comparisons > 1
    caption = "To the right of the dashed line is better."
    caption += f" The chart has the first {_MOST_CHARTED}." * (len(rows) > _MOST_CHARTED)
    chart = estimates(title, unit, values, even=0, form=form)
    yield Section(title, lead, chart, tabulate(columns, rows), caption=caption)


class _Against:
    """The result against one opponent."""

    def __init__(self, result: CompareResult, versus: str) -> None:
        self._result, self._best = result, result.best[versus]
        self._builds = [build for build in result.builds if build.versus == versus]
        leader = self._best[0]
        pairs = [pair for pair in result.differences if pair.versus == versus and leader in (pair.build, pair.other)]
        self.behind = {pair.other if pair.build == leader else pair.build: pair.gain for pair in pairs}

    def ranked(self) -> list[BuildResult]:
        by = self._result.by
        return sorted(self._builds, key=lambda it: (it.name != self._best[0], -it.by_turn[by] if by else it.mean_turn))

    def telling_turns(self) -> list[int]:
        """Those in which most games end, and the turn that is aimed at."""
        result = self._result
        ending = {
            turn: max(build.by_turn[turn] - build.by_turn.get(turn - 1, 0) for build in self._builds)
            for turn in range(1, result.turns + 1)
        }
        turns = sorted(ending, key=lambda turn: (turn != result.by, -ending[turn]))[:_MOST_TURNS]
        return sorted(turn for turn in turns if ending[turn] >= 0.001 or turn == result.by)

    def short(self, build: BuildResult) -> str:
        """Players say "Azusa" for "Azusa, Lost but Seeking"."""
        cards = {card for each in self._builds for card in each.picks}
        nicknames = {card: card.split(" // ")[0].split(", ")[0] for card in cards}
        if len(set(nicknames.values())) < len(cards):
            return build.name
        return build.name.replace(" + ".join(build.picks), " + ".join(map(nicknames.__getitem__, build.picks)))

    def verdict(self) -> str:
        if len(self._builds) == 1:
            return ""
        names = {build.name: f'"{self.short(build)}"' for build in self._builds}
        leader, *tied = self._best
        same = [name for name in tied if self.behind[name].verdict == "same"]
        close = [name for name in tied if name not in same]
        beaten = [gain for name, gain in self.behind.items() if name not in tied]

        def listed(some: list[str]) -> str:
            return names[some[0]] if len(some) == 1 else f"{len(some)} others"

        sentences = []
        if close:
            sentences.append(f"{names[leader]} cannot be told apart from {listed(close)} in these games.")
            most = max(abs(end) for name in close for end in self.behind[name].interval)
            sentences.append(f"Any difference is under {self._amount(most)}.")
        elif beaten:
            least = min(abs(gain.value) for gain in beaten)
            sentences.append(f"{names[leader]} is best, by {self._amount(least)}.")
            sentences += ["That is more than luck."] * (not self._result.exact)
        if same:
            alike = "is exactly as good as" if self._result.exact else "is the same list as"
            sentences.append(f"{'It' if sentences else names[leader]} {alike} {listed(same)}.")
        if close and beaten:
            sentences.append(f"It beats the remaining {len(beaten)}." if len(beaten) > 1 else "It beats the other one.")
        return " ".join(sentences)

    def _amount(self, value: float) -> str:
        scale, digits = _precision(self._result)
        return f"{scale * value:.{digits}f} {'points' if self._result.by else 'turns'}"


def _precision(result: CompareResult) -> tuple[int, int]:
    """What to multiply a gain by, and the digits that a typical interval earns it."""
    scale = 100 if result.by else 1
    widths = sorted(high - low for low, high in (gain.interval for gain in _every_gain(result)) if low < high)
    if not widths:
        return scale, 4 if result.by else 6
    return scale, max(1, min(4, 1 - math.floor(math.log10(scale * widths[len(widths) // 2]))))
