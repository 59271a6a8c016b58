"""Where campaigns and preferences live on this computer."""

import os
import re
import zlib
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import platformdirs

from gm_tracker.core.value import Value
from gm_tracker.storage.backups import Backups
from gm_tracker.storage.errors import FileTrouble, trouble_with
from gm_tracker.storage.file import atomic
from gm_tracker.storage.file.database import SUFFIX

_APPLICATION = "gm-tracker"
_RECENT = 8
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


class Preferences(Value, frozen=True):
    recent: tuple[str, ...] = ()
    """Campaign files, the latest first. One inside the data folder is relative to it, so that
    a USB stick works under any drive letter."""
    language: str | None = None
    """None follows the system."""
    theme: Literal["dark", "light"] = "dark"
    zoom: Annotated[int, msgspec.Meta(ge=80, le=200)] = 100
    odds: bool = True
    sound: bool = False
    """Whether a refusal beeps."""
    turn_seconds: Annotated[int, msgspec.Meta(ge=0)] = 0
    """0 is no turn timer."""
    enemy_health: bool = True
    """Whether the players' screen gives it in words."""
    keys: dict[str, tuple[str, ...]] = {}
    """By command, the keys that the GM chose in place of its own."""
    dividers: dict[str, Annotated[float, msgspec.Meta(ge=0, le=1)]] = {}
    """By page, the share of the width that the GM dragged its right side to."""
    geometry: bytes = b""
    players_screen: str | None = None
    """If it was left open, the name of its display, which is empty for a window."""
    phones: bool = False
    """Whether they were left on, and so come back with the tracker."""
    phones_host: str = ""
    phones_chosen: bool = False
    """Whether the GM picked that address, which then comes before a likelier one."""
    phones_port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 8437


def file_stem(name: str) -> str:
    """A GM's text as a file name that every system accepts."""
    stem = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", name).split())[:50].strip(". ")
    return f"_{stem}" if not stem or _WINDOWS_DEVICES.match(stem) else stem


def free_path(folder: Path, name: str) -> Path:
    stem = file_stem(name)
    paths = (folder / f"{stem}{f' {n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


class Home:
    def __init__(self) -> None:
        if moved := os.environ.get("GM_TRACKER_HOME"):
            self.data = settings = Path(moved).expanduser().resolve()
            self.logs = self.data / "logs"
        else:
            self.data = platformdirs.user_data_path(_APPLICATION, appauthor=False).resolve()
            settings = platformdirs.user_config_path(_APPLICATION, appauthor=False)
            self.logs = platformdirs.user_log_path(_APPLICATION, appauthor=False)
        self._preferences, self.seats = settings / "preferences.json", settings / "seats.json"

    def campaigns_folder(self) -> Path:
        folder = self.data / "campaigns"
        with trouble_with(folder):
            atomic.make_folder(folder)
        return folder

    def backups(self, campaign: Path) -> Backups:
        """Kept on this computer, so that they outlast a campaign's own drive."""
        campaign = campaign.resolve()
        place = zlib.crc32(os.fsencode(self._portable(campaign)))
        return Backups(campaign, self.data / "backups" / f"{file_stem(campaign.stem)} {place:08x}")

    def _portable(self, path: Path) -> str:
        return (
            path.relative_to(self.data).as_posix() if path.is_relative_to(self.data) else str(path)
        )

    def _stored(self) -> Preferences | None:
        """None if the file is damaged."""
        try:
            return msgspec.json.decode(self._preferences.read_bytes(), type=Preferences)
        except OSError:
            return Preferences()
        except (ValueError, RecursionError, msgspec.DecodeError):
            return None

    def preferences(self) -> Preferences:
        return self._stored() or Preferences(recent=self._campaigns_at_home())

    def _campaigns_at_home(self) -> tuple[str, ...]:
        try:
            found = (self.data / "campaigns").glob(f"*{SUFFIX}")
            latest = sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)
        except OSError:
            return ()
        return tuple(map(self._portable, latest[:_RECENT]))

    def mend_preferences(self) -> Path | None:
        """If they are damaged, start afresh, and give the place where the old file is kept."""
        if self._stored():
            return None
        self.save(self.preferences())
        return self._set_aside if self._stored() else self._preferences

    @property
    def _set_aside(self) -> Path:
        return self._preferences.with_suffix(".damaged.json")

    def recent(self) -> list[Path]:
        return [self.data / path for path in self.preferences().recent]

    def remember(self, campaign: Path) -> None:
        if self._stored() and self.recent()[:1] == [campaign]:
            return
        paths = [campaign, *(path for path in self.recent() if path != campaign)][:_RECENT]
        recent = tuple(map(self._portable, paths))
        self.save(msgspec.structs.replace(self.preferences(), recent=recent))

    def save(self, preferences: Preferences) -> None:
        # Forgetting a preference is no reason to keep a GM from a campaign that did open.
        with suppress(OSError, FileTrouble, UnicodeError):
            atomic.make_folder(self._preferences.parent)
            if self._stored() is None:
                self._preferences.replace(self._set_aside)
            atomic.write_bytes(self._preferences, msgspec.json.encode(preferences))
