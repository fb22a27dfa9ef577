"""Clauses that we cannot read: what kind they are, and what we give up so that they cannot flatter a card."""

import re

from deckwright.cards.abilities import Caution, Ignored
from deckwright.cards.card import Face
from deckwright.cards.reader.grammar import Source
from deckwright.cards.reader.harmless import drawback
from deckwright.cards.reader.text import normalise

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
    r"|(aftermath|epic|enchant|cumulative upkeep|echo|fading|vanishing|champion|phasing|tribute|decayed)\b|wither$"
)
# Drawbacks that do no harm while the creature stays at home.
_ONLY_IN_ATTACK = re.compile(
    r"~ (?:can't attack|can only attack|attacks|assigns no combat damage|gets -\S+/[+-]0|(?:has|gains) defender)"
    r"|(?:it|they) can't attack|prevent all (?:combat )?damage (?:that would be dealt (?:to and dealt )?by"
    r"|it would deal)"
)
_ON_ATTACKING = re.compile(
    r"when(?:ever)? ~ (?:attacks|deals combat damage)(?! or (?:enters|dies))|if ~ (?:attacks|would deal combat damage)"
)
# Closing sentences that are no price, so that the rest of an ability may run without them.
UPSIDE = re.compile(
    r"(then )?(learn|proliferate|populate|the ring tempts you|venture into the dungeon|you become the monarch"
    r"|you (take the initiative|get [{e}]+)|(create|amass|manifest|incubate|earthbend|discover) [^.]*"
    r"|(it|~) (explores|connives)"
    r"|if (that|a) [\w ]+ would die this turn, exile it instead"
    r"|(when that mana is spent|(if|when) you spend this mana to cast your commander,) [^.]*"
    r"|this ability costs \S+ less [^.]*)"
)


def keyword_name(text: str) -> str | None:
    found = _KEYWORD.match(text)
    short = len(text.split()) <= 6 or "—" in text or text.startswith("enchant ")
    return found[1] if found and short else None


def ignore(face: Face, text: str, printed: str) -> Ignored:
    """`text` is the normalised form of `printed`."""
    kind = keyword_name(text) or next((kind for start, kind in _KINDS if start.match(text)), "a static ability")
    return Ignored(kind, _caution(face, text, printed), printed)


def _caution(face: Face, text: str, printed: str) -> Caution:
    if _BARS_CASTING.match(text):
        return Caution.UNPLAYABLE
    if not face.is_permanent or _is_optional(text):
        return Caution.NONE
    harm = drawback(text) or _granted_drawback(face, text, printed)
    if harm is None:
        return Caution.NONE
    alone = ". " not in text and "creature" in face.types
    if _ON_ATTACKING.match(text) or (alone and _ONLY_IN_ATTACK.match(harm)):
        return Caution.NO_ATTACK
    return Caution.ENTERS_TAPPED if re.fullmatch(r"(~|it) enters tapped( unless .+)?", harm) else Caution.UNPLAYABLE


def _is_optional(text: str) -> bool:
    """Whether we need not use it: an activated ability, or a keyword other than those that bar casting."""
    return bool(_KEYWORD.match(text) or re.match(r"(?!when|at |if )[^.:]+: ", text))


def _granted_drawback(face: Face, text: str, printed: str) -> str | None:
    """A static ability may hand a drawback to our permanents, in quotes."""
    if re.match(r"when|at |[ivx, ]+ —|(once [^,]+, )?you may ", text):
        return None
    source = Source(face)
    normalise(source, printed)
    return next(filter(None, (drawback(quote) for quote in source.quotes if not _is_optional(quote))), None)
