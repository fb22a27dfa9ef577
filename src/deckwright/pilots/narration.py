"""A game's log in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from deckwright.cards.abilities import Activated, AlternativeCost
from deckwright.cards.words import describe_effects
from deckwright.engine.codes import Act, Keyword, Log, Max, Trait, Zone
from deckwright.engine.tables import Tables
from deckwright.pilots.records import Step

Entry = tuple[int, int, int, int]
_SACRIFICED = 256
_PLACES = {
    Zone.HAND: "into our hand",
    Zone.BATTLEFIELD: "onto the battlefield",
    Zone.GRAVEYARD: "into the graveyard",
    Zone.EXILE: "into exile",
    Zone.TOP: "on top of the library",
    Zone.BOTTOM: "on the bottom of the library",
}


def _listing(names: Iterable[str]) -> str:
    parts = [name if n == 1 else f"{n} {name}" for name, n in Counter(names).items()]
    if len(parts) < 2:
        return "".join(parts)
    comma = "; " if any("," in part for part in parts) else ", "
    return f"{comma.join(parts[:-1])} and {parts[-1]}"


def _run_key(entry: Entry) -> tuple[int, ...]:
    """Neighbouring entries with the same key make one sentence."""
    type, _, b, c = entry
    if type in (Log.MOVE, Log.ENTER):
        return type, b, c
    return (
        (type,)
        if type in (Log.HAND, Log.DRAW, Log.LOOK, Log.KEEP_ON_TOP, Log.ATTACK, Log.TAP_FOR_MANA, Log.DAMAGE)
        else entry
    )


class _Narrator:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.steps: list[Step] = []
        self.turn = 0
        self.playing = 0  # the kind whose untapped arrival goes without saying
        self.trigger = ""
        self.theirs = False

    def name(self, kind: int) -> str:
        return self.tables.sources[kind].name

    def say(self, text: str) -> None:
        prefix = "On their turn: " * self.theirs + self.trigger
        self.steps.append(Step(self.turn, f"{prefix}{text}."))
        self.trigger = ""

    def amend(self, text: str) -> None:
        self.steps[-1] = Step(self.turn, f"{self.steps[-1].text[:-1]}{text}.")

    def hear(self, run: Sequence[Entry]) -> None:
        type, a, b, c = run[-1]
        if type in (Log.TURN, Log.THEIR_TURN):
            self.theirs, self.trigger = type == Log.THEIR_TURN, ""
            self.turn = a or self.turn
        elif type == Log.RESOLVE:
            self.trigger = f"{self.name(a)} triggers. " if b else ""
            self.playing = 0 if b else a
        elif type == Log.TAP_FOR_MANA:
            self.amend(f", using {self._names(run)}")
        elif type == Log.ENTER and a == self.playing and len(run) == 1:
            self.playing = 0
            if b:
                self.say(f"{self.name(a)} enters tapped")
        elif len(_run_key(run[0])) < 4:
            for text in self._together(run):
                self.say(text)
        else:
            for _ in run:
                self.say(self._alone(Log(type), a, b, c))

    def _names(self, run: Sequence[Entry]) -> str:
        return _listing(self.name(entry[1]) for entry in run)

    def _together(self, run: Sequence[Entry]) -> Iterator[str]:
        (type, kind, b, c), names, one = run[-1], self._names(run), len(run) == 1
        if type == Log.DAMAGE:
            lost = sum(entry[2] for entry in run)
            yield f"The opponent loses {lost} life to {names} (now {c})"
        elif type == Log.ENTER:
            if self.tables.kinds[kind].traits & Trait.TOKEN:
                yield f"Create {names}{', tapped' * bool(b)}"
            elif b:
                yield f"{names} {'enters' if one else 'enter'} tapped"
        elif type == Log.MOVE:
            yield self._move(names, b, Zone(c))
        else:
            verbs: dict[int, str] = {
                Log.HAND: "Opening hand:",
                Log.DRAW: "Draw",
                Log.LOOK: "Look at",
                Log.KEEP_ON_TOP: "Leave on top:",
                Log.ATTACK: "Attack with",
            }
            yield f"{verbs[type]} {names}"

    def _move(self, names: str, source: int, to: Zone) -> str:
        if source & _SACRIFICED:
            return f"Sacrifice {names}"
        if source == Zone.BOTTOM:
            return f"Search for {names}, to put {_PLACES[to]}"
        if (source, to) == (Zone.HAND, Zone.GRAVEYARD):
            return f"Discard {names}"
        if source in (Zone.BATTLEFIELD, Zone.GRAVEYARD):
            return f"Put {names} from the {Zone(source).name.lower()} {_PLACES[to]}"
        return f"Put {names} {_PLACES[to]}"

    def _action(self, number: int, x: int) -> str:
        action, origin = self.tables.actions[number], self.tables.origins.get(number)
        name = self.name(action.kind)
        self.trigger, self.playing = "", action.kind * (action.type == Act.LAND)
        text = {Act.LAND: "Play", Act.CAST: "Cast", Act.SUSPEND: "Suspend"}.get(
            Act(action.type), "Activate"
        ) + f" {name}"
        if isinstance(origin, Activated):
            text += f" ({describe_effects(origin.effects).rstrip('.')})"
        elif isinstance(origin, AlternativeCost):
            text += f" ({origin.name})"
        if action.zone in (Zone.EXILE, Zone.SUSPENDED, Zone.COMMAND):
            text += " from the command zone" if action.zone == Zone.COMMAND else " from exile"
        return text + f" with X = {x}" * bool(self.tables.prices[action.price].xs)

    def _alone(self, type: Log, a: int, b: int, c: int) -> str:
        match type:
            case Log.ACT:
                return self._action(a, b)
            case Log.FLOAT:
                return f"Tap {self.name(a)} for {b} mana first"
            case Log.PAY:
                return f"{'Pay' if b else 'Do not pay'} for {self.name(a)}"
            case Log.POISON:
                return f"The opponent gets {b} poison from {self.name(a)} (now {c})"
            case Log.LIFE:
                return f"We {'gain' if a > 0 else 'lose'} {abs(a)} life (now {b})"
            case Log.MILL_THEM:
                return f"The opponent's library loses {a} (now {b})" if a else "The opponent cannot draw"
            case Log.PUMP:
                gains = [keyword.name.lower().replace("_", " ") for keyword in Keyword(a >> 8) if keyword.name]
                return f"{self.name(a & 255)} gets {_listing([f'{b:+}/{c:+}'] * bool(b or c or not gains) + gains)}"
            case Log.COUNTERS:
                return f"Put {b} {('', '+1/+1 ', '-1/-1 ')[c]}counter{'s' * (b != 1)} on {self.name(a)}"
            case Log.UNTAP:
                return f"Untap {self.name(a)}"
            case Log.ATTACH:
                return f"Attach {self.name(a)} to {self.name(b)}"
            case _:
                return f"Mulligan to {a}"


def narrate(tables: Tables, log: Sequence[Entry]) -> tuple[Step, ...]:
    narrator = _Narrator(tables)
    for _, run in groupby(log, _run_key):
        narrator.hear(list(run))
    if len(log) == Max.LOG:
        narrator.say("The rest of the game is too long to tell")
    return tuple(narrator.steps)
