"""`F`: preparing fights, switching between them, and their summaries."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QGridLayout, QWidget

from gm_tracker.core.fight import hunts
from gm_tracker.core.records import Fight, Hunt, Turn
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import clean_name, fold
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.fights import (
    CreateFight,
    DescribeFight,
    DuplicateFight,
    EndFight,
    GoBackTo,
    ShowFight,
)
from gm_tracker.play.flows.asker import Asker, Flow
from gm_tracker.play.questions.options import Option, matching
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.campaign import (
    ending,
    fight_name,
    fight_progress,
    notes_advice,
    summary_table,
)
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, join, toned
from gm_tracker.ui.dock.asking import Ending, ask_form, ask_stage, open_dialog, pick
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.pick import Go, PickStage
from gm_tracker.ui.dock.question_stages import Answer
from gm_tracker.ui.dock.stage import Host, Stage
from gm_tracker.ui.widgets.basic import Button, Label
from gm_tracker.ui.widgets.form import Form
from gm_tracker.ui.widgets.layouts import STRETCH, boxed, row

_MOST_TALLIES = 100


def in_listed_order(state: State) -> list[Fight]:
    """Those still to be played, in the order of their Hunts, then the others, the latest first."""
    fights = [state.get(Fight, each) for each in state.fight_ids]
    with_scenes = (state.get(Hunt, each) for each in sorted({e.hunt for e in fights if e.hunt}))
    every = [each for hunt in with_scenes for each in hunts.scenes(state, hunt)]
    every += (each for each in fights if each.hunt is None)
    over = sorted((each for each in every if each.ended), key=lambda each: -each.id)
    return [*(each for each in every if not each.ended), *over]


def open_fights(context: CommandContext) -> None:
    state = context.state

    def just(command: Command) -> Flow[Ending]:
        return lambda ask: command

    def visit(fight: Fight) -> Flow[Ending]:
        if fight.ended and not fight.is_scene:
            return partial(_show_summary, context, fight)
        return just(GoBackTo(fight.id) if fight.ended else ShowFight(fight.id))

    def detail(fight: Fight) -> str:
        hunt = hunts.hunt_of(state, fight.id)
        return join([fight_progress(state, fight), hunt.name if hunt else ""])

    def new(name: str, is_scene: bool) -> Flow[Ending]:
        return just(_next_in_hunt(state, CreateFight(name, is_scene=is_scene)))

    loose, shown = hunts.scenes(state, None), state.campaign.fight
    latest = max((each.id for each in loose if each.ended or each.id == shown), default=0)
    left_behind = {each.id for each in loose if each.is_scene and each.id < latest}
    every = sorted(
        in_listed_order(state), key=lambda e: (e.ended, e.id == shown, e.id in left_behind)
    )
    known = [Option(fight_name(each.name), visit(each), detail(each)) for each in every]
    if state.in_fight:
        known.append(Option(_("The party"), just(ShowFight(None)), _("sets this fight aside")))

    def options(text: str) -> list[Option[Flow[Ending]]]:
        found = matching(text, known)
        if not text.strip():
            return [
                *found,
                Option(_("A new fight…"), partial(_ask_next, is_scene=False)),
                Option(_("A new scene…"), partial(_ask_next, is_scene=True), _("with no rounds")),
            ]
        if all(fold(option.label) != fold(text.strip()) for option in found):
            found += [
                Option(clean_name(text), new(text, is_scene), kind)
                for is_scene, kind in ((False, _("a new fight")), (True, _("a new scene")))
            ]
        return found

    def flow(ask: Asker) -> Ending:
        ask.set_title(_("Fights and scenes"))
        # Enter alone must not open again a scene that is over.
        is_safe = not (every and every[0].ended and every[0].is_scene)
        hint = _("A fight, or the name of a new one")
        return pick(ask, _("Go to"), options, hint, rows=8, has_default=is_safe)(ask)

    open_dialog(context, flow)


def _next_in_hunt(state: State, new: CreateFight) -> CreateFight:
    """What is made up in the middle of a Hunt is its next scene."""
    if hunt := hunts.hunt_of(state, state.campaign.fight):
        return replace(new, hunt=hunt.id, before=hunts.following(hunt, state.fight_id))
    return new


def _ask_next(ask: Asker, is_scene: bool) -> Command:
    return _next_in_hunt(ask.state, _ask_new(ask, is_scene))


def add_name_and_notes(
    form: Form, state: State, subject: Fight | Hunt, is_for_notes: bool = False
) -> None:
    form.line("name", _("Name"), subject.name)
    form.end_row()
    hint = notes_advice(words_for(state.game))
    notes = form.lines("notes", _("Notes, for the GM alone"), subject.notes, hint, count=5)
    notes.is_prose = True
    if is_for_notes:
        form.opens_on = "notes"
        notes.moveCursor(QTextCursor.MoveOperation.End)
    form.end_row()
    form.line("title", _("Title for the players"), subject.title, hint=_("They never see its name"))

    def begin_clue() -> None:
        notes.moveCursor(QTextCursor.MoveOperation.End)
        notes.insertPlainText("- [ ] " if notes.textCursor().atBlockStart() else "\n- [ ] ")
        notes.setFocus()

    form.add_row(boxed(row(Button(_("Add a clue"), begin_clue, "small"), STRETCH)))


def _ask_new(ask: Asker, is_scene: bool | None, usual: bool = False) -> CreateFight:
    """With None, the form asks whether it is a scene."""

    def fill(form: Form) -> Callable[[], CreateFight]:
        add_name_and_notes(form, ask.state, Fight(0))
        if is_scene is None:
            form.tick("scene", _("A scene, with no rounds"), usual)
        return lambda: CreateFight(
            form.text("name"),
            form.text("notes"),
            form.ticked("scene") if is_scene is None else is_scene,
            form.text("title"),
        )

    return ask_form(ask, "fight", fill)


def open_new_fight(
    context: CommandContext, hunt: int | None = None, before: int | None = None
) -> None:
    def flow(ask: Asker) -> Command:
        ask.set_title(_("A new fight or scene"))
        return replace(_ask_new(ask, None, usual=bool(hunt)), hunt=hunt, before=before)

    open_dialog(context, flow)


def describe_fight(context: CommandContext) -> None:
    """A button that says Notes must not lead to typing over the name."""
    fight = context.state.fight
    is_for_notes = context.is_by_mouse and bool(fight.name)

    def fill(form: Form) -> Callable[[], Command]:
        def changed(key: str, before: str) -> str | None:
            return None if form.text(key) == before else form.text(key)

        add_name_and_notes(form, context.state, fight, is_for_notes)
        fields = ("name", "notes", "title")
        return lambda: DescribeFight(*(changed(each, getattr(fight, each)) for each in fields))

    def flow(ask: Asker) -> Command:
        ask.set_title(_("Name and notes of {name}").format(name=fight_name(fight.name)))
        return ask_form(ask, "fight", fill, is_kept_on_leaving=True)

    open_dialog(context, flow)


def duplicate_fight(context: CommandContext) -> None:
    prepare_again(context, context.state.fight)


def prepare_again(context: CommandContext, fight: Fight) -> None:
    context.make_step(DuplicateFight(fight.id, fight_name(fight.name)))


def end_fight(context: CommandContext) -> None:
    fight = context.state.campaign.fight
    context.make_step(EndFight())
    if fight and (ended := context.state.get(Fight, fight)).summary:
        open_dialog(context, partial(_show_summary, context, ended))


def _show_summary(context: CommandContext, fight: Fight, ask: Asker) -> Ending:
    def export() -> None:
        from gm_tracker.ui.prepare.exporting import open_export

        open_export(context, fight.id)

    options: list[Option[Go]] = [
        Option(_("Close"), lambda: None),
        Option(_("Read its log"), partial(context.log_wanted.emit, LogFilter(fight=fight.id))),
        Option(_("Prepare it again"), partial(prepare_again, context, fight)),
        Option(_("Export"), export),
        Option(
            _("Reopen it, with everyone as they were left"),
            partial(context.make_step, GoBackTo(fight.id)),
        ),
    ]

    def build(panel: Host, answer: Answer[Go]) -> Stage:
        caption = ending(ask.state.get(Turn, fight.id).round, fight.is_scene)
        stage = PickStage(panel, caption, options, answer, primary=_("Choose"))
        stage.is_kept_on_leaving = True
        stage.show_above(_summary_view(context, fight))
        return stage

    ask.set_title(fight_name(fight.name))
    return ask_stage(ask, "summary", build)


def _summary_view(context: CommandContext, fight: Fight) -> QWidget:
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
    return boxed(grid)
