"""Where the cards go, for any position."""

import pytest
import yukon
from hypothesis import given
from hypothesis import strategies as st
from textual.geometry import Size
from yukon._ui.screen.layout import Spot, lay_out
from yukon._ui.screen.look import Look
from yukon._ui.screen.painter import Marks, Painter

DECK = [card for column in yukon.deal(13).columns for card in column]
BOARD_AT_80_BY_24 = Size(80, 19)


@st.composite
def positions(draw):
    cuts = [0, *sorted(draw(st.lists(st.integers(0, 52), min_size=6, max_size=6))), 52]
    columns = [DECK[cuts[n] : cuts[n + 1]] for n in range(7)]
    face_down = [draw(st.integers(0, min(n, max(len(columns[n]) - 1, 0)))) for n in range(7)]
    return yukon.Position.from_columns(columns, face_down=face_down)


def assert_readable(position, layout, look, size):
    """Each face-up card is named once, where a click picks it, and no other card is named."""
    rows = [strip.text for strip in Painter(position, Marks(), look, size).paint(layout)]
    for column, cards in enumerate(position.columns, start=1):
        for depth, card in enumerate(cards):
            name = look.label(card)
            places = [(row.index(name), y) for y, row in enumerate(rows) if name in row]
            is_face_up = depth >= position.face_down[column - 1]
            assert [layout.spot_at(*at) for at in places] == [Spot(column, depth)] * is_face_up


@pytest.mark.parametrize("look", [Look(ascii_only=False, colour=True), Look(True, False)])
@given(position=positions())
def test_every_position_fits_80_by_24(look, position):
    assert_readable(position, lay_out(position, BOARD_AT_80_BY_24), look, BOARD_AT_80_BY_24)


@given(positions(), st.builds(Size, st.integers(0, 140), st.integers(0, 45)))
def test_at_any_size_all_cards_show_or_none(position, size):
    look = Look(ascii_only=False, colour=True)
    if layout := lay_out(position, size):
        assert_readable(position, layout, look, size)
    else:
        assert len(Painter(position, Marks(), look, size).paint(None)) == size.height
