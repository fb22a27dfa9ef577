"""The intricate scripts in play. Each expected turn comes from the printed cards and the rules."""

from puzzles import card, case, most, puzzles, stacked

import deckwright

# Free cards of our own, which set the stage.
MANA = card("Font", "Land", None, "activated(cost(tap), add_mana(WUBRG, 8))")
BURY = card("Bury", "Sorcery", "{0}", "spell(discard)")
ZAP = card("Zap", "Instant", "{0}", "spell(damage(1))")
BOOM = card("Boom", "Instant", "{0}", "spell(damage(5))")
HOOF = card("Hoof", "Creature — Ox", "{0}", "has(haste)", "2/2")
GIANT = card("Giant", "Creature — Giant", "{C}{C}{C}{C}{C}", "has(haste)", "7/7")
MITE = card("Mite", "Creature — Insect", "{C}{C}{C}", "triggered(enters, damage(1))", "0/1")
IDOL = card("Idol", "Artifact", "{C}{C}{C}", "triggered(enters, damage(4))")
KILN = card("Kiln", "Creature — Golem", "{0}", "triggered(enters, damage(3))", "0/1")
HEDGE = card("Hedge", "Artifact", "{0}", "enters_with(3)")
ALTAR = card("Altar", "Artifact", "{0}", "activated(cost(pick=pick(sacrifice, [creature])), damage(1))")
RAGE = card("Rage", "Instant", "{0}", "spell(pump(target([creature]), 3))")
UNDO = card("Undo", "Instant", "{0}", "spell((destroy(target([enchantment])), damage(1)))")
DUMP = card("Dump", "Sorcery", "{0}", "spell(discard(all, optional))")
SMASH = card("Smash", "Sorcery", "{0}", "spell(destroy(target([artifact|enchantment])))")
SLOW = card("Slow", "Sorcery", "{0}", "spell(damage(3))")
SCALES = card("Scales", "Enchantment", "{0}", "more(counters, plus=1)")
TWICE = card("Twice", "Enchantment", "{0}", "more(tokens, times=2)")
PYRE = card("Pyre", "Artifact", "{0}", "activated(cost(pick=pick(sacrifice, [creature])), add_mana(B, 5))")
AGAIN = card("Again", "Sorcery", "{0}", "spell((untap(each([creature])), extra_combat))")
OILED = card("Oiled", "Artifact", "{0}", "enters_with(10, oil)")
MIXED = card("Mixed", "Artifact", "{0}", "enters_with(1, oil); enters_with(9, charge)")
ODDITY = card("Oddity", "Kindred Artifact Enchantment — Ox", "{C}{C}", 'idle("nothing")')
SCOUT = card("Scout", "Creature — Elf Scout", "{G}", "has(haste)", "1/1")
RAIDER = card("Raider", "Creature — Goblin Scout", "{R}", "has(haste)", "1/1")
OWN = [MANA, BURY, ZAP, BOOM, HOOF, GIANT, MITE, IDOL, KILN, HEDGE, ALTAR, RAGE, UNDO]
OWN += [DUMP, SMASH, SLOW, SCALES, TWICE, PYRE, AGAIN, OILED, MIXED, ODDITY, SCOUT, RAIDER]
AVEN = "cast [Aven Interrupter]"


def play(stack, goal, *, commander=None, turns=6, players=2):
    """As `puzzles.turn`, but the cards may be partial."""
    deck = stacked(stack, cards=OWN, commander=commander)
    result = deckwright.solve(deck, goal=goal, turns=turns, players=players)
    assert result.proved
    print(*result.line, sep="\n")
    return result.turn


