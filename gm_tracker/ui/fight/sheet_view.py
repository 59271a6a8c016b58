"""The sheet of the selected combatant."""

from PySide6.QtWidgets import QFrame

from gm_tracker.core.records import Character, Condition, Moment
from gm_tracker.core.state import State
from gm_tracker.text.effects import what_it_does
from gm_tracker.text.games import kind_of
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import quoted
from gm_tracker.text.rich import Tone, join, toned
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.game_sheets import sheets_for
from gm_tracker.ui.fight.table.cells import columns_for
from gm_tracker.ui.fight.table.columns import condition_text, state_tags
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import STRETCH, Elided, Paragraph, boxed, column, row, scrolling
from gm_tracker.ui.widgets.chips import Look

_HEIGHT = 143
_MOST_LISTED = 30


class SheetView(QFrame):
    """Keeps one height, so that the log does not jump as the selection moves."""

    def __init__(self, context: CommandContext) -> None:
        super().__init__()
        self._context = context
        self.setObjectName("sheet")
        self.setFixedHeight(theme.px(_HEIGHT))
        self.name, self.kind = Elided("title"), Elided(colour="dim")
        self.lines = Paragraph(font="sheet", role="dim")
        self._shown: tuple[State | None, list[int]] = (None, [])
        heading = row(self.name, self.kind, STRETCH, margins=(16, 8, 16, 0))
        body = scrolling(boxed(column(self.lines, STRETCH, margins=(16, 0, 16, 4))))
        self.setLayout(column(heading, body, spacing=4, margins=(0, 0, 0, 1)))

    def refresh(self) -> None:
        state, members = self._context.state, self._context.selection
        if state is self._shown[0] and list(members) == self._shown[1]:
            return  # A step and the selection that follows it both ask.
        self._shown = (state, list(members))
        if len(members) == 1:
            character = state.character(members[0])
            title, kind = (
                character.name,
                join([kind_of(state.game, character), character.player, quoted(character.alias)]),
            )
            text: str = join(self._lines(character), "\n")
        elif members:
            title = ngettext("{count} selected", "{count} selected", len(members)).format(
                count=len(members)
            )
            kind, text = (
                join([]),
                join(map(self._brief, state.characters(members[:_MOST_LISTED])), "\n"),
            )
        else:
            title, kind, text = "", join([]), _("The sheet of the selected combatant appears here.")
        self.name.say(title)
        self.kind.say(kind)
        self.lines.say(text)

    def _brief(self, character: Character) -> str:
        tags = state_tags(columns_for(self._context.state.game), self._context.state, character)
        return join(
            [
                toned(character.name, Tone.NAME),
                *(tag.text for tag in tags if tag.look is not Look.READY),
            ]
        )

    def _lines(self, character: Character) -> list[str]:
        state = self._context.state
        borne = [
            toned(self._condition(each), Tone.ACCENT) for each in state.conditions(character.id)
        ]
        counters = [
            toned(f"{name} {value}", Tone.NAME) for name, value in character.counters.items()
        ]
        own = (
            sheets_for(self._context.state.game).sheet_lines(state, character)
            if character.sheet
            else []
        )
        return [*own[:2], join([*borne, *counters]), *own[2:], character.notes]

    def _condition(self, condition: Condition) -> str:
        state, until = self._context.state, condition.expiry
        text = condition_text(state, condition)
        if does := what_it_does(self._context.words, condition):
            text = f"{text} ({does})"
        if condition.is_for_one_roll:
            return _("{condition} for the next roll").format(condition=text)
        if until is None or until.round is not None or until.who not in state.present:
            return text
        assert until.who is not None
        template = _("{condition} until the turn of {name} ends")
        if until.moment is Moment.START:
            template = _("{condition} until the turn of {name} starts")
        return template.format(condition=text, name=state.character(until.who).name)
