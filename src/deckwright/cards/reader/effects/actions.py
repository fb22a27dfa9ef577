"""Verbs that act on players and permanents."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import terms as t
from deckwright.cards.reader.grammar import ACTION, AMOUNT, EACH, PASSAGE, Effects, Scope, UnreadError, need, some
from deckwright.cards.reader.idle import IDLE_KEYWORD, IDLE_PREDICATE
from deckwright.cards.reader.phrases.amounts import scale, signed
from deckwright.cards.reader.phrases.nouns import NUMBER, number, ours
from deckwright.cards.reader.phrases.pronouns import NOTHING_THERE, after, both, hoist, is_linked, objects, subject
from deckwright.cards.terms import ALL, Amount, Chosen, Each, Keyword, Permanents, Player, Ref, Target, Zone
from deckwright.cards.tree import rewrite, walk

_PLAYERS = {
    "you": Player.YOU,
    "each opponent": Player.EACH_OPPONENT,
    "each other player": Player.EACH_OPPONENT,
    "each player": Player.EACH_PLAYER,
    **dict.fromkeys(("target player", "target opponent", "defending player", "an opponent"), Player.OPPONENT),
}
_AT_THE_OPPONENT = (
    r"any (?:other )?target|(?:up to one )?target (?:player|opponent) or (?:planeswalker|battle)"
    r"|target creature or player|the player or planeswalker (?:it's|that creature is|~ is) attacking"
    r"|each of (?:one or two|up to \w+) targets|up to one target|target creature, player, or planeswalker"
)
BONUS = r"([+-](?:\d+|x))/([+-](?:\d+|x))"
NEXT_END = r"at the beginning of (?:the|your) next end step"
HOW_MUCH = r"(\w+|that much|that many|twice x|twice that much|twice that many|half x|x plus \d|that much plus \d)"


def player(scope: Scope, text: str) -> Player | None:
    if text in ("that player", "they", "them", "that opponent", "the player", "that player or planeswalker"):
        return some(scope.player)
    if re.fullmatch(r"(its|that (creature|land|artifact|permanent|spell)'s) (controller|owner)", text):
        need(scope.that or (text.startswith("its") and scope.it in (Ref.SELF, Ref.HOST)))
        return Player.YOU
    return _PLAYERS.get(text)


def apply(scope: Scope, text: str, verb: Callable[[Permanents], a.Effect]) -> Effects:
    return tuple(map(verb, objects(scope, text, repeatable=True))) or NOTHING_THERE


def apply_all(scope: Scope, text: str, *verbs: Callable[[Permanents], a.Effect]) -> Effects:
    """Several verbs on the same permanents, which are chosen once."""
    return (
        tuple(
            verb(Ref.IT if index and isinstance(what, Target | Chosen) else what)
            for what in objects(scope, text)
            for index, verb in enumerate(verbs)
        )
        or NOTHING_THERE
    )


def about(scope: Scope, text: str, build: Callable[[Scope, Permanents], Effects]) -> Effects:
    """For a verb whose amount speaks of its object as "it"."""
    match objects(scope, text):
        case ():
            return NOTHING_THERE
        case (Ref() as ref,):
            return build(replace(scope, it=ref, gone=False), ref)
        case (Each(group),):
            return (a.ForEach(group, build(replace(scope, it=Ref.IT, that=Ref.IT, gone=False), Ref.IT)),)
        case (Target(count=1) | Chosen(count=1) as one,):
            return fx.Select(one), *build(replace(after(scope, (fx.Select(one),)), that=Ref.IT), Ref.IT)
    raise UnreadError


def _damage(scope: Scope, amount: Amount, to: str) -> Effects:
    if re.fullmatch(_AT_THE_OPPONENT, to):
        return (fx.Damage(amount),)
    if pair := re.fullmatch(r"(.+?) and (each .+|you|up to one target .+)", to):
        first = _damage(scope, amount, pair[1])
        if re.fullmatch(r"each .+ (they|that player|that player or that planeswalker's controller) controls?", pair[2]):
            need(after(scope, first).player in (Player.OPPONENT, Player.EACH_OPPONENT))
            return first
        return first + _damage(scope, amount, pair[2])
    if not (to == "them" and scope.them) and (who := player(scope, to)):
        return (fx.Damage(amount, who),)
    return tuple(fx.Damage(amount, what) for what in objects(scope, "~" if to == "itself" else to))


_SOURCE = r"(~|it|that \w+|(?:enchanted|equipped) creature|(?:another )?target [\w ]+? you control)"


def _dealt_by(scope: Scope, source: str, build: Callable[[Scope], Effects]) -> Effects:
    """The tree has only the card itself deal damage, which is the same unless that has lifelink or infect."""
    if source == "~":
        return build(scope) or NOTHING_THERE
    if source == "it" and Ref.SELF in (scope.it, scope.held):
        return build(scope) or NOTHING_THERE
    need(not re.search(r"(?i)lifelink|infect", scope.face.text or ""))
    if scope.gone:
        need(source == "it" or source.startswith("that"))
        return build(scope) or NOTHING_THERE
    effects = about(scope, source, lambda inner, _: build(inner))
    need(not any(isinstance(part, t.Is) and part.word == "other" for part in walk(effects[1:] or effects)))
    return effects or NOTHING_THERE


@ACTION.rule(rf"{_SOURCE} (?:also )?deals {HOW_MUCH} damage to ([^.]+?)(?:,? and (\w+) damage to ([^.]+))?")
def _deal(scope: Scope, source: str, amount: str, to: str, second: str, second_to: str) -> Effects:
    def build(inner: Scope) -> Effects:
        effects = _damage(inner, AMOUNT.read(scope, amount), to)
        later = after(inner, effects)
        if re.search(r"other targets?$", second_to) and later.player is Player.OPPONENT:
            # That opponent is taken, so the rest has nowhere to go but to us.
            return effects + (() if "up to" in second_to else (fx.Damage(AMOUNT.read(scope, second), Player.YOU),))
        return effects + (_damage(later, AMOUNT.read(scope, second), second_to) if second else ())

    need(to != "itself" or source == "~" or scope.it is Ref.SELF)
    return _dealt_by(scope, source, build)


@ACTION.rule(rf"{_SOURCE} deals damage equal to ([^.]+?) to ((?:any|each|target|that|you|up to|defending|the)\b[^.]*)")
def _deal_equal(scope: Scope, source: str, amount: str, to: str) -> Effects:
    if source == "~" and amount.startswith("its ") and scope.last is None and scope.it is not Ref.THAT:
        scope = replace(scope, it=Ref.SELF)
    if (
        to.startswith("target ")
        and re.search(r"that (creature|permanent)'s", amount)
        and scope.that in (None, Ref.SELF)
    ):
        need(source == "~")
        return about(scope, to, lambda inner, what: (fx.Damage(AMOUNT.read(inner, amount), what),))
    need(to != "itself")
    return _dealt_by(scope, source, lambda inner: _damage(inner, AMOUNT.read(inner, amount), to))


ACTION.add(rf"{_SOURCE} deals damage to ([^.]+) equal to ([^.]+)", lambda s, by, to, n: _deal_equal(s, by, n, to))


@ACTION.rule(
    r"(~|it) deals (\w+) damage divided as you choose among (one or two|one, two, or three|any number of|up to \w+)"
    r" (targets|target .+)"
)
def _divide(scope: Scope, source: str, amount: str, how_many: str, among: str) -> Effects:
    if among == "targets":
        return _deal(scope, source, amount, "any target", "", "")
    # Our own permanents would be better off without it, so it all goes to one, or to none.
    among = among.replace(" and/or ", " or ")
    return _deal(scope, source, amount, f"up to one {among}" if how_many[:3] != "one" else among, "", "")


ACTION.add(
    r"each creature deals (\d+) damage to its controller",
    lambda s, n: (fx.Damage(scale(t.Count(t.Filter.of("creature")), int(n)), Player.YOU),),
)


@ACTION.rule(r"(.+)\. if (?:that|a|an) [\w ~]+ would die this turn, exile it instead")
def _exile_the_dying(scope: Scope, text: str) -> Effects:
    def exile(effect: a.Effect) -> Effects:
        what = subject(effect)
        if what is None or not isinstance(effect, fx.Damage | fx.Pump):
            return ()
        lethal = t.Compare(t.Measure.TOUGHNESS, "<=", effect.amount if isinstance(effect, fx.Damage) else 0)
        dying = both(t.Filter.of("creature", "-indestructible"), t.Filter(((lethal,),)))
        if isinstance(what, Each):
            return (fx.Move(Each(both(what.filter, dying)), Zone.EXILE),)
        ref = what if isinstance(what, Ref) else Ref.IT
        return (a.If(t.Matches(ref, dying), (fx.Move(ref, Zone.EXILE),)),)

    def extend(node: Any) -> Any:
        is_list = isinstance(node, tuple) and any(isinstance(item, fx.Damage | fx.Pump) for item in node)
        return tuple(part for effect in node for part in (effect, *exile(effect))) if is_list else node

    effects = PASSAGE.read(scope, text)
    need(not any(isinstance(part, fx.Destroy) for part in walk(effects)))
    return rewrite(effects, extend)


ACTION.add(rf"gain {HOW_MUCH} life", lambda s, n: (fx.GainLife(AMOUNT.read(s, n)),))
ACTION.add(r"gain life equal to (.+)", lambda s, n: (fx.GainLife(AMOUNT.read(s, n)),))
ACTION.add(rf"lose {HOW_MUCH} life", lambda s, n: (fx.LoseLife(AMOUNT.read(s, n), Player.YOU),))
ACTION.add(r"lose life equal to (.+)", lambda s, n: (fx.LoseLife(AMOUNT.read(s, n), Player.YOU),))
ACTION.add(r"lose half your life, rounded up", lambda s: (fx.LoseLife(t.Scaled(t.Stat.LIFE, 1, 1, 2), Player.YOU),))
ACTION.add(r"double your life total", lambda s: (fx.GainLife(t.Stat.LIFE),))
ACTION.add(r"win the game", lambda s: (fx.Win(),))
ACTION.add(r"lose the game", lambda s: (fx.Lose(),))
ACTION.add(r"you may play (?:up to )?(\w+) additional lands? this turn", lambda s, n: (fx.ExtraLand(number(n)),))
ACTION.add(r"take (an|two) extra turns? after this one", lambda s, n: (fx.ExtraTurn(),) * number(n))
ACTION.add(
    r"after this (?:main |combat )?phase, there(?: is|'s) an additional combat phase"
    r"(?: followed by an additional main phase)?|there(?: is|'s) an additional combat phase after this phase",
    lambda s: (fx.ExtraCombat(),),
)


def _move(scope: Scope, what: str, to: Any) -> Effects:
    if what == "~" and not scope.face.is_permanent:
        return (fx.PutAway(to),)
    need(not (what == "~" and scope.it is Ref.SELF and scope.gone))
    return apply(scope, what, lambda permanent: fx.Move(permanent, to))


_OWNERS = r"(?:its owner's|their owners?'s?|~'s owner's|your)"
ACTION.add(r"destroy (.+)", lambda s, what: apply(s, what, fx.Destroy))
ACTION.add(r"tap (.+)", lambda s, what: apply(s, what, fx.Tap))
ACTION.add(r"untap (.+)", lambda s, what: apply(s, what, fx.Untap))
ACTION.add(r"exile (.+)", lambda s, what: _move(s, what, Zone.LINKED if is_linked(s) and what != "~" else Zone.EXILE))
ACTION.add(rf"return (.+) to {_OWNERS} hands?", lambda s, what: _move(s, what, Zone.HAND))
ACTION.add(rf"put (.+) on top of {_OWNERS} librar(?:y|ies)", lambda s, what: _move(s, what, Zone.TOP))
ACTION.add(rf"put (.+) on the bottom of {_OWNERS} librar(?:y|ies)", lambda s, what: _move(s, what, Zone.BOTTOM))
ACTION.add(rf"shuffle (.+) into {_OWNERS} librar(?:y|ies)", lambda s, what: _move(s, what, Zone.LIBRARY))
ACTION.add(r"choose ((?:up to \w+ |two |another )?target .+)", lambda s, what: apply(s, what, fx.Select))
ACTION.add(r"choose (an? .+ you control)", lambda s, what: apply(s, what, fx.Select))
# Taking control of our own permanent only picks it.
ACTION.add(
    r"gain control of (.+?)(?: until end of turn| for as long as [^.,]+| until the end of your next turn)?",
    lambda s, what: apply(s, what, fx.Select),
)
ACTION.add(r"(?:transform|convert) (.+)", lambda s, what: apply(s, what, fx.Transform))


@ACTION.rule(
    r"(?:the owner of (target .+)|(target .+)'s owner) (?:(shuffles) it into their library"
    r"|puts it (?:on (?:their choice of )?the top or bottom of their library"
    r"|into their library (second) from the top or on the bottom))(?:, then (.+))?"
)
def _owner_puts_away(scope: Scope, what: str, other: str, shuffles: str, second: str, then: str) -> Effects:
    what += other
    if shuffles or second:
        effects = _move(scope, what, Zone.LIBRARY if shuffles else Zone.BOTTOM)
        return effects + (PASSAGE.read(after(scope, effects), f"its owner {then}") if then else ())
    need(not then)
    ends = (a.Mode((fx.Move(Ref.IT, end),)) for end in (Zone.TOP, Zone.BOTTOM))
    return *apply(scope, what, fx.Select), a.ChooseOne(tuple(ends))


@ACTION.rule(r"exile ([^.]+) until ~ leaves(?: the battlefield)?")
def _exile_while_here(scope: Scope, what: str) -> Effects:
    effects = _move(scope, what, Zone.LINKED)
    back = a.Triggered(t.Event.LEAVES, (fx.Put(t.ANY_CARD, Zone.LINKED, Zone.BATTLEFIELD, ALL),))
    lasting = a.Become(Ref.SELF, a.Change(abilities=(back,)), forever=True)
    return effects if effects == NOTHING_THERE else (lasting, *effects)


@ACTION.rule(
    r"exile ([^.]+?)(?:, then |\. (?:if you do, |then )?| and )(" + NEXT_END + r", )?(?:return|put) "
    r"(?:it|them|~|that card|those cards|the exiled cards?) (?:on)?to the battlefield((?: tapped| transformed| and)*)"
    r"(?: under (?:its owner's|their owners?'s?|~'s owner's|your) control)?( tapped)?( " + NEXT_END + r")?"
    r"(?: with ([^.]+ counters?) on (?:it|them))?"
)
def _flicker(scope: Scope, what: str, before: str, how: str, tapped: str, later: str, counters: str) -> Effects:
    need(scope.face.is_permanent or what != "~")
    need(not (counters and before + later))
    flicker = fx.Flicker(Ref.IT, bool(before + later), "tapped" in how + tapped, "transformed" in how)
    effects = apply_all(scope, what, lambda permanent: replace(flicker, what=permanent))
    return effects + (ACTION.read(after(scope, effects), f"put {counters} on it") if counters else ())


@ACTION.rule(r"attach (~|it|that \w+|(?:up to \w+ |any number of )?target .+?|an .+? you control) to (.+)")
def _attach(scope: Scope, what: str, to: str) -> Effects:
    if what == "it" and to == "it":
        raise UnreadError
    match objects(scope, what), objects(scope, to):
        case ((Ref() as thing,), (holder,)) if thing != holder:
            return (fx.Attach(holder, thing),)
        case ((Target() | Chosen() as thing,), (holder,)) if holder is not Ref.IT:
            return fx.Select(thing), fx.Attach(holder, Ref.IT)
    raise UnreadError


@ACTION.rule(
    r"(?:tap ([^.]+?)(?:\. | and )(?:it|that \w+|they|those \w+)|([^.]+?)) (?:doesn't|don't) untap"
    r" during (?:its controller's|their controllers?'s?|your) next untap steps?"
)
def _freeze(scope: Scope, tapped: str, already: str) -> Effects:
    if tapped:
        return apply(scope, tapped, lambda what: fx.Tap(what, stays=True))
    held = (fx.Tap(Ref.IT, stays=True),)
    return about(
        scope,
        already,
        lambda _, what: (a.If(t.Matches(Ref(str(what)), t.Filter.of("tapped")), (replace(held[0], what=what),)),),
    )


@ACTION.rule(r"untap up to (\w+) (lands|creatures|artifacts)(?: you control)?")
def _untap_some(scope: Scope, count: str, what: str) -> Effects:
    return (fx.Untap(Chosen(ours(scope, f"tapped {what}"), True, AMOUNT.read(scope, count))),)


@ACTION.rule(r"tap or untap ((?:another )?target .+)")
def _tap_or_untap(scope: Scope, what: str) -> Effects:
    return (a.ChooseOne(tuple(a.Mode(apply(scope, what, verb)) for verb in (fx.Untap, fx.Tap))),)


@ACTION.rule(
    rf"(sacrifice|tap) (?:(any number of|up to \w+|that many|{NUMBER}) |(?=another ))(.+?)(?: of your choice)?"
)
def _pick_some(scope: Scope, verb: str, how_many: str, what: str) -> Effects:
    need(" and " not in what and (verb == "sacrifice" or what.startswith("untapped")))
    count = ALL if how_many == "any number of" else AMOUNT.read(scope, how_many.removeprefix("up to ") or "one")
    chosen = Chosen(ours(scope, what), how_many.startswith(("any", "up")), count)
    return (fx.Move(chosen, Zone.GRAVEYARD) if verb == "sacrifice" else fx.Tap(chosen),)


ACTION.add(r"sacrifice (.+)", lambda s, what: _move(s, what, Zone.GRAVEYARD))


@ACTION.rule(rf"((?:sacrifice|exile|return|destroy) [^.]+) (?:{NEXT_END}|at (?:the )?end of combat)")
@ACTION.rule(rf"{NEXT_END}, ((?:sacrifice|exile|return|destroy) [^.]+)")
def _leave_at_end(scope: Scope, action: str) -> Effects:
    match effects := ACTION.read(scope, action):
        case (fx.Move(Ref() as what, Zone.GRAVEYARD | Zone.HAND | Zone.EXILE as to),):
            pass
        case (fx.Destroy(Ref() as what),):
            to = Zone.GRAVEYARD
        case _:
            need(effects == NOTHING_THERE)
            return effects
    if "end of combat" not in (scope.face.text or ""):
        return (fx.LeaveAtEnd(what, to),)
    leave = a.Triggered(t.Event.SECOND_MAIN, (fx.Move(Ref.SELF, to),))
    return (a.Become(what, a.Change(abilities=(leave,))),)


@ACTION.rule(
    r"double (?:the (power|power and toughness) of (.+)|(.+'s|its) (power|power and toughness)) until end of turn"
)
def _double_power(scope: Scope, size: str, first: str, second: str, other_size: str) -> Effects:
    def build(_: Scope, what: Permanents) -> Effects:
        ref = Ref(str(what))
        return (fx.Pump(ref, t.Power(ref), t.Toughness(ref) if "and" in size + other_size else 0),)

    return about(scope, (first + second).removesuffix("'s").replace("its", "it"), build)


@ACTION.rule(r"((?:up to one )?(?:target )?[^.]+?) fights? ((?:up to one |another )?(?:other )?target [^.]+)")
def _fight(scope: Scope, fighter: str, foe: str) -> Effects:
    chosen = tuple(fx.Select(what) for what in objects(scope, fighter) if isinstance(what, Target))
    need(not re.search(r" and | then |,|you control", foe))
    return (*chosen, *NOTHING_THERE) if foe.startswith("up to") else (fx.NoTarget("a creature to fight"),)


_KEYWORD_NAMES = {
    **{keyword.replace("_", " "): keyword for keyword in Keyword if keyword is not Keyword.FLASH},
    **dict.fromkeys(("can't attack", "can't attack or block"), Keyword.DEFENDER),
    **dict.fromkeys(("can't be blocked", "shadow", "horsemanship"), Keyword.UNBLOCKABLE),
}


def bonus(scope: Scope, text: str) -> tuple[Amount, Amount, tuple[Keyword, ...]]:
    """ "Gets +2/+0 and gains flying and haste" as power, toughness and the keywords that matter."""
    power: Amount = 0
    toughness: Amount = 0
    text = re.sub(rf"^(gains? [\w ,]+) and (gets? {BONUS}(?: for each .+)?)$", r"\2 and \1", text)
    if size := re.match(
        rf"gets? (?:an additional )?{BONUS}(?: for each (.+?))?(?:$|,? (?:and )?(?=gain|ha[sv]|can|att|lose|must))",
        text,
    ):
        power, toughness = signed(scope, size[1]), signed(scope, size[2])
        if size[3]:
            each = EACH.read(scope, size[3])
            power, toughness = (scale(each, int(half)) if int(half) else 0 for half in (size[1], size[2]))
        text = text[size.end() :]
    keywords = []
    need(size or re.match(r"(gains?|has|have) |can't attack|can't be blocked", text) or re.match(IDLE_PREDICATE, text))
    for piece in filter(None, re.split(r",? and |, ", text)):
        word = re.sub(r"^(gains?|has|have) ", "", piece)
        if word in _KEYWORD_NAMES:
            keywords.append(_KEYWORD_NAMES[word])
        else:
            need(re.fullmatch(IDLE_KEYWORD, word) or re.fullmatch(IDLE_PREDICATE, word))
    return power, toughness, tuple(keywords)


PREDICATE = r"((?:gets?|gains?|has|have|can't|can|must|attacks?|blocks?) [^.]+?)"
# Nothing attacks or blocks between our turns, so "until your next turn" is as long as this one.
UNTIL = r"until (?:end of turn|your next turn)"


@ACTION.rule(rf"{UNTIL}, ([^.]+?) (?:also )?{PREDICATE}()")
@ACTION.rule(
    rf"([^.]+?) (?:also )?{PREDICATE} (?:{UNTIL}|this turn(?: if able)?)((?: for each| and can't| and must) [^.]+)?"
)
def _pump(scope: Scope, who: str, predicate: str, tail: str) -> Effects:
    subjects = objects(scope, who.replace("one or two target", "up to two target"))
    if "one or two target" in who and subjects and isinstance(pair := subjects[0], Target):
        # The first is needed. Chosen one by one, they cannot be spoken of together afterwards.
        need(not re.search(r"(?i)one or two target[^.]*\. [^\n]*\b(they|them|those)\b", scope.face.text or ""))
        subjects = Target(pair.filter), Target(both(pair.filter, t.Filter.of("-it")), optional=True)
    # Inside the predicate, "it" and "other" speak of the subject, which is not chosen yet.
    own = subjects[0] if len(subjects) == 1 and isinstance(subjects[0], Ref) else None
    inner = scope if own and own is scope.it else replace(scope, it=own, that=None if own is Ref.SELF else Ref.IT)
    text = predicate + re.sub(r" this turn( if able)?$", "", tail)
    if own is None and re.search(r"for each .*\b(it|its)\b", text):
        return about(scope, who, lambda s, what: (fx.Pump(what, *bonus(s, text)),))
    power, toughness, keywords = bonus(inner, text)
    if power == 0 and toughness == 0 and not keywords:
        return tuple(fx.Select(what) for what in subjects if isinstance(what, Target)) or (
            fx.Idle("evasion or defence"),
        )
    return tuple(fx.Pump(what, power, toughness, keywords) for what in subjects) or NOTHING_THERE


@ACTION.rule(r"(.+) gains your choice of (.+?),? or (.+) until end of turn")
def _pump_of_choice(scope: Scope, who: str, firsts: str, last: str) -> Effects:
    modes = (a.Mode(_pump(scope, who, f"gains {word}", "")) for word in (*firsts.split(", "), last))
    choice: Effects = (a.ChooseOne(tuple(dict.fromkeys(modes))),)
    return hoist(choice) if "target" in who else choice


# Haste has no use after the turn in which a creature arrives, so for good is as good as for the turn.
ACTION.add(r"(it|they|that \w+|those \w+|the tokens?) gains? haste", lambda s, who: _pump(s, who, "gains haste", ""))