@puzzles(
    most("Consultation finds what lies below six", "Font; Demonic Consultation | 6 Zap; Blank; Boom", 5, 1),
    case("and loses what lies within", "Font; Demonic Consultation | 5 Blank; Boom", "damage >= 1", None, turns=1),
    most("Pact digs past different names", "Font; Tainted Pact | Zap; Blank; Boom", 5, 1),
    most("and stops at a pair", "Font; Tainted Pact | Zap; 2 Forest; Boom", 1, 1),
    most("Spoils finds a card", "Font; Spoils of the Vault | 18 Blank; Boom", 5, 1),
    case("but not at twenty life", "Font; Spoils of the Vault | 20 Blank; Boom", "damage >= 1", None, turns=1),
    most("Intuition gives the worst of three", "Font; Intuition | | 2 Boom; Zap", 1, 1),
    most("so three alike are a tutor", "Font; Intuition | | 3 Boom", 5, 1),
    most("Gifts gives the worse two", "Font; Gifts Ungiven | | Boom; Zap; Hoof; Altar", 1, 1),
    most("the piles are split against us", "Font; Fact or Fiction | 2 Boom; 3 Blank", 5, 1),
    most("Tutor finds only a twin", "Font; Infernal Tutor; Zap | | Zap; Boom", 2, 1),
    most("but anything from an empty hand", "Font; Infernal Tutor; 5 Zap | | Boom", 10, 1),
    most("Trickery counters our own spell", "Font; Tibalt's Trickery; Zap | 3 Forest; Zap; Giant", 7, 1),
    most("Hulk finds six mana of creatures", "Font; Protean Hulk; Altar | | 3 Mite", 5, 1),
    case("Transmute pays the difference", "5 Island; Transmute Artifact; Memnite | | Idol", "control [Idol]", 5),
    most("Necropotence pays off next turn", "Font; Necropotence | 3 Blank; Hoof", 2, 2),
    most("Library sees two more", "Font; Sylvan Library | Blank; Blank; Boom; Boom", 5, 2),
    most("Rack swaps the hand", "Font; Scroll Rack | 4 Blank; 2 Boom", 5, 1),
    most("Glimpse plays what it exiles", "Font; Glimpse the Impossible | 2 Blank; 2 Boom", 5, 1),
    case("and leaves Spawn", "3 Mountain; Glimpse the Impossible", "mana >= 6", 4),
    case("Ugin's card comes with the token's end", "Font; Ugin, the Ineffable; Altar | Boom", "damage >= 6", 1),
    most("Abundance skips the lands", "Font; Abundance | 5 Forest; Boom", 5, 2),
)
def test_the_library(stack, goal, expected, options):
    assert play(stack, goal, **options) == expected


@puzzles(
    most("Shallow Grave takes the top creature", "Font; Bury; Giant; Shallow Grave", 7, 1),
    most("Necromancy raises", "Font; Bury; Giant; Necromancy", 7, 1),
    most("and takes it along", "Font; Bury; Giant; Necromancy; Undo", 15, 2),
    case("Dance raises it tapped", "Font; Bury; Giant; Dance of the Dead", "damage >= 8", 2),
    most("Bridge makes a Zombie from the graveyard", "Font; Bury; Bridge from Below; Altar; Hoof", 4, 1),
    most("Chill drains when milled", "Font; Thought Scour | Creeping Chill", 3, 1),
    most("Spider-Man is a 4/4 copy", "Font; Bury; Giant; Superior Spider-Man", 4, 1),
    most("Saffi saves one", "Font; Saffi Eriksdotter; Altar; Kiln", 8, 1),
    most("Welder swaps", "Font; Goblin Welder; Bury; Idol; Memnite", 5, 2),
    case("Origins comes back transformed", "Font; Esper Origins | 4 Blank", "damage >= 4", 2),
    case("the Gift comes back too", "Font; Gift of Immortality; Hoof; Altar", "damage >= 7", 2),
    most("the Vat copies what it holds", "Font; Mimic Vat; Hoof; Altar", 4, 1),
    most("Mastery casts a copy", "Font; Boom; Zap; Mizzix's Mastery", 12, 1),
    case(
        "Grist is a creature in the library",
        "Font; Worldly Tutor | | Grist, the Hunger Tide",
        "cast [Grist, the Hunger Tide]",
        2,
    ),
    case("and none in play", "Font; Grist, the Hunger Tide; Altar", "damage >= 2", None, turns=1),
)
def test_the_graveyard(stack, goal, expected, options):
    assert play(stack, goal, **options) == expected


