"""`yukon.grade`."""

from statistics import fmean

import pytest
import yukon

from tests.support import ENDGAME, VARIANTS


@pytest.mark.parametrize(
    ("variant", "number", "difficulty", "win_rate"),
    [
        ("yukon", 1, "expert", 0.03),
        ("yukon", 2, "hard", 0.175),
        ("yukon", 13, "hard", 0.305),
        ("yukon", 14, "easy", 0.825),
        ("russian", 33, "easy", 1.0),
        ("russian", 35, "easy", 1.0),
        ("scorpion", 33, "expert", 0.005),
    ],
)
def test_grades_never_change(variant, number, difficulty, win_rate):
    """The shipped library stores grades. To change these figures is to rebuild it."""
    grade = yukon.grade(yukon.deal(number, variant=variant))
    assert (grade.difficulty, grade.win_rate) == (difficulty, win_rate)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_same_cards_get_the_same_grade(variant):
    for number in range(30, 40):
        position = yukon.deal(number, variant=variant)
        typed = yukon.Position.parse(str(position).lower())
        assert yukon.grade(typed) == yukon.grade(yukon.Game(position)) == yukon.grade(position)


def test_the_scale():
    least = {"easy": 0.6, "medium": 0.35, "hard": 0.1, "expert": 0}
    grades = [yukon.grade(yukon.deal(number)) for number in range(1, 101)]
    assert {grade.difficulty for grade in grades} == set(least)
    for grade in grades:
        assert grade.difficulty == next(d for d, rate in least.items() if grade.win_rate >= rate)


def test_another_seed_differs_only_by_chance():
    positions = [yukon.deal(number) for number in range(1, 41)]
    gaps = [abs(yukon.grade(p).win_rate - yukon.grade(p, seed=1).win_rate) for p in positions]
    assert 0 < fmean(gaps) < 0.05


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_lost_deal_is_never_won(variant):
    positions = [yukon.deal(number, variant=variant) for number in range(1, 61)]
    results = yukon.solve_many(positions, auto_home="classic", node_limit=20_000, threads=1)
    lost = [result.position for result in results if result.verdict == "unwinnable"]
    assert {yukon.grade(position) for position in lost} == {yukon.Grade("expert", 0)}


def test_a_game_that_plays_itself_is_easy():
    assert yukon.grade(yukon.Position.parse(ENDGAME)) == yukon.Grade("easy", 1)


@pytest.mark.parametrize("wrong", [1.5, None, yukon.deal(13).view()])
def test_it_takes_only_a_position(wrong):
    with pytest.raises(yukon.YukonError, match="Position"):
        yukon.grade(wrong)
