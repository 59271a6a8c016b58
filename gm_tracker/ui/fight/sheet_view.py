"""The sheet of whoever is rolling, or else of the selected combatant."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_tracker.core.fight import turns
from gm_tracker.core.powers import Power
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.games.registry import PACKAGES, window_for
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.rolls import DoDeed, MakeAttack
from gm_tracker.text.games import usable_powers
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import WIDE_SPACE
from gm_tracker.text.rich import Tone, join, toned
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.playing import aiming, play
from gm_tracker.ui.dock.sheet_card import SheetCard
from gm_tracker.ui.fight.table.columns import state_tags
from gm_tracker.ui.widgets.chips import Chip, ChipRow, Look

_MOST_LISTED = 30


class SheetView(SheetCard):
    command_wanted = Signal(str)

    def __init__(self, parent: QWidget, context: CommandContext) -> None:
        super().__init__(parent, context)
        self.abilities = ChipRow()
        self._is_free = True
        self.body.insertWidget(1, self.abilities)
        self._shown: tuple[State | None, list[int]] = (None, [])

    def set_free(self, is_free: bool) -> None:
        """Beside a dialog, a click here must not start another."""
        self._is_free = is_free
        self.setAcceptDrops(is_free)

    def refresh(self) -> None:
        state, roller = self.context.state, self.context.roller
        members = list(self.context.selection) if roller is None else [roller]
        if state is self._shown[0] and members == self._shown[1]:
            return  # A step and the selection that follows it both ask.
        self._shown = (state, members)
        if len(members) == 1 or (members and _are_a_group(state, members)):
            shown = turns.actor(state, members) if len(members) > 1 else None
            sections = self.show_character(
                state.character(shown if shown in members else members[0])
            )
            lines = (join([toned(title, Tone.DIM), text], WIDE_SPACE) for title, text in sections)
            self.lines.say(join(lines, "\n"))
        elif members:
            title = ngettext("{count} selected", "{count} selected", len(members))
            briefs = map(self._brief, state.characters(members[:_MOST_LISTED]))
            self.show_text(title.format(count=len(members)), join(briefs, "\n"))
        else:
            advice = _("The sheet of the selected combatant appears here.")
            self.show_text("", toned(advice, Tone.DIM))
        self.abilities.show_chips(list(self._abilities(self.character)) if self.character else ())

    def _brief(self, character: Character) -> str:
        tags = state_tags(window_for(self.context.state.game), self.context.state, character)
        shown = (toned(tag.text, Tone.DIM) for tag in tags if tag.look is not Look.READY)
        return join([toned(character.name, Tone.NAME), *shown])

    def _abilities(self, character: Character) -> Iterator[Chip]:
        state, member = self.context.state, character.id
        lent = (each.attack for each in state.conditions(member) if each.attack)
        for weapon in (*state.game.attacks(character.sheet), *lent) if character.sheet else ():
            attack = partial(self._play, MakeAttack(member, weapon=weapon))
            yield Chip(self.context.words.attack_text(weapon), Look.READY, attack)
        for power in usable_powers(state, character):
            yield Chip(power.name, Look.ACCENT, partial(self._use, member, power))
        own = PACKAGES[state.game.id].commands.toggles(state, character) if character.sheet else ()
        for label, command in own:
            yield Chip(label, Look.READY, partial(self._play, command))
        for name, label in (("abilities", _("Powers and attacks…")), ("edit", _("Edit…"))):
            yield Chip(label, Look.PLAIN, partial(self.command_wanted.emit, name))

    def _use(self, member: int, power: Power) -> None:
        if power.use:
            self._play(DoDeed(member, power))
        elif self._is_free:
            from gm_tracker.ui.dialogs.roll_forms import open_deed

            self.context.attempt(partial(open_deed, self.context, member, power))

    def _play(self, command: Command) -> None:
        if self._is_free:
            self.context.attempt(partial(play, self.context, command, aiming(self.context)))


def _are_a_group(state: State, members: list[int]) -> bool:
    return state.in_fight and set(members) == set(state.order.slot_of(members[0]))
