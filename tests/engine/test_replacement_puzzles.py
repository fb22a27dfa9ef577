"""Replacements, counters, lasting changes and the opponents' cards. Each expected figure comes from the rules."""

from puzzles import card, case, most, puzzles, turn

BEE = 'token(Bee, "Creature - Insect", power=1, toughness=1, abilities=has(haste))'
OWN = [
    card("Runner", "Creature - Elf", "{0}", "has(haste)", "1/1"),
    card("Root", "Sorcery", "{0}", "spell(lose_life(3)); "
         "instead_of_draw((mill(30), put([self], graveyard, hand)), at_least(library_size, 30), graveyard, optional)"),
    card("Marvel", "Sorcery", "{9}", "spell(lose_life(5)); miracle({0})"),
    card("Peek", "Sorcery", "{0}", "spell(draw)"),
    card("Hive", "Sorcery", "{0}", f"spell(create({BEE}, 2))"),
    card("Queen", "Enchantment", "{0}", f"more_tokens([], {BEE}, each)"),
    card("Cell", "Artifact", "{0}", "activated(cost(tap), lose_life(counters(charge)))"),
    card("Charge", "Sorcery", "{0}", "spell(add_counters(2, target([artifact]), charge))"),
    card("Spread", "Sorcery", "{0}", "spell(proliferate)"),
    card("Season", "Enchantment", "{0}", "more(all_counters, times=2)"),
    card("Pin", "Artifact", "{0}", "enters_tapped; enters_with(1, stun); activated(cost(tap), damage(1))"),
    card("Wake", "Sorcery", "{0}", "spell(untap(target([artifact])))"),
    card("Mould", "Enchantment", "{0}", "changes(each([Elf]), change(power=5)); "
         "activated(cost(self_to=graveyard), lose_life(1))"),
    card("Swell", "Sorcery", "{0}", "spell(become(target([creature]), change(power=4), forever))"),
    card("Twin", "Sorcery", "{0}", "spell(create_copy(target([creature])))"),
    card("Wall", "Creature - Wall", "{0}", "has(haste); activated(cost({0}), pump(self, 0, 2), once)", "1/3"),
    card("Flip", "Instant", "{0}", "spell(switch(target([creature])))"),
    card("Ooze", "Creature - Ooze", "{0}", "has(haste); borrows(self, [creature], graveyard)", "0/1"),
    card("Pinger", "Creature - Imp", "{9}", "activated(cost(tap), damage(4)); triggered(main, damage(9))", "0/1"),
    card("Bury", "Sorcery", "{0}", "spell(discard)"),
    card("Grave", "Sorcery", "{0}", "spell(put([creature], graveyard, battlefield, topmost))"),
    card("Spark", "Creature - Imp", "{9}", "triggered(enters, lose_life(7))", "0/1"),
    card("Vise", "Artifact", "{0}", "triggered(their_upkeep, damage(opponent_hand))"),
    card("Rot", "Sorcery", "{0}", "spell(discard(2, who=opponent))"),
    card("Sting", "Enchantment", "{0}", "triggered(their_discard, damage(1))"),
    card("Scavenge", "Sorcery", "{0}", "spell((move_theirs(1, graveyard, exile, targeted), lose_life(1)))"),
    card("Plane", "World Enchantment", "{0}", "triggered(main, lose_life(1))"),
    card("Phoenix", "Legendary Creature - Bird", "{0}", "triggered(enters, lose_life(3)); "
         "triggered(dies, put([self], graveyard, battlefield), once)", "0/1"),
    card("Slay", "Sorcery", "{0}", "spell(destroy(target([creature])))"),
]  # fmt: skip


@puzzles(
    most("a draw is replaced, while the library has enough", "Root", 6, 2),
    case("a miracle is the turn's first draw", "Blank | Marvel", "damage >= 5", 2),
    case("and not its second", "Blank | Peek; Marvel", "damage >= 5", None, turns=2),
    most("more tokens", "Queen; Hive", 4, 1),
    most("counters of any name, on anything", "Cell; Charge; Spread", 3, 1),
    most("doubled", "Season; Cell; Charge; Spread", 6, 1),
    case("a stun counter takes one untapping", "Pin; Wake", "damage >= 1", 2),
    most("a lasting change ends with its source", "Runner; Mould", 6, 1),
    most("a copy has no change that an effect made", "Runner; Swell; Twin", 5, 1),
    most("a switch comes after a later pump", "Wall; Flip", 5, 1),
    most("only activated abilities are borrowed", "Ooze; Pinger; Bury", 8, 2),
    most("the topmost creature card", "Spark; Pinger; 2 Bury; Grave", 7, 1),
    most("their hand is counted before they draw", "Vise", 7, 1),
    most("and is smaller after a discard", "Vise; Rot; Sting", 8, 1),
    case("their graveyard is empty until they discard", "Scavenge", "damage >= 1", 2),
    most("the world rule", "2 Plane", 1, 2),
    most("a commander may stay in the graveyard", "Slay", 6, 1, commander="Phoenix"),
)
def test_replacements(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected
