"""Cards, players, mana and the stack, in play. Each expected turn comes from the rules, not from the engine."""

from puzzles import card, case, most, puzzles, turn


def spell(name, text, kind="Sorcery", cost="{0}"):
    return card(name, kind, cost, oracle_text=text)


OWN = [
    spell("Sting", "Each opponent loses 3 life.", "Instant"),
    spell("Blue Sting", "Each opponent loses 3 life.", "Instant", "{U}"),
    spell("Red Sting", "Each opponent loses 3 life.", "Instant", "{R}"),
    spell("Twin", "Copy target instant spell. You may choose new targets for the copy.", "Instant"),
    spell("Bribe", "Counter target spell. Its controller creates nine Treasure tokens.", "Instant"),
    spell("Toll", "Counter target spell unless its controller pays {1} for each Island you control. "
          "Each opponent loses 1 life.", "Instant"),
    spell("Levy", "Counter target spell unless its controller pays {1}. If you control a Crab, counter that spell "
          "unless its controller pays {7} instead.", "Instant"),
    spell("Pyre", "Exile target card from a graveyard. Each opponent loses 3 life."),
    spell("Rot", "Target opponent discards two cards."),
    spell("Sieve", "Target player mills two cards."),
    spell("Rack", "Target opponent loses life equal to the number of cards in their graveyard."),
    spell("Gale", "Each player discards their hand, then draws cards equal to the greatest number of cards a player "
          "discarded this way."),
    spell("Leech", "Whenever an opponent draws a card, that player loses 1 life.", "Enchantment"),
    spell("Dig", "Mill three cards. Put a Crab card from among them into your hand."),
    spell("Slate", "Mill a card. You may play that card this turn."),
    spell("Hope", "You may play a card you own from outside the game this turn."),
    spell("Bury", "Discard a card."),
    card("Crab", "Creature — Crab", "{0}", size="0/1"),
    card("Mayor", "Legendary Creature — Crab", "{U}", size="1/1"),
    spell("Split", "Reveal the top four cards of your library. An opponent separates those cards into two piles. "
          "Put one pile into your hand and the other into your graveyard."),
    spell("Ask", "Search your library for three cards and reveal them. Target opponent chooses one. "
          "Put that card into your hand and the rest into your graveyard. Then shuffle."),
    spell("Dare", "Target opponent loses 9 life unless they discard a card."),
    spell("Call", "Choose a card name. Reveal cards from the top of your library until you reveal a card with that "
          "name, then put that card into your hand. Exile all other cards revealed this way."),
    spell("Wand", "When Wand enters, you may exile an instant card from your hand.\n"
          "{T}: You may copy the exiled card. If you do, you may cast the copy without paying its mana cost.",
          "Artifact"),
    spell("Poll", "Starting with you, each player votes for sand or foam. Each opponent loses 5 life for each sand "
          "vote. You gain 1 life for each foam vote."),
    spell("Duel", "Clash with an opponent. If you win, each opponent loses 3 life."),
    spell("Keep", "Each player chooses two lands they control, then sacrifices the rest. "
          "Each opponent loses life equal to the number of lands you control."),
    card("Spire", "Land", oracle_text="{T}: Add one mana of any color in your commander's color identity."),
    card("Grove", "Land", oracle_text="{T}: Add one mana of any color that a land an opponent controls could produce."),
    card("Pool", "Land", oracle_text="{T}: Add one mana of any type that a land you control could produce."),
    card("Lens", "Land", oracle_text="{T}: Add {U}. When you spend this mana to cast an instant spell, copy it."),
    card("Hall", "Land", oracle_text="{T}: Add {U}. If that mana is spent on a creature spell, that creature enters "
         "with an additional +1/+1 counter on it."),
]  # fmt: skip


@puzzles(
    most("a copy of our own spell", "Sting; Twin", 6, 1, cards=OWN),
    case("a counterspell pays us", "Sting; Bribe", "mana >= 9", 1, cards=OWN),
    case("and needs a spell", "Bribe", "cast [Bribe]", None, cards=OWN),
    most("we pay our own toll", "Island; Sting; Toll", 4, 1, cards=OWN),
    case("all of it", "2 Island; Toll | Sting", "damage >= 4 and control [Island] >= 2", 2, on="play", cards=OWN),
    most("or lose the spell", "Island; Blue Sting; Toll", 3, 1, cards=OWN),
    case("a toll needs a spell too", "Island; Toll", "cast [Toll]", None, cards=OWN),
    case("whichever toll it is", "Island; Levy", "cast [Levy]", None, cards=OWN),
    most("imprint", "Wand; Sting", 6, 2, cards=OWN),
)
def test_the_stack(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("no card in any graveyard", "Pyre", "damage >= 3", None, turns=1, cards=OWN),
    case("their discard is a target", "Pyre; Rot", "damage >= 3", 1, cards=OWN),
    most("their graveyard is counted", "Rot; Sieve; Rack", 4, 1, cards=OWN),
    most("seven from the largest hand, and one in their turn", "Leech; Gale", 8, 1, cards=OWN),
    case("a milled card is taken", "Dig | Crab", "cast [Crab]", 1, cards=OWN),
    case("but no older one", "Dig; Bury; Crab", "cast [Crab] >= 2", None, cards=OWN),
    case("a milled land is played", "Slate | Island", "control [Island]", 1, cards=OWN),
    most("a milled spell is cast once", "Slate | Sting", 3, 1, cards=OWN),
    most("one card from the sideboard", "Hope", 3, 1, sideboard="2 Sting", cards=OWN),
    most("and one for each wish", "2 Hope", 6, 1, sideboard="3 Sting", cards=OWN),
    most("naming a card", "Call | | Sting", 3, 1, cards=OWN),
    case("only two lands are kept", "3 Island; Keep", "damage >= 3", None, cards=OWN),
    most("a card with a cost wins a clash", "Duel | Blue Sting", 3, 1, cards=OWN),
    case("a land does not", "Duel | Island", "damage >= 3", None, turns=1, cards=OWN),
)
def test_the_zones(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    most("four of a kind split evenly", "Split | 4 Sting", 6, 1, cards=OWN),
    case("three copies leave no choice", "Ask | | 3 Sting", "damage >= 3", 1, cards=OWN),
    case("two do", "Ask | | 2 Sting", "damage >= 3", None, turns=1, cards=OWN),
    case("they would rather discard", "Dare", "damage >= 1", None, turns=1, cards=OWN),
    most("they vote the other way", "Poll", 5, 1, cards=OWN),
)
def test_their_choices(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected


@puzzles(
    case("the commander's colour", "Spire; Blue Sting", "cast [Blue Sting]", 1, commander="Mayor", cards=OWN),
    case("and no other", "Spire; Red Sting", "cast [Red Sting]", None, commander="Mayor", cards=OWN),
    case("one opponent has no lands", "Grove; Red Sting", "cast [Red Sting]", None, cards=OWN),
    case("three have, after a turn", "Grove; Red Sting", "cast [Red Sting]", 2, players=4, on="play", cards=OWN),
    case("another land's mana", "Island; Pool; 2 Blue Sting", "mana >= 2", 2, cards=OWN),
    case("alone it makes none", "2 Pool", "mana >= 1", None, cards=OWN),
    most("the mana copies its spell", "Lens; Blue Sting", 6, 1, cards=OWN),
    most("the mana grows its creature", "Hall; Mayor", 2, 2, cards=OWN),
)
def test_mana(stack, goal, expected, options):
    assert turn(stack, goal, **options) == expected
