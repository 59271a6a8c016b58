"""A campaign's backups: making, finding, thinning and restoring them."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from gm_tracker.storage.errors import FileFault, FileTrouble, trouble_with
from gm_tracker.storage.file import atomic, database
from gm_tracker.storage.file.database import SUFFIX
from gm_tracker.storage.file.reader import Reader
from gm_tracker.storage.log_reader import LogReader
from gm_tracker.storage.rescue.pages import leaves_in
from gm_tracker.storage.rescue.surviving_rows import SurvivingRows
from gm_tracker.storage.rescue.versions import Divergence, divergence

_STAMP = "%Y-%m-%dT%H-%M-%S.%f%z"
_NAME = re.compile(r"(?:([0-9]{1,9}) )?(\S+)(?: ([0-9a-f]{8}))?")
"""Its number, its moment and its campaign's identity. Format 1's had only the moment."""
_LATEST = 10
_PERIODS: tuple[tuple[int, Callable[[datetime], Hashable]], ...] = (
    (7, lambda moment: moment.date()),
    (8, lambda moment: moment.isocalendar()[:2]),
    (12, lambda moment: (moment.year, moment.month)),
)
"""How many periods of each length keep their last backup. One with no play does not count."""
_FIRST_PAGES = 8192
_UNSAVED = " unsaved"
"""Ends the name of a folder of play that could not be saved. That is never thinned."""


class Backup(NamedTuple):
    number: int
    """Backups are ranked by this, since a clock can be wrong."""
    made: datetime
    path: Path
    identity: str

    @property
    def is_unsaved(self) -> bool:
        return self.path.parent.name.endswith(_UNSAVED)


def worth_keeping(newest_first: Sequence[Backup]) -> set[Backup]:
    kept = set(newest_first[:_LATEST])
    for count, period_of in _PERIODS:
        last_of_each: dict[Hashable, Backup] = {}
        for backup in newest_first:
            last_of_each.setdefault(period_of(backup.made), backup)
        kept.update(list(last_of_each.values())[:count])
    return kept


def _identity_of(path: Path) -> str:
    with suppress(FileTrouble), closing(Reader.of(path)) as file:
        return file.identity
    with suppress(OSError), path.open("rb") as damaged:
        head = SurvivingRows(leaves_in(damaged.read(_FIRST_PAGES))).head
        return head.id if head else ""
    return ""


def _backups_in(folder: Path, pattern: str) -> Iterator[Backup]:
    with suppress(OSError):
        for path in folder.glob(f"{pattern}{SUFFIX}"):
            with suppress(ValueError):
                if name := _NAME.fullmatch(path.stem):
                    made = datetime.strptime(name[2], _STAMP).astimezone()
                    yield Backup(int(name[1] or 0), made, path, name[3] or "")


class Backups:
    """Each is a whole campaign file. `folder` has those made where the campaign now is."""

    def __init__(self, campaign: Path, folder: Path) -> None:
        self.campaign = campaign
        self.folder = folder
        self._unsaved_folder = folder.with_name(folder.name + _UNSAVED)

    def _own(self) -> list[Backup]:
        return sorted(_backups_in(self.folder, "*"), reverse=True)

    def newest_first(self) -> list[Backup]:
        """With those that were made under its former names, and of its copies."""
        own = [*_backups_in(self._unsaved_folder, "*"), *self._own()]
        identity = _identity_of(self.campaign) or (own[0].identity if own else "")
        elsewhere = (
            each
            for each in _backups_in(self.folder.parent, "*/*")
            if identity and identity == (each.identity or _identity_of(each.path))
        )
        return sorted({*own, *elsewhere}, reverse=True)

    def unsaved(self) -> list[Backup]:
        """Quick where there is none, since every launch asks."""
        if not any(_backups_in(self.folder.parent, f"*{_UNSAVED}/*")):
            return []
        return [each for each in self.newest_first() if each.is_unsaved]

    def place_for_unsaved(self, identity: str) -> Path:
        return self._next_in(self._unsaved_folder, identity).path

    def _next_in(self, folder: Path, identity: str) -> Backup:
        with trouble_with(folder):
            atomic.make_folder(folder)
        atomic.sweep(folder)
        number = 1 + max((each.number for each in _backups_in(folder.parent, "*/*")), default=0)
        now = datetime.now(UTC)
        name = f"{number:06} {now.strftime(_STAMP)} {identity}".strip()
        return Backup(number, now.astimezone(), folder / f"{name}{SUFFIX}", identity)

    def make(self) -> Divergence | None:
        """Safe during play, from any thread. A copy that fails its check displaces nothing.

        If the last backup has play that the file lacks, gives how the two differ.
        """
        older, identity = self._own(), _identity_of(self.campaign)
        new = self._next_in(self.folder, identity)
        _copy_checked(self.campaign, new.path)
        # Another campaign may have had this path before. It keeps its own backups.
        older = [each for each in older if each.identity in ("", identity)]
        found = _compare(new, older[0]) if older else None
        # Opening a campaign ten times must not push out ten backups that differ.
        is_repeat = found and found.ours == found.theirs and found.shared == found.ours.entries
        kept = worth_keeping([new, *older[bool(is_repeat) :]])
        for backup in older:
            if backup not in kept:
                with suppress(OSError):
                    backup.path.unlink()
        is_behind = found and found.shared < found.theirs.entries
        return found if is_behind and _identity_of(older[0].path) == identity else None


def _compare(new: Backup, last: Backup) -> Divergence | None:
    with suppress(FileTrouble), closing(Reader.of(new.path)) as file:
        return divergence(file.record, LogReader(file), last.path)
    return None


def restore(backup: Backup, path: Path) -> None:
    """As a new campaign at `path`, so that nothing is ever written over."""
    _copy_checked(backup.path, path)


def catch_up(campaign: Path, unsaved: Backup) -> None:
    """Only for a closed campaign that has nothing which `unsaved` lacks."""
    _copy_checked(unsaved.path, campaign, overwrite=True)


def take_in(unsaved: Backup) -> None:
    """Make it an ordinary backup of the file that could not take it."""
    folder = unsaved.path.parent.with_name(unsaved.path.parent.name.removesuffix(_UNSAVED))
    with suppress(OSError):  # It is then offered again.
        atomic.make_folder(folder)
        unsaved.path.rename(folder / unsaved.path.name)


def _copy_checked(source: Path, path: Path, *, overwrite: bool = False) -> None:
    with database.new_file(path, overwrite=overwrite) as copy:
        try:
            database.copy_gently(source, copy)
        except FileTrouble as trouble:
            if trouble.reason is FileFault.DISK_FULL:
                raise FileTrouble(FileFault.DISK_FULL, path) from trouble
            raise
        database.verify(copy, source)
        Reader(source, copy).check_records()
