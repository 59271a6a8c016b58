"""The manual's examples are run as they are written."""

import re
import shlex
from pathlib import Path

import pytest

from gm_tracker.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLES = [
    example
    for page in PAGES
    for example in re.findall(
        r"^\$ gm-tracker (.*)\n((?:[^$`].*\n)*)", page.read_text("utf-8"), re.MULTILINE
    )
]


@pytest.mark.parametrize(("line", "output"), EXAMPLES)
def test_command_examples(capsys, line, output):
    assert (main(shlex.split(line)), capsys.readouterr().out) == (0, output)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
