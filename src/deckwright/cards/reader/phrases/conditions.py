"""What follows "if", "unless" and "as long as"."""

import re

from deckwright.cards.reader.grammar import AMOUNT, CONDITION, EACH, Scope, UnreadError, need, some
from deckwright.cards.reader.phrases.amounts import THEIR_HAND, mana_spent, own, scale, spells_cast, this_turn, whose
from deckwright.cards.reader.phrases.nouns import MEASURE, QUALIFIER, cards, noun, number, ours, recalled
from deckwright.cards.terms import (
    ANY_CARD,
    COLOR_WORDS,
    AllOf,
    Amount,
    AnyOf,
    AtLeast,
    AtMost,
    Condition,
    Count,
    Counters,
    Event,
    Filter,
    Matches,
    Not,
    Paid,
    Player,
    Ref,
    Stat,
    ThisTurn,
    Zone,
)

NEVER = AnyOf(())
ALWAYS = AllOf(())
_HOW_MANY = (
    r"(an?|no|any|\w+ or (?:more|fewer|less|greater)|at least \w+|exactly \w+|(?:fewer|less) than \w+|more than \w+)"
)
_HAND = Count(ANY_CARD, Zone.HAND)
_MONARCH = Counters("monarch", Player.YOU)
_PAID = {"kicked": "kicker", "bargained": "bargain", "evoked": "evoke"}
_OPPONENT = r"(?:an opponent|defending player|target opponent|your opponents)"


def negate(condition: Condition) -> Condition:
    match condition:
        case AtLeast(amount, value):
            return AtMost(amount, scale(value, plus=-1))
        case AtMost(amount, value):
            return AtLeast(amount, scale(value, plus=1))
        case AllOf(parts):
            return AnyOf(tuple(map(negate, parts)))
        case AnyOf(parts):
            return AllOf(tuple(map(negate, parts)))
        case Not(inner):
            return inner
    return Not(condition)


def both(first: Condition | None, second: Condition) -> Condition:
    return second if first is None else AllOf((first, second))


def exactly(amount: Amount, value: int) -> Condition:
    return AllOf((AtLeast(amount, value), AtMost(amount, value))) if value else AtMost(amount)


def compare(amount: Amount, how_many: str) -> Condition:
    match how_many.split():
        case ["any"]:
            return AtLeast(amount)
        case ["no"]:
            return AtMost(amount)
        case [n, "or", "fewer" | "less"]:
            return AtMost(amount, number(n))
        case ["exactly", n]:
            return exactly(amount, number(n))
        case ["fewer" | "less", "than", n]:
            return AtMost(amount, number(n) - 1)
        case ["more", "than", n]:
            return AtLeast(amount, number(n) + 1)
        case [n] | [n, "or", "more" | "greater"] | ["at", "least", n]:
            return AtLeast(amount, number(n))
    raise UnreadError


def _counted(scope: Scope, how_many: str, what: str) -> Condition:
    amount = EACH.read(scope, what)
    return _settled(compare(amount, how_many))


def _settled(condition: Condition) -> Condition:
    match condition:
        case AtLeast(int(amount), int(value)):
            return ALWAYS if amount >= value else NEVER
        case AtMost(int(amount), int(value)):
            return ALWAYS if amount <= value else NEVER
    return condition


def _happened(scope: Scope, event: Event, how_many: str, what: str) -> Condition:
    return _settled(compare(this_turn(scope, event, what if how_many else f"other {what}"), how_many or "a"))


# What is in play and in the other zones.


@CONDITION.rule(r"you control (an? .+?|another .+?),? and (an? .+|another .+)")
def _control_both(scope: Scope, *parts: str) -> Condition:
    return AllOf(tuple(CONDITION.read(scope, f"you control {part}") for part in parts))


