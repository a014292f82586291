"""`Game`: history, auto-home, and what its player knows."""

import copy
import pickle

import pytest
import yukon
from hypothesis import given
from hypothesis import strategies as st
from yukon import Card, Game, Move, Position

from tests.support import ENDGAME, SETTINGS, VARIANTS
from tests.ui.table.games import CHOICES, played, winning_line


def test_one_undo_takes_back_a_move_with_its_flips_and_automatic_moves():
    game = Game(13)
    before = game.position
    steps = game.play("AS>5")
    assert [(str(step.move), step.automatic, step.flipped) for step in steps] == [
        ("AS>5", False, None),
        ("AC>F", True, Card("4H")),
    ]
    after = game.position
    assert game.undo()
    assert game.position == before
    assert not game.undo()
    assert game.redo()
    assert (game.position, game.last_steps) == (after, steps)
    assert not game.redo()


def test_auto_home_is_classic_by_default_and_acts_on_the_opening():
    endgame = Position.parse(ENDGAME)
    game = Game(endgame)
    assert (game.auto_home, game.start, game.moves) == ("classic", endgame, ())
    assert game.position.is_won
    assert len(game.last_steps) == 13
    assert Game(endgame, auto_home="off").position == endgame


def test_a_tap_prefers_home_and_then_the_first_column_to_the_right():
    assert Game(Position.parse(ENDGAME), auto_home="off").tap("AS")[0].move == Move("AS>F")
    assert Game(Position.parse(CHOICES)).tap("7H")[0].move == Move("7H>2")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("6H>2", "6H needs a black 7"),
        ("8D", "8D is not face up"),
        ("AC>F", "other cards lie on it"),
        ("deal", "no stock"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(move, reason):
    game = played(13, ["2S>2"])
    game.undo()
    with pytest.raises(yukon.IllegalMoveError, match=reason):
        game.play(move)
    assert (game.position, game.undone) == (yukon.deal(13), (Move("2S>2"),))


def test_only_a_different_move_discards_the_undone_ones():
    game = played(13, ["2S>2", "8C>3"])
    game.restart()
    game.play("2S>2")
    assert game.undone == (Move("8C>3"),)
    game.play("3D>7")
    assert game.undone == ()


def test_the_view_remembers_cards_across_an_undo_and_knows_no_others():
    game = played(13, ["AS>5"])
    game.undo()
    assert set(game.position.view().unseen) - set(game.view().unseen) == {Card("4H")}
    assert "8D" not in str(game)


def test_the_view_remembers_the_stock():
    game = played(13, ["deal"], variant="scorpion")
    game.undo()
    assert game.view().stock == game.start.stock


@pytest.mark.parametrize("auto_home", SETTINGS)
def test_the_solvers_player_moves_win(auto_home):
    game = played(13, winning_line(13, auto_home=auto_home), auto_home=auto_home)
    assert game.position.is_won
    assert "won" in repr(game)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_goes_its_own_way(clone):
    game = played(13, ["2S>2", "8C>3"])
    game.undo()
    twin = clone(game)
    assert (twin.moves, twin.undone, twin.deal) == (game.moves, game.undone, "13")
    twin.play("3D>7")
    assert (game.moves, game.undone) == ((Move("2S>2"),), (Move("8C>3"),))


@pytest.mark.parametrize(
    ("deal", "options"),
    [
        (0, {}),
        (None, {}),
        (13, {"variant": "klondike"}),
        (13, {"auto_home": "sometimes"}),
        (13, {"auto_home": None}),
        (yukon.deal(13), {"variant": "russian"}),
    ],
)
def test_bad_arguments_are_refused(deal, options):
    with pytest.raises(yukon.YukonError):
        Game(deal, **options)


@given(
    st.integers(1, 10**6),
    st.sampled_from(VARIANTS),
    st.sampled_from(SETTINGS),
    st.lists(st.integers(0, 50) | st.sampled_from(["undo", "redo", "restart"]), max_size=40),
)
def test_the_position_is_always_what_the_moves_give_in_the_reference(
    number, variant, auto_home, actions
):
    game = Game(number, variant=variant, auto_home=auto_home)
    for action in actions:
        if isinstance(action, str):
            getattr(game, action)()
        elif moves := game.position.legal_moves():
            game.play(moves[action % len(moves)])
    position = yukon.reference.Position.parse(str(game.positions[0]))
    for move in game.moves:
        position = position.play(str(move), auto_home=auto_home)
    assert str(position) == str(game.position)
