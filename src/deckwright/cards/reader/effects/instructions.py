"""One instruction: a verb, whoever does it, and what X stands for in it."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import terms as t

# Importing these adds their verbs to the tables in `grammar`.
from deckwright.cards.reader.effects import (  # noqa: F401
    counters,
    damage,
    defence,
    delayed,
    dungeons,
    keyword_actions,
    players,
    playing,
    shapes,
    survivors,
)
from deckwright.cards.reader.effects.records import NUMBER_NOTED, set_to
from deckwright.cards.reader.effects.targets import targets_in
from deckwright.cards.reader.grammar import (
    ACTION,
    AMOUNT,
    EFFECT,
    PASSAGE,
    Effects,
    Scope,
    need,
)
from deckwright.cards.reader.phrases.pronouns import (
    focus,
    hoist,
    rebinds,
)
from deckwright.cards.terms import (
    Amount,
    Ref,
    Stat,
    Zone,
)
from deckwright.cards.tree import walk

ONE = r"([^.]+)"  # no more than a sentence

EFFECT.add(r"(.+)", lambda s, text: ACTION.read(*focus(s, text)))
EFFECT.add(r"(?:then|also) (.+)", EFFECT.read)
EFFECT.add(r"(.+)", players.BY_A_PLAYER.read)


def disturbs(effect: a.Effect, amount: Amount) -> bool:
    """Whether the amount may be different once the effect has run."""
    parts = list(walk(amount))
    if rebinds(effect) and (Ref.IT in parts or Stat.THAT_MUCH in parts):
        return True
    zones = {part for part in parts if isinstance(part, Zone)}
    in_play = Zone.BATTLEFIELD in zones or any(isinstance(part, t.Devotion) or part is Stat.DOMAIN for part in parts)
    in_piles = bool(zones - {Zone.BATTLEFIELD}) or Stat.LIBRARY_SIZE in parts or Stat.GRAVEYARD_TYPES in parts
    sizes = any(isinstance(part, t.Power | t.Toughness | t.Counters | t.Measure) for part in parts)
    match effect:
        case fx.Damage() | fx.LoseLife() | fx.GainLife():
            return any(part in (Stat.LIFE, Stat.OPPONENT_LIFE, Stat.OPPONENT_LIFE_LOST) for part in parts)
        case fx.Scry() | fx.Idle() | fx.Signal() | fx.Declined() | fx.Select() | fx.AddMana() | fx.Shuffle():
            return False
        case fx.Draw():
            return Zone.HAND in zones or Stat.LIBRARY_SIZE in parts or Stat.CARDS_DRAWN in parts
        case fx.Reveal() | fx.Look() | fx.Put() | fx.Mill() | fx.Search() | fx.Discard() | fx.Surveil():
            return in_piles or (in_play and getattr(effect, "to", None) is Zone.BATTLEFIELD)
        case fx.Pump() | fx.AddCounters():
            return sizes
        case a.Create():
            return in_play
    return in_play or in_piles or sizes


@EFFECT.rule(rf"{ONE}, where x is ([^.]+?)(|\. .+|, (?:then|and|put) .+)")
def _where(scope: Scope, text: str, value: str, rest: str) -> Effects:
    need(not re.match(r"(then )?if |you may pay", text) or not re.search(r"\bits?\b", value))
    inner, value = focus(scope, value)
    # "Target creature gets +X/+X, where X is its power" speaks of a target that is not chosen yet.
    ahead = "target" in text.replace("any target", "") and not re.search(r"target (player|opponent)", text)
    ahead = ahead and bool(
        ("its " in value and not text.startswith(("it ", "~ ")))
        or (re.search(r"that (?!spell|card)\w+'s", value) and scope.that in (None, Ref.SELF))
    )
    if ahead:
        inner = replace(scope, it=Ref.IT, that=Ref.IT, gone=False)
    elif text.startswith("~ g") or (text.startswith("~ ") and scope.it is None):
        inner = replace(inner, it=Ref.SELF)
    amount = AMOUNT.read(inner, value)
    effects = _with_x(scope, amount, text + rest, ahead=ahead)
    # X is fixed once, but the tree would count again after an effect that may have changed the count.
    if isinstance(amount, int) or not (uses := [i for i, effect in enumerate(effects) if amount in walk(effect)]):
        return effects
    if not ahead and Ref.IT in walk(amount) and rebinds(effects[: uses[0]]):
        need(len(uses) == 1 and text.startswith("create"))
    elif not any(disturbs(effect, amount) for effect in effects[uses[0] : uses[-1]]):
        return effects
    effects = _with_x(scope, NUMBER_NOTED, text + rest, ahead=ahead)
    need(NUMBER_NOTED not in walk(tuple(targets_in(effects))) and not any(map(_notes, walk(effects))))
    start = next(i for i, effect in enumerate(effects) if NUMBER_NOTED in walk(effect))
    start = start if ahead or Ref.IT not in walk(amount) else 0
    return *effects[:start], set_to(NUMBER_NOTED, amount), *effects[start:]


def _with_x(scope: Scope, amount: Amount, text: str, *, ahead: bool) -> Effects:
    effects = PASSAGE.read(replace(scope, x=amount), text)
    return hoist(effects) if ahead else effects


def _notes(node: object) -> bool:
    return isinstance(node, fx.AddCounters) and node.name == NUMBER_NOTED.name
