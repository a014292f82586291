"""Run pytest on a wheel: for Windows under Wine, for Arm under QEMU, or for free-threaded Python.

It needs x86-64 Linux and micromamba. See docs/internals/platforms.md.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dev import PYPROJECT, ROOT, program, run

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "yukon-platforms"
"""Rust and the other platforms' Pythons, which every clone shares."""
WORK = ROOT / "target" / "platforms"

PYTHON_VERSION = "3.11"
FREE_THREADED_VERSION = "3.14"
RUST_VERSION = "1.94.0"  # conda-forge has each target's library for only some versions
DEBIAN_PACKAGES = {
    "windows": {"wine": "wine wine64", "x86_64-w64-mingw32-gcc": "gcc-mingw-w64-x86-64-win32"},
    "arm": {
        "qemu-aarch64": "qemu-user",
        "aarch64-linux-gnu-gcc": "gcc-aarch64-linux-gnu libc6-dev-arm64-cross",
    },
    "free-threaded": {},
}
"""The programs that each platform needs, with the packages that hold them."""
# The wheels of older libraries name an older glibc, and pip takes only the tags that it is given.
ARM_TAGS = ["manylinux2014_aarch64", *(f"manylinux_2_{minor}_aarch64" for minor in range(17, 37))]
ABORTS_QEMU = "tests/analysis/test_solve_many.py::test_a_forked_child_can_solve"
"""QEMU fails an assertion of its own when the fork of a threaded process starts a thread."""


@contextmanager
def removed_on_failure(folder: Path) -> Iterator[None]:
    """So that a folder which is there is complete."""
    try:
        yield
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def from_conda(name: str, *arguments: str, **variables: str) -> Path:
    """A folder of conda-forge's packages, made the first time."""
    folder = CACHE / name
    if not folder.exists():
        create = ("micromamba", "create", "--yes", "--quiet", "--no-pyc", "-c", "conda-forge")
        with removed_on_failure(folder):
            run(*create, "--prefix", folder, *arguments, **variables)
    return folder


def built_wheel(target: str, *options: str, **variables: str) -> Path:
    parts = ("rust", "rust-src", "rust-std-aarch64-unknown-linux-gnu")
    rust = from_conda(f"rust-{RUST_VERSION}", *(f"{part}={RUST_VERSION}" for part in parts))
    out = WORK / target / "wheel"
    shutil.rmtree(out, ignore_errors=True)
    variables["PATH"] = f"{rust / 'bin'}{os.pathsep}{os.environ['PATH']}"
    variables["CARGO_TARGET_DIR"] = str(WORK)
    build = (program("maturin"), "build", "--release", "--target", target, "--out", out)
    run(*build, *options, **variables)
    [wheel] = out.iterdir()
    return wheel


def for_tags(*tags: str) -> list[str]:
    """The options with which this machine's pip chooses another platform's wheels."""
    return [f"--python-version={PYTHON_VERSION}", *(f"--platform={tag}" for tag in tags)]


def install(
    wheel: Path, site: Path, options: list[str], *more: str, python: str | Path = sys.executable
) -> None:
    """Put the wheel in another platform's Python and, when they change, the tests' libraries."""
    pip = [python, "-m", "pip", "install", "--quiet", "--upgrade", "--target", site]
    pip += ["--only-binary=:all:", "--root-user-action=ignore", *options]
    project = PYPROJECT["project"]
    extras = [name for extra in project["optional-dependencies"].values() for name in extra]
    libraries = [*project["dependencies"], *extras, *more]
    libraries += ["hypothesis", "pytest", "ipykernel", "nbclient", "pandas", "tabulate"]
    libraries += ["pytest-xdist"]
    record = site / "installed.txt"
    if not record.exists() or record.read_text().splitlines() != libraries:
        run(*pip, *libraries)
        record.write_text("\n".join(libraries))
    run(*pip, "--no-deps", wheel)


def checkout(platform: str, *settings: str) -> Path:
    """The working tree as git would check it out there, with no extension built in it."""
    folder = WORK / platform
    shutil.rmtree(folder, ignore_errors=True)
    index = {"GIT_INDEX_FILE": str(WORK / f"{platform}.index")}  # the real one is left alone
    run("git", "add", "--all", **index)
    run("git", *settings, "checkout-index", "--all", f"--prefix={folder}/", **index)
    return folder


