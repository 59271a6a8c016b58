"""A campaign's backups: making, checking, thinning and restoring them."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from gm_tracker.core.records import Campaign, Fight, Order, Turn
from gm_tracker.storage import atomic, database
from gm_tracker.storage.campaign_file import SUFFIX, CampaignFile
from gm_tracker.storage.errors import FileFault, FileTrouble, trouble_with

_STAMP = "%Y-%m-%dT%H-%M-%S.%f%z"
_KEPT: tuple[tuple[int, Callable[[datetime], Hashable]], ...] = (
    (10, lambda moment: moment),
    (7, lambda moment: moment.date()),
    (8, lambda moment: moment.isocalendar()[:2]),
    (12, lambda moment: (moment.year, moment.month)),
)
"""How many periods of each length keep their last backup. One with no play does not count."""


class Content(NamedTuple):
    campaign: str
    fight: str | None
    """The name of the one on screen, if any."""
    round: int
    combatants: int
    entries: int
    last_played: str | None


class Backup(NamedTuple):
    made: datetime
    path: Path


def content_of(path: Path) -> Content:
    with closing(CampaignFile(path, database.open_campaign(path), None)) as file:
        campaign = file.record(Campaign)
        latest = file.rows("SELECT number, time FROM log ORDER BY number DESC LIMIT 1")
        entries, time = latest[0] if latest else (0, None)
        if (fight := campaign.fight) is None:
            return Content(campaign.name, None, 0, len(campaign.regulars), entries, time)
        name, round_ = file.record(Fight, fight).name, file.record(Turn, fight).round
        combatants = sum(map(len, file.record(Order, fight).slots))
        return Content(campaign.name, name, round_, combatants, entries, time)


def worth_keeping(moments: Iterable[datetime]) -> set[datetime]:
    oldest_first = sorted(moments)
    kept: set[datetime] = set()
    for count, period_of in _KEPT:
        last_of_each = {period_of(moment): moment for moment in oldest_first}
        kept.update(list(last_of_each.values())[-count:])
    return kept


class Backups:
    """Each is a whole campaign file in `folder`, named after the moment it was made."""

    def __init__(self, campaign: Path, folder: Path) -> None:
        self.campaign = campaign
        self.folder = folder

    def newest_first(self) -> list[Backup]:
        found = []
        with suppress(OSError):
            for path in self.folder.glob(f"*{SUFFIX}"):
                with suppress(ValueError):
                    found.append(Backup(datetime.strptime(path.stem, _STAMP).astimezone(), path))
        return sorted(found, reverse=True)

    def make(self) -> None:
        """Safe during play, from any thread. A copy that fails its check displaces nothing."""
        path = self.folder / f"{datetime.now(UTC).strftime(_STAMP)}{SUFFIX}"
        with trouble_with(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        atomic.sweep(self.folder)
        _copy_checked(self.campaign, path)
        # The new one is set apart, because the clock may have been set back.
        older = [backup for backup in self.newest_first() if backup.path != path]
        # Opening a campaign ten times must not push out ten backups that differ.
        repeats = [backup for backup in older[:1] if _holds(backup, content_of(path))]
        kept = worth_keeping(each.made for each in self.newest_first() if each not in repeats)
        for backup in older:
            if backup.made not in kept:
                with suppress(OSError):
                    backup.path.unlink()


def _holds(backup: Backup, content: Content) -> bool:
    try:
        return content_of(backup.path) == content
    except FileTrouble:
        return False


def restore(backup: Backup, path: Path) -> None:
    """As a new campaign at `path`, so that nothing is ever written over."""
    _copy_checked(backup.path, path)


def _copy_checked(source: Path, path: Path) -> None:
    with database.new_file(path) as copy:
        try:
            database.copy_gently(source, copy)
        except FileTrouble as trouble:
            if trouble.reason is FileFault.DISK_FULL:
                raise FileTrouble(FileFault.DISK_FULL, path) from trouble
            raise
        database.verify(copy, source)
        CampaignFile(source, copy, None).check_records()
