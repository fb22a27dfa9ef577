"""Instructions that only guard against, or hamper, an opponent who acts. All that is left of them is their targets.

We put up no shield against our own effects, and a creature that must attack would have attacked anyway.
"""

import re

from deckwright.cards import effects as fx
from deckwright.cards.reader.grammar import ACTION, Effects, Scope, need
from deckwright.cards.reader.phrases.pronouns import NOTHING_THERE, objects
from deckwright.cards.terms import Target

_SHIELD = fx.Idle("shields against harm")
_PLAIN = r"(?:(?! and | then )[^.,])+"
_ANYWHERE = r"any target|you|target player(?: or planeswalker)?|you and (?:\w+ )?(?:creatures|permanents) you control"


def _only_targets(scope: Scope, text: str, idle: fx.Idle = _SHIELD) -> Effects:
    if re.fullmatch(_ANYWHERE, text):
        return (idle,)
    return tuple(fx.Select(what) for what in objects(scope, text) if isinstance(what, Target)) or (idle,)


ACTION.add(r"regenerate ([^.]+)", _only_targets)
ACTION.add(
    r"prevent (?:all|the next \w+) (?:combat |noncombat )?damage that would be dealt to ([^.]+) this turn",
    _only_targets,
)
ACTION.add(
    r"prevent all (?:combat )?damage that creatures your opponents control would deal(?: to you)? this turn",
    lambda s: (_SHIELD,),
)
ACTION.add(
    r"(?:you (?:and permanents you control )?)gain (?:hexproof|protection from everything)"
    r"(?: from \w+(?: and from \w+)?)? until (?:end of turn|your next turn)",
    lambda s: (_SHIELD,),
)
ACTION.add(
    r"([^.]+?) (?:blocks|attacks|attack|must be blocked) this (?:turn|combat) if able",
    lambda s, who: _only_targets(s, who, fx.Idle("evasion or defence")),
)
ACTION.add(r"([^.]+?) can't be regenerated this turn", lambda s, who: _only_targets(s, who, fx.Idle("no regeneration")))


@ACTION.rule(
    r"you may (?:change the target of|choose new targets for) target [\w ]*spell[^.]*"
    r"|change the target of target spell[^.]*|exile target (?:\w+ )?spell"
)
def _meddles(scope: Scope) -> Effects:
    need("copy that spell" not in (scope.face.text or ""))  # which is worth doing to our own
    return (fx.NoTarget("a spell of the opponent's"),)


@ACTION.rule(
    rf"(?:until end of turn, )?({_PLAIN} your opponents control) (?:loses?|can't) "
    rf"(?:{_PLAIN}(?: and (?:shroud|indestructible|can't have [\w ]+))*)"
)
def _hamper(scope: Scope, who: str) -> Effects:
    need(not objects(scope, who))
    return NOTHING_THERE


ACTION.add(
    r"(?:all creatures able to block ([^.]+) this turn do so"
    r"|(target [^.]+?) (?:blocks|can't block) ~ this turn(?: if able)?)",
    lambda s, lure, blocker: _only_targets(s, lure + blocker, fx.Idle("evasion or defence")),
)
ACTION.add(
    r"prevent all (?:combat )?damage that would be dealt (?:to you )?this turn by "
    r"(?:creatures your opponents control|attacking creatures to you)",
    lambda s: (_SHIELD,),
)
ACTION.add(r"look at (?:defending player|that player)'s hand", lambda s: (fx.Idle("looks at the opponent's cards"),))
ACTION.add(r"exile all opponents' graveyards", lambda s: (fx.Idle("graveyard hate"),))
ACTION.add(
    r"look at the top (?:\w+ cards|card) of target opponent's library",
    lambda s: (fx.Idle("looks at the opponent's cards"),),
)


@ACTION.rule(r"((?:up to \w+|any number of) [^.]+) phases? out")
def _phase_out(scope: Scope, what: str) -> Effects:
    objects(scope, what)
    return (_SHIELD,)


@ACTION.rule(
    r"choose an? (?:\w+ )?card name\. target (?:player|opponent) reveals their hand"
    r" and discards all cards with that name"
)
def _name_a_card(scope: Scope) -> Effects:
    return (fx.Idle("the opponent discards"),)
