"""Options that keep one spelling in every command."""

import click

variant = click.option(
    "--variant",
    type=click.Choice(["yukon", "russian", "scorpion"], case_sensitive=False),
    help="The game. Default: a file's own, else yukon.",
)
auto_home = click.option(
    "--auto-home",
    type=click.Choice(["classic", "safe", "off"], case_sensitive=False),
    help="Which cards go home by themselves. Default: a saved game's own, else off.",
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
    "--memory-limit", type=int, metavar="BYTES", help="Memory for one search. Default: 256 MB."
)
threads = click.option("--threads", type=int, help="Searches at a time. Default: one a core.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
