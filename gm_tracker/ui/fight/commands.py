"""The commands that work on a campaign, for every game."""

from collections.abc import Callable, Sequence
from functools import partial

from gm_tracker.core import actions, cast, groups, order, secrets, turns, volleys
from gm_tracker.core.state import Action, Draft
from gm_tracker.play.flow import Flow
from gm_tracker.play.flows.deed import deed
from gm_tracker.play.flows.guests import with_guests
from gm_tracker.play.flows.initiative import initiative, next_turn
from gm_tracker.play.game_flows import Suggestions, flows_for
from gm_tracker.text.language import _
from gm_tracker.transfer.campaigns import all_creatures
from gm_tracker.ui.dialogs.command import Command, Menu, OnSelection, on_first_use, to_selection
from gm_tracker.ui.dialogs.joining import follow_up
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.playing import play, take_up_declaration

_RECENT_CHECKS = 8

Run = Callable[[CommandContext], object]


def _do(action: Action) -> Run:
    return lambda context: context.make_step(action)


def _playing(flow: Flow) -> Run:
    return lambda context: play(context, flow)


def _coming_or_going(
    change: Callable[[Draft, Sequence[int]], object], context: CommandContext
) -> None:
    before = context.state
    to_selection(change)(context)
    follow_up(context, before)


remove, _duplicate = (
    partial(_coming_or_going, cast.remove),
    partial(_coming_or_going, cast.duplicate),
)


def _attack(context: CommandContext, ranged: bool, out_of_turn: bool = False) -> None:
    attack = flows_for(context.state.game).attack
    play(context, partial(attack, attacker=context.actor(out_of_turn), ranged=ranged))


def _volley(context: CommandContext) -> None:
    volley = flows_for(context.state.game).volley
    play(context, partial(volley, attackers=volleys.attackers(context.state)))


def _deed(context: CommandContext, out_of_turn: bool = False) -> None:
    play(context, partial(deed, doer=context.actor(out_of_turn)))


def _check(context: CommandContext) -> None:
    flows = flows_for(context.state.game)
    recent = [each.events for each in context.session.recent(flows.check_events(), _RECENT_CHECKS)]
    check = partial(flows.check, suggestions=Suggestions(tuple(context.selection), recent))
    play(context, with_guests(check, all_creatures(context.state)))


def _damage(context: CommandContext) -> None:
    play(context, partial(flows_for(context.state.game).damage, members=context.selected()))


def _heal(context: CommandContext) -> None:
    play(context, partial(flows_for(context.state.game).heal, members=context.selected()))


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
            "settings",
            Menu.CAMPAIGN,
            _("Campaign settings…"),
            ("Ctrl+,",),
            on_first_use("ui.dialogs.settings", "open_settings"),
        ),
        Command(
            "add",
            edit,
            _("Add combatants…"),
            ("+", "="),
            on_first_use("ui.dialogs.add", "open_add"),
            starts_section=True,
        ),
        Command("duplicate", edit, _("Duplicate"), ("Ctrl+D",), OnSelection(_duplicate)),
        Command(
            "states",
            edit,
            _("Condition or state…"),
            ("C",),
            OnSelection(on_first_use("ui.dialogs.states", "open_states")),
            starts_section=True,
        ),
        Command(
            "abilities",
            edit,
            _("Powers and attacks…"),
            ("Q",),
            OnSelection(on_first_use("ui.dialogs.abilities", "open_abilities")),
        ),
        Command("hide", edit, _("Hide or reveal"), ("H",), to_selection(secrets.toggle)),
        Command(
            "counters",
            edit,
            _("Counter…"),
            ("X",),
            OnSelection(on_first_use("ui.dialogs.counters", "open_counters")),
        ),
        Command(
            "note",
            edit,
            _("Note for the log…"),
            ("J",),
            on_first_use("ui.dialogs.note", "open_note"),
        ),
        Command("initiative", fight, _("Initiative…"), ("I",), _playing(initiative)),
        Command("next", fight, _("Next turn"), ("N",), _playing(next_turn)),
        Command("previous", fight, _("Previous turn"), ("Shift+N",), _do(turns.previous_turn)),
        Command("delay", fight, _("Delay"), ("W",), _do(turns.delay)),
        Command(
            "step_in",
            fight,
            _("Step back in"),
            ("Shift+W",),
            on_first_use("ui.dialogs.who", "step_in"),
        ),
        Command(
            "major", fight, main, ("M",), OnSelection(partial(_mark, which=0)), starts_section=True
        ),
        Command("minor", fight, lesser, ("Shift+M",), OnSelection(partial(_mark, which=1))),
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
        Command("group", fight, _("Share one turn"), ("Ctrl+G",), to_selection(groups.group)),
        Command(
            "ungroup",
            fight,
            _("Take separate turns"),
            ("Ctrl+Shift+G",),
            to_selection(groups.ungroup),
        ),
        Command("attack", dice, _("Close attack…"), ("A",), partial(_attack, ranged=False)),
        Command("shoot", dice, _("Ranged attack…"), ("S",), partial(_attack, ranged=True)),
        Command("volley", dice, _("Attack together…"), ("E",), _volley),
        Command("deed", dice, _("Use a power, or another deed…"), ("U",), _deed),
        Command(
            "declared", dice, _("Take up what the player has sent"), ("Y",), take_up_declaration
        ),
        Command(
            "attack_out",
            dice,
            _("Close attack by the selected one…"),
            ("Shift+A",),
            OnSelection(partial(_attack, ranged=False, out_of_turn=True)),
            starts_section=True,
        ),
        Command(
            "shoot_out",
            dice,
            _("Ranged attack by the selected one…"),
            ("Shift+S",),
            OnSelection(partial(_attack, ranged=True, out_of_turn=True)),
        ),
        Command(
            "deed_out",
            dice,
            _("Deed by the selected one…"),
            ("Shift+U",),
            OnSelection(partial(_deed, out_of_turn=True)),
        ),
        Command(
            "check",
            dice,
            _("Check or free dice…"),
            ("D",),
            _check,
            starts_section=True,
        ),
        Command(
            "damage",
            dice,
            _("Damage…"),
            ("T",),
            OnSelection(_damage),
        ),
        Command(
            "heal",
            dice,
            _("Heal…"),
            ("L",),
            OnSelection(_heal),
        ),
        Command(
            "go_to",
            Menu.VIEW,
            _("Go to a combatant…"),
            ("G",),
            on_first_use("ui.dialogs.who", "open_go_to"),
        ),
    ]
