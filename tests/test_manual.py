"""The manual's examples are run as they are written, and its pages hold together."""

import re
import shlex
from pathlib import Path

import pytest

from gm_tracker.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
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


def links(page):
    """Each as the file that it leads to, and the heading there if it names one."""
    found = re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / (name or page.name)).resolve(), anchor) for name, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    assert [
        (target, anchor)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ] == []


def test_the_readme_lists_every_page():
    readme, *pages = PAGES
    assert {page.resolve() for page in pages} <= {target for target, _ in links(readme)}


def test_the_french_page_of_keys_has_the_same_keys():
    names = {"Maj": "Shift", "Haut": "Up", "Bas": "Down", "Suppr": "Del", "Espace": "Space"}

    def keys(page):
        rows = re.findall(r"^\|.*", (ROOT / "docs" / page).read_text("utf-8"), re.MULTILINE)
        return [
            [names.get(part, part) for part in key.split("+")]
            for key in re.findall("`(.*?)`", "".join(rows))
        ]

    assert keys("fr/keys.md") == keys("keys.md")
