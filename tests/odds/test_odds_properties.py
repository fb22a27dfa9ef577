"""Random questions on small decks, against brute force and against icepool."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product
from statistics import mean

import icepool
import pytest
from query_decks import card, deck_of

from deckwright import odds

TAGS = "abcd"
RELATIONS = {">=": int.__ge__, ">": int.__gt__, "=": int.__eq__, "!=": int.__ne__, "<=": int.__le__, "<": int.__lt__}


class World:
    """A random deck, and random queries as both text and a test of the cards drawn."""

    def __init__(self, seed, size, names=5):
        self.rng = rng = random.Random(seed)
        kinds = [f"C{n}" for n in range(names)]
        self.cards = kinds + rng.choices(kinds, k=size - names)
        self.mv = {name: rng.randrange(4) for name in kinds}
        self.groups = {tag: set(rng.sample(kinds, rng.randint(1, 3))) for tag in TAGS}
        self.deck = deck_of(
            {card(name, "Artifact", f"{{{self.mv[name]}}}"): count for name, count in Counter(self.cards).items()},
            tags={name: [tag for tag in TAGS if name in self.groups[tag]] for name in kinds},
        )

    def query(self, depth=2, *, turns=(), lasting=False):
        """The test takes `seen`, which gives the cards seen by a turn, or by the question's own deadline for None."""
        rng = self.rng
        shape = rng.choice(["and", "or", "and", "or"] + ["not"] * (not lasting)) if depth else None
        if shape is None:
            text, test = self._clause(lasting)
        else:
            (left, first), (right, second) = (self.query(depth - 1, turns=turns, lasting=lasting) for _ in "12")
            text = f"(not {left})" if shape == "not" else f"({left} {shape} {right})"
            test = {
                "not": lambda seen: not first(seen),
                "and": lambda seen: first(seen) and second(seen),
                "or": lambda seen: first(seen) or second(seen),
            }[shape]
        if not turns or rng.random() < 0.6:
            return text, test
        turn = rng.choice(turns)
        return f"({text} by turn {turn})", lambda seen: test(lambda inner: seen(turn if inner is None else inner))

    def _clause(self, lasting):
        rng = self.rng
        if rng.random() < 0.25:
            tags = rng.choices(TAGS, k=rng.randint(2, 4))
            return f"distinct({', '.join(f'[#{tag}]' for tag in tags)})", lambda seen: any(
                all(name in self.groups[tag] for name, tag in zip(order, tags, strict=True))
                for order in permutations(seen(None), len(tags))
            )
        tag, relation = rng.choice(TAGS), rng.choice([">=", ">"] if lasting else list(RELATIONS))
        text, values, number = rng.choice(
            [
                (f"[#{tag}]", dict.fromkeys(self.groups[tag], 1), rng.randrange(3)),
                (f"[#{tag}]", dict.fromkeys(self.groups[tag], 1), 1),
                ("sum(mv)", self.mv, rng.randrange(8)),
                (f"sum(mv, [#{tag}])", {name: self.mv[name] for name in self.groups[tag]}, rng.randrange(4)),
            ]
        )
        compare = RELATIONS[relation]
        return f"{text} {relation} {number}", lambda seen: compare(sum(values.get(n, 0) for n in seen(None)), number)


def share(outcomes):
    return mean(map(Fraction, outcomes))


def without(cards, taken):
    return list((Counter(cards) - Counter(taken)).elements())


def meets(test, cards):
    return test(lambda _: cards)


@pytest.mark.parametrize("seed", range(100))
def test_a_query_agrees_with_every_hand(seed):
    world = World(seed, 9, names=7)
    (text, test), draw = world.query(seed % 4), world.rng.choice([0, 2, 3, 4, 4, 5, 9])
    expected = share(meets(test, hand) for hand in combinations(world.cards, draw))
    assert odds(world.deck, text, draw=draw).fraction == expected


