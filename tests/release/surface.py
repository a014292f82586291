"""What programs can rely on, as a list of facts, and a sample of each thing that can be pickled.

To pin a release, run this file with that release installed, and empty `added.txt`:

    python -m tests.release.surface tests/release/COMMIT
"""

import contextlib
import enum
import inspect
import json
import pickle
import sys
import tempfile
from pathlib import Path

import click
import yukon
import yukon.arrays
import yukon.env
from click.testing import CliRunner
from yukon.cli import main

from tests.ui.assist.games import TRAP

_PARTS = ("arrays", "cli", "env", "formats", "library", "reference", "survey")
MODULES = (yukon, *(getattr(yukon, name) for name in _PARTS))
# In order, since the later ones read files that the earlier ones write.
COMMANDS = (
    "solve 13 --json --grade",
    "solve --batch deals.txt --grade",
    "deal 13 --json",
    "verify 13 illegal.txt --json",
    "hint 13 --json",
    "assist 13 --json",
    "review game.yukon --json",
    "library --limit 1 --json --solutions",
    "library --limit 1 --export - --solutions",
    "survey 1..3 --out survey.db --json",
    "survey --out survey.db --export - --format jsonl",
    "survey --out survey.db --export -",
    "solve 70169 --json --why --proof proof.txt",
    "verify 70169 proof.txt --json",
    "hint 13 --json --move 2S>2",
    "hint --batch deals.txt",
    "review blunder.yukon --json",
    "library --calendar 2030-01-01 --limit 1 --export -",
    "rules yukon --json",
)


def names():
    for module in MODULES:
        for name in module.__all__:
            yield from _facts(f"{module.__name__}.{name}", getattr(module, name))
    yield from _facts("yukon.rules()", type(yukon.rules("yukon")))


def _facts(name, thing):
    yield name
    if isinstance(thing, click.Command):
        return
    if inspect.isclass(thing):
        for base in thing.__mro__[1:-1]:
            if base.__module__ == "builtins" or base.__name__ in yukon.__all__:
                yield f"{name} is a {base.__name__}"
        if issubclass(thing, enum.Enum):
            yield from (f"{name}.{member.name} is {member.value}" for member in thing)
        if issubclass(thing, enum.Enum | Exception):
            return
        for member in {*dir(thing), *getattr(thing, "__dataclass_fields__", ())}:
            if not member.startswith("_") and not _is_gymnasiums(thing, member):
                yield from _facts(f"{name}.{member}", getattr(thing, member, None))
    if callable(thing):
        with contextlib.suppress(ValueError):  # a class that only yukon itself makes
            yield from _arguments(name, inspect.signature(thing).parameters.values())


def _is_gymnasiums(kind, member):
    return any(hasattr(it, member) for it in kind.__mro__ if it.__module__.startswith("gymnasium"))


def _arguments(name, parameters):
    parameters = [it for it in parameters if it.name != "self"]
    needed = [it for it in parameters if it.default is it.empty and it.kind != it.VAR_POSITIONAL]
    yield f"{name} needs ({', '.join(it.name for it in needed)})"
    for place, parameter in enumerate(parameters, 1):
        if parameter.kind != parameter.KEYWORD_ONLY:
            yield f"{name} takes {parameter.name} in place {place}"
        if parameter.kind in (parameter.KEYWORD_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            yield f"{name} takes {parameter.name}="
        if parameter.default not in (parameter.empty, None):
            yield f"{name} has the default {parameter.name}={parameter.default!r}"


def flags():
    context = click.Context(main)
    commands = {f"yukon {it}": main.get_command(context, it) for it in main.list_commands(context)}
    for name, command in {"yukon": main, **commands}.items():
        arguments = [it for it in command.params if isinstance(it, click.Argument)]
        yield from (f"{name} takes argument {place + 1}" for place in range(len(arguments)))
        for option in command.params:
            if isinstance(option, click.Option):
                yield from (f"{name} {it}{'' if option.is_flag else ' X'}" for it in option.opts)


def keys():
    """The keys of each JSON record, and the columns of each CSV file."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("deals.txt").write_text("13\nnonsense\n")
        Path("illegal.txt").write_text("KH>F\n")
        _game().save("game.yukon")
        _blunder().save("blunder.yukon")
        outputs = {it: CliRunner().invoke(main, it, input="").stdout for it in COMMANDS}
    for command, output in outputs.items():
        if output.startswith("{"):
            for line in output.splitlines():
                yield from (f"yukon {command}: {path}" for path in _paths(json.loads(line)))
        else:
            columns = enumerate(output.partition("\n")[0].split(","), 1)
            yield from (f"yukon {command}: column {place} is {name}" for place, name in columns)


def _paths(value, path=""):
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from _paths(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from _paths(item, f"{path}[]")


def _game():
    game = yukon.Game(13)
    for move in ("2S>2", "3D>7", "8C>3"):
        game.play(move)
    game.undo()
    return game


def _blunder():
    game = yukon.Game(yukon.Position.parse(TRAP), auto_home="off")
    game.play("KC>3")
    game.play("TC>F")
    return game


def samples():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "survey.db")
        report = yukon.survey.run(range(13, 15), out=path, progress=False)
        [record, _] = yukon.survey.records(path)
    loss = yukon.solve(70169, proof=True)
    assert loss.proof.reason  # which the proof then holds
    return {
        "advice": yukon.Advice((yukon.Move("2S>2"),), 0.5, "It frees two Aces."),
        "card": yukon.Card("7H"),
        "entry": yukon.library.deals()[0],
        "error": yukon.IllegalMoveError("no"),
        "evaluation": yukon.evaluate("greedy", [13]),
        "functions": [yukon.solve, yukon.solve_many, yukon.hint, yukon.grade, yukon.load],
        "game": _game(),
        "grade": yukon.grade(yukon.deal(13)),
        "hint": yukon.hint(13),
        "loss": loss,
        "move": yukon.Move("7H>3"),
        "position": yukon.deal(13, variant="scorpion"),
        "proof": loss.proof,
        "record": record,
        "reference position": yukon.reference.deal(13),
        "reference result": yukon.reference.solve(yukon.reference.deal(13), node_limit=1),
        "report": report,
        "result": yukon.solve(yukon.deal(13), auto_home="classic"),
        "review": yukon.review(_blunder()),
        "rules": yukon.rules("alaska+take-back"),
        "step": _game().last_steps[0],
        "verdict": yukon.Verdict.WINNABLE,
        "view": _game().view(),
    }


if __name__ == "__main__":
    stem = Path(sys.argv[1])
    facts = sorted({*names(), *flags(), *keys()})
    stem.with_suffix(".txt").write_text("".join(f"{fact}\n" for fact in facts))
    stem.with_suffix(".pickle").write_bytes(pickle.dumps(samples()))
