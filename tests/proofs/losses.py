"""Seeded samples of losses."""

from functools import cache

import yukon

from tests.proofs.listing import late_position
from tests.support import random_game


@cache
def proofs(variant, count):
    """The proofs of the first deals that are quickly found to be lost."""
    results = (
        yukon.solve(n, variant=variant, node_limit=5000, proof=True) for n in range(1, 10**4)
    )
    found = (result.proof for result in results if result.proof)
    return [next(found) for _ in range(count)]


def candidates(variant, auto_home="off"):
    """Openings, games played out at random and made-up layouts, in turn. Many are lost."""
    for seed in range(1, 400):
        yield yukon.deal(seed, variant=variant)
        yield list(random_game(seed, variant, auto_home, length=10 + seed % 7 * 15))[-1]
        yield late_position(variant, seed)