@puzzles(
    case("Hexmage thaws the Depths", "2 Swamp; Vampire Hexmage; Dark Depths", "kill", 4),
    case("so does the Stage", "Font; Thespian's Stage; Dark Depths", "kill", 4),
    case("Mox Diamond takes a land", "Mox Diamond; 2 Forest", "mana >= 2", 1),
    case("and is lost without", "Mox Diamond", "mana >= 1", None),
    most("the Scepter casts a copy each turn", "Font; Isochron Scepter; Boom", 10, 2),
    case("Helm needs no graveyard", "Font; Helm of Obedience; Leyline of the Void", "kill", 1),
    case("or it stops at X", "Font; Helm of Obedience", "kill", None, turns=3),
    case("Smog copies itself for ever", "Font; Chain of Smog; Witherbloom Apprentice", "kill", 1),
    most("Twinflame makes one for each payment", "Font; Twinflame; 3 Hoof", 12, 1),
    most("the Grounds move a counter", "Font; Nesting Grounds; Hoof; Hedge", 5, 2),
    case("the Guildmage turns the Crank", "Font; Duskmantle Guildmage; Mindcrank; Zap", "kill", 1),
    case("Rush halves for two more", "5 Swamp; Rush of Dread", "damage >= 10", 5),
    case("and needs a mode", "5 Swamp; Rush of Dread", "cast [Rush of Dread]", 4),
    most("the Tree trades its toughness", "Font; Tree of Perdition", 7, 2),
    most("Lair is as large as X", "Font; Lair of the Hydra", 7, 2),
    most("Nadu triggers twice for each", "Font; Nadu, Winged Wisdom; Shuko | 3 Boom", 10, 1),
    case("Ob Nixilis comes twice", "Font; Ob Nixilis, the Adversary; Hoof", "control [t:planeswalker] >= 2", 1),
    case("the extra turn is the last", "Font; Final Fortune; Hoof", "damage >= 4", 1),
    most("the Navigator blinks its partner", "Font; Deadeye Navigator; Kiln", 6, 1),
    most("the Jar lends seven cards", "Font; Memory Jar; Hoof | 6 Blank; 2 Boom", 7, 1),
    most("and takes them back", "Font; Memory Jar | Giant; Bury; 5 Blank; Shallow Grave", 7, 2),
    most("Torment outlasts their hand", "Font; Torment of Hailfire; 3 Lotus Petal", 6, 1),
    case("Drain pays next main phase", "2 Island; Mana Drain; Memnite", "mana >= 3", None),
    most("the Storm grows by the lands", "Font; Lightning Storm; 2 Forest", 7, 1),
)
def test_combos(stack, goal, expected, options):
    assert play(stack, goal, **options) == expected


@puzzles(
    most("Zada spreads a spell", "Font; Zada, Hedron Grinder; 2 Hoof; Rage", 10, 1),
    most("Satya copies an attacker", "Font; Satya, Aetherflux Genius; Hoof", 7, 1),
    most("Anhelo copies the first spell", "Font; Anhelo, the Painter; Hoof; 2 Boom", 17, 1),
    most("Pantlaza discovers once", "Font; Pantlaza, Sun-Favored | Forest; 2 Boom", 5, 1),
    most("Zinnia gives offspring", "Font; Zinnia, Valley's Voice; 3 Hoof", 8, 1),
    most("Bello animates on our turn", "Font; Bello, Bard of the Brambles; Hedron Archive", 4, 1),
    most("Brudiclad turns tokens", "Font; Brudiclad, Telchor Engineer; Raise the Alarm", 6, 1),
    case("Kang suspends for two turns", "Font; Kang Prime | Giant", "damage >= 13", 3),
    case("Kediss spreads it", "Font; Kediss, Emberclaw Familiar", "damage >= 6", 1, commander="Hoof", players=4),
    most("Okinec doubles a bonus", "Font; Sovereign Okinec Ahau; Hoof; Rage", 13, 2),
    most("Godo fights twice", "Font; Godo, Bandit Warlord", 6, 2),
    most("Feather returns the spell", "Font; Feather, the Redeemed; Hoof; Rage", 13, 2),
    case("Prosper pays for an exiled land", "4 Badlands; Prosper, Tome-Bound | 3 Blank; Forest", "mana >= 6", 5),
    case(
        "Derevi comes without being cast",
        "Font; Altar",
        "damage >= 2",
        1,
        commander="Derevi, Empyrial Tactician",
    ),
    most(
        "Yuriko comes from the command zone",
        "Island; Swamp; Memnite | Blank; Craw Wurm",
        7,
        2,
        commander="Yuriko, the Tiger's Shadow",
    ),
    case("eminence", "4 Mountain; Shivan Dragon; Forest", "cast [Shivan Dragon]", 5, commander="The Ur-Dragon"),
    most("Light-Paws fetches", "Font; Light-Paws, Emperor's Voice; Rancor | | Rancor; Holy Strength", 5, 2),
)
def test_commanders(stack, goal, expected, options):
    assert play(stack, goal, **options) == expected


def never(name, stack, goal, turns=1, **options):
    return case(name, stack, goal, None, turns=turns, **options)


