"""The table of instructions is whole, agrees with the interpreter, and makes the analyses safe."""

from puzzles import stacked

from deckwright.engine.compiler.deck import compile_setup
from deckwright.engine.instructions import INSTRUCTIONS, Instruction, Part
from deckwright.engine.opcodes import Op
from deckwright.engine.tables import OpRow
from deckwright.pilots.search.card_bounds import appraise
from deckwright.pilots.search.read_write_sets import Footprint, Ground
from deckwright.simulation.setting import prepare


def test_every_instruction_has_a_row():
    assert set(INSTRUCTIONS) == set(Op)


def test_the_ranges_that_the_interpreter_goes_by_agree():
    for code in Op:
        assert INSTRUCTIONS[code].asks == (Op.LOOK <= code <= Op.ARRIVE), code
        assert INSTRUCTIONS[code].on_permanents == (code >= Op.WOUND), code


def test_an_instruction_that_an_analysis_has_no_case_for_could_do_anything(monkeypatch):
    tables = compile_setup(prepare(stacked("Lava Spike"), goal="kill", versus="nobody", turns=3, stacked=True)[0])
    (action,) = (action for action in tables.actions if tables.sources[action.kind].name == "Lava Spike")

    def is_wild():
        return Footprint(Ground(tables)).act(action).is_wild, appraise(tables)[action.kind].wild

    assert is_wild() == (False, False)
    at = next(at for at in range(action.code, len(tables.ops)) if tables.ops[at].code == Op.DAMAGE)
    tables.ops[at] = OpRow(999)
    monkeypatch.setitem(INSTRUCTIONS, 999, Instruction(writes=Part.MANA))
    assert is_wild() == (True, True)
