"""How often a player wins who does all that `assist` says, its undos too. It never peeks."""

import argparse
import random
import statistics
import sys
from pathlib import Path
from typing import NamedTuple

import yukon
from yukon._base.interval import wilson_interval
from yukon._game.followed import FollowedGame
from yukon._ui.assist.dialogue import Dialogue

from benches.tables import table, write_block

PAGE = Path(__file__).resolve().parents[1] / "docs" / "assist.md"
AUTO_HOME = "classic"
MOST_TURNS = 5000


class Outcome(NamedTuple):
    is_winnable: bool
    is_won: bool
    undos: list[int]
    """How many moves each undo took back."""


def follow(deal: int, variant: str) -> Outcome:
    """The real game is played beside the dialogue, which hears only of cards that turn up."""
    undos = []
    real = yukon.Game(deal, variant=variant, auto_home=AUTO_HOME)
    dialogue = Dialogue(FollowedGame.replay(real.start.view(), AUTO_HOME), time_limit=None, seed=0)
    for _ in range(MOST_TURNS):
        game, guidance = dialogue.game, dialogue.guidance
        if game.view.awaiting:
            dialogue.take(str(_awaited(game, real.start)))
        elif guidance.undo:
            undos.append(guidance.undo)
            dialogue.take(f"undo {guidance.undo}")
        elif guidance.line:
            dialogue.take("ok")
        else:
            break
    else:
        sys.exit(f"Assist goes in circles on deal {deal}.")
    verdict = yukon.solve(real).verdict
    assert verdict != "unknown", deal
    for move in dialogue.game.moves:
        real.play(move)
    return Outcome(verdict == "winnable", real.is_won, undos)


def _awaited(game: FollowedGame, start: yukon.Position) -> yukon.Card:
    column, view = game.view.awaiting[0] - 1, game.view
    if column < len(start.stock) and not view.stock and game.start.stock[column] is None:
        return start.stock[column]
    return start.columns[column][len(view.columns[column]) - 1]


def figures(outcomes: list[Outcome]) -> str:
    winnable = [outcome for outcome in outcomes if outcome.is_winnable]
    won = [outcome for outcome in winnable if outcome.is_won]
    taken_back = [sum(outcome.undos) for outcome in won]
    low, high = wilson_interval(len(won), len(winnable))
    spread = f"mean {statistics.mean(taken_back):.1f}, median {statistics.median(taken_back):g}"
    rows = [
        ["Winnable", f"{len(winnable):,}"],
        ["Won", f"{len(won):,} (95% interval {low:.1%} to {high:.1%} of the winnable)"],
        ["Moves taken back in a won game", f"{spread}, most {max(taken_back)}"],
    ]
    return table(["Deals", f"{len(outcomes):,}"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--variant", default="yukon")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write", action="store_true", help=f"put the figures in {PAGE.name}")
    arguments = parser.parse_args()
    chooser, outcomes = random.Random(f"undo {arguments.seed}"), []
    for _ in range(arguments.deals):
        deal = chooser.randrange(10**19, 10**20)
        outcomes.append(outcome := follow(deal, arguments.variant))
        if len(outcomes) % 100 == 0:
            print(figures(outcomes), file=sys.stderr)
        if outcome.is_winnable and not outcome.is_won:
            print(f"Deal {deal} can be won, but was not.", file=sys.stderr)
    print(figures(outcomes))
    if arguments.write:
        write_block("undo", figures(outcomes), [PAGE])


if __name__ == "__main__":
    main()
