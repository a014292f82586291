"""A few facts seen in PySolFC 3.6.1 and KPat 22.12.3. These need no outside data."""

import pytest
import yukon
import yukon.reference

from tests.support import wins_in_reference


@pytest.fixture(params=["native", "reference"])
def engine(request):
    return yukon if request.param == "native" else yukon.reference


def names(cards):
    return " ".join(map(str, cards))


@pytest.mark.parametrize(
    ("number", "first_column", "last_column"),
    [
        (2, "8D", "2C JS 2D JC 6C 8S KS AH 9H 5H JH"),
        (31999, "9H", "6S AS 8D 7H 5D 7S 5C 5H 4S KD 3S"),
        (32000, "QC", "3H 2C 9C 6S 9S TS 5H AH 7H KS AS"),
        ("ms32000", "QC", "JC 7C 5D 9H 4C 5H 6S 3D KH 4D AH"),
        ("ms8589934591", "QH", "6H TH 2C 6D KD 7D JD 5H 5D AD 4S"),
        ("kpat:1", "JD", "7C AD 9D 4C 4D 8H 8S 3D 6S 2H 6H"),
        ("kpat:172", "8C", "2S 6D 5H JH 2H 5C AD 7D 7C JD QS"),
    ],
)
def test_yukon_and_russian_deals(engine, number, first_column, last_column):
    for variant in ("yukon", "russian"):
        position = engine.deal(number, variant=variant)
        first, *_, last = map(names, position.columns)
        assert (first, last) == (first_column, last_column)
        assert tuple(position.face_down) == (0, 1, 2, 3, 4, 5, 6)


def test_a_scorpion_deal_of_pysol(engine):
    position = engine.deal(32000, variant="scorpion")
    assert names(position.columns[0]) == "7S TH 9C 9H AD JH 2D"
    assert names(position.stock) == "8H KC AS"
    assert tuple(position.face_down) == (3, 3, 3, 3, 0, 0, 0)


@pytest.mark.parametrize(
    ("variant", "number", "first_column", "last_column"),
    [
        ("wasp-ii", "2", "QD 5C 2D 4S 6S 2S 7H", "KD 6D 8S 7C TC AD AS"),
        ("chinese-discipline", "2", "QD 5C 2D 4S 6S 2S 7H", "KD 6D 8S 7C TC AD AS"),
        ("odessa", "2", "QD 5C 2D 4S 6S 8D", "KD 6D 8S 7C TC JH"),
        ("queensland", "2", "4S 6S 2S 7H 5S", "2C JS 2D JC 6C 8S 7C TC AD AS"),
    ],
)
def test_deals_of_the_relatives(engine, variant, number, first_column, last_column):
    first, *_, last = map(names, engine.deal(number, variant=variant).columns)
    assert (first, last) == (first_column, last_column)


def test_the_moves_that_pysol_allows(engine):
    position = engine.Position.parse(
        """
        3D
        JD TS 3S JH 6C 6H 5C 7S 2C QS 2H AS QH TD 7D 8C
        <2D> <7C> AH 4H 4S 6D TC
        <9H> <5H> <5S> 3C AC
        <JC> <KD> <AD> <3H> 4C 4D 8H 8D 9C
        <5D> <KC> <QC> <2S> 9D
        <7H> <9S> <KH> <KS> <QD> JS TH 8S 6S
        """
    )
    assert names(sorted(map(str, position.legal_moves()))) == "2C>1 8C>6 8S>6 9D>3 AC>F"


@pytest.mark.parametrize("number", [20, 73, 123])
def test_deals_that_kpat_proves_lost(engine, number):
    assert engine.solve(engine.deal(f"kpat:{number}"), node_limit=200_000).verdict == "unwinnable"


@pytest.mark.parametrize("number", [1, 4, 172])
def test_deals_that_kpat_wins_gives_up_and_wrongly_calls_lost(number):
    assert wins_in_reference(yukon.solve(yukon.deal(f"kpat:{number}")))
