"""The commands that work on a campaign, for every game."""

from collections.abc import Callable
from functools import partial

from gm_tracker.core.fight import volleys
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.cast import Duplicate, Remove, toggle_hiding
from gm_tracker.play.commands.rolls import (
    DealDamage,
    DoDeed,
    Heal,
    MakeAttack,
    MakeCheck,
    MakeVolley,
)
from gm_tracker.play.commands.turns import (
    Delay,
    Group,
    Nudge,
    StepBack,
    Ungroup,
    initiative_now,
    next_turn,
    toggle_action,
)
from gm_tracker.play.flows.asker import Suggestions
from gm_tracker.play.flows.game_flows import flows_for
from gm_tracker.text.language import _
from gm_tracker.transfer.campaigns import all_creatures
from gm_tracker.ui.dialogs.command import Menu, MenuCommand, OnSelection, on_members, to_selection
from gm_tracker.ui.dialogs.joining import follow_up
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.playing import aiming, play, take_up_declaration

_RECENT_CHECKS = 8

Run = Callable[[CommandContext], object]


def _do(command: Command) -> Run:
    return lambda context: context.make_step(command)


def _coming_or_going(
    command: Callable[[tuple[int, ...]], Command], context: CommandContext
) -> None:
    before = context.state
    context.make_step(command(context.selected()))
    follow_up(context, before)


remove, _duplicate = partial(_coming_or_going, Remove), partial(_coming_or_going, Duplicate)


def _attack(context: CommandContext, ranged: bool, out_of_turn: bool = False) -> None:
    play(context, MakeAttack(context.actor(out_of_turn), ranged), aiming(context))


def _volley(context: CommandContext) -> None:
    play(context, MakeVolley(tuple(volleys.attackers(context.state))), aiming(context))


def _deed(context: CommandContext, out_of_turn: bool = False) -> None:
    if context.is_by_mouse:
        from gm_tracker.ui.dialogs.roll_forms import open_deed

        open_deed(context, context.actor(out_of_turn))
    else:
        play(context, DoDeed(context.actor(out_of_turn)), aiming(context))


def _check(context: CommandContext) -> None:
    if context.is_by_mouse:
        from gm_tracker.ui.dialogs.roll_forms import open_check

        open_check(context)
        return
    kinds = flows_for(context.state.game).check_events()
    recent = [each.events for each in context.session.recent(kinds, _RECENT_CHECKS)]
    library = all_creatures(context.state)
    play(context, MakeCheck(), Suggestions(tuple(context.selection), recent, library))


def _refuse(context: CommandContext) -> None:
    context.session.refuse_declaration()
    context.asking_changed.emit()


def _open_forecast(context: CommandContext) -> None:
    from gm_tracker.ui.dialogs.forecast import open_forecast

    open_forecast(context)


def _mark(which: int) -> OnSelection:
    return to_selection(
        lambda state, members: toggle_action(state, members, state.game.actions[which])
    )


