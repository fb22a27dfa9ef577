"""What follows "if", "unless" and "as long as"."""

import re

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.grammar import AMOUNT, CONDITION, EACH, Scope, need, some
from deckwright.cards.reader.phrases import opponents  # noqa: F401  (adds its rules)
from deckwright.cards.reader.phrases.amounts import mana_spent, own, scale, spells_cast, this_turn, whose
from deckwright.cards.reader.phrases.comparisons import ALWAYS as ALWAYS
from deckwright.cards.reader.phrases.comparisons import HOW_MANY, has_parity, joined
from deckwright.cards.reader.phrases.comparisons import NEVER as NEVER
from deckwright.cards.reader.phrases.comparisons import both as both
from deckwright.cards.reader.phrases.comparisons import compare as compare
from deckwright.cards.reader.phrases.comparisons import exactly as exactly
from deckwright.cards.reader.phrases.comparisons import negate as negate
from deckwright.cards.reader.phrases.nouns import MEASURE, QUALIFIER, cards, noun, number, ours, recalled, reference
from deckwright.cards.reader.phrases.qualifiers import SHARED, sharing
from deckwright.cards.reader.phrases.references import subject
from deckwright.cards.terms import (
    COLOR_WORDS,
    Aims,
    AllOf,
    AnyOf,
    AtLeast,
    AtMost,
    AttachedTo,
    Condition,
    Count,
    Counters,
    Event,
    Filter,
    Matches,
    Not,
    Paid,
    Player,
    Power,
    Ref,
    Shares,
    Stat,
    Target,
    ThisTurn,
    Toughness,
    Variety,
    Where,
    Zone,
)
from deckwright.cards.tree import walk

_MONARCH = Counters("monarch", Player.YOU)
_PAID = {"kicked": "kicker", "bargained": "bargain", "evoked": "evoke"}


def _counted(scope: Scope, how_many: str, what: str) -> Condition:
    amount = EACH.read(scope, what)
    return compare(amount, how_many)


def _happened(scope: Scope, event: Event, how_many: str, what: str) -> Condition:
    return compare(this_turn(scope, event, what if how_many else f"other {what}"), how_many or "a")


# What is in play and in the other zones.


@CONDITION.rule(r"you control (an? .+?|another .+?),? and (an? .+|another .+)")
def _control_both(scope: Scope, *parts: str) -> Condition:
    return AllOf(tuple(CONDITION.read(scope, f"you control {part}") for part in parts))


@CONDITION.rule(r"(an? .+ card) and (an? .+ card) are in your graveyard")
@CONDITION.rule(r"there(?: is|'s) (an? .+ card) and (an? .+ card) in your graveyard")
def _both_in_graveyard(scope: Scope, *parts: str) -> Condition:
    return AllOf(tuple(CONDITION.read(scope, f"there is {part} in your graveyard") for part in parts))


@CONDITION.rule(rf"you control {HOW_MANY} (.+)")
def _you_control(scope: Scope, how_many: str, what: str) -> Condition:
    return compare(EACH.read(scope, what) if " with different " in what else Count(ours(scope, what)), how_many)


@CONDITION.rule(
    r"you control more (\w+) than (?:(?:an|each|any|target|that) (?:opponent|other player)|defending player)"
)
def _control_more(scope: Scope, what: str) -> Condition:
    return AtLeast(Count(ours(scope, what)))


@CONDITION.rule(rf"(.+ you control) have total {MEASURE} (\d+ or \w+)")
def _total_size(scope: Scope, what: str, measure: str, how_many: str) -> Condition:
    return compare(AMOUNT.read(scope, f"the total {measure} of {what}"), how_many)


