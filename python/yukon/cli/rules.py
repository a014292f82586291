"""`yukon rules`."""

import json

import click

import yukon
from yukon._base.words import listed
from yukon._core import Rules
from yukon._ui.console import say
from yukon.cli import _options

_FIELDS = (
    "name",
    "titles",
    "column_sizes",
    "face_down",
    "build",
    "both_ways",
    "any_card",
    "take_back",
    "home",
    "stock_size",
)
_HOUSE_RULES = """\
House rules follow a game's name, as in russian+any-card+take-back:
+any-card   Any card may go to an empty column.
+take-back  A foundation's top card may come back. Not where whole runs go home."""


@click.command("rules")
@click.argument("variant", required=False, type=_options.VARIANT, metavar="[VARIANT]")
@_options.as_json
def command(variant: str | None, as_json: bool) -> None:
    """Say the rules of every game, or of one.

    \b
    yukon rules
    yukon rules alaska+take-back
    """
    chosen = [yukon.rules(name) for name in ([variant] if variant else yukon.variants())]
    if as_json:
        for rules in chosen:
            click.echo(json.dumps({field: getattr(rules, field) for field in _FIELDS}))
    else:
        say("\n\n".join([*map(_in_words, chosen), *([] if variant else [_HOUSE_RULES])]))


def _in_words(rules: Rules) -> str:
    return f"{rules.name}: {listed(list(rules.titles), 'or')}\n{rules}"
