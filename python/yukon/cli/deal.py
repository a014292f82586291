"""`yukon deal`."""

import click

from yukon.cli import _options
from yukon.cli._source import read_source


@click.command("deal")
@click.argument("deal")
@_options.variant
def command(deal: str, variant: str | None) -> None:
    """Print the board of DEAL."""
    click.echo(read_source(deal, variant).position)
