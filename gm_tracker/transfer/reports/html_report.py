"""A page that needs no other file, for reading or printing."""

from collections.abc import Sequence
from html import escape

from msgspec.structs import replace

from gm_tracker.bundled import RESOURCES
from gm_tracker.text import language
from gm_tracker.text.games import words_for
from gm_tracker.text.log import Line
from gm_tracker.text.rich import Tone, to_html
from gm_tracker.transfer.reports.report import Item, Log, chapters

_STYLES = {
    tone: f"color:var(--{tone})" + ("" if tone is Tone.DIM else ";font-weight:600") for tone in Tone
}


def html_report(log: Log) -> bytes:
    state = log.state
    style = RESOURCES.joinpath("themes", "report.css").read_text("utf-8")
    name = escape(state.campaign.name)
    parts = [
        f'<!DOCTYPE html><html lang="{language.current()}"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{name}</title><style>{style}</style></head><body>",
        f'<h1>{name}</h1><p class="game">{escape(words_for(state.game).title())}</p>',
    ]
    for chapter in chapters(log):
        parts.append(f"<h2>{escape(chapter.title)} <small>{escape(chapter.date)}</small></h2>")
        parts += map(_item, chapter.items)
        parts.append(_table(chapter.table))
    return "\n".join([*parts, "</body></html>\n"]).encode()


def _line(line: Line) -> str:
    return f"<s>{escape(line.text)}</s>" if line.struck else to_html(line.text, _STYLES)


def _item(item: Item) -> str:
    told = item.passage
    headline = _line(told.headline) + (f" <em>{escape(told.mark)}</em>" if told.mark else "")
    tag = "h3" if item.opens_round else "p"
    details = "".join(
        f"<li>{_line(replace(line, struck=line.struck or told.headline.struck))}</li>"
        for line in told.details
    )
    return (
        f'<section class="{"quiet" if told.quiet else "entry"}"><time>{escape(item.time)}</time>'
        f"<{tag}>{headline}</{tag}>"
        + (f"<ul>{details}</ul>" if details else "")
        + _table(item.table)
        + "</section>"
    )


def _table(table: Sequence[tuple[str, ...]]) -> str:
    rows = "".join(
        "<tr>" + "".join(f"<{cell}>{escape(text)}</{cell}>" for text in row) + "</tr>"
        for cell, row in (("td" if at else "th", row) for at, row in enumerate(table))
    )
    return f"<table>{rows}</table>" if rows else ""
