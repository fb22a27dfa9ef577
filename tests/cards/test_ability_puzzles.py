"""Keywords and static abilities of invented cards, in play. Each expected turn comes from the rules."""

from puzzles import card, case, most, puzzles, turn

CRAB = "Creature — Crab"


def written(name, type_line, cost, text, size=None):
    return card(name, type_line, cost, size=size, oracle_text=text)


OWN = [
    written("Shell", CRAB, "{0}", "Defender", "0/1"),
    written("Runner", CRAB, "{0}", "Haste", "1/1"),
    written("Sloth", CRAB, "{0}", "Vigilance", "3/3"),
    written("Titan", CRAB, "{9}", "When Titan enters, each opponent loses 7 life.", "0/9"),
    written("Zap", "Sorcery", "{0}", "Each opponent loses 1 life."),
    written("Bolt", "Sorcery", "{9}", "Each opponent loses 7 life."),
    written("Bury", "Sorcery", "{0}", "Discard a card."),
    written("Peek", "Sorcery", "{0}", "Draw a card."),
    written("Altar", "Enchantment", "{0}", "Sacrifice a creature: Each opponent loses 1 life."),
    written("Cheer", "Instant", "{0}", "Target creature gets +7/+0 until end of turn."),
    written("Quake", "Sorcery", "{0}", "Quake deals 3 damage to each creature."),
    written("Silt", "Sorcery", "{0}", "Each opponent loses 1 life.\nDredge 2"),
    written("Omen", "Sorcery", "{9}", "Each opponent loses 7 life.\nMiracle {0}"),
    written("Code", "Sorcery", "{0}", "Each opponent loses 3 life.\nCipher"),
    written("Aloof", CRAB, "{0}", "Haste, protection from instants", "1/1"),
    written("Stubborn", CRAB, "{0}", "Persist", "0/2"),
    written("Healer", "Enchantment", "{0}", "Crabs you control can't have -1/-1 counters put on them."),
    written("Ghoul", CRAB, "{9}", "Unearth {0}\nWhen Ghoul enters, each opponent loses 1 life.", "0/1"),
    written("Masked", CRAB, "{9}", "Morph {0}\nWhen Masked is turned face up, each opponent loses 7 life.\n"
            "When Masked enters, each opponent loses 1 life.", "0/1"),
    written("Rite", "Sorcery", "{0}", "Add {C}{C}{C}."),
    written("Breach", "Enchantment", "{0}", "Each sorcery card in your graveyard has escape. The escape cost is equal "
            "to the card's mana cost plus exile two other cards from your graveyard."),
    written("Dig", "Sorcery", "{0}", "Mill four cards. Exile Dig."),
    written("Patron", "Enchantment", "{0}", "You may pay {0} rather than pay the mana cost for Crab spells you cast."),
    written("Tower", "Enchantment", "{0}", "You may cast a sorcery spell from the top of your library by paying life "
            "equal to its mana value rather than paying its mana cost."),
    written("Keeper", "Enchantment", "{0}", "Once during each of your turns, you may cast a creature spell from your "
            "graveyard."),
    written("Brood", "Enchantment", "{0}", "Creature spells you cast have offspring {0}."),
    written("Toll", "Enchantment", "{0}", "The first sorcery spell you cast each turn has casualty 1."),
    written("Rush", "Enchantment", "{0}", "Each Crab spell you cast has blitz. The blitz cost is equal to its mana "
            "cost."),
    written("Rage", CRAB, "{9}", "As long as this card is in your graveyard, Crabs you control have haste.", "0/1"),
    written("Pinger", CRAB, "{9}", "{2}, Sacrifice Pinger: Each opponent loses 7 life.", "0/1"),
    written("Mimic", CRAB, "{0}", "Mimic has all activated abilities of all Crab cards in your graveyard.", "0/1"),
    written("Coach", "Enchantment", "{0}", "Activated abilities of Crabs you control cost {2} less to activate."),
    written("Flood", "Enchantment", "{0}", "Nonbasic lands are Plains."),
    written("Vent", "Land", None, "{T}: Add {C}{C}{C}.\nWhen Vent enters, each opponent loses 1 life."),
    written("Shape", "Enchantment — Aura", "{0}", "Enchant creature\nEnchanted creature has base power and toughness "
            "7/7."),
    written("Glutton", CRAB, "{0}", "Haste, devour 3", "0/0"),
    written("Rowdy", CRAB, "{0}", "Riot", "2/2"),
    written("Shade", CRAB, "{9}", "Sneak {0}", "5/1"),
    written("Ninja", CRAB, "{9}", "Ninjutsu {0}", "5/1"),
    written("Blood", "Sorcery", "{0}", "As an additional cost to cast this spell, discard X cards.\n"
            "Each opponent loses X life."),
    written("Early", "Enchantment", "{0}", "Sacrifice Early: Each opponent loses 7 life. Activate only during your "
            "upkeep."),
    written("Hex", "Enchantment — Aura Curse", "{0}", "Enchant player\nAt the beginning of enchanted player's upkeep, "
            "that player loses 7 life."),
    written("Ghost", CRAB, "{0}", "Haste\nIf damage would be dealt to Ghost, prevent that damage and put that many "
            "+1/+1 counters on it.", "1/1"),
    written("Mint", "Enchantment", "{0}", "If you would create a Clue, Food, or Treasure token, instead create one of "
            "each."),
    written("Coin", "Sorcery", "{0}", "Create a Clue token. Each opponent loses life equal to the number of tokens you "
            "control."),
    written("Tale", "Enchantment — Saga", "{0}", "I — Each opponent loses 1 life.\nII — Target creature gets +7/+0 "
            "until end of turn.\nIII — Each opponent loses 2 life."),
    written("Skip", "Enchantment — Saga", "{0}", "Read ahead\nI — Each opponent loses 1 life.\n"
            "II — Each opponent loses 7 life."),
    written("Spirit", CRAB, "{0}", "Haunt\nWhen the creature Spirit haunts dies, each opponent loses 7 life.", "0/1"),
    written("Lord", CRAB, "{0}", "Haste, champion a Crab", "7/7"),
    written("Lesson", "Sorcery", "{0}", "Each opponent loses 1 life.\nParadigm"),
    written("Whip", "Enchantment — Aura", "{0}", "Enchant creature\n"
            "Sacrifice this Aura: Enchanted creature gets +7/+0 until end of turn."),
    written("Wide", "Sorcery", "{9}", "Target creature you control gets +1/+0 until end of turn.\nOverload {0}"),
    written("Shy", CRAB, "{0}", "Haste\nWhenever Shy becomes the target of a spell, each opponent loses 7 life.",
            "1/1"),
    written("Tax", "Artifact", "{0}", "If Tax would enter, sacrifice a Crab instead. If you do, put Tax onto the "
            "battlefield. If you don't, put it into its owner's graveyard.\n{T}: Each opponent loses 7 life."),
    written("Rider", CRAB, "{0}", "Haste, saddle 3\nWhenever Rider attacks while saddled, it gets +7/+0 until end of "
            "turn.", "1/1"),
    written("Shark", CRAB, "{9}", "Cycling {X}\nWhen you cycle this card, each opponent loses X life.", "1/1"),
    written("Friend", CRAB, "{0}", "Soulbond\nAs long as Friend is paired with another creature, both creatures have "
            "haste.", "1/1"),
    written("Ally", CRAB, "{0}", "Soulbond\nAs long as Ally is paired with another creature, each of those creatures "
            "gets +2/+0.", "1/1"),
    written("Penny", "Sorcery", "{0}", "Add {C}."),
    card("Husk", "Planeswalker — Husk", "{1}{G/P}", loyalty="4",
         oracle_text="Compleated\n−3: Each opponent loses 7 life.\n−2: Each opponent loses 2 life."),
    written("Chant", "Sorcery — Arcane", "{0}", "Each opponent loses 1 life."),
    written("Verse", "Sorcery — Arcane", "{9}", "Target creature gets +3/+0 until end of turn.\n"
            "Splice onto Arcane {0}"),
    written("Organ", "Artifact", "{0}", "If a Crab entering causes a triggered ability of a permanent you control to "
            "trigger, that ability triggers an additional time."),
    written("Bell", "Enchantment", "{0}", "Whenever another permanent you control enters, each opponent loses 1 life."),
    written("Wall", CRAB, "{0}", "Haste\nWall assigns combat damage equal to its toughness rather than its power.",
            "0/5"),
    written("Swarm", CRAB, "{0}", "Haste, myriad", "3/3"),
    written("Roll", CRAB, "{9}", "Cycling {2}\nWhen you cycle this card, each opponent loses 7 life.", "0/1"),
    written("Watch", "Enchantment", "{0}", "Whenever you cast a Crab spell, each opponent loses 1 life."),
    written("Vigor", "Instant", "{9}", "Rather than pay this spell's mana cost, you may have an opponent gain 3 life.\n"
            "Target creature gets +18/+0 until end of turn."),
    written("Hurry", "Instant", "{0}", "Cast this spell only before the combat damage step.\n"
            "Each opponent loses life equal to the total amount of life your opponents have lost this turn."),
    written("Study", "Enchantment — Class", "{0}", "{0}: Level 2\nWhen this Class becomes level 2, target creature "
            "gets +7/+0 until end of turn."),
]  # fmt: skip