CONDITION.add(r"you control (another .+)", lambda s, what: AtLeast(Count(ours(s, what))))
CONDITION.add(
    r"you control (\w+)s (named .+) and (.+)",
    lambda s, kind, first, second: AllOf(
        tuple(AtLeast(Count(ours(s, f"{kind} {name}"))) for name in (first, f"named {second}"))
    ),
)
CONDITION.add(
    r"(?:there's |there is )?another (.+?)(?: is)? on the battlefield",
    lambda s, what: AtLeast(Count(ours(s, f"other {what}"))),
)
CONDITION.add(r"there are (.*cards) (exiled with (?:~|it))", lambda s, *parts: _counted(s, "any", " ".join(parts)))
CONDITION.add(
    rf"you own {HOW_MANY} (.+) in exile( .+)?",
    lambda s, n, what, more: _counted(s, n, f"{what} you own in exile{more}"),
)
CONDITION.add(
    r"you control an? (\w+) of each (color|basic land type)",
    lambda s, what, kind: AtLeast(Variety("colors", ours(s, what)) if kind == "color" else Stat.DOMAIN, 5),
)
CONDITION.add(
    r"you control fewer (\w+) than (?:an|each) opponent",
    lambda s, what: compare(EACH.read(s, f"{what} you don't control"), "any"),
)
CONDITION.add(
    r"you control the (\w+) with the greatest mana value or tied for the greatest mana value",
    lambda s, what: AtLeast(Count(ours(s, what))),
)
CONDITION.add(
    r"all (.+) you control are (\w+)", lambda s, what, kind: AtMost(Count(ours(s, f"{what} that aren't {kind}")))
)
CONDITION.add(r"you control (enchanted \w+|that \w+)", lambda s, what: Matches(some(reference(s, what))))


@CONDITION.rule(r"you controlled (it|that \w+)")
def _was_ours(scope: Scope, what: str) -> Condition:
    """It was, if there was one at all."""
    target = subject(some(scope.last))
    need(recalled(scope, what) is Ref.IT and isinstance(target, Target))
    if not getattr(target, "optional", False):
        return ALWAYS
    need(isinstance(scope.last, fx.Move))
    return AtLeast(Stat.THAT_MUCH)


CONDITION.add(
    rf"cards with {HOW_MANY} different mana values are (exiled with ~)",
    lambda s, n, where: _counted(s, n, f"different mana values among cards {where}"),
)
CONDITION.add(r"you control your commander", lambda s: AtLeast(Count(Filter.of("commander"))))
CONDITION.add(
    r"you control (?:the|a) creature with the greatest (?:power|toughness)(?: or tied for the greatest \w+)?"
    r"(?: among creatures on the battlefield)?",
    lambda s: AtLeast(Count(Filter.of("creature"))),
)
CONDITION.add(r"you don't control (an.+|a .+)", lambda s, what: negate(CONDITION.read(s, f"you control {what}")))
CONDITION.add(rf"there(?: is| are|'s) {HOW_MANY} (.+)", _counted)
CONDITION.add(
    rf"{HOW_MANY} (.+) (?:is|are) (in your graveyard|exiled with (?:~|it)|on the battlefield)",
    lambda s, n, what, where: _counted(s, n, f"{what} {where}"),
)
CONDITION.add(rf"{HOW_MANY} (.+) (?:is|are) attacking", lambda s, n, what: _counted(s, n, f"attacking {what}"))
CONDITION.add(rf"you have {HOW_MANY} (.*cards?) in hand", lambda s, n, what: _counted(s, n, f"{what} in your hand"))
CONDITION.add(rf"you have {HOW_MANY} (opponents|.+ in your \w+)", _counted)
CONDITION.add(
    rf"your (library|graveyard) has {HOW_MANY} cards in it", lambda s, z, n: _counted(s, n, f"cards in your {z}")
)

# Players.