@CONDITION.rule(r"there(?: is|'s) (an? .+ card) and (an? .+ card) in your graveyard")
def _both_in_graveyard(scope: Scope, *parts: str) -> Condition:
    return AllOf(tuple(CONDITION.read(scope, f"there is {part} in your graveyard") for part in parts))


@CONDITION.rule(rf"(?:{_OPPONENT} controls?) {_HOW_MANY} (.+)")
def _they_control(scope: Scope, how_many: str, what: str) -> Condition:
    need(noun(scope, what).kind == "permanent")
    return _settled(compare(0, how_many))


@CONDITION.rule(rf"you control {_HOW_MANY} (.+)")
def _you_control(scope: Scope, how_many: str, what: str) -> Condition:
    return compare(EACH.read(scope, what) if " with different " in what else Count(ours(scope, what)), how_many)


@CONDITION.rule(r"you control more (\w+) than (?:an|each|any|target|that) (?:opponent|other player)")
def _control_more(scope: Scope, what: str) -> Condition:
    return AtLeast(Count(ours(scope, what)))


@CONDITION.rule(rf"(.+ you control) have total {MEASURE} (\d+ or \w+)")
def _total_size(scope: Scope, what: str, measure: str, how_many: str) -> Condition:
    return compare(AMOUNT.read(scope, f"the total {measure} of {what}"), how_many)


@CONDITION.rule(r"that (?:player|opponent) controls (.+)")
def _that_player_controls(scope: Scope, what: str) -> Condition:
    return CONDITION.read(
        scope, ("you control " if some(scope.player) is Player.YOU else "an opponent controls ") + what
    )


CONDITION.add(r"you control (another .+)", lambda s, what: AtLeast(Count(ours(s, what))))
CONDITION.add(r"you control your commander", lambda s: AtLeast(Count(Filter.of("commander"))))
CONDITION.add(
    r"you control (?:the|a) creature with the greatest (?:power|toughness)(?: or tied for the greatest \w+)?"
    r"(?: among creatures on the battlefield)?",
    lambda s: AtLeast(Count(Filter.of("creature"))),
)
CONDITION.add(r"you don't control (an.+|a .+)", lambda s, what: negate(CONDITION.read(s, f"you control {what}")))
CONDITION.add(rf"{_OPPONENT} controls (?:at least \w+ )?more \w+ than you(?: do)?", lambda s: NEVER)
CONDITION.add(r"no opponent controls an? (.+)", lambda s, what: _they_control(s, "no", what))
CONDITION.add(rf"there(?: is| are|'s) {_HOW_MANY} (.+)", _counted)
CONDITION.add(
    rf"{_HOW_MANY} (.+) (?:is|are) (in your graveyard|exiled with ~|on the battlefield)",
    lambda s, n, what, where: _counted(s, n, f"{what} {where}"),
)
CONDITION.add(rf"{_HOW_MANY} (.+) (?:is|are) attacking", lambda s, n, what: _counted(s, n, f"attacking {what}"))
CONDITION.add(rf"you have {_HOW_MANY} (.*cards?) in hand", lambda s, n, what: _counted(s, n, f"{what} in your hand"))
CONDITION.add(rf"you have {_HOW_MANY} (opponents|.+ in your \w+)", _counted)
CONDITION.add(
    rf"your (library|graveyard) has {_HOW_MANY} cards in it", lambda s, z, n: _counted(s, n, f"cards in your {z}")
)

# Players.

