"""The section that shows an evening's recap, or a fight's."""

from functools import partial

from gm_tracker.core.records import Fight
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.language import _
from gm_tracker.transfer.documents.document import Document
from gm_tracker.transfer.documents.recap import recap_document
from gm_tracker.transfer.reports.report import title_of
from gm_tracker.ui.prepare.contents import long_date
from gm_tracker.ui.prepare.fights import prepare_again
from gm_tracker.ui.prepare.section import Act, Desk, Section
from gm_tracker.ui.widgets.progress import with_progress


class Recap(Section):
    """Of an evening, or of a fight that has ended."""

    def __init__(self, desk: Desk, part: LogFilter) -> None:
        super().__init__(desk)
        self.part, self._for_players = part, False
        self._made: tuple[object, Document | None] = (None, None)

    def title(self) -> str:
        if evening := self.part.evening:
            return _("The evening of {date}").format(date=long_date(evening.date))
        return title_of(self.context.state, self.part.fight)

    def documents(self) -> list[Document]:
        session, title = self.context.session, self.title() if self.part.evening else ""
        if self._made[0] != (source := (session.last_entry, self._for_players)):
            work = partial(recap_document, session, self.part, title, self._for_players)
            self._made = (source, with_progress(_("Reading…"), work))
        return list(filter(None, self._made[1:]))

    def acts(self) -> list[Act]:
        fight = self.context.state.find(Fight, self.part.fight or 0)
        other = _("GM’s version") if self._for_players else _("Players’ version")
        again = (
            [
                Act(
                    _("Prepare it again"),
                    partial(prepare_again, self.context, fight),
                    "duplicate_fight",
                    button="plain",
                )
            ]
            if fight
            else []
        )
        return [
            Act(other, self._switch_reader, "hide", button="plain"),
            Act(_("Whole log"), partial(self.desk.play, self.part), key="L", button="plain"),
            *again,
        ]

    def _switch_reader(self) -> None:
        self._for_players = not self._for_players
        self.desk.refresh()