CONDITION.add(rf"you have {HOW_MANY} life", lambda s, n: compare(Stat.LIFE, n))
CONDITION.add(
    r"you have at least (\d+) life more than your starting life total",
    lambda s, n: AtLeast(Stat.LIFE, scale(Stat.STARTING_LIFE, plus=int(n))),
)
CONDITION.add(
    r"your life total is less than or equal to half your starting life total",
    lambda s: AtMost(scale(Stat.LIFE, 2), Stat.STARTING_LIFE),
)
# The mark comes by a trigger, but the tenth permanent counts at once, even in the middle of an ability.
CONDITION.add(
    r"you have the city's blessing",
    lambda s: AnyOf((AtLeast(Counters("blessing", Player.YOU)), AtLeast(Count(Filter.of("permanent")), 10))),
)
CONDITION.add(r"you(?:'re| are) the monarch", lambda s: AtLeast(_MONARCH))
CONDITION.add(r"there is no monarch|you(?:'re not| aren't) the monarch", lambda s: AtMost(_MONARCH))
CONDITION.add(r"an opponent is the monarch", lambda s: NEVER)
CONDITION.add(r"you have a full party", lambda s: AtLeast(Stat.PARTY, 4))
CONDITION.add(r"you have max speed", lambda s: AtLeast(Counters("speed", Player.YOU), 4))
CONDITION.add(rf"you have {HOW_MANY} \{{e\}}", lambda s, n: compare(Counters("energy", Player.YOU), n))
CONDITION.add(rf"you have {HOW_MANY} (experience counters?)", lambda s, n, what: _counted(s, n, f"{what} you have"))
CONDITION.add(r"it's your turn", lambda s: AtLeast(Stat.YOUR_TURN))
CONDITION.add(r"it(?:'s not your| isn't your|'s an opponent's) turn", lambda s: AtMost(Stat.YOUR_TURN))
CONDITION.add(r"it's the first combat phase of (?:the|your) turn", lambda s: AtMost(ThisTurn(Event.COMBAT), 1))
CONDITION.add(r"it(?:'s not| isn't) your main phase", lambda s: AtMost(Stat.MAIN_PHASE))
CONDITION.add(r"it's your main phase", lambda s: AtLeast(Stat.MAIN_PHASE))
CONDITION.add(
    r"it's your first, second, or third turn of the game",
    lambda s: AllOf((AtLeast(Stat.YOUR_TURN), AtMost(Stat.TURN, 3))),
)
CONDITION.add(
    r"you(?: weren't|'re not) the starting player|you didn't go first this game", lambda s: AtLeast(Stat.ON_THE_DRAW)
)
CONDITION.add(r"you were the starting player", lambda s: AtMost(Stat.ON_THE_DRAW))


@CONDITION.rule(r"it(?:'s not| isn't) (?:their|that player's) turn")
def _not_their_turn(scope: Scope) -> Condition:
    need(scope.player is Player.YOU)
    return AtMost(Stat.YOUR_TURN)


# What has happened this turn.

