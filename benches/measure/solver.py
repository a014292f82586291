"""The solver's times, and the lengths of its lines."""

from statistics import median

from benches import samples
from benches.measure.runs import Plan, decided, solve_each, total, wins
from benches.tables import duration, figure, table

DEALS = 10_000
SHORTEST_DEALS = 100


def _both_sets(count: int) -> dict[str, tuple[int, ...]]:
    return {
        f"Deals 1-{count:,}": samples.numbered(count),
        f"{count:,} random deals": samples.twenty_digit(count),
    }


def times(plan: Plan) -> str:
    sets = _both_sets(plan.size(DEALS))
    numbered, random = map(_figures, sets.values())
    return table(["", *sets], ([name, numbered[name], random[name]] for name in numbered))


def _figures(deals: tuple[int, ...]) -> dict[str, str]:
    yukon, russian, scorpion = (
        solve_each(deals, variant, "off", 1) for variant in ("yukon", "russian", "scorpion")
    )
    retried = [
        solve_each((deal,), "yukon", "off", 60)[0] if run.verdict == "unknown" else run
        for deal, run in zip(deals, yukon, strict=True)
    ]
    return {
        "Yukon decided at 1 s": decided(yukon),
        "Yukon decided at 60 s": decided(retried),
        "Yukon, median time": duration(median(run.seconds for run in yukon)),
        "Yukon, median time of a win": duration(median(run.seconds for run in wins(yukon))),
        "Yukon, mean time": duration(total(yukon) / len(deals)),
        "Yukon, median moves": figure(median(run.moves for run in wins(yukon))),
        "Yukon under `classic`, decided at 1 s": decided(solve_each(deals, "yukon", "classic", 1)),
        "Russian decided at 1 s": decided(russian),
        "Russian, mean time": duration(total(russian) / len(deals)),
        "Scorpion decided at 1 s": decided(scorpion),
        "Scorpion, mean time": duration(total(scorpion) / len(deals)),
    }


def shortest(plan: Plan) -> str:
    rows = []
    for name, deals in _both_sets(plan.size(SHORTEST_DEALS)).items():
        usual = wins(solve_each(deals, "yukon", "off", 1))
        short = wins(solve_each(deals, "yukon", "off", 1, shortest=True))
        medians = (
            median(run.moves for run in usual),
            median(run.moves for run in short),
            median(run.lower_bound or 0 for run in short),
        )
        optimal = sum(run.moves == run.lower_bound for run in short)
        rows.append([name, *map(figure, medians), f"{optimal} of {len(short)}"])
    header = ["Median moves", "Default", "`shortest` at 1 s", "Lower bound", "Proved optimal"]
    return table(header, rows)


def hard_deals(plan: Plan) -> str:
    rows = []
    for file in samples.HARD_FILES:
        deals, variant, auto_home = samples.hard(file)
        runs = solve_each(deals[: plan.most_deals], variant, auto_home, 10)
        times = [run.seconds for run in runs]
        figures = map(duration, (median(times), max(times), sum(times)))
        rows.append([f"`{file.name}`", str(len(runs)), decided(runs), *figures])
    return table(["Set", "Deals", "Decided at 10 s", "Median", "Longest", "Total"], rows)
