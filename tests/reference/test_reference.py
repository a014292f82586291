"""What the reference promises beyond agreeing with the engine."""

import ast
import math
import pickle
import threading
from pathlib import Path

import pytest
import yukon
from yukon import reference

from tests.support import ENDGAME


def test_it_imports_nothing_native():
    imported = set()
    for file in Path(reference.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom):
                imported.add(node.module)
            elif isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
    ours = {name for name in imported if name.startswith("yukon") and ".reference" not in name}
    assert ours == {"yukon._base.errors", "yukon._base.lazy", "yukon._base.verdict"}


def test_a_position_is_a_value():
    position = reference.deal(13, variant="scorpion")
    copies = [pickle.loads(pickle.dumps(position)), reference.Position.parse(str(position))]
    assert {position, *copies} == {position}
    assert eval(repr(position), vars(reference)) == position


def test_the_player_has_nothing_to_do_where_everything_goes_home_by_itself():
    result = reference.solve(reference.Position.parse(ENDGAME), auto_home="safe")
    assert (result.verdict, len(result.moves), result.player_moves) == ("winnable", 13, ())


@pytest.mark.parametrize("limit", [{"time_limit": 0.01}, {"node_limit": 9}, {"memory_limit": 9000}])
def test_a_spent_limit_is_unknown(limit):
    result = reference.solve(reference.deal(1292), auto_home="classic", **limit)
    assert (result.verdict, result.moves, [result.stopped_by]) == ("unknown", (), list(limit))


def test_cancel():
    cancel = threading.Event()
    cancel.set()
    assert reference.solve(reference.deal(13), cancel=cancel).stopped_by == "cancel"


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: reference.deal(0), yukon.DealError),
        (lambda: reference.deal(10**5000), yukon.DealError),
        (lambda: reference.deal("kpat:2147483648"), yukon.DealError),
        (lambda: reference.deal(1, variant="klondike"), yukon.OptionError),
        (lambda: reference.deal(1, variant="yukon+cells"), yukon.OptionError),
        (lambda: reference.deal(1, variant="wasp+take-back"), yukon.OptionError),
        (lambda: reference.deal(1).play("7H>9"), yukon.MoveError),
        (lambda: reference.deal(1).play("KH>F"), yukon.IllegalMoveError),
        (lambda: reference.Position.parse(""), yukon.BoardError),
        (lambda: reference.Position.parse(ENDGAME.replace("AS", "2S")), yukon.BoardError),
        (lambda: reference.Position.parse(ENDGAME.replace("QS", "<QS>")), yukon.BoardError),
        (lambda: reference.Position.parse(ENDGAME, variant="russian"), yukon.BoardError),
        (lambda: reference.solve(reference.deal(1), time_limit=math.nan), yukon.OptionError),
        (lambda: reference.solve(reference.deal(1), auto_home="on"), yukon.OptionError),
    ],
)
def test_bad_input_raises_the_same_errors(call, error):
    with pytest.raises(error):
        call()


@pytest.mark.parametrize(("solver", "dealer"), [(yukon, reference), (reference, yukon)])
def test_the_other_engines_position_is_refused_with_the_remedy(solver, dealer):
    with pytest.raises(yukon.BoardError, match=r"parse\(str\(position"):
        solver.solve(dealer.deal(13))
