"""The reach and tutor cuts on ramp decks, where they do most. DECKWRIGHT_TEST_SEEDS=N multiplies the decks."""

import os
import random

from puzzles import card, turn

from deckwright.cards import pool
from deckwright.engine.codes import Cut
from deckwright.engine.setup import Setup
from deckwright.pilots.table import ALL_CUTS, Play, Table
from deckwright.query import goals

SCALE = int(os.environ.get("DECKWRIGHT_TEST_SEEDS", "1"))
LANDS = (
    "Forest", "Simic Growth Chamber", "Castle Garenbrig", "Tolaria West", "Ancient Tomb", "Breeding Pool",
    "Crumbling Vestige", "Gemstone Mine",
)  # fmt: skip
SPELLS = (
    "Amulet of Vigor", "Summoner's Pact", "Arboreal Grazer", "Explore", "Ancient Stirrings", "Sakura-Tribe Scout",
    "Once Upon a Time", "Dryad of the Ilysian Grove", "Azusa, Lost but Seeking", "Llanowar Elves", "Sol Ring",
    "Lotus Petal", "Exploration", "Rampant Growth", "Sylvan Scrying", "Worldly Tutor", "Growth Spiral", "Opt",
    "Brainstorm", "Gitaxian Probe", "Elvish Spirit Guide", "Oath of Nissa",
)  # fmt: skip


def ramp_setup(seed):
    rng = random.Random(seed)
    payoff = rng.choice(["Primeval Titan", "Primeval Titan", "Acidic Slime", "Thragtusk"])
    spells = rng.sample(SPELLS, 3) + rng.sample(SPELLS[:5], 2)
    names = [*["Forest"] * 7, *rng.sample(LANDS, 3) * 3, payoff, payoff]
    names += [name for name in spells for _ in range(rng.randint(2, 4))]
    return Setup(tuple(map(pool.get, names)), goals.Cast(frozenset({payoff})), turns=3)


def test_the_cuts_change_no_game_and_save_work():
    wins, work, uncut_work = 0, 0, 0
    for seed in range(8 * SCALE):
        table = Table(ramp_setup(seed), Play(pilot="clairvoyant", on="both", mulligan="none", budget=20_000))
        games, positions = table.record(0, 25)
        uncut, uncut_positions = table.but(cuts=ALL_CUTS & ~(Cut.REACH | Cut.TUTORS)).record(0, 25)
        decided = (games["undecided"] | uncut["undecided"]) == 0
        assert list(games["turn"][decided]) == list(uncut["turn"][decided]), seed
        wins += sum(games["turn"][decided] > 0)
        work, uncut_work = work + positions, uncut_work + uncut_positions
    assert wins > 20
    assert work < 0.8 * uncut_work


def test_tutors_for_any_number_of_each_other_still_find_the_line():
    finds = {"First": "instant", "Second": "artifact", "Third": "enchantment", "Fourth": "land"}
    types = ("Sorcery", "Instant", "Artifact", "Enchantment")
    tutors = []
    for (name, query), type_line in zip(finds.items(), types, strict=True):
        when = "spell(" if type_line in ("Sorcery", "Instant") else "triggered(enters, "
        tutors.append(card(f"{name} Tutor", type_line, "{G}", f"{when}search([{query}], count=999))"))
    stack = "First Tutor; 3 Forest || Second Tutor; Third Tutor; Fourth Tutor; Ancient Tomb"
    # The fourth tutor takes one mana of the third turn, so the land that it finds is not enough until the fourth.
    assert turn(stack, "mana >= 4", cards=tutors) == 4
