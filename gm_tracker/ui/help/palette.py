"""`Ctrl+K`: every command and every combatant, by a few letters."""

from collections.abc import Callable, Iterable
from functools import partial

from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.options import Option, combatant_options
from gm_tracker.text.language import _
from gm_tracker.ui.dialogs.command import MenuCommand
from gm_tracker.ui.dock.asking import Ending, open_dialog, pick
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.pick import Go
from gm_tracker.ui.widgets.keys import key_text


def open_palette(
    context: CommandContext, commands: Iterable[MenuCommand], run: Callable[[str], None]
) -> None:
    state = context.state
    options: list[Option[Go]] = [
        Option(each.label, partial(run, each.name), ", ".join(map(key_text, each.keys)))
        for each in commands
        if each.name not in ("palette", "recent")
    ]
    options += [
        Option(
            each.label, partial(context.single_out_wanted.emit, each.value), each.detail, each.also
        )
        for each in combatant_options(state, state.characters(state.present))
    ]

    def flow(ask: Asker) -> Ending:
        ask.set_title(_("Commands and combatants"))
        return pick(ask, _("Find"), options, primary=_("Go"), rows=10)

    open_dialog(context, flow)