@puzzles(
    most("Agadeem takes one of each mana value", "Font; Dump; 3 Mite; Agadeem's Awakening; Hoof", 3, 1),
    most("Scout keeps to a total", "Font; Dump; 2 Mite; Scout for Survivors; Kiln", 4, 1),
    most("so does the Call", "Font; Dump; 2 Mite; Call of the Death-Dweller; Kiln", 4, 1),
    case("Nethergoyf escapes", "Font; Dump; Oddity; Nethergoyf; Altar", "cast [Nethergoyf] >= 2", 1),
    never("and uses the cards up", "Font; Dump; Oddity; Nethergoyf; Altar", "cast [Nethergoyf] >= 3", 2),
    never("the Coin gives the worse one", "Font; Dump; Giant; Mite; Coin of Fate", "damage >= 1"),
    case("but it gives one", "Font; Dump; 2 Mite; Coin of Fate", "damage >= 1", 1),
    most("the Rats are paid for at once", "3 Swamp; Crypt Rats; Pyre", 4, 4),
    most("the Sylex takes oil from others", "Font; The Filigree Sylex; Oiled", 10, 1),
    never("and no other counters", "Font; The Filigree Sylex; Mixed", "damage >= 1"),
    case("three lands of one name", "3 Badlands; 2 Forest; Endless Atlas | 4 Blank; Zap", "damage >= 1", 4),
    never("two pairs are not three", "2 Badlands; 2 Forest; Endless Atlas | 4 Blank; Zap", "damage >= 1", 5),
    case(
        "power 8 buys the ultimate", "Font; Ob Nixilis, the Adversary; Hoof; 2 Rage | 6 Blank; Boom", "cast [Boom]", 1
    ),
    never("power 5 does not", "Font; Ob Nixilis, the Adversary; Hoof; Rage | 6 Blank; Boom", "cast [Boom]"),
    case(
        "and no doubler sees it made",
        "Font; Ob Nixilis, the Adversary; Hoof; Twice",
        "control [Ob Nixilis, the Adversary] >= 3",
        None,
        turns=1,
    ),
    case(
        "the Angel takes a card from the graveyard",
        "Font; Dump; Kiln; Angel of Serenity; Altar",
        "cast [Kiln] >= 2",
        1,
    ),
    never("Grindstone stops at two colours", "Font; Grindstone | Scout; Raider; Creeping Chill", "damage >= 1"),
    case("and goes on for one", "Font; Grindstone | 2 Scout; Creeping Chill", "damage >= 3", 1),
    case("the Realms serve one tribe", "Eclipsed Realms; Scout; Raider", "cast [Raider]", 1),
    never("and not a class", "Eclipsed Realms; Scout; Raider", "cast [Raider] and cast [Scout]", 3),
    case("X may be the number of players", "Font; Open the Way | 3 Forest", "control [Forest] >= 2", 1),
)
def test_costs_and_targets(stack, goal, expected, options):
    assert play(stack, goal, **options) == expected


@puzzles(
    most("Necropotence pays off in the end step", "Font; Necropotence | 18 Blank; 2 Boom", 5, 1),
    most("even once it has gone", "Font; Necropotence; Smash | 18 Blank; 2 Boom", 5, 1),
    case("a plotted card waits a turn", "Font; Aven Interrupter; Slow", f"{AVEN} and cast [Slow] >= 2", 2),
    never("and is cast once", "Font; Aven Interrupter; Slow", f"{AVEN} and cast [Slow] >= 3", 3),
    most("Relay's cards come next turn", "Font; Zap; Galvanic Relay | 2 Boom; Blank; Boom", 11, 2),
    never("and not sooner", "Font; Galvanic Relay | Boom", "damage >= 1"),
    case(
        "the Amulet's card outlasts it",
        "Font; Unstable Amulet; Shrapnel Blast | Hoof",
        "damage >= 8",
        1,
    ),
    most("Neyali plays what she exiles", "Font; Neyali, Suns' Vanguard; Raise the Alarm | Blank; Boom", 12, 2),
    most("the Sword brings both", "Font; Sword of Hearth and Home; Hoof; Kiln | | Forest", 10, 1),
    most("the Ancient moves them in one go", "Font; Forgotten Ancient; Scales; Hoof; Zap", 11, 2),
    most("Love lasts one combat", "Font; Love on the Battlefield; Hoof; Scout; Again", 8, 1),
    most("Ugin exiles one card for two tokens", "Font; Ugin, the Ineffable; Twice; Altar | 2 Boom", 7, 1),
    never("Doom comes once at a table", "Font; Doom Foretold | 2 Blank; Boom", "cast [Boom]", players=4),
    case("the Voidwalker turns the Helm", "Font; Dauthi Voidwalker; Helm of Obedience", "kill", 1),
)
def test_timing(stack, goal, expected, options):
    assert play(stack, goal, **options) == expected
