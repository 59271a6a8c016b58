"""Choosing what to export, and where to."""

from functools import partial

from gm_tracker.core.records import Fight
from gm_tracker.play.questions.options import Option
from gm_tracker.storage.export_files import save_export
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.campaign import fight_name
from gm_tracker.text.language import _
from gm_tracker.transfer.exports import REPORTS, SUFFIXES, export
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import PickStage
from gm_tracker.ui.prepare.contents import long_date
from gm_tracker.ui.widgets.file_dialogs import choose_new_file
from gm_tracker.ui.widgets.progress import with_progress


def open_export(context: CommandContext) -> None:
    panel = Panel.on(context)
    panel.set_title(_("Export"))
    options = [
        Option(_("The log as a report"), "html", _("HTML, for a browser or for printing")),
        Option(_("The log as Markdown"), "markdown"),
        Option(_("The log as a spreadsheet"), "csv", _("CSV")),
        Option(_("The party and the library"), "roster", _("CSV that imports back")),
        Option(_("The whole campaign"), "json", _("JSON, for programs")),
    ]

    def chosen(format_: str) -> None:
        if format_ in REPORTS:
            readers = [
                Option(_("The GM"), False),
                Option(_("The players"), True, _("without secrets or hidden combatants")),
            ]
            panel.ask(PickStage(panel, _("For whom"), readers, partial(_ask_part, panel, format_)))
        else:
            _save(panel, format_, False, ("", LogFilter()))

    panel.ask(PickStage(panel, _("What"), options, chosen))


def _ask_part(panel: Panel, format_: str, for_players: bool) -> None:
    evenings = [
        Option(
            _("The evening of {date}").format(date=long_date(each.date)),
            (each.date, LogFilter(evening=each)),
        )
        for each in panel.context.session.log.evenings()
    ]
    fights = [
        Option(name := fight_name(each.name), (name, LogFilter(fight=each.id)), _("one fight"))
        for each in sorted(panel.state.every(Fight), key=lambda fight: -fight.id)
    ]
    options = [*evenings[:1], Option(_("Everything"), ("", LogFilter())), *fights, *evenings[1:]]
    panel.ask(
        PickStage(
            panel, _("Which part"), options, partial(_save, panel, format_, for_players), rows=7
        )
    )


def _save(panel: Panel, format_: str, for_players: bool, part: tuple[str, LogFilter]) -> None:
    context, (label, wanted) = panel.context, part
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
        panel.cancel()
        context.informed.emit(_("Exported to {path}").format(path=path))
