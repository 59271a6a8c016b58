"""Letting hours of rest go by."""

from functools import partial

from gm_tracker.core.limits import POSITIVE
from gm_tracker.core.state import Action
from gm_tracker.core.typed.numbers import read_number
from gm_tracker.games.vault.rules import actions
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _, ngettext
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import PickStage

_USUAL_RESTS = (1, 4, 8, 24)


def open_rest(context: CommandContext) -> None:
    panel = Panel.on(context)
    panel.set_title(_("Rest"))

    def options(text: str) -> list[Option[Action]]:
        return [
            Option(
                ngettext("Rest for {count} hour", "Rest for {count} hours", hours).format(
                    count=hours
                ),
                partial(actions.rest, hours=hours),
            )
            for hours in ([read_number(text, POSITIVE)] if text.strip() else _USUAL_RESTS)
        ]

    nothing = _("Nobody regains anything. Stalkers, the Unbidden and Mortals are healed by hand.")
    preview = partial(panel.preview, otherwise=nothing)
    panel.ask(
        PickStage(panel, _("Hours"), options, panel.finish, preview=preview, primary=_("Apply"))
    )
