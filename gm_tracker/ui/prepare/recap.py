"""The section that shows an evening's recap, or a fight's."""

from functools import partial
from typing import TYPE_CHECKING

from gm_tracker.core.records import Fight, Hunt
from gm_tracker.play.commands.fights import GoBackTo
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.campaign import title_of
from gm_tracker.text.language import _
from gm_tracker.ui.prepare.contents import long_date
from gm_tracker.ui.prepare.fights import prepare_again
from gm_tracker.ui.prepare.section import Act, Desk, Section
from gm_tracker.ui.widgets.progress import with_progress

if TYPE_CHECKING:  # Opening Prepare prints nothing.
    from gm_tracker.transfer.documents.document import Document


class Recap(Section):
    """Of an evening, of a whole Hunt, or of a fight that has ended."""

    def __init__(self, desk: Desk, part: LogFilter, hunt: int = 0) -> None:
        super().__init__(desk)
        self.part, self._hunt, self._for_players = part, hunt, False
        self._made: tuple[object, Document | None] = (None, None)

    def title(self) -> str:
        if evening := self.part.evening:
            return _("The evening of {date}").format(date=long_date(evening.date))
        hunt = self.context.state.find(Hunt, self._hunt)
        return hunt.name if hunt else title_of(self.context.state, self.part.fight)

    def documents(self) -> "list[Document]":
        session, title = self.context.session, self.title() if self.part.evening else ""
        if self._made[0] != (source := (session.last_entry, self._for_players)):
            part = session.state.find(Hunt, self._hunt) or self.part
            from gm_tracker.transfer.documents.recap import recap_document

            work = partial(recap_document, session, part, title, self._for_players)
            made = with_progress(_("Reading…"), work)
            # Its title goes on the paper and the file too, so that it is not handed out by mistake.
            if made and not self._for_players:
                made = made._replace(title=_("{title} (for the GM alone)").format(title=made.title))
            self._made = (source, made)
        return list(filter(None, self._made[1:]))

    def acts(self) -> list[Act]:
        fight = self.context.state.find(Fight, self.part.fight or 0)
        other = _("To the GM’s version") if self._for_players else _("To the players’ version")
        again = (
            [
                Act(
                    _("Prepare it again"),
                    partial(prepare_again, self.context, fight),
                    "duplicate_fight",
                    button="plain",
                ),
                Act(_("Go back to it"), partial(self._go_back, fight), key="G", button="plain"),
            ]
            if fight
            else []
        )
        return [
            Act(other, self._switch_reader, "hide", button="plain"),
            Act(_("The GM’s log"), partial(self.desk.play, self.part), key="L", button="plain"),
            *again,
            Act("", self._export, "export"),
        ]

    def _export(self) -> None:
        from gm_tracker.ui.prepare.exporting import open_export

        open_export(self.context, self.part.fight, self._for_players)

    def _switch_reader(self) -> None:
        self._for_players = not self._for_players
        self.desk.refresh()

    def _go_back(self, fight: Fight) -> None:
        self.context.session.perform(GoBackTo(fight.id))
        self.desk.play()