CONDITION.add(
    r"(?:you've been attacked this step|a creature is attacking you|a player attacked you during their last turn"
    r"|[\w ]+ entered under an opponent's control this turn)",
    lambda s: NEVER,
)
CONDITION.add(r"no creatures attacked this turn", lambda s: AtMost(Stat.ATTACKERS))
CONDITION.add(
    r"you attacked with creatures with total power (\d+ or greater) this combat",
    lambda s, n: _total_size(s, "attacking creatures you control", "power", n),
)
CONDITION.add(
    r"you've cast both an? (.+) and an? (.+) this turn",
    lambda s, *kinds: AllOf(tuple(AtLeast(spells_cast(s, kind)) for kind in kinds)),
)
CONDITION.add(r"you(?:'ve)? gained life this turn", lambda s: AtLeast(Stat.LIFE_GAINED))
CONDITION.add(r"you(?:'ve)? lost life this turn", lambda s: AtLeast(ThisTurn(Event.LOSE_LIFE)))
CONDITION.add(
    r"you(?:'ve)? gained (or|and) lost life this turn",
    lambda s, word: (AnyOf if word == "or" else AllOf)((AtLeast(Stat.LIFE_GAINED), AtLeast(ThisTurn(Event.LOSE_LIFE)))),
)
CONDITION.add(rf"you(?:'ve)? gained {HOW_MANY} life this turn", lambda s, n: compare(Stat.LIFE_GAINED, n))
CONDITION.add(rf"you(?:'ve drawn| drew) {HOW_MANY} cards? this turn", lambda s, n: compare(Stat.CARDS_DRAWN, n))
CONDITION.add(rf"you(?:'ve)? cast {HOW_MANY} (.+) this turn", lambda s, n, what: compare(spells_cast(s, what), n))
CONDITION.add(r"you(?:'ve)? cast (another .+) this turn", lambda s, what: AtLeast(spells_cast(s, what)))
CONDITION.add(r"you (?:haven't|didn't) cast an? (.+) this turn", lambda s, what: AtMost(spells_cast(s, what)))
CONDITION.add(r"you(?:'ve)? attacked(?: with a creature)? this turn", lambda s: AtLeast(Stat.ATTACKERS))
CONDITION.add(r"you didn't attack with a creature this turn", lambda s: AtMost(Stat.ATTACKERS))
CONDITION.add(rf"you attacked with {HOW_MANY} (.+) this turn", lambda s, *parts: _happened(s, Event.ATTACKS, *parts))
CONDITION.add(
    r"(?:you had a land (?:you control )?enter|a land (?:you control )?entered(?: under your control)?) this turn",
    lambda s: AtLeast(Stat.LANDS_ENTERED),
)
CONDITION.add(r"you(?:'ve)? played a land this turn", lambda s: AtLeast(ThisTurn(Event.PLAYED)))
CONDITION.add(r"you (?:didn't play|haven't played) a land this turn", lambda s: AtMost(ThisTurn(Event.PLAYED)))
CONDITION.add(r"you descended this turn", lambda s: AtLeast(ThisTurn(Event.BURIED, Filter.of("permanent"))))
CONDITION.add(r"you(?:'ve)? created a token this turn", lambda s: AtLeast(ThisTurn(Event.ENTERS, Filter.of("token"))))
CONDITION.add(r"a spell was warped this turn", lambda s: AtLeast(Counters("warped this turn", Player.YOU)))
CONDITION.add(rf"{HOW_MANY} creatures attacked this turn", lambda s, n: compare(Stat.ATTACKERS, n))
CONDITION.add(r"your team gained life this turn", lambda s: AtLeast(Stat.LIFE_GAINED))
CONDITION.add(
    r"a creature is blocking|\w+ or more creatures are blocking it|an opponent controls (?:it|that creature)"
    r"|(?:~|it)(?:'s| is) (?:blocking|blocked|attacking a battle)|you control [\w ]+ you don't own"
    r"|(?:~|it) (?:blocked or was blocked by an? [\w ]+|was blocked|attacked a battle) this turn"
    r"|a creature died under an opponent's control this turn",
    lambda s: NEVER,
)
CONDITION.add(r"you(?:'ve)? committed a crime this turn", lambda s: AtLeast(ThisTurn(Event.SIGNAL, signal="crime")))
CONDITION.add(r"you (?:didn't lose|haven't lost) life this turn", lambda s: AtMost(Stat.LIFE_LOST))
CONDITION.add(rf"you(?:'ve)? lost {HOW_MANY} life this turn", lambda s, n: compare(Stat.LIFE_LOST, n))


@CONDITION.rule(r"you(?:'ve)? put (?:an?|one or more) (\+1/\+1 )?counters? on an? (.+) this turn")
@CONDITION.rule(
    r"(?:an?|one or more) (\+1/\+1 )?counters? (?:was|were) put on an? (.+?)(?: under your control)? this turn"
)
def _counters_were_put(scope: Scope, plus: str, what: str) -> Condition:
    return AtLeast(this_turn(scope, Event.COUNTERS if plus else Event.ANY_COUNTERS, what))


CONDITION.add(r"you(?:'ve)? surveilled this turn", lambda s: AtLeast(ThisTurn(Event.SURVEIL)))
_SOME = rf"(?:{HOW_MANY}|another)"
for _pattern, _event in (
    (rf"{_SOME} (.+?) died(?: under your control)? this turn", Event.DIES),
    (
        rf"{_SOME} (.+?) (?:you controlled )?(?:was|were) put into (?:a|your) graveyard from the battlefield this turn",
        Event.DIES,
    ),
    (rf"{_SOME} (.+?)(?: you controlled)? left the battlefield(?: under your control)? this turn", Event.LEAVES),
    (rf"{_SOME} (.+?) entered(?: under your control)? this turn", Event.ENTERS),
    (rf"{_SOME} (.+?) (?:was|were) put into your hand from the battlefield this turn", Event.RETURNED),
    (rf"you had {_SOME} (.+?) enter this turn", Event.ENTERS),
    (rf"you(?:'ve)? sacrificed {_SOME} (.+) this turn", Event.SACRIFICED),
):
    CONDITION.add(_pattern, lambda s, *parts, event=_event: _happened(s, event, *parts))
