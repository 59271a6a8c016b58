"""The section where a fight or a scene is given its cast."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gm_tracker.core.records import Character, Side
from gm_tracker.play.commands.fights import ShowFight
from gm_tracker.text.campaign import fight_name
from gm_tracker.text.characters import standing_in_fight
from gm_tracker.text.counting import aloud
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, join, sentence, toned
from gm_tracker.ui.prepare.characters import Characters
from gm_tracker.ui.prepare.section import Act, Desk
from gm_tracker.ui.widgets.markdown import gist

if TYPE_CHECKING:  # Opening Prepare prints nothing.
    from gm_tracker.transfer.documents.document import Document

_AS_IN_PLAY = ("ungroup", "duplicate", "shelve", "counters", "duplicate_fight", "delete_fight")


class Building(Characters):
    """A fight or a scene that has not ended."""

    fight: int
    has_title = True

    def __init__(self, desk: Desk, fight: int) -> None:
        super().__init__(desk)
        self.fight = fight

    def title(self) -> str:
        return fight_name(self.context.state.fight.name)

    def items(self) -> list[Character]:
        return self.context.state.characters(self.context.state.present)

    def tags(self, character: Character) -> Sequence[str]:
        state = self.context.state
        is_here = state.find(Character, character.id) and character.id in state.present
        return standing_in_fight(state, character) if is_here else ()

    def tags_title(self) -> str:
        return _("State")

    def note(self) -> str:
        state = self.context.state
        foes = [each.who for each in self.items() if each.side is not Side.PARTY]
        against = sentence(aloud(foes)) if foes else _("Add its cast here, or from the library.")
        return join([against, toned(gist(state.fight.notes), Tone.DIM)], "\n")

    def documents(self) -> "list[Document]":
        from gm_tracker.transfer.documents.sheets import fight_document

        return [fight_document(self.context.state), *super().documents()]

    def acts(self) -> list[Act]:
        return [
            Act(_("Add"), command="add", button="plain"),
            Act(_("Group"), command="group", button="plain"),
            Act(_("Hide"), command="hide", button="plain"),
            Act(_("Notes"), command="rename_fight", button="plain"),
            Act(_("Picture"), self._open_pictures, "pictures", button="plain"),
            Act(_("Forecast"), command="forecast", button="plain"),
            Act(_("Play it"), self._play, "initiative", button="primary"),
            *super().acts(),
            Act(_("State"), command="states"),
            Act(_("Remove"), command="remove"),
            *(Act("", command=name) for name in _AS_IN_PLAY),
        ]

    def _open_pictures(self) -> None:
        from gm_tracker.ui.dialogs.scene import open_pictures

        open_pictures(self.context, can_show=False)

    def _play(self) -> None:
        self.context.session.perform(ShowFight(self.fight))
        self.desk.play()
