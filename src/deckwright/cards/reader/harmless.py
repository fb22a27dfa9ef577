"""Whether a trigger or static ability that we cannot read may be left out without flattering its card.

It may only if each of its instructions is of a kind that is known to cost us nothing. Any other wording is a drawback.
"""

import re

_THEY = (
    r"(?:(?:each|target|an|that|the chosen|enchanted|another target|up to \w+ target"
    r"|any number of target) (?:other )?opponents?"
    r"|your opponents|defending player|each other player|(?:up to \w+ |any number of )?target players?)"
)
_THEIRS = (
    r"(?:opponents? controls?|you don't control|you don't own|defending player controls|target player controls"
    r"|opponent's|opponents'|target player's|defending player's|blocking)"
)
_HELPS = (
    r"(?:gets? (?:an additional )?(?:\+\S+/[+-]\S+)|gains?(?! control| defender)|ha(?:s|ve)(?! defender| base"
    r"| shroud| phasing)"
    r"|can't be (?:blocked|countered|the target|regenerated|prevented|sacrificed|destroyed|copied)|can't block"
    r"|can block|can't attack you"
    r"|must be blocked|blocks?|can attack|explores?|connives?|endures?|saddles|crews|assigns? combat damage equal"
    r"|(?:enters?|escapes) with(?![^.]*(?:-\d/|stun))|becomes prepared|perpetually gets \+)"
)
_HARSH = (
    r"(?:can't|loses?|no(?! abilities)|sacrifices?|destroy|exiles?|returns?|tap|deals?|discards?|unless|until|who"
    r"|that (?:don't|doesn't|ha\w+))\b"
)
# Instructions that give us something, or take only from an opponent.
_GOOD = (
    r"(?:you )?(?:may|can(?!'| cast (?:no more|spells only)))\b",
    r"each (?:other )?player (?:may|votes|secretly|reveals|draws|searches|creates an? treasure|mills|chooses"
    r"|returns [^.]*graveyard)",
    r"(?:you )?(?:draws?|create|scry|surveil|investigate|proliferate|populate|amass|incubate|manifest|cloak|discover"
    r"|learn"
    r"|venture|bolster|support|adapt|earthbend|add|untap|gain (?!protection)|get (?!\w+ (?:poison|rad))|win|look at"
    r"|reveal|search"
    r"|choose|secretly|note|name|roll|flip a coin|flip \w+ coins|clash|vote|copy|cast|play|double|triple|regenerate"
    r"|goad|detain"
    r"|suspect|attach|open|assemble|seek|conjure|shuffle$|take (?:an extra|the initiative)|become the monarch"
    r"|time travel"
    r"|repeat|distribute|move|mill|turn [^.]* face up|convert|transform|meld|spend this mana|have (?:no max|hexproof"
    r"|protection|shroud)"
    r"|don't lose|can't lose|control enchanted|do (?:this|the same))\b",
    rf"you and (?:{_THEY}|that player|each opponent [^.]*) (?:each )?(?:create|draw|may)|damage doesn't cause you"
    r"|that source deals damage equal|[^.]* enters tapped and attacking|attacks this combat$"
    r"|the attacking player draws",
    r"hexproof from|that attacking player (?:creates|draws|may)|(?:the|its) [\w-]+ cost is equal|those votes are"
    r"|count the"
    r"|the ring tempts you|there(?:'s| is) an additional|this (?:ability|effect|mana)|x (?:is|can't)|round "
    r"|the same is true"
    r"|it's still|they're still|it becomes (?:day|night)|starting with|mana of any type|any player may",
    r"put (?![^.]*(?:-\d/-\d|-0/|stun))[^.]*(?:counters?|stickers?) on",
    r"(?:you )?(?:put|return) [^.]*(?:onto the battlefield|to the battlefield|cards? [^.]*(?:in)?to (?:your"
    r"|its owner's) hand)",
    r"(?:you )?(?:put|shuffle|exile) (?:the rest|the other|all other cards|one|two|any number of them)\b",
    r"exile (?:the top (?:\w+ |that many )?cards?|cards from the top|that many cards from the top)",
    r"(?:exile|return|put|shuffle) [^.]*target [^.]*cards? [^.]*graveyard",
    rf"(?:(?!{_HARSH})[\w~',/+-]+ )*?{_HELPS}(?!\w)",
    rf"{_THEY}\b(?! (?:gains?|creates?|may))(?!'s controller)",
    rf"(?![^.]*(?:you control|~ and|gains control|exchange))[^.]*{_THEIRS}",
    r"[^.]*\b(?:up to \w+|any number of) (?!cards)",
    rf"[^.]*deals? [^.]*damage[^.]* (?:to|among) (?:any (?:other )?target|{_THEY}|the player or|one, two|one or two"
    r"|each of)",
    r"[^.]* costs? \S+ less|[^.]* an additional time|[^.]*'s (?:power|toughness)[^.]* equal to",
    r"prevent (?:all but \w+|half|\w+ of) (?:of )?that damage|prevent [^.]*dealt to (?!and dealt|players)"
    r"|[^.]* in addition to (?:its|their) other",
    r"(?:it|they|~|s?he) (?:deals?|enters? (?:tapped and )?attacking|produces? (?:twice|three))[^.]*(?:double|twice"
    r"|triple|plus)",
    r"[^.]*(?:tokens plus|twice that many|that many plus|twice that much|that much life plus)",
)
_HARMLESS = re.compile("|".join(_GOOD))
# These spoil an instruction that starts well.
_SPOILS = re.compile(r"gains control|exchange|lose the game(?<!'t lose the game)|under (?:an opponent's|the) control")
# Once an ability has brought something in, or turned to an opponent, the rest of it is about that.
_BRINGS = re.compile(
    r"(?:you )?(?:may|create|populate|search|reveal|look at|mill|copy|gain control|exile (?:the top|cards from))"
    rf"|{_THEY}"
    rf"|[^.]*(?:(?:on)?to the battlefield|{_THEIRS}|up to \w+|graveyard)"
)
_ABOUT_IT = re.compile(
    r"(?![^.]*~)(?:(?:you )?(?:sacrifice|exile|return|put|destroy|tap|shuffle|counter) )?"
    r"(?:it|its|it's|they|they're|them|that|those|each of (?:them|those)|the (?!top)|all \w+ (?:cards )?(?:revealed"
    r"|exiled))"
    r"|[^.]*(?:this way|from among|of them|of those)"
)
_THAT_PLAYER = re.compile(
    r"(?:that player|they|the player)\b(?! (?:gains? |creates?))|(?![^.]*you control)[^.]*(?:that player|their"
    r"|they control|to them)\b"
)
_OPENER = re.compile(
    r"(?:then|instead|also|otherwise,|and|until [^,]*,|during [^,]*,|once [^,]*,|after [^,]*,|at [^,]*,"
    r"|(?:if|when|whenever|for each|as long as|for as long as|while|as|the (?:first|next) time) .*?,"
    r"(?! (?:[\w/+-]+,|(?:[\w-]+ ){0,2}[\w-]+, (?:and|or|and/or) |and\b|or\b))) "
)
_VERB = (
    r"(?:you|each|target|that player|its controller|~|it|sacrifices?|discards?|exiles?|destroy|returns?|loses?|pay"
    r"|tap|put|remove"
    r"|skips?|counter|shuffle|draws?|create|gains?|gets?|can't|doesn't|don't|attacks|deals|\w+ damage to|is|are"
    r"|becomes?|has|have)"
)
_JOINT = re.compile(rf", then |(?:,? and|,| but) (?={_VERB} )")
_LOOTS = re.compile(r"(?:you )?discard (?!your hand|all)")
_NEVER = re.compile(
    r"when(?:ever)? (?:an opponent|one or more opponents|another player|[^,]*(?:an opponent controls"
    r"|your opponents control"
    r"|blocks or becomes blocked|blocks|becomes blocked|attacks? you))(?<!or blocks)(?![^,]*\b(?:or|draws?|loses?)\b)"
    r"|to solve — |visit — |if (?:an opponent|[^,]*(?:an opponent controls|an opponent owns"
    r"|opponent's graveyard))[^,]* would"
)
_AT_AN_OPPONENT = re.compile(
    r"opponent|damage to a player|defending player|target player|attacks? a player|enchanted player"
)


