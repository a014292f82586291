"""Every case recorded from PySolFC and KPat, and every known verdict."""

import json

import pytest
import yukon

from tests.support import rows, wins_in_reference

# The same on every machine, and enough for all but the hardest few deals.
NODE_LIMIT = 100_000


@pytest.fixture(params=["native", "reference"])
def engine(request):
    return yukon if request.param == "native" else yukon.reference


def records(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def one_line(position):
    """A board in the form of the recorded files, written without the code under test."""
    piles = [
        " ".join(f"<{card}>" if depth < hidden else str(card) for depth, card in enumerate(column))
        for column, hidden in zip(position.columns, position.face_down, strict=True)
    ]
    stock = " | stock: " + " ".join(map(str, position.stock)) if position.stock else ""
    return " / ".join(pile or "-" for pile in piles) + stock


def test_pysol_deals(engine, shared_data):
    refused = 0
    for row in rows(shared_data / "pysol-deals.tsv"):
        if len(row["deal"]) > 38:
            with pytest.raises(yukon.DealError):
                engine.deal(row["deal"], variant=row["variant"])
            refused += 1
            continue
        for variant in ["yukon", "russian"] if row["variant"] == "yukon" else [row["variant"]]:
            position = engine.deal(row["deal"], variant=variant)
            assert one_line(position) == row["board"], row["deal"]
            assert position == engine.Position.parse(row["board"], variant=variant)
            if row["deal"].isdigit():
                assert position == engine.deal(int(row["deal"]), variant=variant)
    assert refused == 6


def test_kpat_deals(engine, shared_data):
    for row in rows(shared_data / "kpat-deals.tsv"):
        assert one_line(engine.deal(f"kpat:{row['deal']}")) == row["board"], row["deal"]


def test_family_deals(engine, shared_data):
    for row in rows(shared_data / "family-deals.tsv"):
        assert one_line(engine.deal(row["deal"], variant=row["variant"])) == row["board"], row


def test_family_games(engine, shared_data):
    for game in records(shared_data / "family-games.jsonl"):
        position = engine.deal(game["game"], variant=game["variant"])
        for move in game["moves"]:
            position = position.play(move)
        assert (one_line(position), position.foundations) == (game["final"], game["foundations"])


def test_family_saves(shared_data):
    for row in rows(shared_data / "family-saves" / "expected.tsv"):
        path = shared_data / "family-saves" / row["file"]
        if row["game"] == "Yukon Cells":
            with pytest.raises(yukon.FileError, match="a PySolFC save of Yukon Cells"):
                yukon.load(path)
            continue
        game = yukon.Game.load(path)
        assert row["game"] in yukon.rules(game.start.variant).titles
        assert game.start == yukon.deal(row["number"], variant=row["game"])
        assert one_line(game.position) == row["board"]
        assert game.position.foundations == json.loads(row["foundations"])


@pytest.mark.parametrize("games", ["pysol", "family"])
def test_legal_moves(engine, shared_data, games):
    for case in records(shared_data / f"{games}-legal-moves.jsonl"):
        piles = [pile.split() for pile in case["board"].partition(" | ")[0].split(" / ")]
        position = engine.Position.from_columns(
            [[word.strip("<>") for word in pile if word != "-"] for pile in piles],
            face_down=[sum("<" in word for word in pile) for pile in piles],
            variant=case["variant"],
            foundations=case["foundations"],
            stock=case["stock"],
        )
        expected = case["moves"] + ["deal"] * case["can_deal"]
        assert sorted(map(str, position.legal_moves())) == sorted(expected), case["board"]
        assert position.is_won == case["won"]


@pytest.mark.parametrize("games", ["pysol", "family"])
def test_won_games(engine, shared_data, games):
    for game in records(shared_data / f"{games}-won-games.jsonl"):
        position = engine.deal(game["game"], variant=game["variant"])
        assert one_line(position) == game["board"]
        for move in game["moves"]:
            assert not position.is_won
            assert not position.is_stuck
            position = position.play(move)
        assert position.is_won


def check_verdicts(known, variant, auto_home, node_limit=NODE_LIMIT):
    """Every deal is decided, and no verdict contradicts a known one."""
    positions = (yukon.deal(number, variant=variant) for number in known)
    results = yukon.solve_many(positions, auto_home=auto_home, node_limit=node_limit)
    for index, (number, result) in enumerate(zip(known, results, strict=True)):
        assert result.verdict != "unknown", number
        if known[number] != "unknown":
            assert result.verdict == known[number], number
        if result.verdict == "winnable" and (index % 50 == 0 or known[number] == "unknown"):
            assert wins_in_reference(result), number


@pytest.mark.parametrize(
    ("column", "variant", "auto_home"),
    [
        ("yukon", "yukon", "off"),
        ("yukon_classic", "yukon", "classic"),
        ("russian", "russian", "off"),
    ],
)
def test_known_verdicts(shared_data, column, variant, auto_home):
    known = {row["deal"]: row[column] for row in rows(shared_data / "verdicts.tsv")}
    assert len(known) == 10_000
    check_verdicts(known, variant, auto_home)


def test_family_verdicts(shared_data):
    known = {}
    for row in rows(shared_data / "family-verdicts.tsv"):
        if row["verdict"] != "unknown":
            known.setdefault(row["variant"], {})[row["deal"]] = row["verdict"]
    assert len(known) == 18
    for variant, verdicts in known.items():
        check_verdicts(verdicts, variant, "off", node_limit=10 * NODE_LIMIT)


def test_kpat_verdicts(shared_data):
    known = {f"kpat:{row['deal']}": row["verdict"] for row in rows(shared_data / "kpat-deals.tsv")}
    check_verdicts(known, "yukon", "off")
