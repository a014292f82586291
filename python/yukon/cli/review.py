"""`yukon review`."""

import json

import click

import yukon
from yukon._analysis.review import Review, review
from yukon._base.paths import name_of
from yukon.cli import _options
from yukon.cli._records import Fields, names
from yukon.cli._source import read_source


@click.command("review", short_help="Find the move that lost a saved game.")
@click.argument("save")
@_options.time_limit
@_options.node_limit
@_options.as_json
def command(save: str, time_limit: float | None, node_limit: int | None, as_json: bool) -> None:
    """Name the move in SAVE after which no win was left, and a move that would have kept one.

    SAVE is a game saved by yukon, PySolFC or KPat, a file of `yukon assist` once every card is
    known, or - for standard input. The review looks at the face-down cards too, and uses the
    game's own auto-home setting.

    \b
    Examples:
      yukon review game.txt
      yukon review game.pso --time-limit 60
    """
    source = read_source(save, None)
    if source.game is None:
        raise yukon.FileError(
            f"{name_of(save)} has no history of moves to review: {source.no_history}. "
            "'yukon solve' says whether its position can be won"
        )
    found = review(source.game, time_limit=time_limit, node_limit=node_limit)
    click.echo(json.dumps(_record(found, source.deal)) if as_json else found)


def _record(found: Review, deal: str | None) -> Fields:
    number, turn = found.losing_move, found.turn
    return {
        "deal": deal,
        "variant": found.positions[0].variant,
        "position": str(found.positions[-1]),
        "auto_home": found.auto_home,
        "verdict": str(found.verdict),
        "moves": names(found.moves),
        "losing_number": number,
        "losing_move": str(found.moves[number - 1]) if number else None,
        "better_move": str(turn.line[0]) if number else None,
        "last_winnable": turn.last_winnable,
        "first_lost": turn.first_lost,
        "undecided": list(turn.undecided),
        "winning_line": names(turn.line),
    }
