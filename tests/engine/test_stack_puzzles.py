"""Targets, copies and counterspells. Each expected figure comes from the rules, not from the engine."""

from puzzles import card, case, most, puzzles, turn

BEE = 'token(Bee, "Creature - Insect", power=1, toughness=1)'
BLINK = "choose_one((mode(flicker(target([artifact]))), mode(gain_life(1))))"
OWN = [
    card("Doll", "Creature - Toy", "{0}", "has(defender); triggered(damaged, damage(scaled(that_much, 3)))", "0/9"),
    card("Runner", "Creature - Elf", "{0}", "has(haste)", "1/1"),
    card("Ward", "Creature - Elf", "{0}", "has(haste); protection([instant])", "1/1"),
    card("Zap", "Instant", "{0}", "spell(damage(2, any))"),
    card("Spray", "Instant", "{0}", "spell(damage(4, any, divided, most=all))"),
    card("Cheer", "Instant", "{0}", "spell(pump(target([creature]), 3))"),
    card("Pair", "Instant", "{0}", "spell((pump(target([creature]), 2), pump(target([creature], distinct), 2)))"),
    card("Hatch", "Sorcery", "{0}", f"spell((create({BEE}), pump(target([creature]), 5, keywords=haste)))"),
    card("Later", "Sorcery", "{0}",
         f"spell((create({BEE}), when_you_do(pump(target([creature]), 5, keywords=haste))))"),
    card("Trade", "Sorcery", "{0}", "additional_cost(cost(pick=pick(sacrifice, [creature]))); "
         "spell(put([creature], graveyard, battlefield, targeted))"),
    card("Spark", "Creature - Imp", "{0}", "triggered(enters, lose_life(7))", "0/1"),
    card("Digger", "Creature - Imp", "{0}", "triggered(enters, lose_life(1)); "
         "activated(cost(self_to=graveyard), put([creature], graveyard, hand, targeted))", "0/1"),
    card("Fork", "Instant", "{0}", "spell(copy_spell(of=stacked([instant|sorcery])))"),
    card("Rings", "Artifact", "{0}", "triggered(activated, copy_spell, [])"),
    card("Pin", "Artifact", "{0}", "activated(cost(tap), damage(1))"),
    card("Student", "Enchantment", "{0}", "triggered(copied, lose_life(10), [])"),
    card("Giant", "Creature - Giant", "{0}", "has(haste); triggered(enters, move(self, graveyard))", "9/9"),
    card("Hush", "Instant", "{0}", "spell(counter_spell(stacked(what=ability)))"),
    card("Veto", "Instant", "{0}", "spell((counter_spell(stacked), lose_life(5)))"),
    card("Gaoler", "Creature - Elf", "{0}",
         "triggered(enters, move(target([other creature]), linked, until_leaves))", "0/1"),
    card("Altar", "Artifact", "{0}", "activated(cost(pick=pick(sacrifice, [Elf])), gain_life(1))"),
    card("Hero", "Creature - Elf", "{0}", "triggered(targeted_by_spell, lose_life(4))", "0/1"),
    card("Wand", "Artifact", "{0}", "activated(cost(tap), pump(target([creature]), 1))"),
    card("Dancer", "Creature - Elf", "{0}",
         "activated(cost(tap), add_mana(G)); activated(cost({G}, untap), damage(1), once)", "0/1"),
    card("Omen", "Sorcery", "{9}", "activated(cost(), damage(1), zone=hand, sorcery, once)"),
    card("Prism", "Artifact", "{0}", "any_color([creature], abilities)"),
    card("Ember", "Creature - Elf", "{9}", "activated(cost({R}, self_to=graveyard), damage(1), zone=hand)", "0/1"),
    card("Volley", "Sorcery", "{0}", "spell((damage(4, to=any), damage(3, to=any, most=2, distinct)))"),
    card("Dud", "Sorcery", "{0}", "spell(damage(3, to=any, most=count([Island])))"),
    card("Forge", "Enchantment", "{0}", "more(damage, plus=1); more(damage, times=2)"),
    card("Raider", "Creature - Elf", "{0}",
         "has(haste); has(vigilance); triggered(attacks, extra_combat(alone), once)", "1/1"),
    card("Loot", "Sorcery", "{0}", "cast_only(at_least(attackers)); spell(pump(target([creature]), 3))"),
    card("Pinger", "Artifact", "{0}", "triggered(enters, damage(1))"),
    card("Twice", "Sorcery", "{0}", f"spell(({BLINK}, {BLINK}))"),
    card("Growth", "Creature - Elf", "{9}", "boost(self, power=count([land]))", "*/1"),
    card("Scout", "Sorcery", "{G}", "spell(search([creature power<=0]))"),
    card("Veil", "Enchantment", "{0}", "rule(shroud)"),
    card("Study", "Sorcery", "{0}", "cast_only(at_least(count([enchantment]))); spell(draw(1, target))"),
    card("Sprout", "Creature - Elf", "{0}", "has(haste); boost(self, power=count([land]))", "*/1"),
    card("Wither", "Sorcery", "{0}", "spell((become(target([creature]), change(power=0)), damage(power(it))))"),
]  # fmt: skip


