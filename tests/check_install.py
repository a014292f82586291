"""Tries an installed copy of yukon. `dev.py package` and the wheel workflow run it."""

import json
import pkgutil
import shutil
import subprocess
import sysconfig
from pathlib import Path

import yukon
import yukon.reference

SOURCE = Path(__file__).resolve().parents[1] / "python" / "yukon"


def main():
    installed = Path(yukon.__file__).parent
    assert installed != SOURCE, "this is the checkout, not an install"
    for file in SOURCE.rglob("[!.]*.*"):
        if file.suffix not in (".py", ".pyc", ".so", ".pyd"):  # stubs, styles and data
            assert (installed / file.relative_to(SOURCE)).exists(), f"{file.name} was not shipped"
    for name in yukon.__all__:
        getattr(yukon, name)

    position = yukon.reference.deal(13)
    for move in yukon.solve(yukon.deal(13)).moves:
        position = position.play(str(move))
    assert position.is_won

    script = shutil.which("yukon", path=sysconfig.get_path("scripts"))
    answer = json.loads(subprocess.check_output([script, "solve", "13", "--json"]))
    assert answer["verdict"] == "winnable"
    # Each command loads, with only the dependencies that the package declares.
    for module in pkgutil.iter_modules([str(installed / "cli")]):
        if not module.name.startswith("_"):
            subprocess.check_output([script, module.name, "--help"])
    print(f"yukon {yukon.__version__} works from {installed}")


if __name__ == "__main__":
    main()
