"""Choosing what to export, and where to."""

from functools import partial

from gm_tracker.core.records import Fight
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.options import Option
from gm_tracker.storage.export_files import save_export
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.campaign import fight_name
from gm_tracker.text.language import _
from gm_tracker.transfer.exports import REPORTS, SUFFIXES, export
from gm_tracker.ui.dock.asking import Ending, WhileOpen, open_dialog, pick
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.prepare.contents import long_date
from gm_tracker.ui.widgets.file_dialogs import choose_new_file
from gm_tracker.ui.widgets.progress import with_progress


def open_export(
    context: CommandContext, fight: int | None = None, for_players: bool = False
) -> None:
    """That `fight` is the part that is offered first, and those the readers."""
    open_dialog(context, partial(_ask_export, context, fight, for_players))


def _ask_export(
    context: CommandContext, fight: int | None, for_players: bool, ask: Asker
) -> Ending:
    ask.set_title(_("Export"))
    options = [
        Option(_("The log as a report"), "html", _("HTML, for a browser or for printing")),
        Option(_("The log as Markdown"), "markdown"),
        Option(_("The log as a spreadsheet"), "xlsx", "XLSX"),
        Option(_("The party and the library"), "roster-xlsx", _("XLSX that imports back")),
        Option(_("The whole campaign"), "json", _("JSON, for programs")),
    ]
    format_ = pick(ask, _("What"), options)
    if format_ not in REPORTS:
        return WhileOpen(partial(_save, context, format_, False, ("", LogFilter())))
    readers = [
        Option(_("The GM"), False),
        Option(_("The players"), True, _("without secrets or hidden combatants")),
    ]
    for_players = pick(ask, _("For whom"), readers[::-1] if for_players else readers)
    part = _ask_part(context, ask, fight)
    return WhileOpen(partial(_save, context, format_, for_players, part))


def _ask_part(context: CommandContext, ask: Asker, first: int | None) -> tuple[str, LogFilter]:
    evenings = [
        Option(
            _("The evening of {date}").format(date=long_date(each.date)),
            (each.date, LogFilter(evening=each)),
        )
        for each in context.session.log.evenings()
    ]
    fights = [
        Option(
            name := fight_name(each.name),
            (name, LogFilter(fight=each.id)),
            _("one scene") if each.is_scene else _("one fight"),
        )
        for each in sorted(ask.state.every(Fight), key=lambda fight: -fight.id)
    ]
    options = [*evenings[:1], Option(_("Everything"), ("", LogFilter())), *fights, *evenings[1:]]
    options.sort(key=lambda each: first is None or each.value[1].fight != first)
    return pick(ask, _("Which part"), options, rows=7)


def _save(
    context: CommandContext, format_: str, for_players: bool, part: tuple[str, LogFilter]
) -> bool:
    label, wanted = part
    # A fight's name is the GM's own note, and may give away what is in it.
    if for_players and wanted.fight is not None:
        label = _("A fight")
    name = f"{context.state.campaign.name} {label}".strip()
    if for_players:
        name = _("Players – {name}").format(name=name)
    path = choose_new_file(name, SUFFIXES[format_], may_replace=True)
    data = path and with_progress(
        _("Exporting…"),
        partial(export, format_, context.session.state, context.session.log, wanted, for_players),
    )
    if path and data:
        save_export(path, data)
        context.informed.emit(_("Exported to {path}").format(path=path))
    return bool(path and data)
