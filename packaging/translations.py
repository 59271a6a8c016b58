"""Bring each catalogue in resources/translations up to date with the source, and compile it.

Run it with the Python in .venv, after `python3 run.py test` has set that up.
"""

import json
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

from gm_tracker.text import invented
from gm_tracker.text.language import LANGUAGES

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "resources" / "translations"


def template() -> Catalog:
    """Every string that a GM can see."""
    catalog = Catalog()
    for _file, _line, message, _comments, context in extract.extract_from_dir(ROOT / "gm_tracker"):
        catalog.add(message, context=context)

    def add(sentence: str) -> str:
        catalog.add(sentence, context=invented.CONTEXT)
        return sentence

    for path in sorted((ROOT / "resources").glob("*/*.json")):
        invented.with_texts(json.loads(path.read_bytes()), add)
    return catalog


def read(code: str) -> Catalog:
    with (FOLDER / f"{code}.po").open("rb") as file:
        return pofile.read_po(file, locale=code)


def main() -> None:
    for code in LANGUAGES.keys() - {"en"}:
        catalog = read(code)
        catalog.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        with (FOLDER / f"{code}.po").open("wb") as file:
            pofile.write_po(file, catalog, width=0, ignore_obsolete=True)
        with (FOLDER / f"{code}.mo").open("wb") as file:
            mofile.write_mo(file, catalog)


if __name__ == "__main__":
    main()
