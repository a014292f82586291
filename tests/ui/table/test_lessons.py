"""Every claim of a lesson is true."""

import re

import pytest
import yukon
from yukon import Card, Move
from yukon._ui.screen.stepper import StepperApp
from yukon._ui.table.lessons import LESSONS, lesson_pages

from tests.support import run_yukon, wins_in_reference
from tests.ui.screen.pilot import on_screen, shown, type_ahead

NUMBERS = range(1, len(LESSONS) + 1)
PAGES = [page for number in NUMBERS for page in lesson_pages(number)]
SCENES = [scene for lesson in LESSONS for scene in lesson.scenes]


def position(lesson, step):
    return lesson_pages(lesson)[step - 1].position


def moves(lesson, step):
    return set(map(str, position(lesson, step).legal_moves()))


@pytest.mark.parametrize("auto_home", ["classic", "off"])
def test_the_solver_confirms_each_verdict(auto_home):
    claims = [
        (page, scene.verdict) for page, scene in zip(PAGES, SCENES, strict=True) if scene.verdict
    ]
    assert len(claims) == 12
    for page, verdict in claims:
        result = yukon.solve(page.position, auto_home=auto_home, node_limit=1_000_000)
        assert result.verdict == verdict, page.text
        assert wins_in_reference(result) == ("can still be won" in page.text)


def test_no_text_claims_a_verdict_in_words_of_its_own():
    assert not [scene for scene in SCENES if re.search(r"\b(wins|won|los[et])", scene.text)]


def test_each_card_pointed_at_is_face_up():
    for page in PAGES:
        visible = {card for column in page.position.view().columns for card in column}
        assert set(page.look_at) <= visible


def test_what_the_rule_lessons_say_of_their_boards():
    assert sum(position(1, 1).face_down) == 21
    assert position(1, 3).columns[5][-1] == Card("3S")
    assert lesson_pages(2)[1].step.count == 4
    assert position(3, 1).columns[0] == ()
    assert lesson_pages(4)[1].step.flipped
    assert position(5, 2).foundations == {"C": 1, "D": 0, "H": 0, "S": 1}


def test_what_the_trap_lessons_say_of_their_boards():
    assert {move for move in moves(6, 1) if move[0] == "K"} == {"KS>1", "KC>1", "KH>1"}
    assert position(6, 2).columns[3][-1] == Card("JD")
    assert moves(6, 2) < moves(6, 1)
    assert position(7, 2).columns[4][-4] == Card("AD")
    assert position(7, 4).foundations["D"] == 1
    assert Move("7S>3") in position(7, 4).legal_moves()
    assert position(8, 2).columns[1][-1] == Card("TC")
    assert not [move for move in moves(8, 2) if move.startswith("TC")]
    flips = [[bool(page.step.flipped) for page in lesson_pages(n)[1::2]] for n in (6, 8, 9)]
    assert flips == [[False, True]] * 3


@on_screen
async def test_every_page_fits_80_by_24():
    app = StepperApp(PAGES, is_lesson=True)
    async with app.run_test() as pilot:
        for page in PAGES:
            assert f"{page.title} {page.counter}" in shown(app)
            assert app.look.spell(page.text) in shown(app)
            assert "cont." not in shown(app)
            await type_ahead(pilot, "right")
        await pilot.press("pageup", "pageup")
        assert "Lesson 8 of 9" in shown(app)


def test_the_command_prints_from_the_lesson_asked_for():
    text = run_yukon("learn", 6).stdout
    assert re.findall(r"^Lesson (\d)", text, re.MULTILINE) == list("6789")
    assert "2: XX KS 6C 3D 5H 3H\n" in text
    refused = run_yukon("learn", 10)
    assert (refused.returncode, "1 to 9" in refused.stderr) == (2, True)
