"""Actions put together: in what order, at what price and on what condition."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import terms as t

# Importing these adds their verbs to the tables in `grammar`.
from deckwright.cards.reader.effects import (  # noqa: F401
    counters,
    defence,
    delayed,
    keyword_actions,
    players,
    playing,
    shapes,
)
from deckwright.cards.reader.effects.modes import read_modes
from deckwright.cards.reader.effects.piles import tidy
from deckwright.cards.reader.grammar import (
    ACTION,
    AMOUNT,
    CONDITION,
    EACH,
    EFFECT,
    PASSAGE,
    Effects,
    Scope,
    need,
    some,
)
from deckwright.cards.reader.idle import missing_target
from deckwright.cards.reader.phrases.amounts import fixed, scale
from deckwright.cards.reader.phrases.conditions import negate
from deckwright.cards.reader.phrases.costs import read_alternatives
from deckwright.cards.reader.phrases.nouns import ours
from deckwright.cards.reader.phrases.pronouns import (
    NOTHING_THERE,
    OWN_SCOPE,
    after,
    destination,
    focus,
    hoist,
    objects,
    rebinds,
    size,
    subject,
)
from deckwright.cards.terms import Amount, AtLeast, Chosen, Condition, Count, Player, Ref, Stat, Target, Zone
from deckwright.cards.tree import rewrite, walk

_LONGEST_PASSAGE = 5  # sentences that one rule may span
_ONE = r"([^.]+)"
_COUNTED: dict[type, str] = {
    **dict.fromkeys((fx.Draw, a.Create, a.CreateCopy, fx.Mill, fx.AddCounters, fx.CopySpell, fx.Discard), "count"),
    **dict.fromkeys((fx.Damage, fx.LoseLife, fx.GainLife), "amount"),
    fx.AddMana: "times",
}
_SURE = (fx.Draw, a.Create, fx.Mill, fx.LoseLife, fx.GainLife, fx.Damage, fx.Reveal, fx.Scry, fx.Surveil, fx.Transform)


def read_effects(scope: Scope, text: str) -> Effects:
    """All that one spell, mode or ability does."""
    if "\n•" in text:
        return read_modes(scope, text, read_effects)
    if missing := missing_target(scope, text):
        return (missing,)
    first = ACTION.attempt(scope, text.partition(". ")[0]) if "target" in text else None
    effects = first if first and isinstance(first[0], fx.NoTarget) else PASSAGE.read(scope, text)
    if missing := next((effect for effect in effects if isinstance(effect, fx.NoTarget)), None):
        return (missing,)
    return tidy(effects)


@PASSAGE.rule(r"(.+)")
def _passage(scope: Scope, text: str) -> Effects:
    sentences = text.split(". ")
    for length in range(min(len(sentences), _LONGEST_PASSAGE), 0, -1):
        if (found := EFFECT.attempt(scope, ". ".join(sentences[:length]))) is None:
            continue
        found, rest = _hoist_target(found), ". ".join(sentences[length:])
        if not rest:
            return found
        if (others := PASSAGE.attempt(after(scope, found), rest)) is not None:
            return found + others
        if longer := _continued(scope, found, sentences[length:]):
            return longer
    return some(None)


def _continued(scope: Scope, effects: Effects, sentences: list[str]) -> Effects | None:
    """Sentences about what a branch brought in belong to that branch."""
    branch = effects[-1]
    inner = branch.effects if isinstance(branch, a.May) else branch.then if isinstance(branch, a.If | a.MayPay) else ()
    if not inner or getattr(branch, "otherwise", None) or not rebinds(branch):
        return None
    about_it = r"(then )?(it|they|that \w+|those \w+|the tokens?|(sacrifice|exile|untap|attach) (it|them|that|those))\b"
    count = next((i for i, sentence in enumerate(sentences) if not re.match(about_it, sentence)), len(sentences))
    more = _continued(after(scope, effects[:-1]), inner, sentences[:count]) if count else None
    if count and not more:
        tail = PASSAGE.attempt(after(scope, effects[:-1] + inner), ". ".join(sentences[:count]))
        more = inner + tail if tail else None
    if not more:
        return None
    assert isinstance(branch, a.May | a.If | a.MayPay)
    effects = (*effects[:-1], a.May(more) if isinstance(branch, a.May) else replace(branch, then=more))
    rest = PASSAGE.attempt(after(scope, effects), ". ".join(sentences[count:])) if sentences[count:] else ()
    return None if rest is None else effects + rest


def _targets(node: object) -> set[Target]:
    return {part for part in walk(node, stop=OWN_SCOPE) if isinstance(part, Target)}


def _hoist_target(effects: Effects) -> Effects:
    """A target under a condition is needed whether or not the condition holds, unless that is a cost."""
    match effects:
        case (a.If(test, then, otherwise),) if len(targets := _targets(effects)) == 1:
            [target] = targets
            parts = list(walk(effects, stop=OWN_SCOPE))
            asks_cost = any(isinstance(part, t.Paid) for part in walk(test)) and not _targets(otherwise)
            if target.optional or asks_cost or any(part in (Ref.IT, Stat.THAT_MUCH) for part in walk(test)):
                return effects
            if all(subject(branch[0]) == target for branch in (then, otherwise) if _targets(branch)):
                return hoist(effects)
            if Ref.IT not in parts:
                return fx.Select(target), *untargeted(effects)
    return effects


def _reflexive(scope: Scope, word: str, text: str) -> Effects:
    """ "When you do" chooses its targets later, so the ability itself needs none."""
    if word == "if":
        return EFFECT.read(scope, text)
    return NOTHING_THERE if missing_target(scope, text) else untargeted(EFFECT.read(scope, text)) or NOTHING_THERE


def untargeted(effects: Effects) -> Effects:
    """The effects of a separate trigger, made fit to run inside another ability, which must not need their targets."""
    if isinstance(next(iter(effects), None), fx.NoTarget):
        return ()
    own = set(walk(effects, stop=OWN_SCOPE))

    def loosen(node: object) -> object:
        if isinstance(node, fx.Put) and node in own:
            return replace(node, targeted=False)
        return Chosen(node.filter, node.optional, node.count) if isinstance(node, Target) and node in own else node

    return rewrite(effects, loosen)


def _may_pay(scope: Scope, price: str, then: Effects, otherwise: Effects) -> Effects:
    options = [a.MayPay(cost, then, otherwise) for cost in read_alternatives(scope, price)]
    need(len(options) <= 3)
    return (options[0],) if len(options) == 1 else (a.ChooseOne(tuple(a.Mode((option,)) for option in options)),)


def _condition(scope: Scope, text: str) -> Condition:
    inner, text = focus(scope, text)
    return CONDITION.read(inner, text)


EFFECT.add(r"(.+)", lambda s, text: ACTION.read(*focus(s, text)))
EFFECT.add(r"then (.+)", EFFECT.read)
EFFECT.add(r"(.+)", players.BY_A_PLAYER.read)


def _disturbs(effect: a.Effect, amount: Amount) -> bool:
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
        case fx.Scry() | fx.Idle() | fx.Select() | fx.AddMana() | fx.Shuffle():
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


@EFFECT.rule(rf"{_ONE}, where x is ([^.]+?)(|\. .+|, (?:then|and|put) .+)")
def _where(scope: Scope, text: str, value: str, rest: str) -> Effects:
    need(not re.match(r"(then )?if |you may pay", text) or "it" not in value)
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
    effects = PASSAGE.read(replace(scope, x=amount), text + rest)
    effects = hoist(effects) if ahead else effects
    # X is fixed once, but the tree would count again after an effect that may have changed the count.
    if not isinstance(amount, int) and (uses := [i for i, effect in enumerate(effects) if amount in walk(effect)]):
        need(not any(_disturbs(effect, amount) for effect in effects[uses[0] : uses[-1]]))
        need(ahead or Ref.IT not in walk(amount) or not rebinds(effects[: uses[0]]))
    return effects


_OTHERWISE = rf"(?:\. (?:if you don't|otherwise), {_ONE})?"


@EFFECT.rule(rf"(?:you may |(?=pay )){_ONE}\. (if|when) you do, (.+?){_OTHERWISE}")
def _if_you_pay(scope: Scope, price: str, word: str, then: str, otherwise: str) -> Effects:
    pick = read_alternatives(scope, price)[0].pick
    paid = scope
    if pick and pick.how in (t.Spend.SACRIFICE, t.Spend.TAP):
        chosen = Chosen(pick.filter, count=pick.count)
        paid = after(scope, (fx.Tap(chosen) if pick.how is t.Spend.TAP else fx.Move(chosen, Zone.GRAVEYARD),))
        if scope.it in (Ref.SELF, Ref.THAT, Ref.HOST) and not scope.gone:
            paid = replace(paid, held=scope.it, gone=True)
    elif pick and pick.how is t.Spend.DISCARD:
        paid = after(scope, (fx.Discard(pick.count),))
    need(not pick or paid is not scope or not re.search(r"\b(its?|that|those|them|the \w+ed)\b", then))
    if pick:
        paid = replace(paid, that_much=False)
    return _may_pay(scope, price, _reflexive(paid, word, then), EFFECT.read(scope, otherwise) if otherwise else ())


@EFFECT.rule(rf"(?:you may |(?=pay )){_ONE}\. if you don't, {_ONE}")
def _if_you_do_not_pay(scope: Scope, price: str, otherwise: str) -> Effects:
    return _may_pay(scope, price, (), EFFECT.read(scope, otherwise))


def _if_done(first: Effects, then: Effects, otherwise: Effects) -> Effects:
    """`first`, and then one or the other as it could be done or not."""
    last = first[-1]
    what = subject(last)
    possible: Condition
    if isinstance(last, fx.Put | fx.Discard | fx.Move | fx.Destroy | fx.Cast | fx.Search):
        wanted = size(what or last)
        exact = isinstance(wanted, int) and wanted != t.ALL and not getattr(what or last, "optional", False)
        if isinstance(last, fx.Discard) and isinstance(wanted, Count):
            return first + then  # an empty hand can be discarded
        if exact and wanted != 1:
            zone = getattr(last, "source", Zone.BATTLEFIELD if what else Zone.HAND)
            enough = AtLeast(Count(getattr(what or last, "filter", t.ANY_CARD), zone), wanted)  # type: ignore[arg-type]
            return (*first[:-1], a.If(enough, (last, *then), otherwise))
        return (*first, a.If(AtLeast(Stat.THAT_MUCH), then, otherwise))
    if isinstance(last, fx.AddCounters) and isinstance(last.count, int) and last.count < 0:
        need(last.on is Ref.SELF)
        possible = AtLeast(t.Counters(last.name), -last.count)
    elif isinstance(last, fx.Tap | fx.Untap):
        need(isinstance(what, Ref))
        possible = t.Matches(Ref(str(what)), t.Filter.of("-tapped" if isinstance(last, fx.Tap) else "tapped"))
    elif isinstance(what, Chosen):
        possible = AtLeast(Count(what.filter))
    else:
        need(isinstance(last, (*_SURE, fx.AddCounters, a.Become, a.CreateCopy, fx.Pump, fx.Attach)))
        return first + then
    return (*first[:-1], a.If(possible, (last, *then), otherwise))


@EFFECT.rule(rf"(you may )?{_ONE}\. (if|when) you do, (.+?){_OTHERWISE}")
def _if_you_do(scope: Scope, may: str, action: str, word: str, then: str, otherwise: str) -> Effects:
    need(not re.match(r"(then )?if ", action) and " you may " not in action)
    first = EFFECT.read(scope, action)
    second = _reflexive(after(scope, first), word, then)
    declined = EFFECT.read(after(scope, first) if scope.pile else scope, otherwise) if otherwise else ()
    if may and len(first) == 1 and isinstance(first[0], fx.Put) and first[0].count == 1 and not first[0].targeted:
        declined = EFFECT.read(scope, otherwise) if otherwise else ()
        return _if_done((replace(first[0], optional=True),), second, declined)
    done = _if_done(first, second, declined)
    if may and declined:
        return (a.ChooseOne((a.Mode(done), a.Mode(declined))),)
    return (a.May(done),) if may else done


@EFFECT.rule(rf"(you may [^.]+)\. (?:if you don't|otherwise), {_ONE}")
def _if_it_stays(scope: Scope, offer: str, otherwise: str) -> Effects:
    need(scope.last == fx.Reveal())
    first = EFFECT.read(scope, offer)
    need(isinstance(first[0], fx.Put) and first[0].source is Zone.ASIDE)
    return (*first, a.If(AtLeast(Count(t.ANY_CARD, Zone.ASIDE)), EFFECT.read(scope, otherwise)))


@EFFECT.rule(r"when ([^.,]+ this way), (.+)")
def _when_done(scope: Scope, event: str, text: str) -> Effects:
    return (a.If(_condition(scope, event), _reflexive(scope, "when", text)),)


def _replacement(scope: Scope, base: Effects, text: str) -> Effects:
    """What is done instead, which may leave out what stays the same."""
    first = base[0]
    if isinstance(first, fx.Damage) and (
        damage := re.fullmatch(
            r"(?:~|it) deals (\w+|twice that much|double that) damage(?: to (?:that [\w ]+?|it))?(?: and (you .+))?",
            text,
        )
    ):
        amount = scale(first.amount, 2) if " " in damage[1] else AMOUNT.read(scope, damage[1])
        return (replace(first, amount=amount), *(EFFECT.read(scope, damage[2]) if damage[2] else ()))
    if isinstance(first, a.Create | a.CreateCopy) and (more := re.fullmatch(r"create (\w+) of those tokens", text)):
        return (replace(first, count=AMOUNT.read(scope, more[1])),)
    elsewhere = re.fullmatch(r"(?:put|return) (?:it|that card) (?:on)?to the battlefield( tapped)?", text)
    if elsewhere and isinstance(first, fx.Put | fx.Search) and len(base) == 1:
        return (replace(first, to=Zone.BATTLEFIELD, tapped=bool(elsewhere[1])),)
    if isinstance(what := subject(first), t.Each):
        scope = replace(scope, them=what)
    elif isinstance(what, Ref):
        scope = replace(scope, it=what, that=what, gone=False)
    return EFFECT.read(scope, text)


def _kinds(effects: Effects) -> set[type]:
    alike: dict[type, type] = {a.CreateCopy: a.Create, fx.Destroy: fx.Move, fx.Scry: fx.Draw, fx.Look: fx.Draw}
    return {alike.get(type(effect), type(effect)) for effect in effects}


@EFFECT.rule(rf"{_ONE}\. (?:if ([^.]+?), (?:instead {_ONE}|{_ONE} instead)|{_ONE} instead if {_ONE})")
def _instead(scope: Scope, usual: str, condition: str, *rest: str) -> Effects:
    better = rest[0] or rest[1] or rest[2]
    base = EFFECT.read(scope, usual)
    chosen: Effects = ()
    if len(_targets(base)) == 1 and not re.search(r"(?<!any )target", better):
        base = hoist(base)
        chosen, base = base[:1], base[1:]
        need(base)
    scope = after(scope, chosen)
    need(not destination(base[0]) or not re.search(r"\b(its?|that card)\b", condition or rest[3]))
    test = _condition(scope, condition or rest[3])
    offered = better.startswith("you may ") and "you may " not in usual
    other = _replacement(scope, base, better.removeprefix("you may ") if offered else better)
    # Of several instructions, only those of the same kind could be the ones replaced.
    need(_kinds(base) <= _kinds(other) or (len(base) == len(other) == 1 and chosen))
    if offered:  # declining leaves the usual effect
        other = (a.ChooseOne((a.Mode(other), a.Mode(base))),)
    return (*chosen, a.If(test, other, base))


@EFFECT.rule(r"if ([^.]+?), (.+?)(?:\. otherwise, ([^.]+))?")
def _if(scope: Scope, condition: str, then: str, otherwise: str) -> Effects:
    # A list in the condition has commas of its own.
    while (test := CONDITION.attempt(*focus(scope, condition))) is None:
        more, _, then = then.partition(", ")
        need(then and len(more.split()) < 8 and "." not in more)
        condition += ", " + more
    if tally := re.search(r"(\w+ counters) on (?:~|it)$", condition):
        then = re.sub(r"^remove (those counters|them)", f"remove all {tally[1]} from ~", then)
        need("from ~" not in then or Ref.IT not in walk(test))
    inner = scope
    if isinstance(scope.last, fx.Move | fx.Destroy) and re.match(r"an? .* this way", condition) and scope.it is Ref.IT:
        inner = replace(scope, that=Ref.IT if size(scope.last.what) == 1 else None)
    if condition.startswith("~ ") and scope.face.is_permanent and scope.it is not Ref.SELF and scope.last is None:
        inner = replace(scope, it=Ref.SELF, gone=False)
    return (a.If(test, EFFECT.read(inner, then), EFFECT.read(inner, otherwise) if otherwise else ()),)


@EFFECT.rule(r"you may (?:have )?(.+)")
def _may(scope: Scope, text: str) -> Effects:
    need(" and you may " not in text)
    verbs = r"connive|explore|deal|get|gain|lose|mill|discard|become|fight|draw|create|sacrifice"
    text = re.sub(rf"^(~|it|(?:target|that|each) [\w ]+?) ({verbs})\b", r"\1 \2s", text)
    match effects := EFFECT.read(scope, text.removeprefix("reveal it and ")):
        case (fx.Put(count=1, targeted=False) as put,):
            return (replace(put, optional=True),)
        case (fx.Idle(),) | (fx.NoTarget(),) | (fx.Put(optional=True),) | (fx.Discard(optional=True),):
            return effects
    return (a.May(effects),)


@EFFECT.rule(rf"{_ONE} unless you {_ONE}")
def _unless_you_pay(scope: Scope, penalty: str, price: str) -> Effects:
    need(" then " not in penalty)
    return _may_pay(scope, price, (), EFFECT.read(scope, penalty))


@EFFECT.rule(rf"{_ONE} (if|unless) {_ONE}")
def _trailing_condition(scope: Scope, text: str, word: str, condition: str) -> Effects:
    need(not re.search(r",? then | and ", text) or len(EFFECT.read(scope, text)) == 1)
    effects = EFFECT.read(scope, text)
    chosen: Effects = ()
    if _targets(effects) and re.search(r"\b(its?|that \w+)\b", condition):
        effects = hoist(effects)
        chosen, effects = effects[:1], effects[1:]
        need(effects)
    elif isinstance(what := subject(effects[0]), Ref):
        scope = replace(scope, it=what)
    else:
        need(scope.gone or not re.search(r"\bits?\b(?!'s (not )?(your|an opp))", condition))
    test = _condition(after(scope, chosen), condition)
    return (*chosen, a.If(test if word == "if" else negate(test), effects))


def _times(effects: Effects, count: Amount) -> Effects:
    if all(isinstance(effect, fx.Idle) for effect in effects):
        return effects
    if len(effects) == 1 and isinstance(effects[0], a.May) and isinstance(effects[0].effects[0], fx.Discard):
        return (a.May(_times(effects[0].effects, count)),)  # the player is chosen once
    steady = not any(_disturbs(effect, count) for effect in effects[:-1])
    if steady and all(type(effect) in _COUNTED for effect in effects):
        need(not any(isinstance(effect, fx.AddMana) and effect.one_color for effect in effects))
        sizes = [(effect, _COUNTED[type(effect)]) for effect in effects]
        return tuple(replace(e, **{size: scale(count, fixed(getattr(e, size)))}) for e, size in sizes)  # type: ignore[arg-type]
    need(not _targets(effects) and not (rebinds(effects) and Ref.IT in walk(effects[0])))
    return (a.Repeat(count, effects),)


@EFFECT.rule(rf"{_ONE} for each {_ONE}")
def _for_each(scope: Scope, text: str, what: str) -> Effects:
    effects = EFFECT.read(scope, text)
    need(len(effects) == 1 or (" and " not in text and "then " not in text))
    holder = subject(effects[0])
    if isinstance(holder, Target) and re.search(r"\b(it|its|that)\b", what) and "this way" not in what:
        chosen, *rest = hoist(effects)
        return chosen, *_times(tuple(rest), EACH.read(after(scope, (chosen,)), what))
    inner, what = focus(
        replace(scope, it=holder) if isinstance(holder, Ref) and "this way" not in what else scope, what
    )
    return _times(effects, EACH.read(inner, what))


@EFFECT.rule(r"for each ([^.,]+), ([^.]+)")
def _for_each_first(scope: Scope, what: str, text: str) -> Effects:
    if what == "player" and re.fullmatch(r"[^,]* up to one (other )?target [^,]* that player controls", text):
        return EFFECT.read(scope, text.replace("that player controls", "you control"))
    if re.fullmatch(r"opponent|other player", what):
        need("that player" not in text or "that player controls" in text)
        effects = EFFECT.read(replace(scope, player=Player.OPPONENT), text)
        return _times(effects, Stat.OPPONENTS)
    if what.endswith(" this way") and re.match(r"its controller (?!.*\bits?\b)", text):
        inner = replace(scope, it=None, that=Ref.IT)
        return _times(EFFECT.read(inner, text), EACH.read(scope, what))
    if re.search(r"\b(it|its|that \w+)\b", text.replace("that's", "")):
        need("this way" not in what and "target" not in text)
        inner = replace(scope, it=Ref.IT, that=Ref.IT, gone=False, zone=None, held=None, that_much=False)
        return (a.ForEach(ours(scope, what), EFFECT.read(inner, text)),)
    return _times(EFFECT.read(replace(scope, it=None, that=None), text), EACH.read(scope, what))


@EFFECT.rule(rf"{_ONE} equal to (?:the (power|toughness) of (target [^.]+)|(target [^.]+)'s (power|toughness))")
def _equal_to_a_target(scope: Scope, text: str, measure: str, what: str, other: str, other_measure: str) -> Effects:
    need(not re.search(r"\b(it|that|target)\b|,| and ", text.replace("any target", "")))
    chosen = tuple(map(fx.Select, objects(scope, what + other)))
    return chosen + EFFECT.read(after(scope, chosen), f"{text} equal to that creature's {measure + other_measure}")


@EFFECT.rule(rf"{_ONE} (twice|\w+ times|that many times)")
def _repeated(scope: Scope, text: str, times: str) -> Effects:
    need(not re.search(r",| and ", text))
    return _times(EFFECT.read(scope, text), 2 if times == "twice" else AMOUNT.read(*focus(scope, times[:-6])))


@EFFECT.rule(r"(.+(?:,| and) .+)")
def _in_order(scope: Scope, text: str) -> Effects:
    for joint in re.finditer(r", then |,? and (?:then )?|, ", text.partition(". ")[0]):
        head, tail = text[: joint.start()], text[joint.end() :]
        # After a plain "and", these could govern both halves.
        loose = re.search(r" (for each|if|unless) ", tail.partition(". ")[0])
        if "then" not in joint[0] and loose and " for each " not in head and "this way" not in tail:
            continue
        if re.match(r"(then )?(if|for each|whenever|when|at the|until) ", head):
            continue  # their own rules cover all that follows
        if re.match(r"(then )?you may ", head) and not tail.startswith("you may"):
            continue
        if (first := EFFECT.attempt(scope, head)) and (second := EFFECT.attempt(after(scope, first), tail)):
            return first + second
    return some(None)


@EFFECT.rule(rf"{_ONE} or ([^.]+)")
def _either(scope: Scope, *options: str) -> Effects:
    """ "Draw a card or create a token": only where neither could be picked in order to do nothing."""
    modes = [ACTION.read(scope, option) for option in options]
    need(all(isinstance(effect, (*_SURE, fx.AddCounters, fx.Proliferate)) for mode in modes for effect in mode))
    return (a.ChooseOne(tuple(map(a.Mode, modes))),)