def deals(name, stack, amount, by=1):
    return most(name, stack, amount, by, cards=OWN)


@puzzles(
    deals("dredge", "Silt", 2, 2),
    deals("dredge replaces any draw", "Silt; Peek", 2),
    deals("miracle", " | Omen", 7, 2),
    deals("cipher", "Code; Runner", 7),
    deals("a copy is not encoded", "Code; Runner", 11, 2),
    deals("protection", "Aloof; Cheer", 1),
    deals("persist", "Stubborn; Altar", 2),
    case("persist without counters", "Stubborn; Altar; Healer", "damage >= 6", 1, cards=OWN),
    deals("an unearthed creature does not come back", "Ghoul; Bury; Altar", 2),
    deals("morph", "Masked; Rite", 7),
    deals("granted escape", "Breach; Dig; Zap", 3),
    deals("another price", "Patron; Titan; Bolt", 7),
    deals("from the top of the library", "Tower | 3 Bolt", 14),
    deals("once each turn from the graveyard", "Keeper; Shell; Altar", 2),
    deals("granted offspring", "Brood; Shell; Altar", 2),
    deals("granted casualty", "Toll; 2 Sloth; 2 Zap", 3),
    deals("granted blitz", "Rush; Sloth", 3),
    deals("haste from the graveyard", "Rage; Bury; Sloth", 3),
    deals("borrowed and cheapened abilities", "Pinger; Bury; Mimic; Coach", 7),
    case("a flooded land", "Flood; Vent", "mana >= 3", 1, cards=OWN),
    deals("an Aura reshapes", "Runner; Shape", 7),
    deals("devour feeds a 0/0", "2 Shell; Glutton", 6),
    deals("riot", "Rowdy", 2),
    deals("sneak", "Runner; Shade", 5),
    deals("ninjutsu", "Runner; Ninja", 5),
    deals("X in an additional cost", "Blood", 6),
    case("only in the upkeep", "Early", "damage >= 7", 2, cards=OWN),
    deals("a Curse", "Hex", 7),
    deals("damage turned into counters", "Ghost; Quake", 4),
    deals("one token of each kind", "Mint; Coin", 3),
    deals("a chapter without a target", "Tale", 3, 3),
    deals("a chapter with a target", "Tale; Runner", 10, 2),
    deals("read ahead", "Skip", 7),
    deals("haunt", "Spirit; Shell; Altar", 9),
    deals("champion", "Lord; Shell", 7),
    case("nothing to champion", "Lord", "damage >= 1", None, cards=OWN),
    deals("paradigm", "Lesson", 3, 3),
    deals("a sacrificed Aura remembers its host", "Whip; Runner", 8),
    deals("overload targets nothing", "Wide; Shy", 2),
    deals("a price for entering", "Tax; Shell", 7),
    case("no price, no entering", "Tax", "damage >= 1", None, cards=OWN),
    deals("saddle", "Rider; Sloth", 8),
    deals("cycling for X", "Shark; Rite", 3),
    deals("soulbond pairs two and no more", "Friend; 2 Sloth", 4),
    deals("a creature has one partner", "2 Ally; Runner", 3),
    deals("both partners have soulbond", "Friend; Ally", 6),
    deals("compleated", "Husk; Penny", 2),
    deals("splice", "2 Chant; Verse; Runner", 9),
    deals("only a Crab's entering counts twice", "Bell; Organ; Shell; Zap; Altar", 6),
    deals("only one creature deals its toughness", "Wall; Ghost; Cheer", 13),
    most("myriad", "Swarm", 9, 1, cards=OWN, players=4),
    case("a card in the hand is no creature that we control", "Coach; Roll", "damage >= 1", None, cards=OWN),
    case("a face-down spell is no Crab", "Watch; Masked; Rite", "damage >= 8", None, cards=OWN, turns=1),
    case("life given as a cost", "Vigor; Runner; Zap", "kill", None, cards=OWN, turns=1),
    deals("only before combat damage", "Hurry; Runner; Zap", 3),
    deals("a Class level triggers", "Study; Runner", 8),
)
def test_abilities(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected
