"""Which phone plays whom. Admitted seats and the table's secret are kept on this computer."""

import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from gm_tracker.storage.errors import FileTrouble
from gm_tracker.storage.file import atomic

MOST_WAITING = 12


class Seat(msgspec.Struct):
    character: int | None = None
    """None is the players' screen."""
    is_admitted: bool = False
    called: str = ""
    """What was typed at the short address."""


class _Stored(msgspec.Struct):
    secret: str = msgspec.field(default_factory=lambda: secrets.token_urlsafe(12))
    tables: dict[str, dict[str, Seat]] = {}
    """By campaign, then by the digest of a phone's token."""


def phone_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()[:32]


def tag_of(phone: str) -> str:
    """The phone shows it too, so that two of one character can be told apart."""
    return str(int(phone, 16) % 900 + 100)


class Seating:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.seats: dict[str, Seat] = {}
        """Of the open campaign, in the order that they were asked for."""
        self._campaign = ""
        try:
            self._stored = msgspec.json.decode(path.read_bytes(), type=_Stored)
        except (OSError, ValueError, RecursionError, msgspec.DecodeError):
            self._stored = _Stored()
            self._save()

    @property
    def secret(self) -> str:
        return self._stored.secret

    def open(self, campaign: str) -> None:
        self._campaign, self.seats = campaign, dict(self._stored.tables.get(campaign, {}))

    def ask(self, phone: str, seat: Seat) -> None:
        """With too many waiting, the one who has waited longest has to ask again."""
        self.drop(phone)
        waiting = [each for each, own in self.seats.items() if not own.is_admitted]
        for each in waiting[: max(len(waiting) + 1 - MOST_WAITING, 0)]:
            del self.seats[each]
        self.seats[phone] = seat

    def admit(self, phone: str, character: int | None) -> None:
        self.seats[phone] = Seat(character, is_admitted=True)
        self._keep()

    def drop(self, phone: str) -> None:
        if (seat := self.seats.pop(phone, None)) and seat.is_admitted:
            self._keep()

    def drop_all(self) -> None:
        """The secret changes too, and it is that of every campaign, so all their seats go."""
        self.seats, self._stored = {}, _Stored()
        self._keep()

    def _keep(self) -> None:
        admitted = {phone: seat for phone, seat in self.seats.items() if seat.is_admitted}
        self._stored.tables[self._campaign] = admitted
        self._save()

    def _save(self) -> None:
        # At worst, the players are admitted again next time.
        with suppress(OSError, FileTrouble):
            atomic.make_folder(self._path.parent)
            atomic.write_bytes(self._path, msgspec.json.encode(self._stored))
            self._path.chmod(0o600)