CONDITION.add(rf"you have {_HOW_MANY} life", lambda s, n: compare(Stat.LIFE, n))
CONDITION.add(
    r"you have at least (\d+) life more than your starting life total",
    lambda s, n: AtLeast(Stat.LIFE, scale(Stat.STARTING_LIFE, plus=int(n))),
)
CONDITION.add(r"an opponent has (\d+ or more) life", lambda s, n: compare(Stat.OPPONENT_LIFE, n))
CONDITION.add(r"an opponent has (\d+ or less) life", lambda s, n: compare(Stat.OPPONENT_LIFE, n))
CONDITION.add(
    r"a player has (\d+ or less) life", lambda s, n: AnyOf((compare(Stat.LIFE, n), compare(Stat.OPPONENT_LIFE, n)))
)
CONDITION.add(r"you have the most life or are tied for most life", lambda s: AtLeast(Stat.LIFE, Stat.OPPONENT_LIFE))
CONDITION.add(r"an opponent has more cards in hand than you", lambda s: AtMost(_HAND, THEIR_HAND - 1))
CONDITION.add(r"you have more cards in hand than (?:each|an) opponent", lambda s: AtLeast(_HAND, THEIR_HAND + 1))
CONDITION.add(r"an opponent has more life than you", lambda s: AtLeast(Stat.OPPONENT_LIFE, scale(Stat.LIFE, plus=1)))
CONDITION.add(r"you have more life than each opponent", lambda s: AtLeast(Stat.LIFE, scale(Stat.OPPONENT_LIFE, plus=1)))
CONDITION.add(r"a player has (no|(?:one|two|three) or fewer) cards in hand", lambda s, n: compare(_HAND, n))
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
CONDITION.add(r"you have max speed", lambda s: AtLeast(Counters("speed", Player.YOU), 4))
CONDITION.add(rf"you have {_HOW_MANY} \{{e\}}", lambda s, n: compare(Counters("energy", Player.YOU), n))
CONDITION.add(rf"you have {_HOW_MANY} (experience counters?)", lambda s, n, what: _counted(s, n, f"{what} you have"))
CONDITION.add(r"it's your turn", lambda s: AtLeast(Stat.YOUR_TURN))
CONDITION.add(r"it(?:'s not your| isn't your|'s an opponent's) turn", lambda s: AtMost(Stat.YOUR_TURN))
CONDITION.add(r"it's the first combat phase of (?:the|your) turn", lambda s: AtMost(ThisTurn(Event.COMBAT), 1))
CONDITION.add(r"it's your main phase", lambda s: AtLeast(Stat.MAIN_PHASE))
CONDITION.add(
    r"it's your first, second, or third turn of the game",
    lambda s: AllOf((AtLeast(Stat.YOUR_TURN), AtMost(Stat.TURN, 3))),
)
CONDITION.add(r"you(?: weren't|'re not) the starting player", lambda s: AtLeast(Stat.ON_THE_DRAW))
CONDITION.add(r"you were the starting player", lambda s: AtMost(Stat.ON_THE_DRAW))


@CONDITION.rule(r"it(?:'s not| isn't) (?:their|that player's) turn")
def _not_their_turn(scope: Scope) -> Condition:
    need(scope.player is Player.YOU)
    return AtMost(Stat.YOUR_TURN)


# What has happened this turn.

