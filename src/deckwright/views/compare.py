"""A comparison as terminal text and as JSON."""

import math
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, fields
from itertools import groupby

from deckwright.phrases import counted
from deckwright.studies.compare.result import BuildResult, CompareResult, Gain
from deckwright.views.games import WHY_UNDECIDED, gap_lines, gaps_json, inert_json
from deckwright.views.layout import assumption_lines, percent, table, width, wrapped
from deckwright.views.text import visible

_MOST_TURNS, _MOST_SYNERGIES = 4, 6  # that the text shows
_BESIDE_THE_TURNS = 44  # columns
_UNCLEAR, _FRAGILE = "?", "!"
WORTH_NOTE = (
    "Nothing takes the place of a cut card, and no limit on copies is checked. "
    "The games see only speed: what a card does against an opponent's plays counts for nothing."
)


def compare_json(result: CompareResult) -> dict[str, object]:
    record: dict[str, object] = {field.name: getattr(result, field.name) for field in fields(result)}
    for key in ("builds", "differences", "slots", "synergies", "worth"):
        record[key] = list(map(asdict, getattr(result, key)))
    record["builds"] = [
        asdict(build)
        | {key: {str(turn): it for turn, it in getattr(build, key).items()} for key in ("by_turn", "by_turn_interval")}
        for build in result.builds
    ]
    return record | {"not_modelled": gaps_json(result.not_modelled), "inert": inert_json(result.inert)}


def compare_text(result: CompareResult) -> str:
    sections: list[Iterable[str]] = [_heading(result), wrapped(result.warning or "", "Warning: ")]
    for versus in result.versus:
        page = Against(result, versus)
        sections += [page.builds(), wrapped(page.verdict()), page.slots(), page.synergies(), page.worth()]
    sections += [_notes(result), assumption_lines(result.assumptions), gap_lines(result.not_modelled, result.inert)]
    texts = ("\n".join(line.rstrip() for line in section) for section in sections)
    return "\n\n".join(filter(None, texts))


def _heading(result: CompareResult) -> Iterator[str]:
    count = len(result.builds) // len(result.versus)
    what = f"{count} builds" if count > 1 else f"{result.builds[0].name} ({sum(result.builds[0].main.values())} cards)"
    yield from wrapped(f"{what}, goal: {result.goal}")
    who = "best play" if result.pilot == "best" else f"the {result.pilot} pilot"
    how = "Every draw, exactly," if result.exact else f"The same {counted(result.games, 'shuffle')} for each, played"
    yield from wrapped(f"{how} by {who} in {result.seconds:.1f} s{', stopped early by Ctrl-C' * result.interrupted}")


def _gains(result: CompareResult) -> list[Gain]:
    steps = (gain for card in result.worth for gain in (card.cut, card.add) if gain)
    return [*(each.gain for kind in (result.differences, result.slots, result.synergies) for each in kind), *steps]


def _notes(result: CompareResult) -> list[str]:
    return [line for label, text in remarks(result) for line in wrapped(text, f"{label:<12}")]


def remarks(result: CompareResult, mark: str = _FRAGILE) -> Iterator[tuple[str, str]]:
    gains = _gains(result)
    if gains:
        unit = f"points of the share of games by turn {result.by}" if result.by else "turns sooner on average"
        text = f"are {unit}, so more is better."
        if not result.exact and result.comparisons:
            many = f"All {result.comparisons:,} intervals hold together" if result.comparisons > 1 else "The ± holds"
            text += f" {many} in 95% of runs."
        if any(gain.verdict == "unclear" for gain in gains):
            text += f" {_UNCLEAR} marks a gain that cannot be told from none."
            text += " More --games narrow a ±, down to the luck in the pilot's practice."
        yield "Gains", text
    if (factor := result.pairing_factor) and factor >= 1.05:
        text = f"separate shuffles would need {factor:,.1f} times the games for the same intervals."
        yield "Pairing", text
    if most := max(build.unfinished for build in result.builds):
        text = f"{percent(most)} of games in the slowest build. The means count them as turn {result.turns + 1}."
        yield "Unfinished", text
    if most := max(build.undecided for build in result.builds):
        text = f"{percent(most)} of games in one build. They may be {'slower' if result.exact else 'faster'} than"
        fragile = any(gain.fragile for gain in gains)
        undone = f"{mark} marks a gain that they could undo." if fragile else "They could undo no clear gain."
        yield "Undecided", f"{text} counted. {undone}" + f" {WHY_UNDECIDED}" * (not result.exact)


class Against:
    """The result against one opponent."""

    def __init__(self, result: CompareResult, versus: str) -> None:
        self._result, self._versus, self._best = result, versus, result.best[versus]
        self._builds = [build for build in result.builds if build.versus == versus]
        leader = self._best[0]
        pairs = [pair for pair in result.differences if pair.versus == versus and leader in (pair.build, pair.other)]
        self.behind = {pair.other if pair.build == leader else pair.build: pair.gain for pair in pairs}
        margins = sorted(_margin(gain) for gain in _gains(result) if _margin(gain))
        self._scale = 100 if result.by else 1
        typical = self._scale * margins[len(margins) // 2] if margins else 0
        self._digits = max(1, min(4, 1 - math.floor(math.log10(typical * 2)))) if typical else 4 if result.by else 6

    def ranked(self) -> list[BuildResult]:
        by = self._result.by
        return sorted(self._builds, key=lambda it: (it.name != self._best[0], -it.by_turn[by] if by else it.mean_turn))

    def builds(self) -> Iterator[str]:
        result = self._result
        if len(result.versus) > 1:
            yield from (title := f"Versus {visible(self._versus)}", "-" * len(title))
        ranked = self.ranked()
        room = max(1, min(_MOST_TURNS, (width() - _BESIDE_THE_TURNS) // len("  Turn 10")))
        turns, names = self.telling_turns(room), [self.short(build) for build in ranked]
        header = [*(f"Turn {turn}" for turn in turns), "Mean turn", *["Gain on the best "] * (len(ranked) > 1)]
        rows = [
            [
                *(percent(build.by_turn[turn]) for turn in turns),
                f"{build.mean_turn:.{6 if result.exact else 3}f}",
                *[self._against_the_best(build)] * (len(ranked) > 1),
            ]
            for build in ranked
        ]
        yield from _labelled("Build", names, header, rows)

    def _against_the_best(self, build: BuildResult) -> str:
        gain = self.behind.get(build.name)
        return self._cell(gain, -abs(gain.value)) if gain else ""

    def telling_turns(self, most: int = _MOST_TURNS) -> list[int]:
        """Those in which most games end, and the turn that is aimed at."""
        result = self._result
        ending = {
            turn: max(build.by_turn[turn] - build.by_turn.get(turn - 1, 0) for build in self._builds)
            for turn in range(1, result.turns + 1)
        }
        turns = sorted(ending, key=lambda turn: (turn != result.by, -ending[turn]))[:most]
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

    def slots(self) -> Iterator[str]:
        effects = [effect for effect in self._result.slots if effect.versus == self._versus]
        if not effects or all(len(build.picks) < 2 for build in self._builds):
            return  # the table of builds says it all
        names, rows = [], []
        several = len({effect.deck for effect in effects}) > 1
        for _, of_slot in groupby(effects, lambda effect: (effect.deck, effect.line)):
            for effect in sorted(of_slot, key=lambda effect: -abs(effect.gain.value)):
                card, other = (effect.other, effect.card) if effect.gain.value < 0 else (effect.card, effect.other)
                names.append(f"{f'{effect.deck}: ' * several}{card} over {other}")
                rows.append([self._cell(effect.gain, abs(effect.gain.value))])
        yield from _labelled("Each slot, on average over the others", names, ["Gain "], rows)

    def synergies(self) -> Iterator[str]:
        pairs = [pair for pair in self._result.synergies if pair.versus == self._versus]
        clear = sorted((pair for pair in pairs if pair.gain.verdict == "better"), key=lambda pair: -pair.gain.value)
        if pairs and not clear:
            yield from wrapped("No two cards are shown to be worth more together than apart.")
        elif clear:
            yield "Worth more together than apart"
            for pair in clear[:_MOST_SYNERGIES]:
                text = f"{' with '.join(pair.cards)}, in place of {' and '.join(pair.others)}"
                yield from wrapped(text, f"  {self._cell(pair.gain)}  ")
            if len(clear) > _MOST_SYNERGIES:
                yield f"  --json has the other {len(clear) - _MOST_SYNERGIES}."

    def worth(self) -> Iterator[str]:
        if cards := [card for card in self._result.worth if card.versus == self._versus]:
            names = [f"{card.copies:>2} {card.card}" for card in cards]
            rows = [[self._cell(gain) if gain else "" for gain in (card.cut, card.add)] for card in cards]
            yield from _labelled("Card, worth most first", names, ["Cut one ", "Add one "], rows)
            unclear = sum(all(not gain or gain.verdict == "unclear" for gain in (it.cut, it.add)) for it in cards)
            luck = f"For {unclear} of the {len(cards)} cards no change is clear, so their order may be luck. "
            yield from wrapped(luck * (unclear > 1) + WORTH_NOTE)

    def _cell(self, gain: Gain, value: float | None = None) -> str:
        if gain.verdict == "same":
            return "the same "
        text = f"{self._scale * (gain.value if value is None else value) + 0.0:+.{self._digits}f}"
        if margin := _margin(gain):
            text += f" ± {self._scale * margin:.{self._digits}f}"
        return text + (_UNCLEAR if gain.verdict == "unclear" else _FRAGILE if gain.fragile else " ")

    def _amount(self, value: float) -> str:
        return f"{self._scale * value:.{self._digits}f} {'points' if self._result.by else 'turns'}"


def _margin(gain: Gain) -> float:
    return max(abs(end - gain.value) for end in gain.interval)


def _labelled(title: str, names: Sequence[str], header: list[str], rows: list[list[str]]) -> Iterator[str]:
    """A table with a name before each row. A name that does not fit folds."""
    figures = list(table(header, rows))
    labels = [visible(name).replace("\n", " ") for name in (title, *names)]
    room = min(max(map(len, labels)), max(14, width() - len(figures[0]) - 2))
    for label, line in zip(labels, figures, strict=True):
        *above, last = [label] if len(label) <= room else textwrap.wrap(label, room, subsequent_indent="  ")
        yield from above
        yield f"{last:<{room}}  {line}"