for _pattern, _event in (
    (rf"you(?:'ve)? (?:cycled or )?discarded {HOW_MANY} (.+) this turn", Event.DISCARDED),
    (rf"{HOW_MANY} (.+) left your graveyard this turn", Event.UNBURIED),
    (rf"{HOW_MANY} (.+) (?:was|were) put into your graveyard from anywhere this turn", Event.BURIED),
):
    CONDITION.add(_pattern, lambda s, n, what, event=_event: compare(ThisTurn(event, cards(s, what)), n))

# How this spell was cast.


@CONDITION.rule(r"(~|it|that spell|that creature) (was|wasn't) (kicked|bargained|evoked)")
def _was_paid(scope: Scope, spell: str, was: str, how: str) -> Condition:
    if how == "kicked" and recalled(scope, spell) is Ref.THAT:
        return Matches(Ref.THAT, Filter.of("kicked" if was == "was" else "-kicked"))
    return compare(own(scope, spell, Paid(_PAID[how])), "a" if was == "was" else "no")


@CONDITION.rule(r"(?:at least )?((?:\{[wubrgc]\})+) (was|wasn't) spent to cast (~|it)")
def _colors_spent(scope: Scope, mana: str, was: str, spell: str) -> Condition:
    name = "spent " + re.sub(r"[{}]", "", mana).upper()
    need(was == "was")  # otherwise we could pay with the colour and not say so
    return AtLeast(own(scope, spell, Paid(name)))


@CONDITION.rule(rf"at least (\w+) ({'|'.join(COLOR_WORDS)}|colorless) mana was spent to cast (~|it)")
def _adamant(scope: Scope, count: str, color: str, spell: str) -> Condition:
    return AtLeast(own(scope, spell, Paid("spent " + COLOR_WORDS.get(color, "C") * number(count))))


CONDITION.add(r"the gift (was|wasn't) promised", lambda s, was: compare(Paid("gift"), "a" if was == "was" else "no"))
CONDITION.add(r"(~|it) escaped", lambda s, spell: AtLeast(own(s, spell, Paid("escape"))))
CONDITION.add(r"~ was cast using teamwork", lambda s: AtLeast(Paid("teamwork")))
CONDITION.add(r"(~|it)'s (kicked|bargained)", lambda s, spell, how: _was_paid(s, spell, "was", how))
CONDITION.add(r"(?:~'s|its) (\w+) cost was paid", lambda s, name: AtLeast(Paid(name)))
CONDITION.add(rf"{HOW_MANY} mana was spent to cast (.+)", lambda s, n, spell: compare(mana_spent(s, spell), n))
CONDITION.add(
    rf"{HOW_MANY} colors of mana (?:was|were) spent to cast (~|it)",
    lambda s, n, spell: compare(own(s, spell, Stat.COLORS_SPENT), n),
)
CONDITION.add(r"no colored mana was spent to cast (~|it)", lambda s, spell: AtMost(own(s, spell, Stat.COLORS_SPENT)))
CONDITION.add(r"~ is the first spell you've cast this game", lambda s: AtLeast(Stat.FIRST_SPELL))
CONDITION.add(r"you cast ~ during your main phase", lambda s: AtLeast(Stat.MAIN_PHASE))
_CAST_FROM = {"": Stat.WAS_CAST, "hand": Stat.FROM_HAND, "graveyard": Stat.FROM_GRAVEYARD}
for _pattern in (r"you cast (~|it)", r"(~|it) was cast"):
    CONDITION.add(
        rf"{_pattern}(?: from (?:your|a) (hand|graveyard))?",
        lambda s, spell, zone: AtLeast(own(s, spell, _CAST_FROM[zone])),
    )
for _pattern in (r"you didn't cast (~|it)", r"(~|it) wasn't cast"):
    CONDITION.add(
        rf"{_pattern}(?: from (?:your|a) (hand|graveyard))?",
        lambda s, spell, zone: AtMost(own(s, spell, _CAST_FROM[zone])),
    )


CONDITION.add(r"~ was foretold", lambda s: AtLeast(Paid("foretell")))