def drawback(text: str) -> str | None:
    """The first instruction of a normalised ability that is not known to be harmless."""
    head, *modes = re.sub(r"^(?:[ivx, ]+|solved|max speed) — ", "", text).split("\n• ")
    if _NEVER.match(head) or (modes and ("up to" in head or "you may" in head)):
        return None
    if modes:
        found = [drawback(mode.removesuffix(".")) for mode in modes]
        return (
            None if None in found and "choose one" in head and "chosen" not in head else next(filter(None, found), None)
        )
    theirs, brought, drew = bool(_AT_AN_OPPONENT.search(text)), False, False
    for sentence in head.split(". "):
        if brought and re.match(r"(?:if|when) you (?:do\b(?!n)|cast [\w ]+ this way)", sentence):
            continue
        if re.match(r"if you don't|otherwise", sentence):  # the price of declining, unless it puts a card away
            brought = brought and bool(re.search(r"\b(?:reveal|look at|exile the top|mill)", head))
        while opener := _OPENER.match(sentence):
            sentence = sentence[opener.end() :]
        sentence = re.sub(r",? where x is .*?(?=, then |$)| as long as [^,]*$", "", sentence)
        for part in [sentence] if sentence.startswith("you may") else _JOINT.split(sentence):
            while opener := _OPENER.match(part):
                part = part[opener.end() :]
            part = part if "equal to" in part else re.sub(r" (?:for each|as long as|if) .*", "", part)
            if (_SPOILS.search(part) and not part.startswith("you may")) or not (
                _HARMLESS.match(part)
                or (brought and _ABOUT_IT.match(part))
                or (theirs and _THAT_PLAYER.match(part))
                or (drew and _LOOTS.match(part))
            ):
                return part
            brought = brought or bool(_BRINGS.match(part))
            drew = drew or bool(re.match(r"(?:you )?draw", part))
    return None
