"""Events, conditions, counts and costs, in play. Each expected figure comes from the rules, not from the engine."""

from puzzles import card, case, most, puzzles, turn


def free(name, type_line, text, size=None):
    return card(name, type_line, "{0}", size=size, oracle_text=text)


def watcher(name, event):
    return free(name, "Enchantment", f"{event}, each opponent loses 1 life.")


def counter(name, amount, first=""):
    return free(name, "Sorcery", f"{first}Each opponent loses life equal to {amount}.")


CRAB = "Creature — Crab"
OWN = [
    free("Shell", CRAB, "Defender", "0/1"),
    free("Vixen", "Creature — Fox", "Defender", "0/1"),
    free("Husk", CRAB, "Defender\nHusk enters with two ink counters on it.", "0/1"),
    free("Blade", "Artifact — Equipment", "Equip {0}"),
    free("Nudge", "Instant", "Untap target creature."),
    free("Lull", "Instant", "Tap target creature."),
    free("Muse", "Sorcery", "Scry 1."),
    free("Twice", "Sorcery", "Scry 1.\nFlashback {0}"),
    free("Jab", "Sorcery", "Target opponent loses 1 life."),
    free("Gift", "Sorcery", "Each opponent draws three cards."),
    free("Rot", "Sorcery", "Each opponent discards two cards."),
    free("Banish", "Sorcery", "Exile target creature."),
    free("Slay", "Sorcery", "Destroy target creature."),
    free("Stain", "Sorcery", "Put two ink counters on target creature."),
    free("Mimic", "Enchantment", "Whenever you cast a sorcery spell, copy it."),
    card("Dear", "Sorcery", "{3}", oracle_text="Scry 1."),
    free("Hoard", "Sorcery", "Add {C}{C}{C}{C}{C}{C}{C}{C}{C}."),
    free("Hero", CRAB, "Whenever you cast a spell that targets Hero, each opponent loses 1 life.", "0/1"),
    watcher("Aimer", "Whenever you cast an instant spell that targets a Crab"),
    watcher("Sage", "Whenever you cast or copy a sorcery spell"),
    watcher("Sexton", "Whenever you cast a spell from your graveyard"),
    watcher("Waker", "Whenever a Crab becomes untapped"),
    watcher("Judge", "Whenever you commit a crime"),
    watcher("Miser", "Whenever you expend 4"),
    watcher("Spy", "Whenever an opponent draws their second card each turn"),
    watcher("Leech", "Whenever an opponent discards a card"),
    watcher("Mourner", "Whenever a Crab is put into exile from the battlefield"),
    watcher("Inker", "Whenever one or more ink counters are put on a Crab"),
    watcher("Veil", "Whenever a face-down creature you control enters"),
    card("Mask", CRAB, "{20}", size="0/1", oracle_text="Morph {20}"),
    watcher("Digger", "Whenever a card is put into an opponent's graveyard from anywhere"),
    watcher("Martyr", "Whenever you're dealt damage"),
    free("Sting", "Sorcery", "Sting deals 3 damage to you."),
    watcher("Drum", "At the beginning of each combat"),
    free("Exile", "Enchantment", "When you control no Crabs, sacrifice Exile. If you do, each opponent loses 1 life."),
    counter("Census", "the number of cards in your opponents' hands"),
    counter("Kin", "the number of creatures that share a creature type with it", "Choose target creature. "),
    counter("Heft", "the number of Equipment attached to that creature", "Choose target creature. "),
    counter(
        "Purge", "the number of Crabs sacrificed this way", "Sacrifice all creatures you control. Create a Clue token. "
    ),
    counter("Dig", "the number of Fox cards milled this way", "Mill three cards. Create a Clue token. "),
    counter("Rally", "the number of creatures tapped this way", "Tap any number of untapped creatures you control. "),
    free("Press", "Enchantment", "Remove a counter from a creature you control: Each opponent loses 1 life."),
    free("Maw", "Artifact", "{T}, Sacrifice X Crabs: Each opponent loses X life."),
    free("Fling", "Sorcery", "As an additional cost to cast this spell, discard X cards.\nEach opponent loses X life."),
    free(
        "Trade",
        "Sorcery",
        "You may discard a card. If you do, each opponent loses 1 life. If a Crab card was discarded this way, "
        "each opponent loses 2 life instead.",
    ),
    free(
        "Caller",
        CRAB,
        "When Caller enters, tap any number of untapped Foxes you control. Each opponent loses 1 life for each "
        "creature tapped this way.",
        "0/1",
    ),
    free("Recall", "Instant", "Return target spell or creature to its owner's hand. Each opponent loses 1 life."),
    watcher("Tally", "Whenever you cast a sorcery spell"),
    free("Mint", "Sorcery", "Create three Treasure tokens."),
    free("Toll", "Artifact", "{1}, {T}, Sacrifice X Treasures: Each opponent loses X life."),
    free("Pair", "Enchantment", "Sacrifice a Crab and a creature: Each opponent loses 1 life."),
    free(
        "Wake", "Enchantment", "Whenever a Crab dies, each opponent loses life equal to the number of counters on it."
    ),
]


def deals(name, stack, amount, by=1, **options):
    return most(name, stack, amount, by, cards=OWN, **options)


@puzzles(
    deals("a spell that targets it", "Hero; 2 Nudge; Muse", 2),
    deals("a spell that targets a Crab", "Aimer; Shell; Nudge; Slay", 1),
    case("a spell that targets a Fox", "Aimer; Vixen; Nudge", "damage >= 1", None, cards=OWN, turns=1),
    deals("cast or copy", "Sage; Mimic; Muse", 2),
    deals("cast from the graveyard", "Sexton; Twice; Muse", 1),
    deals("becomes untapped", "Waker; Shell; Lull; 2 Nudge", 1),
    deals("a crime", "Judge; Jab; Muse", 2),
    deals("the fourth mana is spent once", "Miser; Hoard; 3 Dear", 1),
    deals("their second card", "Spy; Gift", 1),
    deals("their discards", "Leech; Rot", 2),
    deals("exiled, not destroyed", "Mourner; 2 Shell; Banish; Slay", 1),
    deals("counters of one kind", "Inker; Shell; Stain", 1),
    deals("their combat too", "Drum", 2),
    deals("face down", "Veil; Hoard; Mask; Shell", 1),
    deals("into their graveyard", "Digger; Rot", 2),
    deals("damage to us", "Martyr; Sting", 1),
    deals("a state", "Exile", 1),
    deals("the cards in their hand", "Rot; Census", 7),
    deals("sharing a type", "3 Shell; Vixen; Kin", 3),
    deals("attached to it", "Shell; 2 Blade; Heft", 2),
    deals("sacrificed this way", "2 Shell; Vixen; Purge", 2),
    deals("milled this way", "Dig | Vixen; Shell; 2 Vixen", 2),
    deals("tapped this way", "2 Shell; Rally", 2),
    deals("counters as a cost", "Press; Husk", 2),
    deals("X as a cost", "Maw; 2 Shell; Vixen", 2),
    deals("the spell is not its own cost", "Fling", 6),
    deals("what was paid with", "Trade; Shell", 2),
    case("none tapped this way", "Caller", "damage >= 1", None, cards=OWN, turns=1),
    case("no spell or creature", "Recall", "damage >= 1", None, cards=OWN, turns=1),
    deals("a spell of ours goes back", "Tally; Muse; Recall", 3),
    deals("a Treasure is not spent twice", "Toll; Mint", 2),
    deals("nor is a Crab", "Pair; 3 Shell", 1),
    deals("counters that it had", "Wake; Husk; Slay", 2),
)
def test_puzzle(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected
