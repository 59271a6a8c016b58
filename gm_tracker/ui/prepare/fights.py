"""`F`: preparing fights, switching between them, and their summaries."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from gm_tracker.core.fight import fights
from gm_tracker.core.fight.summary import summarise
from gm_tracker.core.records import Fight, Turn
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import clean_name, fold
from gm_tracker.play.past import as_fight_began
from gm_tracker.play.questions.options import Option, matching
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.campaign import (
    ending,
    fight_name,
    fight_progress,
    summary_table,
)
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, toned
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.form_stage import FormStage
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Go, PickStage
from gm_tracker.ui.widgets.basic import Label
from gm_tracker.ui.widgets.form import Form
from gm_tracker.ui.widgets.layouts import boxed

_MOST_TALLIES = 100


def in_listed_order(state: State) -> list[Fight]:
    """Those still to be played, then those that have ended, the latest first."""
    return sorted(
        state.every(Fight), key=lambda each: (each.ended, -each.id if each.ended else each.id)
    )


def open_fights(context: CommandContext) -> None:
    panel, state = Panel.on(context), context.state
    panel.set_title(_("Fights and scenes"))

    def visit(fight: Fight) -> None:
        if fight.ended:
            _show_summary(panel, fight)
        else:
            panel.finish(partial(fights.show, fight=fight.id))

    every = sorted(
        in_listed_order(state), key=lambda each: (each.ended, each.id == state.campaign.fight)
    )
    known = [
        Option[Go](fight_name(each.name), partial(visit, each), fight_progress(state, each))
        for each in every
    ]
    if state.in_fight:
        known.append(
            Option(
                _("The party"),
                partial(panel.finish, partial(fights.show, fight=None)),
                _("sets this fight aside"),
            )
        )

    def options(text: str) -> list[Option[Go]]:
        found = matching(text, known)
        scene = partial(fights.create, is_scene=True)
        if not text.strip():
            return [
                *found,
                Option(_("A new fight…"), partial(_ask_name, panel, None, fights.create)),
                Option(
                    _("A new scene…"), partial(_ask_name, panel, None, scene), _("with no rounds")
                ),
            ]
        if all(fold(option.label) != fold(text.strip()) for option in found):
            found += [
                Option(clean_name(text), partial(panel.finish, partial(create, name=text)), detail)
                for create, detail in ((fights.create, _("a new fight")), (scene, _("a new scene")))
            ]
        return found

    panel.ask(
        PickStage.of_steps(
            panel, _("Go to"), options, hint=_("A fight, or the name of a new one"), rows=8
        )
    )


def _ask_name(
    panel: Panel, fight: Fight | None, action: Callable[..., None], offers_scene: bool = False
) -> None:
    form = Form()
    form.line("name", _("Name"), fight.name if fight else "")
    form.end_row()
    notes, hint = fight.notes if fight else "", _("Shift+Enter starts a new line")
    form.lines("notes", _("Notes, for the GM alone"), notes, hint, count=5)

    if offers_scene:
        form.end_row()
        form.tick("scene", _("A scene, with no rounds"), False)

    def submit() -> None:
        kind = {"is_scene": form.ticked("scene")} if offers_scene else {}
        panel.finish(partial(action, name=form.text("name"), notes=form.text("notes"), **kind))

    stage = FormStage(panel, form, submit, _("Save"))
    stage.is_kept_on_leaving = fight is not None
    panel.ask(stage)


def open_new_fight(context: CommandContext) -> None:
    panel = Panel.on(context)
    panel.set_title(_("A new fight or scene"))
    _ask_name(panel, None, fights.create, offers_scene=True)


def describe_fight(context: CommandContext) -> None:
    fight, panel = context.state.fight, Panel.on(context)
    panel.set_title(_("Name and notes"))
    _ask_name(panel, fight, fights.describe)


def duplicate_fight(context: CommandContext) -> None:
    prepare_again(context, context.state.fight)


def prepare_again(context: CommandContext, fight: Fight) -> None:
    began, name = as_fight_began(context.session, fight.id), fight_name(fight.name)
    context.make_step(lambda draft: fights.duplicate(draft, began, fight.id, name))


def end_fight(context: CommandContext) -> None:
    fight = context.state.fight_id
    summary = summarise(context.state.game, context.session.log.exchanges(LogFilter(fight=fight)))
    context.make_step(partial(fights.end, summary=summary))
    if summary:
        _show_summary(Panel.on(context), context.state.get(Fight, fight))


def _show_summary(panel: Panel, fight: Fight) -> None:
    context = panel.context
    panel.set_title(fight_name(fight.name))
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 6)
    grid.setVerticalSpacing(1)
    grid.setHorizontalSpacing(14)
    grid.setColumnStretch(0, 1)
    for line, cells in enumerate(summary_table(context.words, fight.summary[:_MOST_TALLIES])):
        for place, text in enumerate(cells):
            label = Label(
                text if line else toned(text, Tone.DIM), "sheet" if line else "chip", wrap=not place
            )
            label.setAlignment(Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft)
            grid.addWidget(label, line, place)

    def read_log() -> None:
        panel.cancel()
        context.log_wanted.emit(LogFilter(fight=fight.id))

    def export() -> None:
        from gm_tracker.ui.prepare.exporting import open_export

        panel.cancel()
        open_export(context)

    def again() -> None:
        panel.cancel()
        prepare_again(context, fight)

    options: list[Option[Go]] = [
        Option(_("Close"), panel.cancel),
        Option(_("Read its log"), read_log),
        Option(_("Prepare it again"), again),
        Option(_("Export"), export),
    ]
    caption = ending(panel.state.get(Turn, fight.id).round, fight.is_scene)
    stage = PickStage.of_steps(panel, caption, options, primary=_("Choose"))
    panel.drop_cancel()
    stage.show_above(boxed(grid))
    panel.ask(stage)