def on_windows(arguments: list[str]) -> int:
    # conda-forge has no library for this target, so it is compiled from its source.
    build_std = {"RUSTC_BOOTSTRAP": "1", "CARGO_UNSTABLE_BUILD_STD": "std,panic_unwind"}
    wheel = built_wheel("x86_64-pc-windows-gnu", **build_std)
    packages = ("--platform=win-64", f"python={PYTHON_VERSION}")
    python = from_conda(f"windows-{PYTHON_VERSION}", *packages, CONDA_OVERRIDE_WIN="10")
    shutil.rmtree(python / "lib", ignore_errors=True)  # Wine would take it for `Lib`
    # pip judges a dependency's conditions by this machine, so it misses those for Windows.
    site = python / "Lib" / "site-packages"
    install(wheel, site, for_tags("win_amd64"), "colorama", "tzdata")
    shutil.copy(Path(__file__).with_name("coarse_clock.py"), site / "sitecustomize.py")

    prefix = CACHE / "wine"
    os.environ["WINEPREFIX"], os.environ["WINEDEBUG"] = str(prefix), "-all"
    # No offer to install .NET or a browser, Python's own C library, and no debugger's window.
    os.environ["WINEDLLOVERRIDES"] = "mscoree,mshtml=;ucrtbase=n,b;winedbg.exe="
    if not prefix.exists():
        with removed_on_failure(prefix):
            run("wine", "winecfg", "-v", "win10")
            library = prefix / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
            source = Path(__file__).with_name("process_prng.c")
            run("x86_64-w64-mingw32-gcc", "-shared", "-o", library, source, "-ladvapi32")
            run("wineserver", "--wait")

    command = ["wine", str(python / "python.exe"), "-m", "pytest", *arguments]
    folder = checkout("windows", "-c", "core.autocrlf=true")
    # Under Wine, Python cannot start with its output sent to a file, so it gets a pipe.
    piped = f"set -o pipefail; {shlex.join(command)} < /dev/null 2>&1 | cat"
    return subprocess.call(["bash", "-c", piped], cwd=folder)


def on_arm(arguments: list[str]) -> int:
    linker = {"CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER": "aarch64-linux-gnu-gcc"}
    wheel = built_wheel("aarch64-unknown-linux-gnu", "--compatibility=linux", **linker)
    packages = ("--platform=linux-aarch64", f"python={PYTHON_VERSION}")
    python = from_conda(f"arm-{PYTHON_VERSION}", *packages, CONDA_OVERRIDE_GLIBC="2.36")
    site = python / "lib" / f"python{PYTHON_VERSION}" / "site-packages"
    install(wheel, site, for_tags("linux_aarch64", *ARM_TAGS))

    # Python is told that this script is its program, so the Pythons that it starts get QEMU too.
    script = python / "bin" / "emulated-python"
    real = shlex.quote(str(python / "bin" / f"python{PYTHON_VERSION}"))
    qemu = 'qemu-aarch64 -L /usr/aarch64-linux-gnu -0 "$0"'
    script.write_text(f'#!/bin/sh\nexec {qemu} {real} "$@"\n')
    script.chmod(0o755)
    command = [str(script), "-m", "pytest", f"--deselect={ABORTS_QEMU}", *arguments]
    return subprocess.call(command, cwd=checkout("arm"))


def on_free_threaded(arguments: list[str]) -> int:
    version = FREE_THREADED_VERSION
    folder = from_conda(f"free-threaded-{version}", f"python-freethreading={version}", "pip")
    python = folder / "bin" / f"python{version}t"
    options = ("--compatibility=linux", f"--interpreter={python}")
    wheel = built_wheel("x86_64-unknown-linux-gnu", *options)
    site = folder / "lib" / f"python{version}t" / "site-packages"
    install(wheel, site, [], python=python)
    return subprocess.call([python, "-m", "pytest", *arguments], cwd=checkout("free-threaded"))


def main() -> None:
    testers = {"windows": on_windows, "arm": on_arm, "free-threaded": on_free_threaded}
    parser = argparse.ArgumentParser(prog="dev.py test-on", description=__doc__)
    parser.add_argument("platform", choices=(*testers, "all"))
    parser.add_argument("arguments", nargs=argparse.REMAINDER, metavar="ARGS", help="for pytest")
    options = parser.parse_args()
    platforms = list(testers) if options.platform == "all" else [options.platform]
    if not shutil.which("micromamba"):
        sys.exit("micromamba is needed, to fetch Rust and Python for the other platforms.")
    needs = [need for platform in platforms for need in DEBIAN_PACKAGES[platform].items()]
    if missing := " ".join(packages for name, packages in needs if not shutil.which(name)):
        sys.exit(f"Some programs are missing. On Debian, run: apt-get install {missing}")
    if failed := [platform for platform in platforms if testers[platform](options.arguments)]:
        sys.exit(f"The tests failed on: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