@CONDITION.rule(r"you cast (~|it|that spell) (from .+)")
@CONDITION.rule(r"(~|it|that spell) was cast (from .+)")
def _cast_from(scope: Scope, spell: str, where: str) -> Condition:
    ref = some(recalled(scope, spell))
    test = Matches(ref, cards(scope, f"spell {where}", "spell"))
    if ref is Ref.SELF:
        return both(AtLeast(Stat.WAS_CAST), test)
    # Of another permanent, it is not known whether it was cast at all.
    need(ref is Ref.THAT and (scope.zone is Zone.ASIDE or where in ("from your hand", "from exile")))
    return test


# What one permanent or card is like.


def aims(scope: Scope, text: str) -> Condition:
    """What follows "targets"."""
    only, what = some(re.fullmatch(r"(only )?(?:an? single |an? |one or more )?(.+)", text)).groups("")
    return Aims(Filter.of("-other") if what == "~" else ours(scope, what), bool(only))


@CONDITION.rule(r"(?:it|that spell) (targets|doesn't target) (.+)")
def _targets(scope: Scope, verb: str, what: str) -> Condition:
    need(scope.it is Ref.THAT and scope.zone is Zone.ASIDE)
    return aims(scope, what) if verb == "targets" else Not(aims(scope, what))


_SUBJECT = r"(~|it|(?:that|the|enchanted|equipped) (?:\w+ )??\w+)"


@CONDITION.rule(rf"{_SUBJECT}(?:( isn't| wasn't|'s not| is not)|'s| is| was) (.+)")
def _is(scope: Scope, subject: str, negated: str, what: str) -> Condition:
    what = re.sub(r"^an? ", "", what.replace("and/or", "or"))
    need(not re.search(r"\b(and|other)\b", what))
    found = noun(scope, what)
    need(not found.theirs)
    # Neither a token nor what was there before an opponent's card moved is "a creature card".
    theirs = getattr(scope.last, "who", Player.YOU) is not Player.YOU
    need(found.kind != "card" or not (theirs or isinstance(scope.last, a.Create | a.CreateCopy)))
    ref = whose(scope, subject)
    test: Condition = Matches(ref, found.filter)
    match found.filter.clauses:
        case ((Where(AtLeast(Counters(mark))),),) if mark.startswith("mark "):
            test = AtLeast(Counters(mark, ref))
    return Not(test) if negated else test


@CONDITION.rule(rf"{_SUBJECT} (?:has|had) (?:{HOW_MANY} )?((?:\S+ )?counters?) on (?:it|~)")
def _has_counters(scope: Scope, holder: str, how_many: str, counters: str) -> Condition:
    return _counted(scope, how_many or "any", f"{counters} on {holder}")


@CONDITION.rule(rf"{_SUBJECT} (shares|doesn't share) {SHARED} with (.+)")
@CONDITION.rule(rf"{_SUBJECT} (has|doesn't have) the same (name) as (.+)")
def _shares(scope: Scope, subject: str, verb: str, what: str, other: str) -> Condition:
    of = whose(scope, subject)
    # `Shares` leaves out the card itself, which is what "another" means here.
    test = sharing(scope, what, of, other.replace("another ", "a "))
    need(not any(isinstance(part, Shares) and part.other is of for part in walk(test)))
    return Not(test) if "n't" in verb else test


@CONDITION.rule(rf"{_SUBJECT} has greater power or toughness than ~")
def _is_bigger(scope: Scope, subject: str) -> Condition:
    of = whose(scope, subject)
    return AnyOf(tuple(AtLeast(size(of), scale(size(Ref.SELF), plus=1)) for size in (Power, Toughness)))


@CONDITION.rule(rf"{_SUBJECT} (attacked|attacked or blocked|didn't attack|was dealt damage) this turn")
def _this_turn(scope: Scope, subject: str, deed: str) -> Condition:
    word = "damaged" if "dealt" in deed else "-attacked" if "n't" in deed else "attacked"
    return Matches(whose(scope, subject), Filter.of(word))


@CONDITION.rule(rf"{_SUBJECT} entered or was cast from (?:a|your) graveyard")
@CONDITION.rule(rf"{_SUBJECT} entered from your graveyard or you cast it from your graveyard")
def _came_from_the_graveyard(scope: Scope, subject: str) -> Condition:
    return Matches(whose(scope, subject), Filter.of("from_graveyard"))