def fight_commands(context: CommandContext) -> list[MenuCommand]:
    edit, fight, dice = Menu.EDIT, Menu.FIGHT, Menu.DICE
    main, lesser = (
        _("Mark: {action}").format(action=context.words.action(key))
        for key in context.state.game.actions
    )
    return [
        MenuCommand(
            "settings",
            Menu.CAMPAIGN,
            _("Campaign settings…"),
            ("Ctrl+,",),
            _open_settings,
        ),
        MenuCommand(
            "add",
            edit,
            _("Add combatants…"),
            ("+", "="),
            _open_add,
            starts_section=True,
        ),
        MenuCommand("duplicate", edit, _("Duplicate"), ("Ctrl+D",), OnSelection(_duplicate)),
        MenuCommand(
            "states",
            edit,
            _("Condition or state…"),
            ("C",),
            OnSelection(_open_states),
            starts_section=True,
        ),
        MenuCommand(
            "abilities",
            edit,
            _("Powers and attacks…"),
            ("Q",),
            OnSelection(_open_abilities),
        ),
        MenuCommand("hide", edit, _("Hide or reveal"), ("H",), to_selection(toggle_hiding)),
        MenuCommand(
            "counters",
            edit,
            _("Counter…"),
            ("X",),
            OnSelection(_open_counters),
        ),
        MenuCommand(
            "note",
            edit,
            _("Note for the log…"),
            ("J",),
            _open_note,
        ),
        MenuCommand(
            "initiative",
            fight,
            _("Initiative…"),
            ("I",),
            lambda context: play(context, initiative_now(context.state)),
        ),
        MenuCommand(
            "next",
            fight,
            _("Next turn"),
            ("N",),
            lambda context: play(context, next_turn(context.state)),
        ),
        MenuCommand("previous", fight, _("Previous turn"), ("Shift+N",), _do(StepBack())),
        MenuCommand("delay", fight, _("Delay"), ("W",), _do(Delay())),
        MenuCommand(
            "step_in",
            fight,
            _("Step back in"),
            ("Shift+W",),
            _step_in,
        ),
        MenuCommand("major", fight, main, ("M",), _mark(0), starts_section=True),
        MenuCommand("minor", fight, lesser, ("Shift+M",), _mark(1)),
        MenuCommand(
            "up",
            fight,
            _("Move up"),
            ("Alt+Up",),
            on_members(partial(Nudge, up=True)),
            starts_section=True,
        ),
        MenuCommand(
            "down",
            fight,
            _("Move down"),
            ("Alt+Down",),
            on_members(partial(Nudge, up=False)),
        ),
        MenuCommand("group", fight, _("Share one turn"), ("Ctrl+G",), on_members(Group)),
        MenuCommand(
            "ungroup",
            fight,
            _("Take separate turns"),
            ("Ctrl+Shift+G",),
            on_members(Ungroup),
        ),
        MenuCommand("forecast", fight, _("Forecast…"), ("Ctrl+B",), _open_forecast, True),
        MenuCommand("attack", dice, _("Close attack…"), ("A",), partial(_attack, ranged=False)),
        MenuCommand("shoot", dice, _("Ranged attack…"), ("S",), partial(_attack, ranged=True)),
        MenuCommand("volley", dice, _("Attack together…"), ("E",), _volley),
        MenuCommand("deed", dice, _("Discipline, power or other action…"), ("U",), _deed),
        MenuCommand(
            "declared", dice, _("Take up what the player has sent"), ("Y",), take_up_declaration
        ),
        MenuCommand(
            "refuse_declared", dice, _("Refuse what the player has sent"), ("Shift+Y",), _refuse
        ),
        MenuCommand(
            "attack_out",
            dice,
            _("Close attack by the selected one…"),
            ("Shift+A",),
            OnSelection(partial(_attack, ranged=False, out_of_turn=True)),
            starts_section=True,
        ),
        MenuCommand(
            "shoot_out",
            dice,
            _("Ranged attack by the selected one…"),
            ("Shift+S",),
            OnSelection(partial(_attack, ranged=True, out_of_turn=True)),
        ),
        MenuCommand(
            "deed_out",
            dice,
            _("Discipline or power of the selected one…"),
            ("Shift+U",),
            OnSelection(partial(_deed, out_of_turn=True)),
        ),
        MenuCommand(
            "check",
            dice,
            _("Check or free dice…"),
            ("D",),
            _check,
            starts_section=True,
        ),
        MenuCommand(
            "damage",
            dice,
            _("Damage…"),
            ("T",),
            OnSelection(lambda context: play(context, DealDamage(context.selected()))),
        ),
        MenuCommand(
            "heal",
            dice,
            _("Heal…"),
            ("L",),
            OnSelection(lambda context: play(context, Heal(context.selected()))),
        ),
        MenuCommand(
            "go_to",
            Menu.VIEW,
            _("Go to a combatant…"),
            ("G",),
            _open_go_to,
        ),
    ]


# Each dialog is loaded on first use, so that a launch does not wait for it.


def _open_settings(context: CommandContext) -> None:
    from gm_tracker.ui.dialogs.settings import open_settings

    open_settings(context)


def _open_add(context: CommandContext) -> None:
    from gm_tracker.ui.dialogs.add import open_add

    open_add(context)


def _open_states(context: CommandContext) -> None:
    from gm_tracker.ui.dialogs.states import open_states

    open_states(context)


def _open_abilities(context: CommandContext) -> None:
    from gm_tracker.ui.dialogs.abilities import open_abilities

    open_abilities(context)


def _open_counters(context: CommandContext) -> None:
    from gm_tracker.ui.dialogs.counters import open_counters

    open_counters(context)


def _open_note(context: CommandContext) -> None:
    from gm_tracker.ui.dialogs.note import open_note

    open_note(context)


def _step_in(context: CommandContext) -> None:
    from gm_tracker.ui.dialogs.who import step_in

    step_in(context)


def _open_go_to(context: CommandContext) -> None:
    from gm_tracker.ui.dialogs.who import open_go_to

    open_go_to(context)
