"""The game in line mode, through the command."""

from datetime import date
from types import SimpleNamespace

import pytest
import yukon
from click.testing import CliRunner
from yukon._ui import console
from yukon._ui.table import dealer, statistics, store
from yukon.cli import main

from tests.formats.samples import pysol_save
from tests.support import run_yukon
from tests.ui.table.games import CHOICES, DEAD_END, SORTED, TAKE_BACK, played, winning_line


def play(*arguments, typing=()):
    lines = "".join(f"{line}\n" for line in typing)
    done = CliRunner().invoke(main, ["play", *map(str, arguments)], lines, catch_exceptions=False)
    assert done.exit_code == 0, done.stderr
    return done


def saved(done):
    return yukon.Game.load(done.stderr.rpartition("Saved as ")[2].strip())


def dealt(*arguments, typing=()):
    """The game that is on the table at the end, played or not."""
    copy = store.data_folder() / "copy"
    play(*arguments, typing=[*typing, f"save {copy}"])
    game = yukon.Game.load(copy)
    copy.unlink()
    return game


def moves(done):
    if "nothing is saved" in done.stderr:
        return []
    return list(map(str, saved(done).moves))


@pytest.fixture
def choices(tmp_path):
    (tmp_path / "board").write_text(CHOICES)
    return tmp_path / "board"


def test_piped_input_gets_line_mode_and_its_end_saves_the_game():
    done = run_yukon("play", 13, stdin="as\n")
    assert done.returncode == 0
    assert "Went home: AC. Turned up: 4H." in done.stdout
    assert "4: XX XX 4H\n" in done.stdout
    assert "8D" not in done.stdout
    assert "\x1b" not in done.stdout
    assert done.stdout.isascii()
    assert moves(done) == ["AS>5"]


@pytest.mark.parametrize(
    "line",
    [
        "7h 5",
        "7H>5",
        "7h-5",
        "7h 8s",
        " 7♥ onto 8♠ ",
        "7h to column 5",
        "7H → 5",
        "move 7h 8s",
        "7h 8s # why not",
        "1. 7H>5",
    ],
)
def test_ways_to_type_a_move(line, choices):
    assert moves(play(choices, typing=[line])) == ["7H>5"]


@pytest.mark.parametrize("line", ["7c", "tap 7c", "7c f", "7c home", "7c 6c", "7C>F"])
def test_ways_to_send_a_card_home(line, choices):
    assert moves(play(choices, "--auto-home", "off", typing=["7h", line]))[1:] == ["7C>F"]


def test_a_tap_with_a_choice_names_the_other_column(choices):
    assert "It also fits column 5" in play(choices, typing=["7h"]).stdout


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("6h", "6H needs a black 7"),
        ("8d", "8D is not face up"),
        ("6h 7s", "7S is not the last card"),
        ("6h 9", "a column from 1 to 7"),
        ("6h 1 2", "is not a move"),
        ("dance", "not a move or a command"),
        ("\x1b[2J", "'\\x1b[2J' is not a move"),
        ("deal", "no stock"),
        ("undo", "nothing to undo"),
        ("redo", "nothing to redo"),
        ("new 0", "Refused"),
        ("new 1 2", "one deal number"),
        ("new klondike", "is not a variant"),
        ("finish", "still needs choices"),
        ("save", "name of a file"),
        ("help", "7h 8s"),
        ("moves", "AS>5"),
        ("winnable", "Looking at the hidden cards: this game can still be won"),
    ],
)
def test_lines_that_move_nothing_get_an_answer(line, answer):
    done = play(13, typing=[line])
    assert answer in done.stdout
    assert done.stdout.count("auto-home classic. Type help") == 1
    assert "No move was made" in done.stderr


def test_undo_redo_and_restart():
    assert moves(play(13, typing=["as", "3c", "undo", "u", "redo"])) == ["AS>5"]
    assert moves(play(13, typing=["as", "3c", "restart"])) == []
    assert moves(play(13, typing=["as", "3c", "8c", "undo 2"])) == ["AS>5"]
    assert "Took back 2 moves" in play(13, typing=["as", "3c", "undo 9"]).stdout


