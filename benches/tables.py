"""Figures as text, and their places in the docs."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from tabulate import tabulate


def figure(value: float) -> str:
    """Three significant digits, or the whole number where it is longer."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{figure(seconds / size)} {unit}"
    return f"{figure(seconds * 1e9)} ns"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return tabulate(rows, header, tablefmt="github", disable_numparse=True)


def write_block(name: str, text: str, pages: Iterable[Path]) -> None:
    """Put the text between the marks of that name, on the one page that has them."""
    start, end = f"<!-- measured: {name} -->", "<!-- end -->"
    [page] = (page for page in pages if start in page.read_text("utf-8"))
    block = f"{start}\n\n{text}\n\n{end}"
    filled = re.sub(f"{start}.*?{end}", lambda _: block, page.read_text("utf-8"), flags=re.DOTALL)
    page.write_text(filled, "utf-8", newline="\n")
