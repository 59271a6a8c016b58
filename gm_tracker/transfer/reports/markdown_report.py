"""The log as Markdown."""

import re
from collections.abc import Iterator, Sequence

from gm_tracker.text.log import Line
from gm_tracker.transfer.reports.report import Item, Log, chapters

_MARKUP = re.compile(r"[\\`*_\[\]|~#$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|:(?=//)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def _text(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", " · ".join(filter(None, map(str.strip, text.splitlines()))))
    return escaped.translate(_ENTITIES)


def _line(line: Line, struck: bool = False) -> str:
    return f"~~{_text(line.text)}~~" if line.struck or struck else _text(line.text)


def _item(item: Item) -> Iterator[str]:
    told = item.passage
    headline = _line(told.headline) + (f" *{_text(told.mark)}*" if told.mark else "")
    yield f"\n### {headline}\n" if item.opens_round else f"- {item.time} {headline}"
    for line in told.details:
        yield f"{'' if item.opens_round else '  '}- {_line(line, told.headline.struck)}"
    yield from _table(item.table)


def _table(table: Sequence[tuple[str, ...]]) -> Iterator[str]:
    if table:
        titles, *rows = ([_text(cell) for cell in row] for row in table)
        yield ""
        yield from (f"| {' | '.join(row)} |" for row in (titles, ["---"] * len(titles), *rows))
        yield ""


def markdown_report(log: Log) -> bytes:
    state = log.state
    lines = [f"# {_text(state.campaign.name)}"]
    for chapter in chapters(log):
        lines.append(f"\n## {_text(chapter.title)} ({chapter.date})\n")
        lines += (line for item in chapter.items for line in _item(item))
        lines += _table(chapter.table)
    return "\n".join([*lines, ""]).encode()
