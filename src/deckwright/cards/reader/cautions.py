"""Clauses that we cannot read: what kind they are, and what we give up so that they cannot flatter a card."""

import re

from deckwright.cards.abilities import Caution, Ignored
from deckwright.cards.card import Face

_KEYWORDS = """
    aftermath amplify ascend assist awaken backup bargain bestow blitz bloodthirst buyback cascade casualty champion
    changeling cipher cleave companion compleated conspire convoke craft crew daybound decayed delve demonstrate
    dethrone devour disguise disturb dredge echo embalm emerge enchant encore enlist entwine epic equip escalate
    escape eternalize evolve exploit fading firebending flashback foretell freerunning fuse gift graft gravestorm
    harmonize haunt hideaway impending improvise increment kicker madness mayhem megamorph melee mentor miracle
    modular morph multikicker mutate myriad nightbound ninjutsu offspring overload paradigm partner persist phasing
    plot prototype prowl ravenous rebound reconfigure recover renown replicate retrace riot ripple saddle scavenge
    sneak soulbond soulshift splice spree squad station storm sunburst suspend teamwork tiered toxic training
    transfigure tribute undaunted undying unearth unleash vanishing web-slinging
"""
_KEYWORD = re.compile(
    rf"({'|'.join(_KEYWORDS.split())}|cumulative upkeep|level up|start your engines|umbra armor|job select"
    "|read ahead)"
    r"\b(?! ~| it\b| target)"
)
_KINDS = [
    (re.compile(pattern), kind)
    for pattern, kind in (
        (r"[ivx, ]+ —", "a chapter"),
        (r"[+-]?[\dx]+:", "a loyalty ability"),
        (r"[^.:]+: add ", "a mana ability"),
        (r"[^.:]+: ", "an activated ability"),
        (r"when[^,]* enters?\b", "an enters trigger"),
        (r"when[^,]* attacks?\b", "an attack trigger"),
        (r"when[^,]* (dies?|leaves?)\b", "a leaves trigger"),
        (r"when[^,]* casts?\b", "a cast trigger"),
        (r"when[^,]* damage\b", "a damage trigger"),
        (r"at [^,]*upkeep", "an upkeep trigger"),
        (r"when|at ", "a trigger"),
        (r"as an additional cost", "an additional cost"),
        (r".*(costs? \S+ (less|more)|rather than pay|without paying)", "a change of cost"),
        (r"as ~ enters|~ enters", "how it enters"),
        (r"if .* would ", "a replacement effect"),
    )
]
_BARS_CASTING = re.compile(
    r"cast ~ only|you can't (cast|play) ~|~ can't be cast|spend only|you can't spend mana to cast"
    r"|as an additional cost to cast ~, (?!you may)|~ costs \S+ more |if ~ would enter"
    r"|as ~ enters, (sacrifice|discard|exile|return|pay|lose|you lose)"
    r"|(aftermath|epic|enchant|cumulative upkeep|echo|fading|vanishing|champion|phasing)\b"
)
_BARS_ATTACKING = re.compile(
    r"~ can't attack|~ can only attack|^decayed|~ (isn't|is not) a creature|(~|it) assigns no combat damage"
    r"|prevent all (combat )?damage that would be dealt (to and dealt )?by ~|~ enters [^.]*(stun|-1/-1)"
    r"|~ attacks, [^.]*stun counters? on it"
    r"|~ gets -|~ (has|gains) defender|~ phases out|tribute|\bit can't attack"
    r"|^when(ever)? ~ attacks( or blocks)?, (sacrifice|destroy|return|exile|put|shuffle) it\b(?! on)"
)
_HARMS = (
    r"(?<!opponent )(?<!player )\bsacrifice (?!that token|them|those|the token|(it|that \w+) at)",
    r"(^|, |then |and )(?<!card, then )(?<!cards, then )discard (?!a card\. if you do)",
    r"\b(you|each player|that player|its controller) (loses?|discards?|sacrifices?|skips?)\b",
    r"\b(and lose \w+ life|skip your|your maximum hand size is|counter that (spell|ability)|you lose the game)",
    r"damage to (you\b|each player|each (other )?creature(?! (your|an) opp)|its controller|itself)",
    r"\b(you|players?|creatures|spells|lands) (you control )?can't (?!lose|be |block|gain|attack you)",
    r"can (cast no more|cast spells only|attack each combat)|(doesn't|don't) untap|can't be (cast|activated|played)",
    r"\b(return|exile|destroy|shuffle|tap) ~(?! from your graveyard|, then return| to the battlefield)",
    r"\bgains control|that player returns|each player's[^.]* damage to that player|~ can be attached only",
    r"-\d/-\d counters? on (~|each|target creature you)|opponent (gains? \w+ life|creates)",
    r"(?<!opponents control )(?<!opponent controls )\b(gets? -|enter tapped)|(?<!opponents cast )costs? \S+ more",
    r"(destroy|exile|return) (all|each) (?![^.]*(opponent|graveyard))",
    r"(return|exile|destroy) (an?|another|two|three|target) [\w ]+ you control(?!, then return)",
    r"^(nonbasic |all )?(lands|creatures) (are|lose)|graveyard from anywhere, exile|don't cause abilities",
    r"^if (?![^,]*(opponent|dealt damage))[^,]* would (die|enter)[^,]*, exile|players skip|\bplayers can [^.]* only",
    r"remove [\w ]+ \+1/\+1 counters? from (it|~)|owner's hand each|deals half that damage|lose all abilities",
    r"~ can't (be equipped|have counters)",
    r"(?<!up to one )(destroy|exile) target (creature|permanent)(?![^.]*(card|opp))",
)
_HARM = re.compile("|".join(_HARMS))
# Closing sentences that are no price, so that the rest of an ability may run without them.
UPSIDE = re.compile(
    r"(then )?(learn|proliferate|populate|the ring tempts you|venture into the dungeon|you become the monarch"
    r"|you (take the initiative|get [{e}]+)|(create|amass|manifest|incubate|earthbend|discover) [^.]*"
    r"|(it|~) (explores|connives)"
    r"|if (that|a) [\w ]+ would die this turn, exile it instead"
    r"|when that mana is spent [^.]*|this ability costs \S+ less [^.]*)"
)


