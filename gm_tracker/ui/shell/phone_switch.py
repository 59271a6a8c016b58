"""Switching the players' phones on and off. While they are off, none of their code is loaded."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMainWindow

from gm_tracker.core.errors import Refusal
from gm_tracker.storage.home import Home
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.players.display import PlayersDisplay

if TYPE_CHECKING:
    from gm_tracker.ui.phones.host import PhoneHost


class PhoneSwitch(QObject):
    status_changed = Signal(str)

    def __init__(self, window: QMainWindow, home: Home, display: PlayersDisplay) -> None:
        super().__init__(window)
        self._home, self._display = home, display
        self._context: CommandContext | None = None
        self.host: PhoneHost | None = None
        self.status, self._window = "", window
        self._knows_of_socket = False
        self._asking: set[str] = set()

    def follow(self, context: CommandContext | None) -> None:
        self._context = context
        if self.host:
            self.host.follow(context)

    def start(self, host: str, port: int) -> "PhoneHost":
        """Port 0 is the last one if that is free, so that phones find their way back."""
        from gm_tracker.ui.phones.host import PhoneHost

        self.stop()
        preferences = self._home.preferences()
        self.host = PhoneHost(self, self._home, host, port or preferences.phones_port)
        if self.host.port != preferences.phones_port:
            self._home.save(replace(preferences, phones_port=self.host.port))
        self.host.changed.connect(self._show)
        self.host.follow(self._context)
        return self.host

    def stop(self) -> None:
        if self.host:
            self.host.stop()
            self.host = None
            self._show()

    def resume(self) -> None:
        """Only where they were left on: another network may not be one to listen on."""
        preferences = self._home.preferences()
        if preferences.phones and self.host is None and self._window.isVisible():
            with suppress(Refusal):
                self.start(preferences.phones_host, 0)

    def _switch_on(self, chosen: str = "") -> "PhoneHost":
        from gm_tracker.players.phones.addresses import own_addresses

        preferences = self._home.preferences()
        known = [each.host for each in own_addresses()] or ["127.0.0.1"]
        # Having once been offline must not tie the tracker to this computer alone.
        last = preferences.phones_host
        is_kept = last in known and (preferences.phones_chosen or last == known[0])
        host = self._start_on_first([chosen] if chosen else [last] * is_kept + known)
        is_kept = is_kept and host.host == last
        self._home.save(
            replace(
                self._home.preferences(),
                phones=True,
                phones_host=host.host,
                phones_chosen=bool(chosen) or (is_kept and preferences.phones_chosen),
            )
        )
        return host

    def _start_on_first(self, addresses: list[str]) -> "PhoneHost":
        """Windows lists adapters that are disconnected, and those cannot be bound."""
        for address in addresses[:-1]:
            with suppress(Refusal):
                return self.start(address, 0)
        return self.start(addresses[-1], 0)

    def _switch_off(self) -> None:
        if self.host:
            self.host.say_goodbye()
        self.stop()
        self._home.save(replace(self._home.preferences(), phones=False))

    def open(self, context: CommandContext, chosen: str = "") -> None:
        from gm_tracker.ui.phones.dialog import Phones, open_phones

        host = self._switch_on(chosen) if chosen or self.host is None else self.host
        host.lobby.follow(context.session)
        open_phones(context, Phones(host, partial(self.open, context), self._switch_off))

    def _show(self) -> None:
        host, context, text = self.host, self._context, ""
        seats = host.lobby.seats() if host else {}
        if host and context:
            from gm_tracker.ui.phones.dialog import presence

            text = presence(host, context.state)
        self.status = text
        self.status_changed.emit(text)
        if host and context and host.lacks_socket and not self._knows_of_socket:
            self._knows_of_socket = True
            context.informed.emit(
                _("A phone has the page, but its browser cannot connect. It should try another.")
            )
        asking = {phone for phone, seat in seats.items() if not seat.is_admitted}
        if context and asking - self._asking:
            context.informed.emit(_("A phone asks for a seat. Open View > Players’ phones."))
        self._asking = asking
        is_full = context is not None and context.session.on_phones >= set(context.state.party)
        self._display.invite(host.invitation if host and not is_full else None)
