"""Writing a Matplotlib figure. Matplotlib is the `plot` extra, and loads only when it draws."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from yukon._base.errors import OptionError
from yukon._base.interrupts import uninterrupted
from yukon._base.paths import FilePath, name_of
from yukon._base.writing import as_path, check_destination, replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMATS = ("png", "svg", "pdf")


def check_plot(out: FilePath, source: FilePath | None = None) -> str:
    """The format of the picture. Refuses, before any long work, one that cannot be made."""
    format = as_path(out).suffix.lower().removeprefix(".")
    if format not in _FORMATS:
        raise OptionError(f"end the name {name_of(out)} with .png, .svg or .pdf")
    check_destination(out, source)
    if find_spec("matplotlib") is None:
        raise OptionError("a plot needs Matplotlib: install yukon's `plot` extra")
    return format


@contextmanager
def plotting(out: FilePath, inches: tuple[float, float]) -> Iterator[Figure]:
    """A figure to draw on, which then takes the place of `out`."""
    format = check_plot(out)
    with replacing(out) as file, uninterrupted():  # Matplotlib goes on loading as it draws
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        figure = Figure(figsize=inches, dpi=120, layout="constrained")
        yield figure
        # Text stays text in an SVG, and the same figures give the same file.
        stable = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(format)
        with rc_context({"svg.fonttype": "none", "svg.hashsalt": "yukon"}):
            figure.savefig(file, format=format, metadata=stable)
