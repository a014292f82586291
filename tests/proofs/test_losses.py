"""Every game's losses come with proofs that hold."""

import pickle
from itertools import islice

import pytest
import yukon

from tests.proofs.losses import candidates
from tests.support import EVERY_VARIANT, VARIANTS, random_game

GAMES = [(variant, "off") for variant in EVERY_VARIANT]
GAMES += [(variant, setting) for variant in VARIANTS for setting in ("safe", "classic")]


@pytest.mark.parametrize(("variant", "auto_home"), GAMES)
def test_the_proofs_of_a_sample_of_losses_hold(variant, auto_home):
    checked = 0
    for position in candidates(variant, auto_home):
        result = yukon.solve(position, auto_home=auto_home, node_limit=3000, proof=True)
        if result.proof:
            assert result.verdict == "unwinnable"
            assert result.proof.position == position
            assert result.proof.check()
            checked += 1
        elif result.verdict == "unwinnable":
            assert "limit" in result.why_no_proof
        if checked == 12:
            return
    assert checked


def test_a_proof_says_which_twins_lie_on_both_their_parents_at_the_start():
    # JC lies on QD and JS on QH. If they changed places, QD could move.
    assert yukon.solve(53560, proof=True).proof.check()


def test_the_proofs_of_losses_in_mid_game_hold():
    # Twins often lie on both their parents by then, and a loss that needs a search may rest on it.
    positions = (list(random_game(seed, "yukon", "off", length=20))[-1] for seed in range(1, 10**4))
    results = (yukon.solve(position, node_limit=1000, proof=True) for position in positions)
    searched = (result.proof for result in results if result.proof and result.nodes >= 30)
    assert [proof.check() for proof in islice(searched, 400)] == [True] * 400


def test_a_loss_by_the_bare_rules_has_the_bare_proof_under_classic():
    assert yukon.solve(70169, auto_home="classic", proof=True).proof.auto_home == "off"


@pytest.mark.parametrize(
    ("deal", "options", "why"),
    [
        (70169, {}, "none was asked for"),
        (13, {"proof": True}, "only a loss has a proof"),
        (13, {"proof": True, "node_limit": 0}, "only a loss has a proof"),
    ],
)
def test_a_result_says_why_it_has_no_proof(deal, options, why):
    result = yukon.solve(deal, **options)
    assert (result.proof, result.why_no_proof) == (None, why)


def test_a_limit_that_stops_the_proof_leaves_the_verdict():
    results = [yukon.solve(1, variant="russian", node_limit=n, proof=True) for n in range(1, 40)]
    stopped = [it for it in results if it.verdict == "unwinnable" and not it.proof]
    assert stopped
    assert all("limit" in result.why_no_proof for result in stopped)


def test_proofs_come_from_threads_and_survive_pickling():
    (result,) = yukon.solve_many([70379], proof=True)
    assert result.proof == yukon.solve(70379, proof=True).proof
    assert pickle.loads(pickle.dumps(result)).proof == result.proof
    assert pickle.loads(pickle.dumps(result.proof)).reason == result.proof.reason


@pytest.mark.parametrize("traps", [5, [5], [{"8H": 5}], [{"8H": ["roof"]}], [{"8H": "home"}]])
def test_malformed_traps_are_refused(traps):
    with pytest.raises(yukon.ProofError):
        yukon.Proof(yukon.deal(13), traps)
