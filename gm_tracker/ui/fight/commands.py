"""The commands that work on a campaign, for every game."""

from collections.abc import Callable, Sequence
from functools import partial

from gm_tracker.core import actions, cast, order, secrets, turns
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.state import Action, Draft
from gm_tracker.text.language import _
from gm_tracker.ui.dialogs import simple
from gm_tracker.ui.dialogs.add import open_add
from gm_tracker.ui.dialogs.command import Command, Menu
from gm_tracker.ui.dialogs.counters import open_counters
from gm_tracker.ui.dialogs.joining import select_newcomers
from gm_tracker.ui.dialogs.states import open_states
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.deed import open_deed
from gm_tracker.ui.dock.initiative import open_initiative
from gm_tracker.ui.dock.panel import Panel

Run = Callable[[CommandContext], object]


def _do(action: Action) -> Run:
    return lambda context: context.session.perform(action)


def to_selection(action: Callable[[Draft, Sequence[int]], object]) -> Run:
    return lambda context: context.session.perform(lambda draft: action(draft, context.selected()))


def _next_turn(context: CommandContext) -> None:
    state = context.state
    turns.check_ready(state)
    is_due = bool(state.round) and state.turn.initiative_due
    if is_due or (turns.round_is_over(state) and turns.next_round_needs_initiative(state)):
        open_initiative(context)
    else:
        context.session.perform(turns.next_turn)


def _remove(context: CommandContext) -> None:
    round_before = context.state.round
    to_selection(cast.remove)(context)
    if context.state.round > round_before and context.state.turn.initiative_due:
        open_initiative(context)


def _duplicate(context: CommandContext) -> None:
    before = set(context.state.present)
    to_selection(cast.duplicate)(context)
    select_newcomers(context, before)


def _attack(context: CommandContext, ranged: bool, out_of_turn: bool = False) -> None:
    attacker = context.state.character(context.actor(out_of_turn))
    if attacker.sheet is None:
        raise Refusal(Fault.NO_SHEET, name=attacker.name)
    context.game.attack(Panel(context).offer_secrecy(), attacker.id, ranged)


def _with_sheets(context: CommandContext) -> list[int]:
    selected = context.state.characters(context.selected())
    members = [character.id for character in selected if character.sheet]
    if not members:
        raise Refusal(Fault.NO_SHEET, name=selected[0].name)
    return members


def _mark(context: CommandContext, which: int) -> None:
    to_selection(partial(actions.toggle, action=context.state.game.actions[which]))(context)


def fight_commands(context: CommandContext) -> list[Command]:
    edit, fight, dice = Menu.EDIT, Menu.FIGHT, Menu.DICE
    main, lesser = (
        _("Mark: {action}").format(action=context.words.action(key))
        for key in context.state.game.actions
    )
    return [
        Command(
            "settings", Menu.CAMPAIGN, _("Campaign settings…"), ("Ctrl+,",), simple.open_settings
        ),
        Command("add", edit, _("Add combatants…"), ("+", "="), open_add, starts_section=True),
        Command("duplicate", edit, _("Duplicate"), ("Ctrl+D",), _duplicate),
        Command("remove", edit, _("Remove"), ("Del", "Ctrl+Backspace"), _remove),
        Command("states", edit, _("Condition or state…"), ("C",), open_states, starts_section=True),
        Command("hide", edit, _("Hide or reveal"), ("H",), to_selection(secrets.toggle)),
        Command("counters", edit, _("Counter…"), ("X",), open_counters),
        Command("note", edit, _("Note for the log…"), ("J",), simple.open_note),
        Command("initiative", fight, _("Initiative…"), ("I",), open_initiative),
        Command("next", fight, _("Next turn"), ("N",), _next_turn),
        Command("previous", fight, _("Previous turn"), ("Shift+N",), _do(turns.previous_turn)),
        Command("delay", fight, _("Delay"), ("W",), _do(turns.delay)),
        Command("step_in", fight, _("Step back in"), ("Shift+W",), simple.step_in),
        Command("major", fight, main, ("M",), partial(_mark, which=0), starts_section=True),
        Command("minor", fight, lesser, ("Shift+M",), partial(_mark, which=1)),
        Command(
            "up",
            fight,
            _("Move up"),
            ("Alt+Up",),
            to_selection(partial(order.nudge, up=True)),
            starts_section=True,
        ),
        Command(
            "down",
            fight,
            _("Move down"),
            ("Alt+Down",),
            to_selection(partial(order.nudge, up=False)),
        ),
        Command("group", fight, _("Share one turn"), ("Ctrl+G",), to_selection(order.group)),
        Command(
            "ungroup",
            fight,
            _("Take separate turns"),
            ("Ctrl+Shift+G",),
            to_selection(order.ungroup),
        ),
        Command("attack", dice, _("Close attack…"), ("A",), partial(_attack, ranged=False)),
        Command("shoot", dice, _("Ranged attack…"), ("S",), partial(_attack, ranged=True)),
        Command("deed", dice, _("Discipline or deed…"), ("U",), open_deed),
        Command(
            "attack_out",
            dice,
            _("Close attack by the selected one…"),
            ("Shift+A",),
            partial(_attack, ranged=False, out_of_turn=True),
            starts_section=True,
        ),
        Command(
            "shoot_out",
            dice,
            _("Ranged attack by the selected one…"),
            ("Shift+S",),
            partial(_attack, ranged=True, out_of_turn=True),
        ),
        Command(
            "deed_out",
            dice,
            _("Deed by the selected one…"),
            ("Shift+U",),
            partial(open_deed, out_of_turn=True),
        ),
        Command(
            "check",
            dice,
            _("Check or free dice…"),
            ("D",),
            lambda context: context.game.check(Panel(context).offer_secrecy()),
            starts_section=True,
        ),
        Command(
            "damage",
            dice,
            _("Damage…"),
            ("T",),
            lambda context: context.game.damage(
                Panel(context).offer_secrecy(), _with_sheets(context)
            ),
        ),
        Command(
            "heal",
            dice,
            _("Heal…"),
            ("L",),
            lambda context: context.game.heal(Panel(context), _with_sheets(context)),
        ),
        Command("go_to", Menu.VIEW, _("Go to a combatant…"), ("G",), simple.open_go_to),
    ]
