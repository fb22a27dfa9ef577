"""A plan's shortcuts lose no sure win. DECKWRIGHT_TEST_SEEDS=N multiplies the number of games."""

import os
import random
from dataclasses import replace

import pytest
from random_decks import random_setup

from deckwright import parse_deck, read_deck
from deckwright.cards import pool
from deckwright.engine.codes import Ask, Max, Phase
from deckwright.examples import locate
from deckwright.pilots.position import Position
from deckwright.pilots.table import ALL_CUTS, Compiled
from deckwright.pilots.walk import Workspace
from deckwright.query import goals
from deckwright.studies.games import prepare

SCALE = int(os.environ.get("DECKWRIGHT_TEST_SEEDS", "1"))
LANDS = ("Wooded Foothills", "Stomping Ground", "Karplusan Forest", "Barbarian Ring", "Mutavault", "Ancient Tomb")


def turns_compared(setup, games, seed=0):
    """Plays each shuffle, and searches each first main phase both ways. Counts those with damage to deal."""
    space, compared = Workspace(), 0
    deck = Compiled(replace(setup, goal=goals.Kill(), versus="nobody", life=60, turns=6))
    for game in range(games):
        position, turn = Position(deck.book, game % 2, 6, ALL_CUTS, game).reshuffled(seed + game), 0
        for _ in range(200):
            summary = position.summary()
            if not 0 < len(position.moves()) < Max.MOVES:
                break
            if (summary["phase"], summary["ask"]) == (Phase.MAIN, Ask.PRIORITY) and summary["turn"] > turn:
                turn = summary["turn"]
                short, full = (position.sure_damage(deck.guide, space, on, 3_000) for on in (True, False))
                if short is not None and full:
                    assert short == full, (seed, game, turn, summary)
                    compared += 1
            position = position.after(position.quick_move(deck.guide, space, 100))
    return compared


def shuffles(deck, count):
    setup = prepare(deck, goal="kill", versus="nobody", turns=6, stacked=True)[0]
    rng = random.Random(1)
    return (replace(setup, library=tuple(rng.sample(setup.library, len(setup.library)))) for _ in range(count))


def test_burn_deals_as_much_with_shortcuts():
    deck = read_deck(locate("example:burn"))
    assert sum(turns_compared(setup, 4) for setup in shuffles(deck, 8 * SCALE)) > 100


@pytest.mark.parametrize(
    "spells",
    [
        "8 Sazh's Chocobo; 6 Death's Shadow; 6 Lightning Bolt; 4 Blood Crypt",
        "8 Wild Nacatl; 6 Tribal Flames; 4 Sacred Foundry; 4 Plains",
        "8 Tarmogoyf; 6 Seal of Fire; 8 Lightning Bolt",
        "8 Fireblast; 8 Skewer the Critics; 6 Goblin Guide",
    ],
)
def test_cards_that_care_which_land_is_played(spells):
    deck = parse_deck("\n".join([*spells.split("; "), "4 Mountain", "2 Forest", *(f"3 {land}" for land in LANDS[:4])]))
    assert sum(turns_compared(setup, 2) for setup in shuffles(deck, 6 * SCALE)) > 25


def test_random_decks_deal_as_much_with_shortcuts():
    compared = 0
    for seed in range(25 * SCALE):
        setup, rng = random_setup(seed), random.Random(seed)
        library = [*setup.library, *map(pool.get, rng.choices(LANDS, k=6))]
        compared += turns_compared(replace(setup, library=tuple(rng.sample(library, len(library)))), 2, seed)
    assert compared > 60
