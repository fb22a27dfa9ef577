"""Actions put together: who does them, in what order, at what price and on what condition."""

import re
from dataclasses import replace
from itertools import combinations

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.actions import player
from deckwright.cards.reader.amounts import fixed, scale
from deckwright.cards.reader.conditions import KICKED, negate
from deckwright.cards.reader.costs import read_alternatives
from deckwright.cards.reader.grammar import ACTION, AMOUNT, CONDITION, EACH, EFFECT, THEIRS, Effects, Scope, need, some
from deckwright.cards.reader.idle import missing_target
from deckwright.cards.terms import Amount, AtLeast, Chosen, Count, Each, Player, Power, Ref, Stat, Target, Zone
from deckwright.cards.tree import rewrite, walk

_LONGEST_PASSAGE = 4  # sentences that one rule may span
_ONE = r"([^.]+)"
_PLAYER = (
    r"(you|they|(?:target|each|that|an) (?:other )?(?:player|opponent)|defending player"
    r"|(?:its|that \w+'s) (?:controller|owner))"
)
_VERBS = r"draw|discard|gain|lose|mill|sacrifice|create|search|put|shuffle|return|exile|reveal|investigate|win|add"
_COUNTED = {
    **dict.fromkeys((fx.Draw, a.Create, fx.Mill, fx.AddCounters), "count"),
    **dict.fromkeys((fx.Damage, fx.LoseLife, fx.GainLife), "amount"),
    fx.AddMana: "times",
}


def read_effects(scope: Scope, text: str) -> Effects:
    """All that one spell, mode or ability does."""
    if "\n•" in text:
        return _modal(scope, text)
    if missing := missing_target(scope, text):
        return (missing,)
    sentences = text.split(". ")
    effects: Effects = ()
    while sentences:
        for length in range(min(len(sentences), _LONGEST_PASSAGE), 0, -1):
            if (found := EFFECT.attempt(scope, ". ".join(sentences[:length]))) is not None:
                break
        found = _hoist_target(some(found))
        effects, scope, sentences = effects + found, after(scope, found), sentences[length:]
    return effects


def _hoist_target(effects: Effects) -> Effects:
    """A target under a condition is needed whether or not the condition holds, so it is chosen first."""
    match effects:
        case (a.If(test) as branch,) if test != KICKED:
            parts = list(walk(branch, stop=a.Token))
            targets = {part for part in parts if isinstance(part, Target) and not part.optional}
            if len(targets) == 1 and Ref.IT not in parts:
                [target] = targets
                if len(branch.then) == 1 and len(branch.otherwise) <= 1:
                    branch = rewrite(branch, lambda node: Ref.IT if node == target else node)
                return fx.Pump(target), branch
    return effects


def after(scope: Scope, effects: Effects) -> Scope:
    """What "it", "that player" and "that many" mean once these effects have run."""
    for effect in effects:
        if isinstance(effect, fx.Idle):
            if not re.match(r"no regen|damage is", effect.what):
                scope = replace(scope, it=None, that=None, that_much=False)
        elif isinstance(effect, a.May):
            scope = after(scope, effect.effects)
            if any(isinstance(node, Target | Chosen) for node in walk(effect, stop=a.Token)):
                scope = replace(scope, that=None)
        elif isinstance(effect, a.If | a.MayPay | a.ChooseOne):
            # What a branch brought in may not exist, so only the card itself can still be named.
            if any(_names_a_permanent(node) for node in walk(effect, stop=a.Token)):
                scope = replace(scope, it=None, that=None)
            scope = replace(scope, that_much=False)
        else:
            scope = _after_action(scope, effect)
    return scope


def _names_a_permanent(node: object) -> bool:
    fetches = isinstance(node, fx.Search | fx.Put | fx.Look | fx.Impulse | fx.Mill)
    return fetches or isinstance(node, Target | Chosen | Each | a.Create)


