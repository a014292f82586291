"""Train a small Yukon player in the vector environment, and measure it. It needs the extra `learn`.

The player scores each legal move by a weighted sum of a few features, and draws one by softmax.
The weights are learnt by REINFORCE, from the number of cards that each game gets home.
"""

import argparse

import gymnasium
import numpy as np
import yukon
from numpy.typing import NDArray
from yukon.arrays import MOVES, encode

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

# The parts of an observation: see docs/learning.md.
SIZES, FACE_DOWN, PLACES, DEPTHS = 3, 10, 17, 69
FEATURES = 12
GAMES = 512
LEARNING_RATE = 0.005


def features(rows: NDArray[np.int8], actions: Integers) -> Floats:
    """What each action would do, given a copy of its game's observation."""
    each = np.arange(len(rows))
    card, target = np.divmod(actions, 8)
    places, depths = rows[:, PLACES:DEPTHS], rows[:, DEPTHS:]
    source, depth = places[each, card], depths[each, card]
    hidden = rows[each, FACE_DOWN + source - 1]
    is_beneath = (places == source[:, None]) & (depths == depth[:, None] - 1)
    beneath, uncovers = is_beneath.argmax(axis=1), is_beneath.any(axis=1)
    is_red = np.arange(52) % 4 >= 2
    is_hop = uncovers & (beneath // 4 == card // 4 + 1) & (is_red[beneath] != is_red[card])
    frees_for_home = uncovers & ((beneath < 4) | (places[each, beneath - 4] == 0))
    builds = target > 0
    return np.column_stack(
        [
            ~builds,
            ~builds * card / 52,
            builds * card / 52,
            (depth == hidden) & (hidden > 0),
            (depth == hidden) * hidden / 6,
            builds * hidden / 6,
            builds * rows[each, FACE_DOWN + target - 1] / 6,
            builds * (rows[each, SIZES + source - 1] - depth) / 10,
            builds & is_hop,
            builds & frees_for_home,
            builds & (depth == 0) & (card < 48),
            builds & (depth == 0) & (card >= 48),
        ]
    ).astype(np.float64)


def choose(
    weights: Floats, rows: NDArray[np.uint8], masks: NDArray[np.bool_], random: np.random.Generator
) -> tuple[Integers, Floats]:
    """An action for each game, and the gradient of the logarithm of its chance."""
    games, actions = np.nonzero(masks)
    described = features(rows[games].view(np.int8), actions)
    odds = np.exp((described * weights).sum(axis=1))
    chances = odds / np.bincount(games, odds, len(rows))[games]
    # Each move runs a race at a speed that is its chance, and the first of its game is taken.
    order = np.lexsort((random.exponential(1 / chances), games))
    playing, firsts = np.unique(games, return_index=True)
    taken, expected = order[firsts], np.add.reduceat(described * chances[:, None], firsts)
    chosen, gradient = np.zeros(len(rows), np.int64), np.zeros((len(rows), FEATURES))
    chosen[playing], gradient[playing] = actions[taken], described[taken] - expected
    return chosen, gradient


def train(steps: int, random: np.random.Generator) -> Floats:
    envs = gymnasium.make_vec("yukon.env:Yukon-v0", GAMES, auto_home="safe")
    rows, info = envs.reset(seed=0)
    weights, sums, usual = np.zeros(FEATURES), np.zeros((GAMES, FEATURES)), 0.0
    for _ in range(steps):
        actions, gradient = choose(weights, rows, info["action_mask"], random)
        rows, _, terminated, truncated, info = envs.step(actions)
        sums += gradient
        for game in np.flatnonzero(terminated | truncated):
            home = np.mean(rows[game, PLACES:DEPTHS] == 0)
            weights += LEARNING_RATE * (home - usual) * sums[game]
            usual += (home - usual) / 1000
        # The step after an end only deals, so its action earns nothing.
        sums[terminated | truncated] = 0
        info["action_mask"][terminated | truncated] = False
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=10_000, help=f"of {GAMES} games each")
    parser.add_argument("--deals", type=int, default=2_000, help="to measure the players on")
    arguments = parser.parse_args()
    random = np.random.default_rng(0)
    weights = train(arguments.steps, random)

    def trained(view: yukon.View) -> yukon.Move:
        mask = np.zeros((1, len(MOVES)), np.bool_)
        mask[0, [MOVES.index(move) for move in view.legal_moves()]] = True
        return MOVES[int(choose(weights, encode([view]), mask, random)[0][0])]

    deals = range(10**19, 10**19 + arguments.deals)
    print("random: ", yukon.evaluate("random", deals, auto_home="safe"))
    print("greedy: ", yukon.evaluate("greedy", deals, auto_home="safe"))
    print("trained:", yukon.evaluate(trained, deals, auto_home="safe"))


if __name__ == "__main__":
    main()
