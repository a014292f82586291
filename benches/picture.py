"""Remake docs/images/game.png: the full-screen game, some moves into deal 13, showing a hint."""

import argparse
import asyncio
import os
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

import yukon
from matplotlib import get_data_path
from PIL import Image, ImageDraw, ImageFont
from rich.segment import Segment
from rich.style import Style
from yukon._ui.screen.game import GameApp
from yukon._ui.table.dealer import Dealer
from yukon._ui.table.table import Table

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "images" / "game.png"
COLUMNS, ROWS = 82, 32
CELL_WIDTH, CELL_HEIGHT, FONT_SIZE = 12, 23, 20
MOVES_MADE, SECONDS_PLAYED = 9, 97


async def screen() -> list[list[Segment]]:
    now = 0
    table = Table(yukon.Game(13), Dealer(), now=lambda: now)
    now = SECONDS_PLAYED
    while len(table.game.moves) < MOVES_MADE and (advice := yukon.hint(table.game)):
        table.play(advice.moves[0])
    app = GameApp(table)
    async with app.run_test(size=(COLUMNS, ROWS)) as pilot:
        await pilot.press("h")
        await app.workers.wait_for_complete()
        await pilot.pause()
        rows = [list(strip) for strip in app.screen._compositor.render_strips()]
    table.close()
    return rows


def draw(rows: Sequence[Iterable[Segment]], columns: int = COLUMNS) -> Image.Image:
    """As a terminal would. The font is the one that comes with Matplotlib."""
    folder = Path(get_data_path(), "fonts", "ttf")
    plain, bold = (
        ImageFont.truetype(folder / f"DejaVuSansMono{weight}.ttf", FONT_SIZE)
        for weight in ("", "-Bold")
    )
    image = Image.new("RGB", (columns * CELL_WIDTH, len(rows) * CELL_HEIGHT))
    pen = ImageDraw.Draw(image)
    for row, segments in enumerate(rows):
        cells = ((char, style or Style()) for text, style, _ in segments for char in text)
        for column, (char, style) in enumerate(cells):
            x, y = column * CELL_WIDTH, row * CELL_HEIGHT
            paper = style.bgcolor.get_truecolor().hex if style.bgcolor else "black"
            ink = style.color.get_truecolor().hex if style.color else "white"
            pen.rectangle((x, y, x + CELL_WIDTH, y + CELL_HEIGHT), paper)
            pen.text((x, y), char, ink, bold if style.bold else plain)
    return image


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=PICTURE)
    out = parser.parse_args().out
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as home:
        os.environ["YUKON_HOME"] = home
        draw(asyncio.run(screen())).quantize().save(out, optimize=True)


if __name__ == "__main__":
    main()
