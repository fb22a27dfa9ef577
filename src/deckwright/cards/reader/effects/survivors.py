"""Choosing the permanents that stay, while the rest go. The opponents have none to choose from."""

import re

from deckwright.cards import effects as fx
from deckwright.cards.reader.effects.records import marked
from deckwright.cards.reader.grammar import ACTION, AMOUNT, Effects, Scope, need, some
from deckwright.cards.reader.phrases.nouns import ours
from deckwright.cards.reader.phrases.pronouns import both
from deckwright.cards.terms import ALL, BASIC_LAND_TYPES, AtMost, Chosen, Counters, Each, Filter, Ref, Where, Zone

_KEPT = "mark kept"
_OTHERS = Filter(((Where(AtMost(Counters(_KEPT, Ref.CANDIDATE))),),))
_PARTY = "up to one cleric, up to one rogue, up to one warrior, and up to one wizard"
_THEIRS = r"(?:they control|that player controls|you control)"
_CHOOSES = r"(?:each player chooses|for each player, you choose|choose)"
_REST = (
    r"(?:,? then|,? and|\.(?: then)?(?: each player)?)"
    r" (sacrifices?|destroy|exile) (?:the rest|all other ([\w ]+?)(?: they control)?)"
)


def _cull(scope: Scope, picks: str, among: str, verb: str, others: str) -> Effects:
    lands = ", ".join(f"a {kind.lower()}" for kind in BASIC_LAND_TYPES)
    pool = ours(scope, among)
    keep = []
    for pick in re.split(r",? and |, ", {"a party": _PARTY, "a land of each basic land type": lands}.get(picks, picks)):
        count, kind = some(re.fullmatch(r"((?:up to )?\w+) (.+)", pick)).groups()
        group = both(pool, ours(scope, kind), *([_OTHERS] if picks == "a party" else []))
        most = AMOUNT.read(scope, count.removeprefix("up to "))
        keep.append(fx.AddCounters(1, Chosen(group, count.startswith("up to"), most), _KEPT))
    rest = Each(both(ours(scope, others) if others else pool, _OTHERS))
    gone = fx.Destroy(rest) if verb == "destroy" else fx.Move(rest, Zone.EXILE if verb == "exile" else Zone.GRAVEYARD)
    return *keep, gone, fx.AddCounters(-ALL, Each(marked(_KEPT)), _KEPT)


ACTION.add(
    rf"{_CHOOSES} from (?:among )?(?:the )?([\w ]+?) {_THEIRS} ([^.]+?){_REST}",
    lambda s, among, picks, *rest: _cull(s, picks, among, *rest),
)
ACTION.add(rf"{_CHOOSES} ([^.]+?) from among (?:the )?([\w ]+?) {_THEIRS}{_REST}", _cull)


@ACTION.rule(rf"{_CHOOSES} ((?:up to )?\w+) ([\w ]+?)(?: {_THEIRS})?{_REST}")
def _keep_some(scope: Scope, count: str, kind: str, verb: str, others: str) -> Effects:
    need("target" not in kind)
    return _cull(scope, f"{count} {kind}", kind, verb, others)