def keyword_name(text: str) -> str | None:
    found = _KEYWORD.match(text)
    short = len(text.split()) <= 6 or "—" in text or text.startswith("enchant ")
    return found[1] if found and short else None


def ignore(face: Face, text: str, printed: str) -> Ignored:
    """`text` is the normalised form of `printed`."""
    kind = keyword_name(text) or next((kind for start, kind in _KINDS if start.match(text)), "a static ability")
    return Ignored(kind, _caution(face, text), printed)


def _caution(face: Face, text: str) -> Caution:
    if _BARS_CASTING.match(text):
        return Caution.UNPLAYABLE
    if not face.is_permanent or re.match(r"[^.:]+: ", text) or (keyword_name(text) and text != "decayed"):
        return Caution.NONE  # we need not use it
    if (
        _BARS_ATTACKING.search(text)
        and "creature" in face.types
        and not _HARM.search(re.sub(r"~ gets -|-1/-1", "", text))
    ):
        return Caution.NO_ATTACK
    if _HARM.search(re.sub(r"\byou may [^.]*(\. (if|when) you do, [^.]*)?", "", _after_event(text))):
        attacking = re.match(r"whenever ~ (attacks|deals combat damage)(?! or enters)", text)
        return Caution.NO_ATTACK if attacking else Caution.UNPLAYABLE
    return Caution.ENTERS_TAPPED if re.search(r"(~|it) enters tapped", text) else Caution.NONE


def _after_event(text: str) -> str:
    return ", " + text.partition(", ")[2] if text.startswith("when") else text
