"""Prepare's sections: which there are, which is open, and which fight is being built."""

from gm_tracker.core.records import Fight
from gm_tracker.play.history import Update
from gm_tracker.storage.log_reader import Evening, LogFilter
from gm_tracker.text.campaign import fight_name, fight_stage
from gm_tracker.text.language import _
from gm_tracker.ui.prepare.building import Building
from gm_tracker.ui.prepare.characters import Library, Regulars
from gm_tracker.ui.prepare.contents import Entry, long_date
from gm_tracker.ui.prepare.fight_list import Fights
from gm_tracker.ui.prepare.fights import in_listed_order
from gm_tracker.ui.prepare.recap import Recap
from gm_tracker.ui.prepare.section import Desk, Listed, Section

_ENDED_SHOWN = 3


class Outline:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._session = desk, desk.context.session
        self._target: int | None = None
        self._evenings: list[Evening] = []
        self._fixed: dict[object, Listed] = {
            "party": Regulars(desk, is_party=True),
            "recurring": Regulars(desk, is_party=False),
            "library": Library(desk),
            "fights": Fights(desk),
        }
        self.key: object = "library"
        self.section: Section = self._fixed[self.key]

    @property
    def target(self) -> Fight | None:
        state = self._session.state
        found = (state.find(Fight, each) for each in (self._target, state.campaign.fight) if each)
        return next((each for each in found if each and not each.ended), None)

    def read_evenings(self) -> None:
        self._evenings = self._session.log.evenings()

    def latest_evening(self) -> object:
        self.read_evenings()
        return next(iter(self._evenings), "fights")

    def entries(self) -> list[Entry]:
        state = self._session.state
        every = in_listed_order(state)
        shown = sum(not each.ended for each in every) + _ENDED_SHOWN
        entries = [
            Entry(key, each.title(), str(len(each.items())), is_heading=key == "fights")
            for key, each in self._fixed.items()
        ]
        entries += [
            Entry(each.id, fight_name(each.name), fight_stage(state, each))
            for at, each in enumerate(every)
            if at < shown or each.id == self.key
        ]
        if self._evenings:
            entries.append(Entry(None, _("Evenings"), is_heading=True))
        return entries + [Entry(each, long_date(each.date), _("recap")) for each in self._evenings]

    def open(self, key: object) -> None:
        """An evening is known by its start, since it grows."""
        if isinstance(key, Evening):
            first = key.first
            key = next((each for each in self._evenings if each.first == first), "library")
        fight = self._session.state.find(Fight, key) if isinstance(key, int) else None
        if isinstance(key, Evening):
            self.section = Recap(self._desk, LogFilter(evening=key))
        elif fight and fight.ended:
            self.section = Recap(self._desk, LogFilter(fight=fight.id))
        elif fight:
            self.section, self._target = Building(self._desk, fight.id), fight.id
        else:
            key = key if key in self._fixed else "fights"
            self.section = self._fixed[key]
        self.key, self._desk.context.fight = key, self.section.fight

    def follow(self, update: Update) -> None:
        """A new fight becomes the one that is built. One that has gone or ended is left."""
        fights = (each for each in update.writes.values() if isinstance(each, Fight))
        new = next((each.id for each in fights if not update.before.find(Fight, each.id)), None)
        self._target = new or self._target
        if new and not isinstance(self.section, Regulars | Library):
            self.open(new)
        elif isinstance(self.key, int):
            fight = self._session.state.find(Fight, self.key)
            if fight is None or fight.ended != isinstance(self.section, Recap):
                self.open(self.key)
