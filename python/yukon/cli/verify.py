"""`yukon verify`."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

import click

import yukon
from yukon import _core
from yukon._base.choices import AUTO_HOMES, VARIANTS, variants_of
from yukon._base.paths import naming
from yukon._base.words import counted
from yukon._game.source import Source
from yukon.cli import _options
from yukon.cli._source import read_source
from yukon.formats import read_moves
from yukon.formats._proof import is_proof, read_proof_or_text


class _Refusal(NamedTuple):
    number: int
    line: int
    move: str
    reason: str


class _Replay(NamedTuple):
    position: yukon.Position
    played: int
    refusal: _Refusal | None = None

    @property
    def wins(self) -> bool:
        return self.refusal is None and self.position.is_won


@click.command("verify", short_help="Check a winning line, or a proof of loss.")
@click.argument("deal")
@click.argument("moves")
@_options.variant
@_options.auto_home
@_options.as_json
def command(
    deal: str, moves: str, variant: str | None, auto_home: str | None, as_json: bool
) -> None:
    """Replay the file MOVES on DEAL, and name the first illegal move. Or check a proof of loss.

    DEAL is a deal number, or a file with a board or a saved game. Either file may be - for
    standard input. Moves look like 7H>3, AS>F or deal; those that --auto-home makes may be written
    or left out. The exit status is 0 for a win, and 1 for an illegal move or an unfinished game.

    In place of MOVES, give a file from `yukon solve --proof`. The exit status is then 0 if the
    proof holds, and 1 if it fails. This needs the check extra.

    \b
    Examples:
      yukon solve 13 | yukon verify 13 -
      yukon verify 13 moves.txt --auto-home classic
      yukon verify 70169 proof.txt
    """
    if deal == moves == "-":
        raise click.UsageError("Only one of DEAL and MOVES can be standard input.")
    source = read_source(deal, variant)
    setting = auto_home or source.auto_home or "off"
    with naming(moves):
        text = read_proof_or_text(moves)
    if is_proof(text):
        from yukon.cli._proof import verify_proof

        raise click.exceptions.Exit(0 if verify_proof(text, moves, source, setting, as_json) else 1)
    with naming(moves):
        written = read_moves(text)
        replay = _replay(source.position, written, setting)
    if as_json:
        record = {
            "deal": source.deal,
            "variant": source.position.variant,
            "auto_home": setting,
            "legal": replay.refusal is None,
            "won": replay.wins,
            "played": replay.played,
            "illegal": replay.refusal and replay.refusal._asdict(),
            "position": str(replay.position),
        }
        click.echo(json.dumps(record))
    else:
        click.echo(_summary(replay))
    if not replay.wins:
        for options, start, other_setting in _other_readings(source, setting):
            if _wins(start, written, other_setting):
                click.echo(f"These moves do win with {options}.", err=True)
                break
        raise click.exceptions.Exit(1)


def _other_readings(source: Source, setting: str) -> Iterator[tuple[str, yukon.Position, str]]:
    """Options that the user may have forgotten, each with its start and its setting."""
    for other in AUTO_HOMES:
        if other != setting:
            yield f"--auto-home {other}", source.position, other
    if source.deal is not None and source.game is None:
        game = source.position.variant.partition("+")[0]
        for variant in (*VARIANTS, *variants_of(game)[1:]):
            if variant != source.position.variant:
                yield f"--variant {variant}", yukon.deal(source.deal, variant=variant), setting


def _replay(start: yukon.Position, written: list[tuple[int, str]], auto_home: str) -> _Replay:
    position, steps = _core.settle_steps(start, auto_home)
    # Cards that went home by themselves, each of which the file may still mention once.
    unmentioned = {step.card for step in steps}
    for number, (line, text) in enumerate(written, 1):
        try:
            position, steps = _core.play_steps(position, text, auto_home)
        except yukon.IllegalMoveError as error:
            card = _card_sent_home(text)
            if card is None or card not in unmentioned:
                return _Replay(position, number - 1, _Refusal(number, line, text, str(error)))
            unmentioned.remove(card)
        except yukon.MoveError as error:
            raise yukon.MoveError(f"line {line}: {error}") from None
        else:
            unmentioned.update(step.card for step in steps if step.automatic)
    return _Replay(position, len(written))


def _wins(start: yukon.Position, written: list[tuple[int, str]], auto_home: str) -> bool:
    try:
        return _replay(start, written, auto_home).wins
    except yukon.MoveError:
        return False


def _card_sent_home(text: str) -> yukon.Card | None:
    """The card of a home move, or of a tap, which may be one."""
    found = re.fullmatch(r"(?:C\d:)?([^C].)(?:>F)?", text)  # as `read_moves` writes them
    return yukon.Card(found[1]) if found else None


def _summary(replay: _Replay) -> str:
    if refusal := replay.refusal:
        return (
            f"Move {refusal.number} (line {refusal.line}), {refusal.move}, is illegal: "
            f"{refusal.reason}. The board before it:\n{replay.position}"
        )
    legal = counted(replay.played, "legal move")
    if replay.wins:
        return f"The game is won, after {legal}."
    return f"The game is not won, after {legal}. The board:\n{replay.position}"
