"""Zero-sum tables, against nashpy and against the definition of an equilibrium."""

import nashpy
import numpy as np
import pytest

from deckwright import InputError, guess, meta
from deckwright.metagame.equilibria import any_best_mixes, best_mix


def solve(values):
    result = guess({f"r{i}": {f"c{j}": float(cell) for j, cell in enumerate(row)} for i, row in enumerate(values)})
    return result, np.array(list(result.rows.values())), np.array(list(result.columns.values()))


def assert_equilibrium(values, rows, columns, tolerance=1e-8):
    assert min(*rows, *columns) >= 0
    assert (rows.sum(), columns.sum()) == pytest.approx((1, 1))
    assert (values @ columns).max() - (rows @ values).min() <= tolerance * np.ptp(values) + 1e-12


@pytest.mark.parametrize("seed", range(15))
def test_a_table_without_ties_has_nashpys_equilibrium(seed):
    random = np.random.default_rng(seed)
    values = random.normal(size=random.integers(2, 6, 2))
    result, rows, columns = solve(values)
    # Vertex enumeration shares nothing with a linear programme.
    ((their_rows, their_columns),) = nashpy.Game(values).vertex_enumeration()
    assert (*rows, *columns) == pytest.approx((*their_rows, *their_columns), abs=1e-7)
    assert result.value == pytest.approx(their_rows @ values @ their_columns)
    assert result.unique


@pytest.mark.parametrize("seed", range(30))
def test_a_degenerate_table_is_solved_whatever_its_order(seed):
    random = np.random.default_rng(seed)
    values = random.integers(-1, 2, random.integers(1, 7, 2)).astype(float)
    values = values[[*range(len(values)), 0]]
    result, rows, columns = solve(values)
    assert_equilibrium(values, rows, columns)
    theirs, _ = nashpy.Game(values).linear_program()
    assert result.value == pytest.approx((theirs @ values).min(), abs=1e-7)
    assert rows[0] == pytest.approx(rows[-1], abs=1e-7)
    assert not (rows[0] > 0 and result.unique)
    assert best_mix(values[::-1]).mix[::-1] == pytest.approx(rows, abs=1e-7)


def test_payoffs_that_tie_to_within_rounding():
    random = np.random.default_rng(4)
    for _ in range(40):
        shape = random.integers(2, 9, 2)
        values = random.integers(0, 2, shape) + random.normal(size=shape) * 10.0 ** -random.integers(6, 12)
        assert_equilibrium(values, best_mix(values).mix, best_mix(-values.T).mix, 1e-6)


def test_tables_solved_side_by_side_do_not_affect_each_other():
    noise = np.random.default_rng(1).normal(size=(120, 12, 12))
    tables = noise - noise.transpose(0, 2, 1)
    for values, mix in zip(tables, any_best_mixes(tables), strict=True):
        assert_equilibrium(values, mix, mix)


def test_a_saddle_point_and_dominance():
    result, *_ = solve([[4, 2, 3], [1, 0, 5], [3, 1, 2]])
    assert (result.value, result.saddle_points, result.rows["r0"]) == (2, (("r0", "c1"),), 1)
    assert (result.dominated_rows, result.dominated_columns) == ({"r2": "r0"}, {"c0": "c1", "c2": "c1"})


def test_an_even_metagame_favours_no_deck():
    result = meta({"A": {"B": 0.5, "C": 0.5}, "B": {"C": 0.5}})
    assert result.equilibrium == pytest.approx(dict.fromkeys("ABC", 1 / 3))
    assert (result.unique, result.dominated) == (False, {})


@pytest.mark.parametrize(
    "text",
    [
        ",Block,Take\nAttack,-1.5,3\nHold,1,0\n",
        "Turn 4;;\n\nUs;Block;Take\nAttack;−1,5;3\nHold;1;0\n",
        "\t0\t1\n0\t-1.5\t3\n1\t1\t0\n",
        "-1.5,3\n1,0\n",
    ],
)
def test_payoff_files(tmp_path, text):
    (tmp_path / "table.csv").write_text(text, encoding="utf-8")
    result = guess(tmp_path / "table.csv")
    assert (result.value, *result.rows.values()) == pytest.approx((6 / 11, 2 / 11, 9 / 11))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",a,b\nx,1,\ny,1,2", 'line 2: there is no payoff under "b"'),
        (",a,b\nx,1,2\nx,1,2", 'line 3: two options are called "x"'),
        (",a,b\nx,55%,45\ny,1%,2%", "no percent sign"),
        (",a,b\nx,1,inf\ny,1,2", '"inf" is not a number'),
        (",a,b\nx,1,1e9\ny,1,2", "beyond the limit"),
        (";a;b\nx;1.200;2,5\ny;1;2", "a decimal or thousands"),
        (",a,b\nx,1,2\ny,3,0\nTotal,4,2", "looks like a total"),
        (",a,b\nx,1,2\ny,,", "line 3: there is no payoff"),
        ("x,1,2\ny,3,0", "no header row"),
        ("a,b\n1,2\n3,0", "numbers and not names"),
        (",a\n" + "".join(f"r{row},1\n" for row in range(101)), "limit of 100 options"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_payoff_files(tmp_path, text, message):
    (tmp_path / "table.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        guess(tmp_path / "table.csv")
