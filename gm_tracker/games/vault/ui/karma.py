"""Awarding Karma, or simply spending it."""

from collections.abc import Callable

from gm_tracker.core.limits import Bounds
from gm_tracker.games.vault.commands import ChangeKarma, with_karma
from gm_tracker.play.commands.base import Command
from gm_tracker.play.flows.asker import Asker
from gm_tracker.text.language import _
from gm_tracker.ui.dock.asking import ask_form, open_dialog
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.widgets.form import Form

_POINTS = Bounds(1, 99)


def open_karma(context: CommandContext) -> None:
    state = context.state
    selected = with_karma(state, context.selected())
    choices = {tuple(each.id for each in selected): ", ".join(each.name for each in selected)}
    choices.setdefault(tuple(state.party), _("The whole party"))

    def fill(form: Form) -> Callable[[], Command]:
        form.line("reason", _("What for"))
        form.end_row()
        form.choice("sign", _("Karma"), {1: _("Award"), -1: _("Spend")}, 1, stretch=2)
        form.line("points", _("Points"), 1)
        form.choice("who", _("Who"), choices, next(iter(choices)), stretch=3)
        return lambda: ChangeKarma(
            form.chosen("who"),
            form.chosen("sign") * form.number("points", _POINTS),
            form.text("reason"),
        )

    def flow(ask: Asker) -> Command:
        ask.set_title(_("Award or spend Karma"))
        return ask_form(ask, "karma", fill, _("Apply"))

    open_dialog(context, flow)