@pytest.mark.parametrize("setting", ["classic", "off"])
def test_what_solve_prints_can_be_piped_into_the_game(setting):
    line = CliRunner().invoke(main, ["solve", "13", "--auto-home", setting]).stdout
    done = play(13, "--auto-home", setting, typing=line.splitlines())
    assert "Refused" not in done.stdout
    assert saved(done).position.is_won


def test_a_script_in_utf_8_is_read_under_any_locale(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert moves(run_yukon("play", 13, stdin="A♠ 5\n")) == ["AS>5"]


def test_a_row_of_written_moves_stops_at_the_first_refusal():
    assert moves(play(13, typing=["AS>5 3C>4 6H>2 8C>3"])) == ["AS>5", "3C>4"]


@pytest.mark.parametrize(("variant", "deal"), [("yukon", 13), ("russian", 35), ("scorpion", 49)])
def test_a_whole_game_is_won_announced_and_counted(variant, deal, yukon_home):
    line = winning_line(deal, variant)
    done = play(deal, "--variant", variant, typing=[*line, "stats"])
    assert f"You won in {len(line)} moves" in done.stdout
    assert "No useful move" not in done.stdout
    assert f"{variant.title()}: played 1, won 1 (100%), streak 1" in done.stdout
    assert saved(done).position.is_won
    assert not list((yukon_home / "games").iterdir())


def test_a_dead_end_is_announced_with_undo_and_review_on_offer():
    done = play(39, typing=[*DEAD_END, "review", "back"])
    assert "No useful move is left. Type undo, back (to the last winnable position), review" in (
        done.stdout
    )
    game = saved(done)
    assert f"no win was left after move {len(game.moves) + 1}" in done.stdout
    assert yukon.solve(game).verdict == "winnable"
    game.redo()
    assert yukon.solve(game).verdict == "unwinnable"


@pytest.mark.parametrize(("answer", "after"), [("y", ["AS>5"]), ("3c", ["AS>5", "3C>4"])])
def test_an_unfinished_game_is_offered(answer, after):
    play(13, typing=["as"])
    done = play(typing=[answer])
    assert "Resume Yukon deal 13, 1 move" in done.stdout
    assert moves(done) == after
    assert statistics.tally("yukon").played == 1


def test_a_declined_game_is_kept_but_not_offered_again(yukon_home):
    play(13, typing=["as"])
    assert moves(play(typing=["n"])) == []
    assert [yukon.Game.load(path).deal for path in (yukon_home / "finished").iterdir()] == ["13"]
    assert "deal 13," not in play().stdout


def test_only_a_game_of_the_wanted_variant_is_offered():
    play(13, typing=["as"])
    assert "Resume" not in play("--variant", "russian").stdout


def test_a_deal_that_was_only_looked_at_leaves_no_save(yukon_home):
    play(39, typing=["hint", "new 13"])
    assert not list(yukon_home.rglob("*.yukon"))
    assert "Resume" not in play().stdout


def test_a_named_deal_is_resumed_for_a_person_but_never_for_a_script(monkeypatch):
    play(13, typing=["as"])
    assert moves(play(13)) == []
    monkeypatch.setattr(console, "is_interactive", lambda: True)
    assert moves(play(13, typing=["y"])) == ["AS>5"]
    assert moves(play(39)) == []


def test_with_no_number_the_deal_comes_from_the_library():
    def numbers(*arguments):
        return {entry.deal for entry in yukon.library.deals(*arguments)}

    assert dealt().deal in numbers()
    assert dealt("--difficulty", "hard").deal in numbers("yukon", "hard")
    assert " (hard), auto-home" in play("--difficulty", "hard").stdout
    assert dealt("--variant", "scorpion").deal in numbers("scorpion")
    assert dealt(13, typing=["new russian expert"]).deal in numbers("russian", "expert")
    assert dealt("--any").deal not in numbers()


@pytest.mark.parametrize("variant", ["odessa", "russian-spider", "russian+any-card"])
def test_a_game_with_no_library_is_dealt_winnable_by_solving(variant):
    game = dealt("--variant", variant)
    assert (game.start.variant, yukon.solve(game).verdict) == (variant, "winnable")
    assert dealt("--variant", variant).deal != game.deal


def test_such_a_game_has_a_daily_deal_too():
    assert (
        dealt("--variant", "odessa", "--daily").deal == dealt(1, typing=["new odessa daily"]).deal
    )


def test_a_deal_that_does_not_turn_up_is_an_error(monkeypatch):
    monkeypatch.setattr(dealer, "_SECONDS_TO_FIND_ONE", 0)
    assert "no winnable deal of Odessa turned up" in play(13, typing=["new odessa"]).stdout


def test_a_card_that_is_taken_back_stays_out(tmp_path):
    (tmp_path / "board").write_text(TAKE_BACK)
    done = play(tmp_path / "board", typing=["ts"])
    assert "Moved TS back from home onto JH in column 2." in done.stdout
    assert saved(done).position.foundations["S"] == 9


def test_finish_wins_a_sorted_table_and_sets_no_record(tmp_path):
    (tmp_path / "board").write_text(SORTED)
    done = play(tmp_path / "board", "--auto-home", "off", typing=["finish"])
    assert "Type finish" in done.stdout
    assert "You won in 52 moves" in done.stdout
    assert statistics.tally("yukon") == statistics.Tally(1, 1, 1, 1)


def test_the_solver_plays_on_and_sets_no_record():
    assert saved(play(13, typing=["as", "solve"])).is_won
    assert statistics.tally("yukon") == statistics.Tally(1, 1, 1, 1)
    assert "cannot be won" in play(39, typing=[*DEAD_END, "solve"]).stdout


def test_the_daily_deal_is_the_librarys_and_is_resumed(monkeypatch):
    day = date(2030, 1, 2)
    monkeypatch.setattr(dealer, "date", SimpleNamespace(today=lambda: day))
    game = yukon.Game(yukon.library.pick(daily=day))
    first = str(game.position.legal_moves()[0])
    assert saved(play("--daily", typing=[first])).deal == game.deal
    assert moves(play("--daily", typing=["y"])) == [first]


def test_new_takes_a_number_a_variant_and_a_setting():
    game = dealt(13, typing=["new scorpion off kpat:7"])
    assert (game.deal, game.start.variant, game.auto_home) == ("kpat:7", "scorpion", "off")


def test_a_file_from_elsewhere_is_played_but_never_written(tmp_path):
    path = tmp_path / "mine.yukon"
    played(13, ["AS>5"], auto_home="safe").save(path)
    before = path.read_bytes()
    game = saved(play(path, typing=["3c"]))
    assert (len(game.moves), game.auto_home) == (2, "safe")
    assert path.read_bytes() == before


def test_save_writes_a_copy_but_over_no_other_file(tmp_path):
    copy, essay = tmp_path / "My Game", tmp_path / "essay"
    essay.write_text("mine")
    done = play(13, typing=[f"save {copy}", "as", f"save {copy}", f"save {essay}"])
    assert len(yukon.Game.load(copy).moves) == 1
    assert "is not a save of this deal" in done.stdout
    assert essay.read_text() == "mine"


@pytest.mark.parametrize(
    "arguments",
    [["0"], ["no-such-file"], ["13", "--daily"], ["--any", "--daily"], ["13", "--time-limit=-1"]],
)
def test_bad_arguments_start_no_game(arguments, yukon_home):
    assert CliRunner().invoke(main, ["play", *arguments]).exit_code == 2
    assert not list(yukon_home.iterdir())


def test_save_never_replaces_another_programs_save_of_the_same_deal(tmp_path):
    (path := tmp_path / "game.pso").write_bytes(theirs := pysol_save(yukon.Game(13)))
    assert "Refused" in play(13, typing=[f"save {path}"]).stdout
    assert path.read_bytes() == theirs


@pytest.mark.parametrize("line", ["hint 2s 3h", "redo 2", "back 3"])
def test_a_command_with_more_words_is_not_taken_for_a_move(line):
    assert f"type {line.split()[0]} alone" in play(13, typing=[line]).stdout


def test_a_terminal_gets_whole_cards_and_names_and_a_hanging_list():
    text = "Saved as games/a-long-name.yukon\n  7H>3 onto 8S in column 3"
    assert console.wrapped(text, 20).splitlines() == [
        "Saved as",
        "games/a-long-name.yukon",
        "  7H>3 onto 8S in",
        "    column 3",
    ]
