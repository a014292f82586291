"""Hints, and the questions that look at hidden cards."""

from threading import Event

import pytest
import yukon
from yukon._ui.table.adviser import PEEKING, Adviser

from tests.support import SETTINGS, VARIANTS
from tests.ui.table.games import DEAD_END, played

PEEKS = ("winnable", "winning_move", "last_winnable", "review")


def follow(question, game):
    """Plays each advised move, none of which may bring a position back. Returns the last answer."""
    seen = {game.position}
    while (answer := question(game, Event())).move:
        game.play(answer.move)
        assert game.position not in seen
        seen.add(game.position)
    return answer


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(("deal", "auto_home"), list(enumerate(SETTINGS, start=1)))
def test_hints_never_go_in_circles_and_end_in_a_win_or_no_useful_move(variant, deal, auto_home):
    game = yukon.Game(deal, variant=variant, auto_home=auto_home)
    ending = follow(Adviser().hint, game).text
    assert game.position.is_won or game.position.is_stuck
    assert ending == ("The game is won." if game.position.is_won else "No useful move is left.")


def test_a_hint_is_the_same_however_the_hidden_cards_lie():
    view = yukon.deal(13).view()
    (answer,) = {Adviser().hint(yukon.Game(view.sample(seed)), Event()) for seed in range(4)}
    assert answer.move == yukon.hint(view, auto_home="classic").moves[0]
    assert PEEKING not in answer.text


@pytest.mark.parametrize("auto_home", SETTINGS)
def test_winning_moves_win(auto_home):
    game = yukon.Game(13, auto_home=auto_home)
    follow(Adviser().winning_move, game)
    assert game.position.is_won


@pytest.mark.parametrize("question", PEEKS)
def test_each_peek_says_that_it_is_one_and_changes_nothing(question):
    game = played(39, DEAD_END)
    assert getattr(Adviser(), question)(game, Event()).text.startswith(PEEKING)
    assert list(map(str, game.moves)) == DEAD_END


def test_peeks_use_the_games_own_setting():
    assert Adviser().winnable(yukon.Game(1292), Event()).is_lost
    assert "could never be won" in Adviser().last_winnable(yukon.Game(1292), Event()).text
    assert "can still be won" in Adviser().winnable(yukon.Game(1292, auto_home="off"), Event()).text


@pytest.mark.parametrize("question", PEEKS)
def test_a_search_that_is_cut_off_never_calls_a_game_lost(question):
    answer = getattr(Adviser(time_limit=0), question)(yukon.Game(1292), Event())
    assert not answer.is_lost
    assert answer.rewind_to is None
    assert "ran out of time" in answer.text or "undecided" in answer.text
