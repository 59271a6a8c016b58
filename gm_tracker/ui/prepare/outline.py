"""Prepare's sections: which there are, which is open, and which fight is being built."""

from gm_tracker.core.fight import hunts
from gm_tracker.core.records import Fight, Hunt
from gm_tracker.play.history import Update
from gm_tracker.storage.log_reader import Evening, LogFilter
from gm_tracker.text.campaign import fight_name, fight_stage
from gm_tracker.text.language import _
from gm_tracker.ui.prepare.building import Building
from gm_tracker.ui.prepare.characters import Library, Regulars
from gm_tracker.ui.prepare.contents import Entry, long_date
from gm_tracker.ui.prepare.fight_list import Fights
from gm_tracker.ui.prepare.fights import in_listed_order
from gm_tracker.ui.prepare.hunts import Scenes
from gm_tracker.ui.prepare.recap import Recap
from gm_tracker.ui.prepare.section import Desk, Listed, RecapOf, Section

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
        entries = [
            Entry(key, each.title(), str(len(each.items())), is_heading=key == "fights")
            for key, each in self._fixed.items()
        ]
        for hunt in hunts.every(state):
            entries += self._of_hunt(hunt)
        loose = [each for each in in_listed_order(state) if each.hunt is None]
        shown = sum(not each.ended for each in loose) + _ENDED_SHOWN
        entries += [
            Entry(each.id, fight_name(each.name), fight_stage(state, each))
            for at, each in enumerate(loose)
            if at < shown or each.id == self.key
        ]
        if self._evenings:
            entries.append(Entry(None, _("Evenings"), is_heading=True))
        return entries + [Entry(each, long_date(each.date), _("recap")) for each in self._evenings]

    def _of_hunt(self, hunt: Hunt) -> list[Entry]:
        """One that is over stays folded until it is opened."""
        state, recap = self._session.state, RecapOf(hunt.id)
        scenes = hunts.scenes(state, hunt)
        within = [
            Entry(each.id, fight_name(each.name), fight_stage(state, each), is_nested=True)
            for each in scenes
        ]
        if self.key == recap or any(hunts.has_begun(state, each) for each in scenes):
            within.append(Entry(recap, _("Recap"), is_nested=True))
        is_open = self.key in (hunt.id, recap, *hunt.scenes) or not all(e.ended for e in scenes)
        kind = self._desk.context.words.hunt_words().one
        return [Entry(hunt.id, hunt.name, kind), *(within if is_open else ())]

    def open(self, key: object) -> None:
        """An evening is known by its start, since it grows."""
        if isinstance(key, Evening):
            first = key.first
            key = next((each for each in self._evenings if each.first == first), "library")
        state = self._session.state
        fight = state.find(Fight, key) if isinstance(key, int) else None
        if isinstance(key, RecapOf) and state.find(Hunt, key.hunt):
            self.section = Recap(self._desk, LogFilter(), key.hunt)
        elif isinstance(key, int) and state.find(Hunt, key):
            self.section = Scenes(self._desk, key)
        elif isinstance(key, Evening):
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
        """A new fight becomes the one that is built. What has gone or ended is left."""
        state = self._session.state
        made = [each for key, each in update.writes.items() if key not in update.before.records]
        hunt = next((each.id for each in made if isinstance(each, Hunt)), None)
        new = next((each.id for each in made if isinstance(each, Fight)), None)
        self._target = new or self._target
        if hunt or (new and not isinstance(self.section, Regulars | Library)):
            self.open(hunt or new)
        elif isinstance(self.key, RecapOf) and not state.find(Hunt, self.key.hunt):
            self.open("fights")
        elif isinstance(self.key, int) and not state.find(Hunt, self.key):
            fight = state.find(Fight, self.key)
            if fight is None or fight.ended != isinstance(self.section, Recap):
                self.open(self.key)
