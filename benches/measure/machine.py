"""The machine on which the figures were measured."""

import os
import platform
import re
from pathlib import Path

from benches.measure.runs import Plan

CPU_INFO = Path("/proc/cpuinfo")


def description(plan: Plan) -> str:
    python = f"{platform.python_implementation()} {platform.python_version()}"
    return f"Measured on {_processor()}, {os.cpu_count()} cores, {platform.system()} and {python}."


def _processor() -> str:
    """A virtual machine may hide the model's name, so the family and model numbers are given."""
    text = CPU_INFO.read_text() if CPU_INFO.exists() else ""
    facts = dict(re.findall(r"^(model name|cpu family|model)\s*: (.*)", text, re.MULTILINE))
    if len(facts) < 3:
        return platform.processor() or platform.machine()
    return f"{facts['model name']} (family {facts['cpu family']}, model {facts['model']})"
