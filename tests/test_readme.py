"""The manual's examples and links."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from companion.cli.main import main

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = [
    README,
    ROOT / "CONTRIBUTING.md",
    *(page for folder in ("docs", "hardware", "models") for page in (ROOT / folder).glob("*.md")),
]


@pytest.mark.parametrize("page", [README, ROOT / "docs/programs.md"], ids=lambda page: page.name)
def test_the_python_example(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


@pytest.mark.parametrize("page", [README, ROOT / "docs/commands.md"], ids=lambda page: page.name)
def test_the_commands_print_what_is_shown(page, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = re.findall(r"^\$ companion (.*)\n(.*\n)", page.read_text("utf-8"), re.M)
    assert examples
    for command, shown in examples:
        assert (main(shlex.split(command)), capsys.readouterr().out) == (0, shown)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
