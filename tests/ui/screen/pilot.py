"""Driving the full screen as a person does: by what it shows."""

import asyncio
import functools
import re

from textual import events
from yukon._ui.screen.game import GameApp


def on_screen(test):
    """Lets a test be a coroutine."""

    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


def game_app(table, **options):
    app = GameApp(table, **options)
    app.animation_level = "none"
    return app


def rows(app):
    return [strip.text for strip in app.screen._compositor.render_strips()]


def shown(app):
    """All that is on the screen, on one line."""
    return " ".join(" ".join(rows(app)).split())


def find(app, text):
    """Where some words are, looking from the bottom of the screen."""
    places = [(row.index(text), y) for y, row in enumerate(rows(app)) if text in row]
    assert places, "\n".join(rows(app))
    return places[-1]


def find_card(app, card):
    """The one place on the board that shows a card's name."""
    board, name = app.board.region, re.compile(app.look.label(card))
    lines = list(enumerate(rows(app)))[board.y : board.bottom]
    (place,) = [(match.start(), y) for y, row in lines for match in name.finditer(row)]
    return place


def find_column(app, column):
    """The first place for a card in a column, just under its number."""
    y, row = next((y, row) for y, row in enumerate(rows(app)) if re.search(" 1 .* 2 .* 3 ", row))
    return row.index(str(column)), y + 1


async def type_ahead(pilot, *keys):
    """Keys in one burst, as over a slow line. `pilot.press` waits after each."""
    for key in keys:
        pilot.app.post_message(events.Key(key, None))
    await pilot.pause()


async def answer(pilot, key):
    """Asks a question, and waits for the search."""
    await pilot.press(key)
    await pilot.app.workers.wait_for_complete()
    await pilot.pause()


async def click_with(pilot, button, offset):
    """`Pilot.click` takes a button only in a later Textual than the lowest that yukon allows."""
    kinds = [events.MouseDown, events.MouseUp, events.Click]
    await pilot._post_mouse_events(kinds, offset=offset, button=button)