CONDITION.add(rf"{_OPPONENT} (?:has |have )?(?:cast [\w ]+ spells?|searched their library) this turn", lambda s: NEVER)
CONDITION.add(
    r"(?:you've been attacked this step|a creature is attacking you|a player attacked you during their last turn"
    r"|an opponent (?:has )?gained life this turn|[\w ]+ entered under an opponent's control this turn)",
    lambda s: NEVER,
)
# Only the total is kept, so with several opponents it must be too great to share out below that number.
CONDITION.add(
    r"an opponent (?:has )?lost (\d+) or more life this turn",
    lambda s, n: AtLeast(Stat.OPPONENT_LIFE_LOST, scale(Stat.OPPONENTS, int(n) - 1, 1)),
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
CONDITION.add(rf"you(?:'ve)? gained {_HOW_MANY} life this turn", lambda s, n: compare(Stat.LIFE_GAINED, n))
CONDITION.add(rf"you(?:'ve drawn| drew) {_HOW_MANY} cards? this turn", lambda s, n: compare(Stat.CARDS_DRAWN, n))
CONDITION.add(rf"you(?:'ve)? cast {_HOW_MANY} (.+) this turn", lambda s, n, what: compare(spells_cast(s, what), n))
CONDITION.add(r"you(?:'ve)? cast (another .+) this turn", lambda s, what: AtLeast(spells_cast(s, what)))
CONDITION.add(r"you (?:haven't|didn't) cast an? (.+) this turn", lambda s, what: AtMost(spells_cast(s, what)))
CONDITION.add(r"an opponent (?:has )?lost life this turn", lambda s: AtLeast(Stat.OPPONENT_LIFE_LOST))
CONDITION.add(r"you(?:'ve)? attacked(?: with a creature)? this turn", lambda s: AtLeast(Stat.ATTACKERS))
CONDITION.add(r"you didn't attack with a creature this turn", lambda s: AtMost(Stat.ATTACKERS))
CONDITION.add(rf"you attacked with {_HOW_MANY} (.+) this turn", lambda s, *parts: _happened(s, Event.ATTACKS, *parts))
CONDITION.add(
    r"(?:you had a land (?:you control )?enter|a land (?:you control )?entered(?: under your control)?) this turn",
    lambda s: AtLeast(Stat.LANDS_ENTERED),
)
CONDITION.add(r"you(?:'ve)? played a land this turn", lambda s: AtLeast(ThisTurn(Event.PLAYED)))
CONDITION.add(r"you (?:didn't play|haven't played) a land this turn", lambda s: AtMost(ThisTurn(Event.PLAYED)))
CONDITION.add(r"you descended this turn", lambda s: AtLeast(ThisTurn(Event.BURIED, Filter.of("permanent"))))
CONDITION.add(r"you(?:'ve)? created a token this turn", lambda s: AtLeast(ThisTurn(Event.ENTERS, Filter.of("token"))))
CONDITION.add(r"you(?:'ve)? surveilled this turn", lambda s: AtLeast(ThisTurn(Event.SURVEIL)))
_SOME = rf"(?:{_HOW_MANY}|another)"
for _pattern, _event in (
    (rf"{_SOME} (.+?) died(?: under your control)? this turn", Event.DIES),
    (rf"{_SOME} (.+?) (?:was|were) put into (?:a|your) graveyard from the battlefield this turn", Event.DIES),
    (rf"{_SOME} (.+?)(?: you controlled)? left the battlefield(?: under your control)? this turn", Event.LEAVES),
    (rf"{_SOME} (.+?) entered(?: under your control)? this turn", Event.ENTERS),
    (rf"you had {_SOME} (.+?) enter this turn", Event.ENTERS),
    (rf"you(?:'ve)? sacrificed {_SOME} (.+) this turn", Event.SACRIFICED),
):
    CONDITION.add(_pattern, lambda s, *parts, event=_event: _happened(s, event, *parts))
for _pattern, _event in (
    (rf"you(?:'ve)? (?:cycled or )?discarded {_HOW_MANY} (.+) this turn", Event.DISCARDED),
    (rf"{_HOW_MANY} (.+) left your graveyard this turn", Event.UNBURIED),
    (rf"{_HOW_MANY} (.+) (?:was|were) put into your graveyard from anywhere this turn", Event.BURIED),
):
    CONDITION.add(_pattern, lambda s, n, what, event=_event: compare(ThisTurn(event, cards(s, what)), n))

# How this spell was cast.


@CONDITION.rule(r"(~|it) (was|wasn't) (kicked|bargained|evoked)")
def _was_paid(scope: Scope, spell: str, was: str, how: str) -> Condition:
    return compare(own(scope, spell, Paid(_PAID[how])), "a" if was == "was" else "no")


@CONDITION.rule(r"(?:at least )?((?:\{[wubrgc]\})+) (was|wasn't) spent to cast (~|it)")
def _colors_spent(scope: Scope, mana: str, was: str, spell: str) -> Condition:
    name = "spent " + re.sub(r"[{}]", "", mana).upper()
    need(was == "was")  # otherwise we could pay with the colour and not say so
    return AtLeast(own(scope, spell, Paid(name)))


@CONDITION.rule(rf"at least (\w+) ({'|'.join(COLOR_WORDS)}) mana was spent to cast (~|it)")
def _adamant(scope: Scope, count: str, color: str, spell: str) -> Condition:
    return AtLeast(own(scope, spell, Paid("spent " + COLOR_WORDS[color] * number(count))))


CONDITION.add(r"the gift (was|wasn't) promised", lambda s, was: compare(Paid("gift"), "a" if was == "was" else "no"))
CONDITION.add(r"(~|it) escaped", lambda s, spell: AtLeast(own(s, spell, Paid("escape"))))
CONDITION.add(r"~ was cast using teamwork", lambda s: AtLeast(Paid("teamwork")))
CONDITION.add(r"(~|it)'s (kicked|bargained)", lambda s, spell, how: _was_paid(s, spell, "was", how))
CONDITION.add(r"(?:~'s|its) (\w+) cost was paid", lambda s, name: AtLeast(Paid(name)))
CONDITION.add(rf"{_HOW_MANY} mana was spent to cast (.+)", lambda s, n, spell: compare(mana_spent(s, spell), n))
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


@CONDITION.rule(r"~ was (?:cast from exile|foretold)")
def _from_exile(scope: Scope) -> Condition:
    need("Foretell" in (scope.face.text or ""))  # which is then the way to cast it from neither of these
    return AllOf((AtLeast(Stat.WAS_CAST), AtMost(Stat.FROM_HAND), AtMost(Stat.FROM_GRAVEYARD)))


CONDITION.add(
    r"~ was cast from anywhere other than your hand", lambda s: AllOf((AtLeast(Stat.WAS_CAST), AtMost(Stat.FROM_HAND)))
)

# What one permanent or card is like.

_SUBJECT = r"(~|it|(?:that|the|enchanted|equipped) (?:\w+ )??\w+)"


@CONDITION.rule(rf"{_SUBJECT}(?:( isn't| wasn't|'s not| is not)|'s| is| was) (.+)")
def _is(scope: Scope, subject: str, negated: str, what: str) -> Condition:
    what = re.sub(r"^an? ", "", what)
    need(not re.search(r"\b(and|other)\b", what))
    found = noun(scope, what)
    need(not found.theirs)
    test = Matches(whose(scope, subject), found.filter)
    return Not(test) if negated else test


@CONDITION.rule(rf"{_SUBJECT} (?:has|had) {_HOW_MANY} ((?:\S+ )?counters?) on (?:it|~)")
def _has_counters(scope: Scope, holder: str, how_many: str, counters: str) -> Condition:
    return _counted(scope, how_many, f"{counters} on {holder}")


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
CONDITION.add(r"~ is attached to an? (.+)", lambda s, what: Matches(Ref.HOST, ours(s, what)))
CONDITION.add(
    r"(.+) (?:is|was) (\w+ or \w+|exactly \d+|at least \w+)", lambda s, what, n: compare(AMOUNT.read(s, what), n)
)


@CONDITION.rule(r"(.+?) (?:is|was) (less|greater) than (or equal to )?(.+)")
def _against(scope: Scope, first: str, way: str, equal: str, second: str) -> Condition:
    amount, value = AMOUNT.read(scope, first), AMOUNT.read(scope, second)
    if way == "less":
        return AtMost(amount, scale(value, plus=0 if equal else -1))
    return AtLeast(amount, scale(value, plus=0 if equal else 1))


@CONDITION.rule(r"(.+?),? (and|or)(?: if)? ((?:you|your|there|an? \w+|it|~)(?:\b| ).+)")
def _joined(scope: Scope, first: str, word: str, second: str) -> Condition:
    parts = (CONDITION.read(scope, first), CONDITION.read(scope, second))
    return AllOf(parts) if word == "and" else AnyOf(parts)
