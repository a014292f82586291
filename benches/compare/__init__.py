"""The working tree timed beside another commit. Each has a process of its own.

Nothing here imports `yukon`: a process first chooses which one that will be.
"""

import importlib
import sys
from pathlib import Path


def use_package_in(folder: Path) -> None:
    sys.path.insert(0, str(folder))
    assert Path(importlib.import_module("yukon").__path__[0]).parent == folder
