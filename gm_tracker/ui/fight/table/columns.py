"""The columns that every game has, around those of its own."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.conditions import Condition
from gm_tracker.core.fight import order, turns
from gm_tracker.core.fight.public_names import known_as
from gm_tracker.core.limits import SIGNED
from gm_tracker.core.records import Character, Side
from gm_tracker.core.state import State
from gm_tracker.core.typed.numbers import read_optional
from gm_tracker.games.interface import GameWindow
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.cast import Hide, StepCounter
from gm_tracker.play.commands.edits import edit_of
from gm_tracker.play.commands.turns import SetEntry, SetInitiative, toggle_action
from gm_tracker.text import phrases
from gm_tracker.text.characters import condition_text, hiding_name
from gm_tracker.text.games import kind_of
from gm_tracker.text.language import _, ngettext
from gm_tracker.ui.fight.table.cells import (
    Cell,
    Column,
    Editor,
    Name,
    Tag,
    Tags,
    Text,
    marked,
)
from gm_tracker.ui.widgets.chips import Look, chip_width

NAME_COLUMN = 1
_AROUND_ACTIONS = 20
_FIRST_TO_GO = 99


def _rename(state: State, character: Character, text: str) -> Command:
    return edit_of(character, replace(character, name=text))


_NAME_EDITOR = Editor(lambda state, character: character.name, _rename)


def fight_columns(game: GameWindow) -> list[Column]:
    chips = sum(map(chip_width, game.action_names())) + _AROUND_ACTIONS
    return [
        Column(
            _("Init"),
            62,
            _initiative_cell,
            Editor(_initiative, _set_initiative),
            centred=True,
            tip=_("Initiative"),
            drawn=24,
            gives_way=3,
            is_used=lambda state: state.in_fight and not state.in_scene,
        ),
        Column(
            _("Name"),
            190,
            _name_cell,
            _NAME_EDITOR,
            stretches=True,
        ),
        *game.columns(),
        Column(
            _("Actions"),
            chips,
            partial(_actions, game),
            command="major",
            drawn=chips,
            gives_way=6,
            is_used=lambda state: bool(state.round),
        ),
        Column(
            _("State"),
            130,
            lambda state, character: Tags(tuple(state_tags(game, state, character))),
            stretches=True,
            command="states",
            merge=_count_tags,
            gives_way=2,
        ),
    ]


def grid_columns(game: GameWindow) -> list[Column]:
    def set_player(state: State, character: Character, text: str) -> Command:
        return edit_of(character, replace(character, player=text.strip()))

    return [
        Column(
            _("Name"),
            160,
            lambda state, character: Name(character.name),
            _NAME_EDITOR,
            stretches=True,
        ),
        # The last go first. F2 still opens the whole sheet.
        *(replace(each, gives_way=at) for at, each in enumerate(game.party_columns(), 1)),
        Column(
            _("Player"),
            70,
            lambda state, character: Text(character.player, "dim"),
            Editor(lambda state, character: character.player, set_player),
            gives_way=_FIRST_TO_GO,
        ),
    ]


def _name_cell(state: State, character: Character) -> Name:
    """Beside it, what the players call it if that is something else."""
    if called := known_as(state, character):
        return Name(character.name, phrases.quoted(called), matters=True)
    return Name(character.name, kind_of(state.game, character))


def group_counts(state: State, members: Sequence[int]) -> str:
    standing = [member for member in members if not state.is_out(member)]
    counts = [_("{count} of {all} up").format(count=len(standing), all=len(members))]
    if state.round:
        main, acted = state.game.actions[0], state.turn.acted
        due = sum(each not in acted and not state.spent(each, main) for each in standing)
        counts.append(ngettext("{count} to act", "{count} to act", due).format(count=due))
    return " · ".join(counts)


def _initiative(state: State, character: Character) -> str:
    value = order.initiative(state, character.id)
    return "" if value is None else str(value)


def _initiative_cell(state: State, character: Character) -> Cell:
    value = order.initiative(state, character.id)
    if value is None or not state.conditions(character.id):
        return Text("–" if value is None else str(value))
    figure = order.initiative_figure(state, character.id, value)
    return marked(str(figure.value), figure)


def _set_initiative(state: State, character: Character, text: str) -> Command:
    return SetInitiative((character.id,), read_optional(text, SIGNED))


def _actions(game: GameWindow, state: State, character: Character) -> Tags:
    if not state.round or character.sheet is None or not state.can_act(character.id):
        return Tags(())
    return Tags(
        tuple(
            Tag(
                label,
                Look.SPENT if state.spent(character.id, action) else Look.READY,
                toggle_action(state, (character.id,), action),
            )
            for action, label in zip(state.game.actions, game.action_names(), strict=True)
        )
    )


def _condition_tag(state: State, condition: Condition) -> Tag:
    text = condition_text(state, condition)
    if condition.is_secret:
        text = _("{condition} (secret)").format(condition=text)
    return Tag(text, Look.ACCENT if condition.effects or condition.attack else Look.PLAIN)


def state_tags(game: GameWindow, state: State, character: Character) -> list[Tag]:
    """The most pressing first."""
    member, own = character.id, game.tags(state, character)
    tags = [tag for tag in own if tag.look is Look.BAD]
    if state.in_fight and (hiding := state.place(member).hiding):
        tags.append(Tag(hiding_name(hiding), Look.ACCENT, Hide((member,), None)))
    if exit := state.exit_of(member):
        tags.append(Tag(phrases.exit_name(exit), Look.ACCENT))
    if character.absent:
        tags.append(Tag(_("Absent"), Look.ACCENT))
    if state.round and state.can_act(member):
        turn = state.turn
        if member in turn.delaying:
            tags.append(Tag(_("Delaying"), Look.ACCENT))
        elif turns.is_yet_to_enter(turn, member) and not turns.is_acting(state, member):
            waits = member in turn.waiting
            switch = SetEntry((member,), waits)
            tags.append(
                Tag(_("Acts next round") if waits else _("Acts this round"), Look.ACCENT, switch)
            )
    for name, value in character.counters.items():
        tags += [
            Tag("−", Look.READY, StepCounter((member,), name, -1), keeps=2),
            Tag(f"{name} {value}"),
            Tag("+", Look.READY, StepCounter((member,), name, 1)),
        ]
    is_in = not state.is_out(member)
    # Effects still change the numbers of the fallen, and may wound them.
    tags += [_condition_tag(state, e) for e in state.conditions(member) if is_in or e.effects]
    if is_in:
        tags += [tag for tag in own if tag.look is not Look.BAD]
    if character.side in (Side.ALLY, Side.NEUTRAL):
        tags.append(Tag(phrases.side(character.side)))
    if character.side is not Side.PARTY and member in state.campaign.regulars:
        tags.append(Tag(_("Recurring")))
    return tags


def _count_tags(cells: Sequence[Cell]) -> Cell:
    found = Counter(
        (tag.text, tag.look)
        for cell in cells
        if isinstance(cell, Tags)
        for tag in cell.tags
        if tag.look is not Look.READY
    )
    ordered = sorted(found.items(), key=lambda item: item[0][1] is not Look.BAD)
    return Tags(
        tuple(Tag(text if n == len(cells) else f"{text} ×{n}", look) for (text, look), n in ordered)
    )