@pytest.mark.parametrize("seed", range(60))
def test_deadlines_and_known_cards_agree_with_every_order(seed):
    world = World(seed, 8)
    rng, (text, test) = world.rng, world.query(turns=(0, 1, 2, 3))
    cards = rng.sample(world.cards, 8)
    known = {"gone": [], "hand": [], "top": [], "bottom": []}
    for place in rng.choices(list(known), k=3):
        known[place].append(cards.pop())
    on, opening = rng.choice(["play", "draw", "both"]), 0 if known["hand"] else 2

    def seen(order, seat):
        library = [*known["top"], *order, *known["bottom"]]
        return lambda turn: known["hand"] + library[: opening + max(0, (2 if turn is None else turn) - seat)]

    seats = {"play": [1], "draw": [0], "both": [0, 1]}[on]
    expected = share(test(seen(order, seat)) for order in set(permutations(cards)) for seat in seats)
    assert odds(world.deck, text, turn=2, on=on, hand_size=2, **known).fraction == expected


@pytest.mark.parametrize("seed", range(60))
def test_mulligans_agree_with_trying_every_choice(seed):
    world, rule = World(seed, 7), ("london", "vancouver", "paris")[seed % 3]
    (text, test), (keep_text, keep) = world.query(1, turns=(0, 1)), world.query(seed % 2)
    free, floor = world.rng.randrange(2), world.rng.randrange(3)

    def drawing(hand, orders):
        return share(test(lambda turn: [*hand, *order[: 2 if turn is None else turn]]) for order in orders)  # noqa: B023

    def value(hand, library):
        if rule != "vancouver" or len(hand) == 3:
            return drawing(hand, permutations(library, 2))
        return mean(
            max(drawing(hand, [(top, other) for other in rest]), drawing(hand, permutations(rest, 2)))
            for top in library
            for rest in [without(library, [top])]
        )

    def playing(size, *smaller):
        again = playing(*smaller) if smaller else None
        return mean(
            max(
                (
                    value(hand, without(world.cards, dealt))
                    for hand in set(combinations(dealt, size))
                    if not smaller or meets(keep, hand)
                ),
                default=again,
            )
            for dealt in combinations(world.cards, 3 if rule == "london" else size)
        )

    result = odds(
        world.deck, text, turn=2, on="draw", hand_size=3, mulligan=rule, keep=keep_text, free=free, down_to=floor
    )
    assert result.fraction == playing(*[3] * free, *range(3, floor - 1, -1))


@pytest.mark.parametrize("seed", range(40))
def test_tutors_agree_with_trying_every_search(seed):
    world = World(seed, 6)
    text, test = world.query(1, lasting=True)
    text = text.replace("sum(mv)", "sum(mv, [name:c])")  # leaves the tutors out
    finds = {"Any": set(world.cards), "Some": set(world.rng.sample(sorted(set(world.cards)), 4))}
    deck = deck_of(
        {world.deck.cards[name]: count for name, count in world.deck.main.items()}
        | {card("Any", "Sorcery"): 1, card("Some", "Sorcery"): 2},
        tags=world.deck.tags,
    )
    cards = [*world.cards, "Any", "Some", "Some"]

    def can_meet(hand):
        library = Counter(without(cards, hand))
        searches = product(*([None, *finds[name]] for name in hand if name in finds))
        found = (Counter(filter(None, search)) for search in searches)
        return any(more <= library and meets(test, [*hand, *more.elements()]) for more in found)

    counted = {name for name in finds["Some"] if odds_counts(deck, text, name)}
    some = " or ".join(f'"{name}"' for name in sorted(finds["Some"]))
    tutors = ["[Any]", *[f"[Some] finds [{some}]"] * bool(counted)]
    assert odds(deck, text, draw=3, tutors=tutors).fraction == share(map(can_meet, combinations(cards, 3)))


def odds_counts(deck, text, name):
    """Whether the card adds to any count or sum of the query."""
    return any(count.mean for count in odds(deck, text, draw=0, hand=name).counts)


@pytest.mark.parametrize("seed", range(15))
def test_the_wait_agrees_with_every_order(seed):
    world = World(seed, 6)
    text, test = world.query(1, lasting=True)
    text = f"{text} or [mv>=0] >= 6"
    waits = sorted(
        next((draws for draws in range(4) if meets(test, order[: 2 + draws])), 4)
        for order in set(permutations(world.cards))
    )
    result = odds(world.deck, text, wait=True, hand_size=2)
    assert (result.mean_draws_fraction, result.median_draws) == (share(waits), waits[(len(waits) - 1) // 2])


@pytest.mark.parametrize("seed", range(10))
def test_copies_agree_with_editing_the_list(seed):
    rng = random.Random(seed)
    key, other, filler = (card(name, "Artifact") for name in ("Key", "Other", "Filler"))
    text = f"[Key] {rng.choice(list(RELATIONS))} 2 {rng.choice(['and', 'or'])} [Other]"
    options = {"turn": 2, "hand_size": 4, "mulligan": rng.choice(["none", "london"])}
    result = odds(deck_of({key: 3, other: 4, filler: 5}), text, copies="Key", **options)
    assert list(result.by_copies) == list(range(9))
    for count in range(1, 8):
        edited = deck_of({key: count, other: 4, filler: 8 - count})
        assert result.by_copies[count] == odds(edited, text, **options).probability


@pytest.mark.parametrize("seed", range(15))
def test_full_size_decks_agree_with_icepool(seed):
    world = World(seed, 60)
    text, test = world.query()
    hands = icepool.Deck(Counter(world.cards)).deal(5).expand()
    theirs = hands.map(lambda hand: meets(test, hand), star=False)
    assert odds(world.deck, text, draw=5).fraction == theirs.probability(True)


@pytest.mark.parametrize("seed", range(5))
def test_sums_and_best_hits_agree_with_icepool(seed):
    world = World(seed, 60, names=12)
    deal = icepool.Deck(Counter(world.mv[name] for name in world.cards)).deal(9)
    (count,) = odds(world.deck, "sum(mv) >= 9", draw=9).counts
    assert count.exactly == {total: float(deal.sum().probability(total)) for total in deal.sum().outcomes()}
    assert odds(world.deck, "[t:artifact]", draw=9, take=3, best="mv").mean_best == float(deal.highest(3).sum().mean())


def many_groups(seed, groups):
    """A deck of ten cards, and the names in each of its tags."""
    rng = random.Random(seed)
    cards = [f"C{n}" for n in range(8)] + ["C0", "C1"]
    members = [set(rng.sample(cards[:8], rng.randint(1, 6))) for _ in range(groups)]
    tags = {name: [f"t{n}" for n, names in enumerate(members) if name in names] for name in cards}
    return rng, cards, members, deck_of({card(n, "Artifact", "{1}"): c for n, c in Counter(cards).items()}, tags=tags)


@pytest.mark.parametrize("seed", range(40))
def test_many_ranges_agree_with_every_hand(seed):
    rng, cards, members, deck = many_groups(seed, 8)
    held, *library = rng.sample(cards, 10)
    # Bounds around one hand, so that some hand meets them all.
    counts = [sum(name in names for name in [held, *library[:4]]) for names in members]
    bounds = [(max(0, count - rng.randrange(3)), rng.choice([count, count + 1, None])) for count in counts]
    text = " and ".join(
        f"[#t{n}] >= {least}" if most is None else f"{least} <= [#t{n}] <= {most}"
        for n, (least, most) in enumerate(bounds)
    )

    def expected(draws):
        return share(
            all(
                least <= sum(name in names for name in (held, *hand)) <= (10 if most is None else most)
                for names, (least, most) in zip(members, bounds, strict=True)
            )
            for hand in combinations(library, draws)
        )

    result = odds(deck, text, turn=4, on="draw", hand=held)
    assert result.fraction == expected(4) > 0
    assert result.by_turn["draw"] == {turn: float(expected(turn)) for turn in range(5)}


@pytest.mark.parametrize("seed", range(20))
def test_distinct_of_many_groups_agrees_with_every_hand(seed):
    _, cards, members, deck = many_groups(seed, 4 + seed % 5)

    def fills(hand, groups):
        return not groups or any(name in groups[0] and fills(without(hand, [name]), groups[1:]) for name in set(hand))

    text, draw = f"distinct({', '.join(f'[#t{n}]' for n in range(len(members)))})", len(members) + seed % 2
    expected = share(fills(hand, sorted(members, key=len)) for hand in combinations(cards, draw))
    assert odds(deck, text, draw=draw).fraction == expected
    # Beside another clause it is counted in another way.
    assert odds(deck, f"{text} and [#t0]", draw=draw).fraction == expected
