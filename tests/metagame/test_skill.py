import json
from itertools import product
from statistics import fmean, pvariance

import numpy as np
import pytest

from deckwright import InputError, goldfish, parse_deck, read_deck, skill, trials
from deckwright.cli.main import run
from deckwright.examples import locate
from deckwright.metagame.luck import race_rate, split_variance, turns_gained


def test_the_figures_follow_their_definitions():
    games = [(3, 4), (3, 3), (5, 4), (4, 7), (6, 6), (4, 7)]
    pairs = np.zeros((8, 8))
    for game in games:
        pairs[game] += 1 / len(games)
    ours, theirs = zip(*games, strict=True)
    whole = pvariance(ours + theirs)
    draw, pilot = pvariance(map(fmean, games)) / whole, pvariance([fmean(ours), fmean(theirs)]) / whole
    assert split_variance(pairs) == pytest.approx((draw, pilot, 1 - draw - pilot))
    assert turns_gained(pairs) == pytest.approx(fmean(theirs) - fmean(ours))
    assert race_rate(pairs) == pytest.approx(fmean((a < b) + (a == b) / 2 for a, b in product(ours, theirs)))


def test_without_choices_it_is_all_the_draw():
    result = skill(parse_deck("4 Opt\n56 Blank"), goal="hand [Opt]", mulligan="none", turns=2, games=200)
    for duel in result.duels:
        assert (duel.from_draw, duel.turns_gained, duel.matches_to_tell) == (1, 0, None)
        assert duel.game_win_rate == pytest.approx(0.5)


def test_the_pilots_play_the_games_that_goldfish_plays():
    deck, options = read_deck(locate("example:burn")), {"games": 40, "mulligan": "none", "seed": 5}
    result = skill(deck, effort=1, **options)
    assert result.pilots["quick"].mean_turn == goldfish(deck, pilot="quick", **options).mean_turn
    assert result.pilots["careful"].mean_turn == goldfish(deck, effort=1, **options).mean_turn
    duel = result.duels[0]
    assert duel.turns_gained == pytest.approx(result.pilots["random"].mean_turn - result.pilots["quick"].mean_turn)
    assert duel.turns_gained_interval[0] > 1
    assert duel.match_win_rate == pytest.approx(duel.game_win_rate**2 * (3 - 2 * duel.game_win_rate))
    assert duel.matches_to_tell == trials(duel.match_win_rate).matches_if_known


def test_the_command_prints_text_and_json(capsys):
    command = ["skill", "example:burn", "--games", "30", "--effort", "1", "--keep", "lands", "--turns", "4"]
    assert run(command) == 0
    assert "Careful against quick" in capsys.readouterr().out
    assert run([*command, "--json"]) == 0
    assert list(json.loads(capsys.readouterr().out)["pilots"]) == ["random", "quick", "careful"]
    assert run([*command, "--pilot", "quick"]) == 2
    assert run([*command, "--by", "0"]) == 2


def test_too_few_games_are_refused():
    with pytest.raises(InputError, match="30"):
        skill(read_deck(locate("example:burn")), games=5)
