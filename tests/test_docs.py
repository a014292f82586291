"""The pages and the docstrings: examples show true results, and links lead somewhere."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import click
import pytest
import yukon
from yukon.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def text_of(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    """Every `pycon` block runs. A `python` block may be a sketch, except in the README."""
    languages = ("pycon", "python") if page.name == "README.md" else ("pycon",)
    return [block for language, block in FENCED.findall(text_of(page)) if language in languages]


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in examples(page):
        if not block.startswith(">>>"):
            exec(block, names)
            continue
        example = doctest.DocTestParser().get_doctest(block, names, page.name, page.name, 0)
        runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
        assert runner.run(example, clear_globs=False).failed == 0
        names = example.globs


def test_docstring_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = [found.name for found in pkgutil.walk_packages(yukon.__path__, "yukon.")]
    modules = [yukon, *(importlib.import_module(name) for name in names if "__main__" not in name)]
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    # Public classes name `yukon` as their module, so they are found through its `__all__`.
    public = [getattr(yukon, name) for name in yukon.__all__]
    finder = doctest.DocTestFinder()
    found = [test for module in modules for test in finder.find(module)]
    for each in filter(callable, public):
        found += finder.find(each, module=False, globs=vars(yukon))
    for test in {test.docstring: test for test in found if test.examples}.values():
        test.globs["yukon"] = yukon
        runner.run(test)
    assert runner.tries > 5
    assert runner.failures == 0


def test_the_commands_shown_take_the_options_shown():
    context = click.Context(main)
    shown = [
        (page.name, *found)
        for page in PAGES
        for found in re.findall(
            r"(?:^|`|\$ |\| |dev\.py )yukon ([a-z]+) ([^`|#\n]*)", text_of(page), re.M
        )
    ]
    assert shown
    for page, name, arguments in shown:
        if options := re.findall(r"--[a-z-]+", arguments):
            command = main.get_command(context, name)
            assert command, (page, name)
            commands = [command, *getattr(command, "commands", {}).values()]
            known = {o for c in commands for p in c.params for o in p.opts + p.secondary_opts}
            assert set(options) <= {"--help", *known}, (page, name)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", text_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    broken = []
    for page in PAGES:
        for link in re.findall(r"\]\(([^):]+)\)", FENCED.sub("", text_of(page))):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert not broken, "\n".join(broken)
