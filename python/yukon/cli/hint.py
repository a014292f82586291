"""`yukon hint`."""

import json

import click

import yukon
from yukon._base.words import STUCK, describe_chance
from yukon.cli import _options
from yukon.cli._source import read_view


@click.command("hint", short_help="Advise a move from the visible cards only.")
@click.argument("deal")
@_options.variant
@_options.auto_home
@_options.seed
@_options.as_json
def command(
    deal: str, variant: str | None, auto_home: str | None, seed: int, as_json: bool
) -> None:
    """Advise a move in DEAL, without looking at hidden cards.

    DEAL is a deal number, a file with a board or a saved game, or - for standard input. In a
    board, write XX for a card that you have not seen, and <7H> for a face-down card that you know.

    \b
    Examples:
      yukon hint 13
      yukon hint board.txt --auto-home classic
    """
    view, own_setting = read_view(deal, variant)
    setting = auto_home or own_setting or "off"
    advice = yukon.hint(view, auto_home=setting, seed=seed)
    if advice is None:
        reason = "The game is won." if view.is_won else STUCK
        advice = yukon.Advice((), float(view.is_won), reason)
    moves = [str(move) for move in advice.moves]
    if as_json:
        click.echo(json.dumps(advice.to_dict() | {"variant": view.variant, "auto_home": setting}))
    elif moves:
        click.echo(f"Play {', then '.join(moves)}\n{advice.reason}")
        click.echo(f"Chance of winning: {describe_chance(advice.win_chance)} (auto-home {setting})")
    else:
        click.echo(advice.reason)