def _after_action(scope: Scope, effect: a.Effect) -> Scope:
    subject = getattr(effect, "what", None) or getattr(effect, "on", None) or getattr(effect, "to", None)
    leaves = isinstance(effect, fx.Move | fx.Destroy)
    if isinstance(effect, a.Create | fx.Search | fx.Put | fx.Look):
        arrives = isinstance(effect, a.Create) or effect.to is Zone.BATTLEFIELD
        one = Ref.IT if arrives and (effect.take if isinstance(effect, fx.Look) else effect.count) == 1 else None
        scope = replace(scope, it=one, that=one, gone=False)
    elif isinstance(subject, Target | Chosen):
        # With nothing chosen, what is done to "it" is lost, but "its controller" would still be paid.
        scope = replace(scope, it=Ref.IT, that=None if subject.optional else Ref.IT, gone=leaves)
    elif isinstance(subject, Ref):
        scope = replace(scope, it=subject, gone=leaves)
    elif _names_a_permanent(effect) or isinstance(subject, Each):
        scope = replace(scope, it=None, that=None)
    if isinstance(effect, fx.Damage | fx.LoseLife | fx.Mill):
        who = effect.to if isinstance(effect, fx.Damage) else effect.who
        scope = replace(scope, player=who) if who is Player.OPPONENT else scope
    return replace(scope, that_much=True) if isinstance(effect, fx.Put | fx.Discard) else scope


def _modal(scope: Scope, text: str) -> Effects:
    head, *options = (line.removesuffix(".") for line in text.split("\n• "))
    sizes = {"one": (1,), "two": (2,), "one or both": (1, 2), "one or more": (1, 2, 3), "up to one": (0, 1)}
    allowed = some(sizes.get(some(re.fullmatch(r"choose ([\w ]+) —", head))[1]))
    need(len(options) <= (3 if head == "choose one or more —" else 5))
    modes = [read_effects(scope, option) for option in options]
    usable = [mode for mode in modes if not isinstance(mode[0], fx.NoTarget)]
    picks = [sum(pick, ()) for size in allowed for pick in combinations(usable, size)]
    if not picks:
        return some(next((mode for mode in modes if mode not in usable), None))
    picks = [pick or (fx.Idle("no mode"),) for pick in picks]
    return picks[0] if len(picks) == 1 else (a.ChooseOne(tuple(a.Mode(p) for p in dict.fromkeys(picks))),)


def _reflexive(scope: Scope, word: str, text: str) -> Effects:
    """ "When you do" chooses its targets later, so the ability itself needs none."""
    if word == "if":
        return EFFECT.read(scope, text)
    if missing_target(scope, text):
        return (fx.Idle("acts on the opponent's permanents"),)
    return untargeted(EFFECT.read(scope, text))


def untargeted(effects: Effects) -> Effects:
    """The effects of a separate trigger, made fit to run inside another ability, which must not need their targets."""
    if isinstance(next(iter(effects), None), fx.NoTarget):
        return ()

    def loosen(node: object) -> object:
        if isinstance(node, fx.Put):
            return replace(node, targeted=False)
        return Chosen(node.filter, node.optional) if isinstance(node, Target) else node

    return rewrite(effects, loosen)


def _may_pay(scope: Scope, price: str, then: Effects, otherwise: Effects) -> Effects:
    options = [a.MayPay(cost, then, otherwise) for cost in read_alternatives(scope, price)]
    need(len(options) <= 3)
    return (options[0],) if len(options) == 1 else (a.ChooseOne(tuple(a.Mode((option,)) for option in options)),)


EFFECT.add(r"(.+)", ACTION.read)
EFFECT.add(r"then (.+)", EFFECT.read)
EFFECT.add(
    r"you and (target opponent) each (draw \w+ cards?)",
    lambda s, other, text: EFFECT.read(s, text) + EFFECT.read(s, f"{other} {text}"),
)


@EFFECT.rule(rf"{_ONE}, where x is ([^.,]+)(|[.,] .+)")
def _where(scope: Scope, text: str, value: str, rest: str) -> Effects:
    need("its " not in value or text.startswith(("it ", "~ ")) or "target" not in text)
    inner = replace(scope, it=Ref.SELF) if text.startswith("~ g") else scope
    amount = AMOUNT.read(inner, value)
    need(Power(Ref.IT) not in walk(amount) or "target" not in text)
    effects = EFFECT.read(replace(scope, x=amount), text + rest)
    # X is fixed once, but the tree would count again after an effect that may have changed the count.
    if uses := [index for index, effect in enumerate(effects) if amount in walk(effect)]:
        in_hand = isinstance(amount, Count) and amount.zone is Zone.HAND
        steady = (fx.Damage, fx.LoseLife, fx.GainLife, *(() if in_hand else (fx.Draw,)))
        need(all(isinstance(effect, steady) for effect in effects[uses[0] : uses[-1]]))
    return effects


@EFFECT.rule(rf"(?:you may |(?=pay )){_ONE}\. (if|when) you do, (.+?)(?:\. (?:if you don't|otherwise), {_ONE})?")
def _if_you_pay(scope: Scope, price: str, word: str, then: str, otherwise: str) -> Effects:
    paid = scope if price.startswith("pay ") else replace(scope, that_much=False, it=None, that=None)
    return _may_pay(scope, price, _reflexive(paid, word, then), EFFECT.read(scope, otherwise) if otherwise else ())


@EFFECT.rule(rf"(?:you may |(?=pay )){_ONE}\. if you don't, {_ONE}")
def _if_you_do_not_pay(scope: Scope, price: str, otherwise: str) -> Effects:
    return _may_pay(scope, price, (), EFFECT.read(scope, otherwise))


@EFFECT.rule(rf"(you may )?{_ONE}\. (if|when) you do, (.+)")
def _if_you_do(scope: Scope, may: str, action: str, word: str, then: str) -> Effects:
    first = EFFECT.read(scope, action)
    second = _reflexive(after(scope, first), word, then)
    match first:
        case (fx.Discard(1) | fx.Discard(optional=True) | fx.Put(count=1),):
            second = (a.If(AtLeast(Stat.THAT_MUCH), second),)
        case (fx.Draw() | a.Create() | fx.Mill() | fx.Move(Ref.SELF) | fx.AddCounters(on=Ref.SELF),):
            pass  # these cannot fail
        case _:
            need(False)
    return (a.May(first + second),) if may else first + second


@EFFECT.rule(rf"{_ONE}\. (?:if ([^.]+?), (?:instead {_ONE}|{_ONE} instead)|{_ONE} instead if {_ONE})")
def _instead(scope: Scope, usual: str, condition: str, *rest: str) -> Effects:
    better = rest[0] or rest[1] or rest[2]
    test = CONDITION.read(scope, condition or rest[3])
    base = EFFECT.read(scope, usual)
    need(len(base) == 1)
    if damage := re.fullmatch(r"(?:~|it) deals (\w+) damage(?: to (?:that [\w ]+|it))?", better):
        first = some(base[0] if isinstance(base[0], fx.Damage) else None)
        return (a.If(test, (replace(first, amount=AMOUNT.read(scope, damage[1])),), base),)
    if isinstance(base[0], fx.Pump) and (pump := re.fullmatch(r"(?:that creature|it) (gets .+)", better)):
        better = f"{usual.partition(' gets ')[0]} {pump[1]}"
    other = EFFECT.read(replace(scope, it=None, that=None), better)
    need(len(other) == 1 and type(other[0]) is type(base[0]))
    return (a.If(test, other, base),)


@EFFECT.rule(r"if ([^.,]+), (.+?)(?:\. otherwise, ([^.]+))?")
def _if(scope: Scope, condition: str, then: str, otherwise: str) -> Effects:
    test = CONDITION.read(scope, condition)
    inner = replace(scope, it=Ref.SELF, gone=False) if condition.startswith("~ ") else scope
    return (a.If(test, EFFECT.read(inner, then), EFFECT.read(inner, otherwise) if otherwise else ()),)


@EFFECT.rule(r"at the beginning of your next upkeep, (.+)")
@EFFECT.rule(r"((?:you )?draw \w+ cards?) at the beginning of the next turn's upkeep")
def _next_upkeep(scope: Scope, text: str) -> Effects:
    return (a.NextUpkeep(EFFECT.read(Scope(scope.source), text)),)


@EFFECT.rule(r"you may (?:have )?(.+)")
def _may(scope: Scope, text: str) -> Effects:
    need(" and you may " not in text)
    text = re.sub(r"^(~|it|target [\w ]+?) (deal|get|gain|lose|mill|discard) ", r"\1 \2s ", text)
    match effects := EFFECT.read(scope, text):
        case (fx.Put(count=1, targeted=False) as put,):
            return (replace(put, optional=True),)
        case (fx.Idle(),):
            return effects
    return (a.May(effects),)


@EFFECT.rule(rf"{_PLAYER} (.+)")
def _by_a_player(scope: Scope, subject: str, text: str) -> Effects:
    who = some(player(scope, subject))
    if subject == "you":
        return EFFECT.read(scope, text)
    ours = re.sub(rf"(^|, |and |then )({_VERBS})(?:s|es)\b", r"\1\2", text).replace("scries", "scry")
    ours = re.sub(r"^may ", "you may ", ours.replace("their ", "your ").replace("they control", "you control"))
    if who is Player.YOU:
        return EFFECT.read(scope, ours)
    theirs = THEIRS.attempt(replace(scope, player=Player.EACH_OPPONENT if who is Player.EACH_PLAYER else who), text)
    if who is Player.EACH_PLAYER:
        need(not re.search(r"\byou", text))
        # The opponent takes up no offer, and has no permanent card to find or to give up.
        declines = re.match(r"may |sacrifices all |searches their library for an? (basic )?land", text)
        return EFFECT.read(scope, ours) + (
            theirs or () if declines and not re.search(r"draw|lose", text) else some(theirs)
        )
    if subject != "target player" or (theirs and all(isinstance(effect, fx.LoseLife) for effect in theirs)):
        return some(theirs)
    # We are a legal target too, and the only sensible one for a gift.
    need(not re.search(r"\byou(?! control)", text))
    mine = EFFECT.attempt(scope, ours)
    if theirs is None:
        need(re.match(r"draws|gains|creates|scries|searches", text) and "loses" not in text)
        return some(mine)
    if all(isinstance(effect, fx.Idle) for effect in theirs):
        return (a.May(mine),) if mine else theirs
    modes = (a.Mode(theirs), a.Mode(some(mine)))
    return (a.ChooseOne(modes[::-1] if text.startswith("draws") else modes),)


@EFFECT.rule(rf"{_ONE} unless you {_ONE}")
def _unless_you_pay(scope: Scope, penalty: str, price: str) -> Effects:
    need(" then " not in penalty)
    return _may_pay(scope, price, (), EFFECT.read(scope, penalty))


@EFFECT.rule(rf"{_ONE} (if|unless) {_ONE}")
def _trailing_condition(scope: Scope, text: str, word: str, condition: str) -> Effects:
    effects = EFFECT.read(scope, text)
    need(len(effects) == 1 and not re.search(r"\bits?\b(?!')", condition))
    test = CONDITION.read(scope, condition)
    return (a.If(test if word == "if" else negate(test), effects),)


@EFFECT.rule(rf"{_ONE} for each {_ONE}")
def _for_each(scope: Scope, text: str, what: str) -> Effects:
    effect, *others = EFFECT.read(scope, text)
    need(not others and not (isinstance(effect, fx.AddMana) and len(effect.units[0]) > 1 and effect.one_color))
    field = some(_COUNTED.get(type(effect)))
    each: Amount = EACH.read(after(scope, (effect,)) if isinstance(effect, fx.AddCounters) else scope, what)
    return (replace(effect, **{field: scale(each, fixed(getattr(effect, field)))}),)  # type: ignore[arg-type]


EFFECT.add(r"for each ([^.,]+), ([^.]+)", lambda s, what, text: _for_each(replace(s, it=None, that=None), text, what))


@EFFECT.rule(r"(.+(?:,| and) .+)")
def _in_order(scope: Scope, text: str) -> Effects:
    for joint in re.finditer(r", then |,? and (?:then )?|, ", text.partition(". ")[0]):
        head, tail = text[: joint.start()], text[joint.end() :]
        # After a plain "and", these could govern both halves.
        if "then" not in joint[0] and re.search(r" (for each|if|unless) ", tail) and " for each " not in head:
            continue
        if re.match(r"(then )?if ", head) or (re.match(r"(then )?you may ", head) and not tail.startswith("you may")):
            continue  # their own rules cover all that follows
        if (first := EFFECT.attempt(scope, head)) and (second := EFFECT.attempt(after(scope, first), tail)):
            return first + second
    return some(None)


@THEIRS.rule(r"([^.]+?)(?:, then|,? and|,) ([^.]+)")
def _theirs_in_order(scope: Scope, head: str, tail: str) -> Effects:
    return THEIRS.read(scope, head) + THEIRS.read(scope, tail)
