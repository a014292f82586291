"""The full-screen game, through Textual's pilot at 80x24."""

import threading

import pytest
import yukon
from textual import events
from yukon import Card, Game, Position
from yukon._ui.table import statistics
from yukon._ui.table.dealer import Dealer

from tests.ui.screen.pilot import (
    answer,
    click_with,
    find,
    find_card,
    find_column,
    game_app,
    on_screen,
    rows,
    shown,
    type_ahead,
)
from tests.ui.table.games import (
    CHOICES,
    DEAD_END,
    SORTED,
    TAKE_BACK,
    nearly_won,
    played,
    table_of,
    winning_line,
)


def moves(app):
    return list(map(str, app.table.game.moves))


def choices():
    return game_app(table_of(Game(Position.parse(CHOICES))))


@on_screen
async def test_a_whole_game_by_mouse():
    app, line = game_app(table_of(Game(47))), winning_line(47)
    async with app.run_test() as pilot:
        for move in line:
            position = app.table.game.position
            would_go_home = yukon.Move(f"{move.card}>F") in position.legal_moves()
            picks_up = would_go_home and move.target != "F"
            await click_with(pilot, 3 if picks_up else 1, find_card(app, move.card))
            if app.table.game.position == position:
                await pilot.click(offset=find_column(app, move.target))
        assert app.table.game.moves == line
        assert f"You won in {len(line)} moves" in shown(app)
        assert "Played 1, won 1" in shown(app)


@on_screen
async def test_a_whole_game_by_keys_in_ascii_and_without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    game = Game(49, variant="scorpion")
    app, line = game_app(table_of(game), ascii_only=True), winning_line(49, "scorpion")
    async with app.run_test() as pilot:
        for move in line:
            if move.card is None:
                await pilot.press("d")
                continue
            columns = enumerate(game.position.columns, start=1)
            column, cards = next(pair for pair in columns if move.card in pair[1])
            ups = ["up"] * cards[::-1].index(move.card)
            await type_ahead(pilot, str(column), *ups, "space", str(move.target))
            assert shown(app).isascii()
        assert game.moves == line
        assert f"You won in {len(line)} moves" in shown(app)


@on_screen
async def test_a_click_moves_a_card_or_says_why_not():
    app = game_app(table_of(Game(13)))
    async with app.run_test() as pilot:
        await pilot.click(offset=find_card(app, Card("6H")))
        assert "6♥ needs a black 7." in shown(app)
        await pilot.click(offset=find_column(app, 7))
        assert "face down" in shown(app)
        await pilot.click(offset=find_card(app, Card("AS")))
        assert "Went home: A♣. Turned up: 4♥." in shown(app)
        assert "Moves 1" in shown(app)
        await pilot.click(offset=find(app, "Undo"))
        assert moves(app) == []
        await pilot.click(offset=find(app, "Redo"))
        assert moves(app) == ["AS>5"]


@on_screen
async def test_a_double_click_makes_one_move():
    app = game_app(table_of(Game(13)))
    async with app.run_test() as pilot:
        await pilot.double_click(offset=find_card(app, Card("3C")))
        await pilot.double_click(offset=find_card(app, Card("AS")))
        assert moves(app) == ["AS>5"]
        assert "Went home" in shown(app)


@on_screen
async def test_a_choice_of_column_is_lit_and_left_to_the_player():
    app = choices()
    async with app.run_test() as pilot:
        await pilot.click(offset=find_card(app, Card("7H")))
        assert moves(app) == []
        assert "1 ▼ 2 ▼ 3 4 ▼ 5 ▼ 6 7" in shown(app)
        assert "╔ 7♥" in shown(app)
        await pilot.click(offset=find_card(app, Card("8S")))
        assert moves(app) == ["7H>5"]
        await pilot.press("u", "1", "enter", "right", "enter")
        assert moves(app) == ["7H>5"]
        await pilot.press("u", "1", "enter", "escape")
        assert "▼" not in shown(app)


@on_screen
async def test_dragging():
    app = choices()
    async with app.run_test() as pilot:
        for column, result in [(4, []), (7, []), (5, ["7H>5"])]:
            await pilot.mouse_down(offset=find_card(app, Card("7H")))
            await pilot.hover(offset=find_column(app, column))
            await pilot.mouse_up(offset=find_column(app, column))
            assert moves(app) == result


@on_screen
async def test_tab_finds_a_card_that_can_move_and_f_sends_one_home():
    app = game_app(table_of(Game(Position.parse(CHOICES), auto_home="off")))
    async with app.run_test() as pilot:
        await type_ahead(pilot, "tab", "space", "5", "tab", "shift+tab", "1", "f")
        assert moves(app) == ["7H>5", "7C>F"]


