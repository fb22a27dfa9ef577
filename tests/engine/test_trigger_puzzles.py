"""Every event that can trigger an ability, seen by a Watcher that deals one damage for each.

Each expected turn comes from the printed cards and the rules, not from the engine.
"""

from puzzles import card, case, most, puzzles, turn

OWN = [
    card("Sting", "Instant", "{0}", "spell(damage(1, target([creature])))"),
    card("Salve", "Instant", "{0}", "spell(gain_life(3))"),
]


def watcher(event, more=""):
    return [*OWN, card("Watcher", "Enchantment", "{0}", f"triggered({event}, damage(1){more and ', '}{more})")]


def sees(event, more, stack, damage, by=1, **options):
    return most(f"{event} {more}", f"Watcher; {stack}", damage, by, cards=watcher(event, more), **options)


def misses(event, more, stack):
    return case(
        f"no {event} for {stack}", f"Watcher; {stack}", "damage >= 1", None, turns=1, cards=watcher(event, more)
    )


@puzzles(
    sees("enters", "[creature]", "2 Ornithopter; Mountain", 2),
    sees("enters", "[land]", "Evolving Wilds | | Mountain", 2),
    sees("dies", "[creature]", "Swamp; Viscera Seer; Ornithopter", 2),
    misses("dies", "[creature]", "Plains; Ornithopter; Cloudshift"),
    sees("leaves", "[creature]", "Plains; Ornithopter; Cloudshift", 1),
    sees("sacrificed", "[artifact]", "2 Lotus Petal", 2),
    misses("sacrificed", "[artifact]", "Memnite; Sting"),
    sees("attacks", "[creature]", "2 Ornithopter", 2, 2),
    sees("hits", "[creature]", "Memnite; Ornithopter", 2, 2),
    sees("deals_damage", "[instant]", "Mountain; Shock", 3),
    sees("damaged", "[creature]", "Ornithopter; Sting", 1),
    sees("tapped", "[land]", "Island; Opt", 1),
    misses("tapped", "[land]", "Ketria Triome"),
    sees("targeted", "[creature]", "Forest; 2 Ornithopter; Giant Growth", 1),
    sees("counters", "[creature]", "Ancient Tomb; Walking Ballista", 2),
)
def test_events_of_permanents(stack, goal, expected, options):
    assert turn(stack, goal, **{"cards": OWN} | options) == expected


@puzzles(
    sees("cast", "[artifact]", "2 Ornithopter; Seat of the Synod", 2),
    sees("played", "[land]", "Evolving Wilds | | Mountain", 1),
    sees("discarded", "[]", "Mountain; Faithless Looting", 2),
    sees("cycled", "[]", "Street Wraith; Mountain; Faithless Looting", 1),
    sees("milled", "[]", "Island; Thought Scour", 2),
    sees("buried", "[]", "Island; Thought Scour", 3),
    sees("unburied", "[]", "Swamp; Street Wraith; Reanimate", 1),
)
def test_events_of_cards(stack, goal, expected, options):
    assert turn(stack, goal, **{"cards": OWN} | options) == expected


@puzzles(
    sees("upkeep", "", "", 1, 2),
    sees("draw_step", "", "", 1, 2),
    sees("main", "", "", 1, 2),
    sees("combat", "", "", 1),
    sees("attack", "", "2 Ornithopter", 1, 2),
    sees("second_main", "", "", 1),
    sees("end_step", "", "", 1),
    sees("each_end_step", "", "", 2),
    sees("each_end_step", "", "", 4, players=4),
    sees("their_upkeep", "", "", 1),
    sees("their_upkeep", "", "", 3, players=4),
    sees("their_draw", "", "", 1),
)
def test_events_of_the_turn(stack, goal, expected, options):
    assert turn(stack, goal, **{"cards": OWN} | options) == expected


@puzzles(
    sees("draw", "", "Mountain; Faithless Looting", 2),
    sees("gain_life", "", "Salve", 1),
    sees("lose_life", "", "Street Wraith", 1),
    sees("scry", "", "Island; Opt", 1),
    misses("scry", "", "Island; Consider"),
    sees("surveil", "", "Island; Consider", 1),
    misses("their_life_loss", "", "Street Wraith"),
    case("a loop that kills", "Watcher; Mountain; Shock", "kill", 1, cards=watcher("their_life_loss")),
)
def test_events_of_players(stack, goal, expected, options):
    assert turn(stack, goal, **{"cards": OWN} | options) == expected


@puzzles(
    sees("enters", "[creature], once", "2 Ornithopter", 1),
    sees("enters", "[creature], batch", "2 Mountain; Dragon Fodder", 1, 2),
    sees("enters", "[creature -token]", "2 Mountain; Dragon Fodder; Ornithopter", 1),
    sees("cast", "[], when=at_least(spells_cast, 3)", "3 Ornithopter", 2),
    sees("lose_life", "once", "3 Street Wraith", 2),
    sees("cycled", "[], when=at_most(your_turn)", "Street Wraith", 1),
    sees("end_step", "condition=at_least(count([land]), 2)", "2 Mountain", 1, 2),
)
def test_limits_on_triggers(stack, goal, expected, options):
    assert turn(stack, goal, **{"cards": OWN} | options) == expected


@puzzles(
    most("Tremors", "2 Mountain; Impact Tremors; 2 Ornithopter", 2, 2),
    most("Sheoldred sees their draw", "4 Swamp; Sheoldred, the Apocalypse", 2, 4),
    most("Devil sees a fetch land", "Swamp; Mountain; Lotus Petal; Mayhem Devil; Evolving Wilds", 4, 3),
    case("Bloodghast", "2 Swamp; Entomb | | Bloodghast", "control [Bloodghast]", 2),
    case("needs a land", "Swamp; Entomb | | Bloodghast", "control [Bloodghast]", None),
    case("Narcomoeba is milled", "Island; Thought Scour | Narcomoeba", "control [Narcomoeba]", 1),
    case("not discarded", "Mountain; Faithless Looting; Narcomoeba", "control [Narcomoeba]", None),
    most("Phoenix after three spells", "Mountain; Faithless Looting; Arclight Phoenix; 2 Gut Shot", 5, 1),
    case(
        "Tameshi draws for no sacrifice",
        "2 Simian Spirit Guide; Lotus Petal; Tameshi, Reality Architect; 2 Gem | Memnite",
        "control [Memnite]",
        None,
        turns=1,
        cards=[card("Gem", "Artifact", "{0}", "activated(cost(self_to=graveyard), add_mana(R))")],
    ),
    most("not after two", "Mountain; Faithless Looting; Arclight Phoenix; Gut Shot", 1, 1),
)
def test_triggers_of_real_cards(stack, goal, expected, options):
    assert turn(stack, goal, **{"cards": OWN} | options) == expected