@CONDITION.rule(rf"{_SUBJECT} (?:has|had|(doesn't have|didn't have)) (.+)")
def _has(scope: Scope, subject: str, negated: str, what: str) -> Condition:
    test = Matches(whose(scope, subject), Filter(tuple(QUALIFIER.read(scope, f"with {what}"))))
    return Not(test) if negated else test


CONDITION.add(
    rf"{_SUBJECT} (entered|didn't enter)(?: the battlefield)? this turn",
    lambda s, subject, verb: Matches(some(recalled(s, subject)), Filter.of("new" if verb == "entered" else "-new")),
)
CONDITION.add(
    rf"{_SUBJECT}(?:'s| is) attacking alone",
    lambda s, subject: AllOf(
        (Matches(some(recalled(s, subject)), Filter.of("attacking")), AtMost(Count(Filter.of("attacking")), 1))
    ),
)
CONDITION.add(r"~ is (?:still )?on the battlefield", lambda s: AtLeast(Count(Filter.of("-other"))))
CONDITION.add(r"there are five (colors among .+|basic land types among .+)", lambda s, what: _counted(s, "five", what))
CONDITION.add(
    rf"(?:{HOW_MANY}|another) (.+) (?:is|are) (attached to .+)",
    lambda s, n, *rest: compare(Count(ours(s, ("" if n else "other ") + " ".join(rest))), n or "any"),
)


@CONDITION.rule(r"an? (.+?)( you control| in your graveyard| exiled with ~|(?<=creature)) has (.+)")
def _one_has(scope: Scope, what: str, where: str, has: str) -> Condition:
    return AtLeast(EACH.read(scope, f"{what} with {has}{where}"))


@CONDITION.rule(
    rf"{_SUBJECT} has the (greatest|least) power or is tied for \w+ power among creatures on the battlefield"
)
def _is_extreme(scope: Scope, subject: str, way: str) -> Condition:
    return _has(scope, subject, "", f"the {way} power")


CONDITION.add(
    r"(it|that \w+) was (?:cast for its (\w+) cost|cast using ([\w-]+))",
    lambda s, spell, *name: AtLeast(own(s, spell, Paid("".join(name)))),
)


CONDITION.add(r"(.+) is (odd|even)", lambda s, what, parity: has_parity(AMOUNT.read(s, what), parity))


@CONDITION.rule(r"(.+?) is (?:at least (\w+) (?:greater|more) than |equal to |(?=\d+$))(.+)")
def _is_above(scope: Scope, first: str, margin: str, second: str) -> Condition:
    amount, value = AMOUNT.read(scope, first), AMOUNT.read(scope, second)
    if margin:
        return AtLeast(amount, scale(value, plus=number(margin)))
    return AllOf((AtLeast(amount, value), AtMost(amount, value)))


CONDITION.add(r"~ is attached to an? (.+)", lambda s, what: Matches(Ref.HOST, ours(s, what)))
CONDITION.add(
    rf"{_SUBJECT}(?:'s| is) attached to an? (.+)", lambda s, subject, what: AttachedTo(whose(s, subject), ours(s, what))
)
CONDITION.add(
    r"(.+) (?:is|was) (\w+ or \w+|exactly \d+|at least \w+)", lambda s, what, n: compare(AMOUNT.read(s, what), n)
)


@CONDITION.rule(r"(.+?) (?:is|was) (less|greater) than (or equal to )?(.+)")
def _against(scope: Scope, first: str, way: str, equal: str, second: str) -> Condition:
    amount, value = AMOUNT.read(scope, first), AMOUNT.read(scope, second)
    if way == "less":
        return AtMost(amount, scale(value, plus=0 if equal else -1))
    return AtLeast(amount, scale(value, plus=0 if equal else 1))


@CONDITION.rule(r"(.+?),? (and|or)(?: if)? ((?:you|your|there|an? \w+|it|~|no|that|the)(?:\b| ).+)")
def _joined(scope: Scope, first: str, word: str, second: str) -> Condition:
    return joined(word, CONDITION.read(scope, first), CONDITION.read(scope, second))
