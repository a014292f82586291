"""Listing and picking deals, and reading a library's file."""

import gzip
import json
from dataclasses import astuple
from datetime import date, datetime, timedelta

import pytest
import yukon
from yukon import library

DAYS = [date(2030, 1, 1) + timedelta(days) for days in range(40)]


def rewrite(path, change):
    content = json.loads(gzip.decompress(path.read_bytes()))
    change(content)
    path.write_bytes(gzip.compress(json.dumps(content).encode()))


def test_format_1_stays_readable(sample):
    assert list(map(astuple, library.deals(file=sample))) == [
        ("32000", "yukon", "expert", 0.005),
        ("32004", "yukon", "easy", 0.86),
        ("32005", "yukon", "easy", 0.76),
    ]
    [scorpion] = library.deals("Scorpion", file=sample)
    assert scorpion.position == yukon.deal(32013, variant="scorpion")
    assert scorpion.difficulty is yukon.Difficulty.EASY
    assert library.deals("russian", file=sample) == []


def test_changing_a_list_does_not_change_the_library():
    library.deals().clear()
    assert library.deals()


def test_a_pick_can_be_any_deal_of_its_difficulty(sample):
    picks = {library.pick("yukon", "Easy", file=sample) for _ in range(60)}
    assert picks == {"32004", "32005"}


def test_a_day_has_the_same_deal_for_ever(sample):
    picks = [library.pick(daily=day, file=sample) for day in DAYS[:5]]
    assert picks == ["32005", "32005", "32004", "32000", "32000"]
    assert library.pick(daily=datetime(2030, 1, 1, 23, 59), file=sample) == picks[0]


def test_a_day_keeps_its_deal_when_another_leaves_the_library(sample):
    before = [library.pick(daily=day, file=sample) for day in DAYS]
    rewrite(sample, lambda content: content["variants"]["yukon"]["deals"].pop(0))
    after = [library.pick(daily=day, file=sample) for day in DAYS]
    assert {old for old, new in zip(before, after, strict=True) if old != new} == {"32000"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"variant": "alaska"}, "alaska"),
        ({"difficulty": "tricky"}, "easy, medium, hard or expert"),
        ({"difficulty": "hard"}, "no hard yukon deal"),
        ({"daily": True}, "datetime.date"),
        ({"file": "missing.json.gz"}, "no such file"),
    ],
)
def test_a_pick_that_cannot_be_made_says_why(sample, arguments, cause):
    with pytest.raises(yukon.YukonError, match=cause):
        library.pick(**{"file": sample} | arguments)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda content: content.pop("format"), "not a library file"),
        (lambda content: content.update(version=3), "newer yukon"),
        (lambda content: content.pop("variants"), "damaged"),
        (lambda content: content["variants"]["yukon"].update(range=5), "damaged"),
        *[
            (lambda content, row=row: content["variants"]["yukon"].update(deals=[row]), "damaged")
            for row in (["=1+1", "easy", 1], ["1", "cosy", 1], ["1", "easy", 2], ["1"], None)
        ],
    ],
)
def test_unsound_content_is_refused(sample, change, cause):
    rewrite(sample, change)
    with pytest.raises(yukon.FileError, match=cause):
        library.deals(file=sample)


@pytest.mark.parametrize("part", [slice(0), slice(40), slice(-1), slice(1, None)], ids=str)
def test_part_of_a_file_is_refused(sample, part):
    sample.write_bytes(sample.read_bytes()[part])
    with pytest.raises(yukon.FileError, match="damaged"):
        library.deals(file=sample)
