"""Options that keep one spelling in every command."""

import re
from collections.abc import Sequence

import click

from yukon import _core
from yukon._base.choices import AUTO_HOMES, VARIANTS, variant_name
from yukon._base.errors import OptionError

_UNITS = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "ki": 2**10, "mi": 2**20, "gi": 2**30}


def _read_size(text: str) -> int:
    match = re.fullmatch(r"(\d{1,20}(?:\.\d+)?(?:e\d\d?)?) *([kmg]i?|)b?", text.strip().lower())
    if not match:
        raise ValueError(f"{text!r} is not a size of 0 or more: write it like 256MB, or in bytes")
    return round(float(match[1]) * _UNITS[match[2]])


def _read_fields(text: str) -> list[str]:
    return [name.strip().lower().replace("-", "_") for name in text.split(",")]


def one_of(names: Sequence[str]) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


class _Variant(click.Choice[str]):
    """The shell completes the games' names, and any of them takes house rules."""

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return "GAME"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return variant_name(value)
        except OptionError as error:
            self.fail(str(error).removeprefix("variant: "), param, ctx)


VARIANT = _Variant(VARIANTS, case_sensitive=False)


def check_time_limit(seconds: float | None) -> None:
    """For a command that would otherwise meet a bad limit only at its first search."""
    _core.Options("off", seconds, None, None, False)


variant = click.option(
    "--variant", type=VARIANT, help="A game of 'yukon rules'. Default: a file's own, else yukon."
)
auto_home = click.option(
    "--auto-home",
    type=one_of(AUTO_HOMES),
    help="Which cards go home by themselves. Default: a saved game's own, else off.",
)
seed = click.option(
    "--seed", type=int, default=0, help="The same seed gives the same advice. Default: 0."
)
time_limit = click.option(
    "--time-limit", type=float, metavar="SECONDS", help="Time for one position. Default: 10."
)
node_limit = click.option(
    "--node-limit",
    type=int,
    metavar="STEPS",
    help="Search steps for one position: the same answer on every machine.",
)
memory_limit = click.option(
    "--memory-limit",
    type=_read_size,
    metavar="SIZE",
    help="Memory for one search, in bytes or like 64MB or 2GiB. Default: 256MB.",
)
threads = click.option("--threads", type=int, help="Searches at a time. Default: one a core.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
plain = click.option(
    "--plain", is_flag=True, help="Line mode, for scripts and screen readers. Also used when piped."
)
ascii_only = click.option(
    "--ascii", "ascii_only", is_flag=True, help="Draw the full screen with ASCII characters only."
)
export_format = click.option(
    "--format", type=click.Choice(["csv", "jsonl"]), help="For --export. Default: by the name."
)
batch = click.option(
    "--batch",
    metavar="FILE",
    help="Answer each deal number, one-line board, JSON record or spreadsheet row of FILE "
    "(- for standard input), in JSON Lines.",
)
fields = click.option(
    "--fields",
    type=_read_fields,
    metavar="NAME,...",
    help="Print JSON with only these keys, such as deal,moves.",
)
