"""Beginning an exchange. Its dialog's code is loaded only after the window's first paint."""

from gm_tracker.play.commands.base import Command
from gm_tracker.play.exchange.open_exchange import OpenExchange
from gm_tracker.play.flows.asker import Suggestions
from gm_tracker.play.flows.game_flows import flows_for
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.ui.dock.context import CommandContext


def play(context: CommandContext, command: Command, suggestions: Suggestions | None = None) -> None:
    show(context, context.session.begin(command, suggestions))


def aiming(context: CommandContext) -> Suggestions:
    """Whoever the GM has clicked is offered as the target."""
    return Suggestions(tuple(context.selection if context.is_by_mouse else context.clicked))


def take_up(context: CommandContext, offer: Switch) -> None:
    show(context, context.session.take_up(offer))


def take_up_declaration(context: CommandContext) -> None:
    show(context, context.session.take_up_declaration())
    context.asking_changed.emit()


def show(context: CommandContext, exchange: OpenExchange | None) -> None:
    from gm_tracker.ui.dock.exchange_panel import show_exchange

    show_exchange(context, exchange)


def load_ahead(context: CommandContext) -> None:
    """So that the first key does not wait for it."""
    from gm_tracker.ui.dock import exchange_panel  # noqa: F401

    flows_for(context.state.game)
