"""`Ctrl+K`: every command and every combatant, by a few letters."""

from collections.abc import Callable, Iterable
from functools import partial

from gm_tracker.play.questions.options import Option, combatant_options
from gm_tracker.text.language import _
from gm_tracker.ui.dialogs.command import MenuCommand
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Go, PickStage
from gm_tracker.ui.widgets.keys import key_text


def open_palette(
    context: CommandContext, commands: Iterable[MenuCommand], run: Callable[[str], None]
) -> None:
    panel = Panel.on(context)
    panel.set_title(_("Commands and combatants"))
    options: list[Option[Go]] = [
        Option(each.label, partial(run, each.name), ", ".join(map(key_text, each.keys)))
        for each in commands
        if each.name not in ("palette", "recent")
    ]
    options += [
        Option(
            each.label, partial(context.single_out_wanted.emit, each.value), each.detail, each.also
        )
        for each in combatant_options(panel.state, panel.state.characters(context.state.present))
    ]

    def then(go: Go) -> None:
        panel.cancel()
        go()

    panel.ask(PickStage(panel, _("Find"), options, then, primary=_("Go"), rows=10))