@on_screen
async def test_a_hint_is_shown_and_enter_plays_it():
    app = game_app(table_of(Game(13)))
    advice = yukon.hint(app.table.game)
    async with app.run_test() as pilot:
        await answer(pilot, "h")
        assert app.look.spell(advice.reason) in shown(app)
        assert moves(app) == []
        await pilot.press("enter")
        assert app.table.game.moves == advice.moves[:1]


@on_screen
async def test_a_dead_end_offers_undo_review_and_the_way_back():
    app = game_app(table_of(played(39, DEAD_END[:-1])))
    async with app.run_test() as pilot:
        assert "No useful move" not in shown(app)
        await pilot.click(offset=find_card(app, Card("TC")))
        assert "No useful move is left. u Undo h Hint b Back to winnable v Review" in shown(app)
        await answer(pilot, "v")
        assert "Looking at the hidden cards: no win was left after move" in shown(app)
        await pilot.press("escape")
        await answer(pilot, "b")
        assert "No useful move" not in shown(app)
        await answer(pilot, "w")
        assert "Looking at the hidden cards: this game can still be won." in shown(app)


@on_screen
async def test_the_game_goes_on_during_a_search_and_a_move_stops_it(monkeypatch):
    was_stopped = threading.Event()
    real_solve = yukon.solve

    def endless(game, *, time_limit, cancel):
        if cancel.wait(30):
            was_stopped.set()
        return real_solve(game)

    monkeypatch.setattr(yukon, "solve", endless)
    app = game_app(table_of(Game(13)))
    async with app.run_test() as pilot:
        await pilot.press("w")
        assert "thinking" in shown(app)
        await pilot.click(offset=find_card(app, Card("AS")))
        await app.workers.wait_for_complete()
        await pilot.pause()
        assert was_stopped.is_set()
        assert moves(app) == ["AS>5"]
        assert "can still be won" not in shown(app)


@on_screen
async def test_a_new_deal_by_number_with_other_settings():
    app = game_app(table_of(played(13, ["AS>5"])))
    async with app.run_test() as pilot:
        await pilot.press("n", "u", "escape")
        assert moves(app) == ["AS>5"]
        await pilot.press("n")
        for entry in ("Game:", "Russian Solitaire", "House rule:", "Auto-home:", "Deal by number"):
            await pilot.click(offset=find(app, entry))
        await pilot.press("[", "q", "enter")
        assert "[q" in shown(app)
        await pilot.press("backspace", "backspace", "7", "enter")
        await pilot.pause()
        assert "Russian+any-card deal 7, auto-home safe" in shown(app)
    assert statistics.tally("yukon")[:2] == (1, 0)


@on_screen
async def test_a_deal_is_found_on_the_spot_while_the_window_takes_keys(monkeypatch):
    may_end = threading.Event()
    monkeypatch.setattr(Dealer, "_suits", lambda self, number: may_end.wait(0.01))
    app = game_app(table_of(Game(13, variant="alaska")))
    async with app.run_test() as pilot:
        await pilot.press("n", "enter")
        assert "Looking for a deal" in shown(app)
        await pilot.press("escape")
        may_end.set()
        await pilot.pause(0.1)
        assert (app.table.game.deal, app.screen.is_modal) == ("13", False)
        await pilot.press("n")
        await pilot.press("enter")
        while app.screen.is_modal:
            await pilot.pause()
        await pilot.pause()
        assert len(app.table.game.deal) == 20


@pytest.mark.parametrize("way", ["click", "drag", "arrows", "tab"])
@on_screen
async def test_a_card_comes_back_from_home(way):
    app = game_app(table_of(Game(Position.parse(TAKE_BACK))))
    async with app.run_test() as pilot:
        if way == "click":
            await pilot.click(offset=find_card(app, Card("TC")))
        elif way == "drag":
            await pilot.mouse_down(offset=find_card(app, Card("TC")))
            await pilot.mouse_up(offset=find_column(app, 2))
        elif way == "arrows":
            await pilot.press("4", "up", "enter")
        else:
            await pilot.press("1", "shift+tab", "shift+tab", "shift+tab", "space", "2")
        await pilot.pause()
        assert moves(app) == ["TC>2"]
        assert app.table.game.position.foundations["C"] == 9


@on_screen
async def test_enter_goes_back_as_far_as_the_hint_says():
    app = game_app(table_of(played(39, DEAD_END)))
    async with app.run_test() as pilot:
        await answer(pilot, "h")
        undo = int(shown(app).partition("Hint: Undo ")[2].split()[0])
        await pilot.press("enter")
        assert moves(app) == DEAD_END[:-undo]


