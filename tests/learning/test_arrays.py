"""Positions, verdicts and labels as arrays."""

import signal
import subprocess
import sys
from itertools import chain
from threading import Event, Timer

import numpy as np
import pytest
import yukon
from yukon.arrays import CARDS, MOVES, decode, encode, from_packs, move_verdicts, verdicts

from tests.support import ENDGAME, EVERY_VARIANT, SETTINGS, VARIANTS, random_game

CODES = {"winnable": 1, "unwinnable": 0, "unknown": -1}


def code(position, **options):
    return CODES[yukon.solve(position, **options).verdict]


def test_the_numbers_of_cards_and_moves_never_change():
    assert [str(card) for card in CARDS] == [r + s for r in "A23456789TJQK" for s in "CSDH"]
    expected = [f"{card}>{target}" for card in CARDS for target in "F1234567"]
    assert [str(move) for move in MOVES] == [*expected, "deal"]


def test_version_1_of_the_layout_never_changes():
    places, depths = [0] * 52, [0] * 52
    places[1::4], depths[1::4] = [3, 2, 2] + [1] * 10, [0, 1, 0, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]
    row = [1, 0, 0, 10, 2, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, *places, *depths]
    position = yukon.Position.parse(ENDGAME)
    assert encode([position]).tolist() == [row]
    assert decode([row]) == [position]
    scorpion = encode([32000], variant="scorpion+any-card")[0]
    stock = [CARDS.index(yukon.Card(name)) for name in ("8H", "KC", "AS")]
    assert scorpion[:3].tolist() == [1, 9, 3]
    assert (scorpion[17:][stock].tolist(), scorpion[69:][stock].tolist()) == ([8] * 3, [0, 1, 2])
    numbered = (
        "yukon russian scorpion alaska moosehide roslin russian-spider queensland brisbane odessa "
        "chinese-discipline chinese-solitaire wasp scorpion-ii wasp-ii"
    )
    for index, game in enumerate(numbered.split()):
        assert encode([1], variant=game)[0, 1] == 4 * index
    assert encode([1], variant="yukon+take-back")[0, 1] == 2


def test_positions_of_every_variant_come_back():
    positions = list(chain(*(random_game(7, variant, "safe") for variant in EVERY_VARIANT)))
    rows = encode(iter(positions))
    assert (rows.dtype, rows.shape) == (np.uint8, (len(positions), 121))
    assert decode(rows) == positions
    assert decode(np.asfortranarray(rows, np.int64)[::-2]) == positions[::-2]


def test_a_damaged_row_is_refused_or_is_the_row_of_another_position():
    random = np.random.default_rng(0)
    rows = encode(chain(*(random_game(3, variant, "safe") for variant in VARIANTS)))
    refused = 0
    for row in rows[random.integers(len(rows), size=5000)]:
        row[random.integers(121, size=random.integers(1, 3))] = random.choice([*range(12), 60, 255])
        try:
            positions = decode([row])
        except yukon.BoardError:
            refused += 1
        else:
            assert (encode(positions) == row).all()
    assert refused > 4000


@pytest.mark.parametrize("function", [decode, verdicts, move_verdicts])
@pytest.mark.parametrize(
    ("byte", "value", "cause"),
    [
        (0, 2, "version 2"),
        (1, 200, "no variant"),
        (17, 9, "AC is unseen"),
        (17, 12, "AC cannot lie"),
        (5, 300, "300 is not from 0 to 255"),
        (5, -1, "-1 is not"),
    ],
)
def test_a_bad_row_is_refused_by_its_index(function, byte, value, cause):
    rows = encode(range(1, 1501)).astype(int)
    rows[1300, byte] = value
    with pytest.raises(yukon.BoardError, match=f"row 1300: .*{cause}"):
        function(rows)


@pytest.mark.parametrize("function", [decode, verdicts, from_packs])
@pytest.mark.parametrize(
    "wrong",
    [
        None,
        13,
        "13",
        np.zeros((2, 50), int),
        np.zeros((2, 121)),
        np.zeros((2, 52)),
        np.zeros((2, 2, 121), int),
        np.array(3),
        [[1, 2], [3]],
        [[1, [2]]],
        [None],
        encode([1])[0],
    ],
)
def test_a_wrong_shape_or_type_is_refused(function, wrong):
    with pytest.raises(yukon.YukonError):
        function(wrong)


