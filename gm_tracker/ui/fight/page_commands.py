"""The Play page's commands, with those that depend on what it shows or where the focus is."""

from functools import partial

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.games.registry import window_for
from gm_tracker.text.language import _
from gm_tracker.ui.dialogs.command import Menu, MenuCommand, OnSelection
from gm_tracker.ui.dock import playing
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.fight.commands import fight_commands, remove
from gm_tracker.ui.fight.play_page import PlayPage
from gm_tracker.ui.widgets.keys import removal_keys, secret_key


def page_commands(page: PlayPage) -> list[MenuCommand]:
    edit, view = Menu.EDIT, Menu.VIEW
    return [
        MenuCommand("undo", edit, _("Undo"), ("Ctrl+Z",), lambda context: context.session.undo()),
        MenuCommand(
            "redo",
            edit,
            _("Redo"),
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            lambda context: context.session.redo(),
        ),
        MenuCommand(
            "edit",
            edit,
            _("Edit the combatant, or correct the step…"),
            ("F2",),
            partial(_edit, page),
            starts_section=True,
        ),
        MenuCommand(
            "remove",
            edit,
            _("Remove the combatant, or strike out the step"),
            removal_keys(),
            partial(_remove, page),
        ),
        MenuCommand("portrait", edit, _("Portrait…"), (), OnSelection(_portrait)),
        *fight_commands(page.context),
        MenuCommand(
            "secret",
            Menu.DICE,
            _("Keep the last roll, condition or newcomer secret"),
            (secret_key(),),
            partial(_keep_secret, page),
        ),
        *window_for(page.session.state.game).commands(),
        MenuCommand(
            "party", view, _("Party grid"), ("P",), lambda context: page.show_table(page.grid)
        ),
        MenuCommand("leave_grid", view, _("Combatants"), (), partial(_leave_grid, page)),
        MenuCommand("fold", view, _("Fold or unfold the group"), ("Space",), partial(_fold, page)),
        MenuCommand(
            "search",
            view,
            _("Search the log"),
            ("Ctrl+F",),
            lambda context: page.log.start_search(),
            starts_section=True,
        ),
        MenuCommand(
            "filter",
            view,
            _("Next log filter"),
            ("Ctrl+Shift+F",),
            lambda context: page.log.next_filter(),
        ),
    ]


def _portrait(context: CommandContext) -> None:
    from gm_tracker.ui.dialogs.portrait import open_portrait

    open_portrait(context, context.state.character(context.selected()[0]))


def _leave_grid(page: PlayPage, context: CommandContext) -> None:
    chosen = context.selection
    page.show_table(page.list)
    page.list.select(chosen)


def _edit(page: PlayPage, context: CommandContext) -> None:
    if page.log.list.hasFocus():
        from gm_tracker.ui.fight.correcting import correct

        correct(context, page.log.current())
    else:
        from gm_tracker.ui.dialogs.character import open_editor

        open_editor(context)


def _remove(page: PlayPage, context: CommandContext) -> None:
    if page.log.list.hasFocus():
        playing.show(context, page.session.strike_out(page.log.current()))
    else:
        remove(context)


def _keep_secret(page: PlayPage, context: CommandContext) -> None:
    chosen, verdict = page.log.current() if page.log.list.hasFocus() else None, page.verdict.verdict
    rolled = verdict.exchange if verdict else 0
    if not (exchange := chosen.id if chosen else page.session.last_in_sight(rolled) or rolled):
        raise Refusal(Fault.NO_ROLL_YET)
    page.session.keep_secret(exchange)


def _fold(page: PlayPage, context: CommandContext) -> None:
    page.list.rows.toggle_fold(context.selected()[0])