@on_screen
async def test_a_deal_that_is_lost_from_the_start_is_explained_with_no_way_back():
    app = game_app(table_of(Game(10)))
    async with app.run_test() as pilot:
        await answer(pilot, "w")
        assert "never could" in shown(app)
        assert "Back to winnable" not in shown(app)
        assert "╔" in shown(app)
        await pilot.press("y")
        assert "─ Why ─" in shown(app)


@on_screen
async def test_one_key_finishes_a_sorted_table():
    app = game_app(table_of(Game(Position.parse(SORTED), auto_home="off")))
    async with app.run_test() as pilot:
        await pilot.click(offset=find(app, "Send all home"))
        assert "You won in 52 moves" in shown(app)


@on_screen
async def test_the_solver_plays_on_until_it_is_stopped(monkeypatch):
    app, timers = game_app(table_of(Game(13))), []
    async with app.run_test() as pilot:
        monkeypatch.setattr(app, "set_timer", lambda _, callback: timers.append(callback))
        await answer(pilot, "p")
        timers.pop()()
        await pilot.press("escape")
        timers.pop()()
        assert (len(moves(app)), timers) == (2, [])
        await answer(pilot, "p")
        while timers:
            timers.pop()()
        assert app.table.game.is_won


@on_screen
async def test_after_a_win_two_keys_deal_from_the_library():
    app = game_app(table_of(nearly_won()))
    async with app.run_test() as pilot:
        await pilot.press("r", "n", "enter")
        assert app.table.game.deal in {entry.deal for entry in yukon.library.deals()}
        assert "You won" not in shown(app)


@pytest.mark.parametrize(("key", "deal"), [("enter", "13"), ("escape", "13"), ("n", "39")])
@on_screen
async def test_the_offer_to_resume(key, deal):
    app = game_app(table_of(played(13, ["AS>5"])), instead=Game(39), warnings=["[bold]odd"])
    async with app.run_test() as pilot:
        assert "[bold]odd" in shown(app)
        await pilot.press("enter")
        assert "Yukon deal 13, 1 move" in shown(app)
        await pilot.press(key)
        assert f"deal {deal}, auto-home" in rows(app)[0]
        assert "Welcome back" not in shown(app)


@on_screen
async def test_every_window_fits_and_is_ascii_on_request():
    app = game_app(table_of(Game(13, variant="scorpion")), ascii_only=True)
    async with app.run_test() as pilot:
        for key, last_words in [
            ("?", "yukon learn"),
            ("t", "Scorpion: played"),
            ("n", "Auto-home:"),
        ]:
            await pilot.press(key)
            assert last_words in shown(app)
            assert shown(app).isascii()
            await pilot.press("escape")


@on_screen
async def test_the_clock_stops_while_the_player_is_in_another_window():
    now = 0
    app = game_app(table_of(Game(13), now=lambda: now))
    async with app.run_test() as pilot:
        for event, seconds in [(events.AppBlur(), 500), (events.AppFocus(), 65)]:
            app.post_message(event)
            await pilot.pause()
            now += seconds
        await pilot.press("u")
        assert "Moves 0 1:05" in shown(app)


def tall_column(length):
    """A Yukon position with `length` cards in column 4, of which three are face down."""
    cards = [card for column in yukon.deal(13).columns for card in column]
    columns = [cards[length + n :: 6] for n in range(6)]
    columns.insert(3, cards[:length])
    return Position.from_columns(columns, face_down=[0, 0, 0, 3, 0, 0, 0])


@on_screen
async def test_every_card_of_a_30_card_column_can_be_read_and_picked():
    position = tall_column(30)
    app = game_app(table_of(Game(position, auto_home="off")))
    async with app.run_test() as pilot:
        for card in position.columns[3][3:]:
            await click_with(pilot, 3, find_card(app, card))
            assert app.look.label(card) in str(app.message.content)


@on_screen
async def test_a_resize_keeps_the_game_and_what_is_in_the_hand():
    app = choices()
    async with app.run_test() as pilot:
        await pilot.click(offset=find_card(app, Card("7H")))
        for size in [(1, 1), (30, 10)]:
            await pilot.resize_terminal(*size)
        assert "Enlarge this window" in shown(app)
        assert "q Quit" in shown(app)
        await pilot.resize_terminal(132, 50)
        await pilot.click(offset=find_card(app, Card("8S")))
        assert moves(app) == ["7H>5"]
