"""Clauses that we cannot read: what kind they are, and what we give up so that they cannot flatter a card."""

import re

from deckwright.cards.abilities import Caution, Ignored
from deckwright.cards.card import Face

_KEYWORDS = """
    aftermath amplify ascend assist awaken backup bargain bestow blitz bloodthirst buyback cascade casualty champion
    changeling cipher cleave companion compleated conspire convoke craft crew daybound decayed delve demonstrate
    dethrone devour disguise disturb dredge echo embalm emerge enchant encore enlist entwine epic equip escalate escape
    eternalize evolve exploit fading firebending flashback foretell freerunning fuse gift graft gravestorm harmonize
    haunt hideaway impending improvise increment kicker madness mayhem megamorph melee mentor miracle modular morph
    multikicker mutate myriad nightbound ninjutsu offspring overload paradigm partner persist phasing plot prototype prowl
    ravenous rebound reconfigure recover renown replicate retrace riot ripple saddle scavenge sneak soulbond soulshift
    splice spree squad station storm sunburst suspend teamwork tiered toxic training transfigure tribute undaunted
    undying unearth unleash vanishing web-slinging
"""
_KEYWORD = re.compile(
    rf"({'|'.join(_KEYWORDS.split())}|cumulative upkeep|level up|start your engines|umbra armor|job select|read ahead)"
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
    r"cast ~ only|you can't (cast|play) ~|~ can't be cast|spend only|as an additional cost to cast ~, (?!you may)"
    r"|~ costs \S+ more|if ~ would enter|aftermath|epic|enchant |(cumulative upkeep|echo|fading|vanishing|champion|phasing)\b"
    r"|you can't spend mana to cast|as ~ enters, (sacrifice|discard|exile|return|pay|lose)"
)
_BARS_ATTACKING = re.compile(
    r"~ can't attack|~ can only attack|decayed|~ (isn't|is not) a creature|(~|it) assigns no combat damage"
    r"|prevent all (combat )?damage that would be dealt (to and dealt )?by ~|~ enters with [^.]*(stun|-1/-1)|~ gets -"
)
_HARM = re.compile(
    r"(?<!you )(?<!opponent )(?<!player )\bsacrifice (?!that token|them|those|the token|it at)|(?:^|, |then |and )discard "
    r"|\b(you|each player|that player|its controller) (loses?|discards?|sacrifices?|skips?)\b|\band lose \w+ life"
    r"|damage to (you|each player|each creature(?! (your|an) opp)|each other creature|its controller|itself)|\bskip your"
    r"|\b(you|players|each player|creatures|spells) (you control )?can't (?!lose|be |block|gain)|can cast (no more|spells only)"
    r"|(doesn't|don't) untap|\b(return|exile|destroy|shuffle|tap) ~(?! from your graveyard|, then return)"
    r"|(player|opponent) gains control|opponent (gains? \w+ life|creates)|(?<!opponents control )\bgets? -"
    r"|(?<!opponents cast )costs? \S+ more|(destroy|exile|return) (all|each) (?![^.]*opponent)|(?<!opponents control )enter tapped"
    r"|(return|exile|destroy) (an?|another|two|target) [\w ]+ you control(?!, then return)|^nonbasic lands are|counter that spell"
    r"|, sacrifice it\b(?! at)|your maximum hand size is|exile (it|that card) instead"
)
# Wordings that the grammar reads only in part, always to our own loss.
CAVEATS = [
    (re.compile(pattern), kind)
    for pattern, kind in (
        (r"\bshroud\b|protection from", "shroud or protection against our own spells"),
        (r"or one mana of the chosen color", "mana of a chosen colour"),
        (r"^warp\b", "casting it again after warp"),
        (r"you unlock this door", "unlocking a door later"),
    )
]
# Closing sentences that can only help, so that the rest of an ability may run without them.
UPSIDE = re.compile(
    r"(then )?(learn|proliferate|populate|the ring tempts you|venture into the dungeon|you (become the monarch|get [{e}]+)"
    r"|you take the initiative|(create|amass|manifest|incubate|earthbend|discover) [^.]*|(it|~) (explores|connives)"
    r"|when that mana is spent [^.]*|this ability costs \S+ less [^.]*)"
)


def keyword_name(text: str) -> str | None:
    found = _KEYWORD.match(text)
    return found[1] if found and (len(text.split()) <= 6 or "—" in text or text.startswith("enchant ")) else None


def ignore(face: Face, text: str, printed: str) -> Ignored:
    """`text` is the normalised form of `printed`."""
    kind = keyword_name(text) or next((kind for start, kind in _KINDS if start.match(text)), "a static ability")
    return Ignored(kind, _caution(face, text), printed)


def _caution(face: Face, text: str) -> Caution:
    if _BARS_CASTING.match(text):
        return Caution.UNPLAYABLE
    if not face.is_permanent or re.match(r"[^.:]+: ", text) or (keyword_name(text) and text != "decayed"):
        return Caution.NONE  # we need not use it
    if _BARS_ATTACKING.search(text) and "creature" in face.types and not _HARM.search(text.replace("~ gets -", "")):
        return Caution.NO_ATTACK
    if _HARM.search(re.sub(r"\byou may [^.]*(\. (if|when) you do, [^.]*)?", "", _after_event(text))):
        attacking = re.match(r"whenever ~ (attacks|deals combat damage)(?! or enters)", text)
        return Caution.NO_ATTACK if attacking else Caution.UNPLAYABLE
    return Caution.ENTERS_TAPPED if re.search(r"(~|it) enters tapped", text) else Caution.NONE


def _after_event(text: str) -> str:
    return ", " + text.partition(", ")[2] if text.startswith("when") else text