@pytest.mark.parametrize(
    ("deals", "cause"),
    [
        (range(5), "item 0: .*start at 1"),
        (range(5, -2, -1), "item 6: .*start at 1"),
        ([1, 2, "x"], "item 2: "),
        ([1, 2.0], "item 1: .*float"),
        (range(1, 10**30), "at most"),
        ([1, yukon.deal(1, variant="russian")], "item 1: it is a russian position"),
    ],
)
def test_a_bad_item_is_refused_by_its_index(deals, cause):
    with pytest.raises(yukon.YukonError, match=cause):
        verdicts(deals, variant="yukon")


def test_nothing_gives_nothing():
    shapes = [function([]).shape for function in (encode, from_packs, verdicts, move_verdicts)]
    assert shapes == [(0, 121), (0, 121), (0,), (0, 417)]
    assert decode(encode([])) == []


@pytest.mark.parametrize("variant", yukon.variants())
def test_packs_are_dealt_row_by_row(variant):
    packs = np.random.default_rng(1).permuted(np.tile(np.arange(52), (3, 1)), axis=1)
    model = yukon.deal(1, variant=variant)
    for pack, position in zip(packs, decode(from_packs(packs, variant=variant)), strict=True):
        rows = [column[row] for row in range(11) for column in position.columns if column[row:]]
        assert [*rows, *position.stock] == [CARDS[number] for number in pack]
        assert list(map(len, position.columns)) == list(map(len, model.columns))
        assert (position.face_down, position.variant) == (model.face_down, variant)


def test_a_bad_pack_is_refused_by_its_index():
    with pytest.raises(yukon.BoardError, match=r"row 1: AC is there twice.*missing: KH"):
        from_packs([range(52), [0, *range(51)]])
    with pytest.raises(yukon.BoardError, match="row 1: 52 is not from 0 to 51"):
        from_packs([range(52), range(1, 53)])
    with pytest.raises(yukon.BoardError, match="row 1 has 51 values"):
        from_packs([range(52), range(51)])


@pytest.mark.parametrize("variant", VARIANTS)
def test_verdicts_are_those_of_solve_from_any_source(variant):
    deals = range(10**19, 10**19 + 900, 3)
    expected = [code(deal, variant=variant) for deal in deals]
    positions = [yukon.deal(deal, variant=variant) for deal in deals]
    for source in (deals, map(str, deals), np.array(deals, np.uint64)):
        assert verdicts(source, variant=variant, threads=3).tolist() == expected
    for source in (positions, encode(positions), list(encode(positions))):
        found = verdicts(source, threads=1)
        assert (found.dtype, found.tolist()) == (np.int8, expected)


def test_the_setting_and_the_limits_reach_the_solver():
    assert [verdicts([1292], auto_home=setting)[0] for setting in SETTINGS] == [1, 1, 0]
    assert verdicts([13], node_limit=0).tolist() == [-1]
    with pytest.raises(yukon.OptionError):
        verdicts([], variant="klondike")


@pytest.mark.parametrize("auto_home", SETTINGS)
@pytest.mark.parametrize("variant", [*VARIANTS, "queensland", "yukon+take-back"])
def test_labels_are_the_verdicts_after_each_move(variant, auto_home):
    numbers = [1292, *np.flatnonzero(verdicts(range(1, 60), variant=variant) == 1)[:3] + 1]
    positions = [each for n in numbers for each in random_game(int(n), variant, length=12)]
    labels = move_verdicts(positions, auto_home=auto_home)
    for position, row in zip(positions, labels, strict=True):
        children = position.children(auto_home=auto_home)
        expected = {move: code(after, auto_home=auto_home) for move, after in children}
        assert {MOVES[action]: row[action] for action in np.flatnonzero(row != -2)} == expected
    assert {0, 1} <= set(labels.flat)


def test_cancel_keeps_what_is_decided_and_ctrl_c_is_raised():
    cancel = Event()
    Timer(0.3, cancel.set).start()
    found = verdicts(range(1, 10**7), cancel=cancel)
    assert (found[0], found[-1]) == (1, -1)
    Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        verdicts(range(1, 10**7))


def test_numpy_is_needed_only_here():
    code = (
        "import sys; sys.modules['numpy'] = None; import yukon\n"
        "print(yukon.evaluate('greedy', [1]).total); import yukon.arrays"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "1\n"
    assert "extra `learn`" in done.stderr