@puzzles(
    most("burn may go to our own creature", "Doll; Zap", 6, 1),
    most("a copy may choose a new target", "Doll; Zap; Fork", 12, 1),
    most("divided damage", "Doll; Spray", 12, 1),
    case("protection stops our own spell", "Ward; Cheer", "cast [Cheer]", None),
    case("two targets must differ", "Runner; Pair", "cast [Pair]", None),
    most("and then both get it", "2 Runner; Pair", 6, 1),
    most("a spell cannot target what it makes", "Doll; Hatch", 1, 2),
    most("a reflexive trigger can", "Later", 6, 1),
    most("a target is chosen before the cost is paid", "Spark; Trade", 7, 1),
    most("an ability cannot target the card that pays for it", "Digger", 1, 1),
    case("a copy needs a spell", "Fork", "cast [Fork]", None),
    most("an activated ability is copied", "Rings; Pin", 2, 1),
    most("copying triggers", "Student; Zap; Fork", 14, 1),
    most("a trigger is countered", "Giant; Hush", 9, 1),
    case("a counterspell needs a spell", "Veto", "damage >= 1", None),
    most("exile until it leaves", "Spark; Gaoler; Altar", 14, 1),
    case("an answer needs its land first", "Swamp; Grief; Undying Malice; Walking Corpse", "cast [Undying Malice]", 1),
    most(
        "a response to our own trigger", "Swamp; Dark Ritual; Entomb; Shallow Grave | | Emrakul, the Aeons Torn", 15, 1
    ),
    case("an Aura that falls off", "2 Swamp; Entomb; Animate Dead | | Akroma, Angel of Wrath", "damage >= 1", None),
    most("an ability is no spell", "Hero; Wand; Cheer", 4, 1),
    most("a new base size replaces a star", "Forest; Sprout; Wither", 1, 1),
    most("a later mode misses what an earlier one blinked", "Pinger; Twice", 2, 1),
    case("a star counts in the library", "Forest; Scout | | Growth", "hand [Growth]", None),
    case("with shroud we are no target", "Veil; Study | Zap", "damage >= 1", 2),
    most("no main phase before a lone extra combat", "Raider; Loot", 2, 1),
    most("other targets are not the same player", "Volley", 4, 1),
    most("no target at all", "Dud; Zap", 2, 1),
    most("an opponent doubles damage before adding to it", "Forge; Zap", 5, 1),
    most("once a turn from the hand, for each copy", "2 Omen", 2, 1),
    case("any colour for creatures' abilities is not for cards", "Prism; Ember; Island", "damage >= 1", None),
    most("storm does not count a response", "2 Mountain; Grapeshot; Fork", 2, 2),
    most("a mana creature taps for its own untap cost, on either turn", "Dancer", 2, 2),
)
def test_stack(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected
