"""Running the phones' server for the window. The session is touched only on Qt's thread."""

from collections import deque
from collections.abc import Hashable
from functools import lru_cache

import segno
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.play.history import Update
from gm_tracker.players.phones import messages
from gm_tracker.players.phones.addresses import own_addresses
from gm_tracker.players.phones.lobby import Lobby
from gm_tracker.players.phones.seats import Seating
from gm_tracker.players.phones.server import Server, listen
from gm_tracker.storage.home import Home
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.widgets.progress import is_working
from gm_tracker.ui.widgets.qr_code import Invitation

_EVERYWHERE = ("0.0.0.0", "::")
_PATIENCE_MS, _RETRY_MS = 45_000, 50


class PhoneHost(QObject):
    changed = Signal()
    """Someone has come, gone, or asked for a seat."""
    _heard = Signal(object, str, object)

    def __init__(self, parent: QObject, home: Home, host: str, port: int) -> None:
        try:
            listener = listen(host, port)
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise Refusal(Fault.CANNOT_LISTEN, host=host, cause=cause) from None
        super().__init__(parent)
        self.host, self.port = listener.getsockname()[:2]
        names = [each.host for each in own_addresses()] if self.host in _EVERYWHERE else [host]
        self._hosts = [
            f"[{name}]:{self.port}" if ":" in name else f"{name}:{self.port}" for name in names
        ]
        self.lobby = Lobby(Seating(home.seats))
        self._context: CommandContext | None = None
        self._pictures: dict[str, bytes] = {}
        self._present: object = None
        self._is_on = True
        # One view for all that an action changes, and only once the window has painted it.
        self._due = QTimer(self, singleShot=True, interval=0)
        self._due.timeout.connect(self._publish)
        self._waiting = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._waiting.timeout.connect(self.changed)
        self._waiting.start()
        self._unheard: deque[tuple[Hashable, str, messages.Message | None]] = deque()
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._catch_up)
        self._heard.connect(self._receive, Qt.ConnectionType.QueuedConnection)
        self._server = Server(listener, self._hosts, self.lobby.seating.secret, self._heard.emit)

    @property
    def address(self) -> str:
        return f"http://{self._hosts[0]}/{self.lobby.seating.secret}/"

    @property
    def invitation(self) -> Invitation:
        return Invitation(_modules(self.address), self._hosts[0])

    @property
    def seems_blocked(self) -> bool:
        return not (self._waiting.isActive() or self._server.has_been_reached)

    @property
    def lacks_socket(self) -> bool:
        return self._server.lacks_socket

    def follow(self, context: CommandContext | None) -> None:
        if self._context:
            self._context.session.listeners.remove(self._updated)
            self._context.asking_changed.disconnect(self.refresh)
            self._context.offers_changed.disconnect(self.refresh)
            self._context.slips.paused.disconnect(self.refresh)
        self._context = context
        if context:
            context.session.listeners.append(self._updated)
            context.asking_changed.connect(self.refresh)
            context.offers_changed.connect(self.refresh)
            context.slips.paused.connect(self.refresh)
            self.lobby.enemy_health = context.preferences.enemy_health
        self.refresh()

    def _updated(self, update: Update) -> None:
        self.refresh()

    def refresh(self) -> None:
        self._due.start()

    def admit(self, phone: str, character: int | None) -> None:
        self.lobby.seating.admit(phone, character)
        self._publish()

    def drop(self, phone: str | None) -> None:
        """None drops them all."""
        self.lobby.seating.drop(phone) if phone else self.lobby.seating.drop_all()
        self._server.secret = self.lobby.seating.secret
        self._publish()

    def _receive(self, link: Hashable, secret: str, message: messages.Message | None) -> None:
        self._unheard.append((link, secret, message))
        self._catch_up()

    def _catch_up(self) -> None:
        """An answer that landed in the middle of a long throw would be overwritten by it."""
        if is_working():
            self._retry.start()
            return
        while self._unheard:
            self._hear(*self._unheard.popleft())

    def _hear(self, link: Hashable, secret: str, message: messages.Message | None) -> None:
        context = self._context
        self.lobby.follow(context.session if context else None)
        if message is None:
            self.lobby.left(link)
        elif self._is_on:
            self.lobby.hear(link, secret, message, hold=bool(context and context.is_describing()))
            if context and isinstance(message, messages.Play):
                context.phone_spoke.emit()
        self.refresh()

    def _publish(self) -> None:
        context, table = self._context, self.lobby
        if not self._is_on or (context and context.slips.holds_reveal):
            return
        table.follow(context.session if context else None)
        posts = table.views()
        self._pictures = {
            each: self._pictures.get(each) or context.session.portrait(each)
            for each in table.portraits
            if context
        }
        self._server.seated = {phone for phone, seat in table.seats().items() if seat.is_admitted}
        self._server.publish(posts, self._pictures)
        seats = [(phone, seat, table.is_connected(phone)) for phone, seat in table.seats().items()]
        present = (
            seats,
            self.address,
            [each.name for each in table.characters()],
            context,
            self.lacks_socket,
        )
        if present != self._present:
            self._present = present
            self.changed.emit()
            if context:
                context.phone_spoke.emit()

    def say_goodbye(self) -> None:
        """Phones are being switched off. When the program only ends, they wait for its return."""
        self.lobby.is_off = True
        self._publish()

    def stop(self) -> None:
        self._is_on = False
        self.follow(None)
        self.lobby.follow(None)
        self._server.stop()
        self.deleteLater()


@lru_cache(maxsize=1)
def _modules(address: str) -> list[list[int]]:
    return [list(line) for line in segno.make_qr(address, error="m").matrix_iter(border=4)]
