"""The GM's dialog for phones: the code, who is there, and who is asking."""

from collections.abc import Callable, Iterator
from functools import partial
from textwrap import shorten
from typing import NamedTuple

from gm_tracker.core.state import State
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.options import Option, matching
from gm_tracker.players.phones.addresses import own_addresses
from gm_tracker.players.phones.seats import Seat, tag_of
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import quoted
from gm_tracker.text.rich import Tone, fill, join, toned
from gm_tracker.ui.dock.asking import Ending, ask_stage, open_dialog, pick
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.pick import Go, PickStage
from gm_tracker.ui.dock.question_stages import Answer
from gm_tracker.ui.dock.stage import Host
from gm_tracker.ui.phones.host import PhoneHost
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Label
from gm_tracker.ui.widgets.indexes import ROOT
from gm_tracker.ui.widgets.layouts import boxed, row
from gm_tracker.ui.widgets.qr_code import CodeView

_CODE_SIDE = 130


def seat_name(state: State, seat: Seat) -> str:
    if seat.character is not None:
        return state.character(seat.character).name
    return quoted(seat.called) if seat.called else _("Players’ screen")


def _phone_name(phone: str) -> str:
    return _("Phone {tag}").format(tag=tag_of(phone))


def presence(host: PhoneHost, state: State) -> str:
    """Who is connected, on one short line."""
    seats = host.lobby.seats()
    here = [
        seat for phone, seat in seats.items() if seat.is_admitted and host.lobby.is_connected(phone)
    ]
    listed = shorten(
        ", ".join(dict.fromkeys(seat_name(state, seat) for seat in here)), 45, placeholder="…"
    )
    asking = sum(not seat.is_admitted for seat in seats.values())
    asks = ngettext("{count} asks for a seat", "{count} ask for a seat", asking).format(
        count=asking
    )
    return join(
        [
            _("Phones: {names}").format(names=listed) if here else _("Phones are on"),
            toned(asks, Tone.ACCENT) if asking else "",
        ]
    )


class Phones(NamedTuple):
    host: PhoneHost
    reopen: Callable[[str], object]
    """This opens the dialog again, after moving to another address if one is given."""
    switch_off: Go


_Next = Callable[[Asker, Phones], Ending]


def open_phones(context: CommandContext, phones: Phones) -> None:
    def flow(ask: Asker) -> Ending:
        ask.set_title(_("Players’ phones"))
        chosen: _Next = ask_stage(ask, "seats", partial(SeatsStage, phones.host))
        return chosen(ask, phones)

    open_dialog(context, flow)


def _ask_who(phone: str, ask: Asker, phones: Phones) -> Ending:
    lobby = phones.host.lobby
    options = [Option[int | None](each.name, each.id, each.player) for each in lobby.characters()]
    options.append(Option(_("Players’ screen"), None))
    character = pick(ask, _("Who does that phone play?"), options, has_default=False)

    def admit() -> None:
        if phone in lobby.seats():
            phones.host.admit(phone, character)
        phones.reopen("")

    return admit


def _ask_address(ask: Asker, phones: Phones) -> Ending:
    options = [Option(each.host, each.host, each.adapter) for each in own_addresses()]
    caption = _("This computer’s addresses, the likeliest first")
    return partial(phones.reopen, pick(ask, caption, options))


class SeatsStage(PickStage[Go]):
    """Admitting or dropping a phone leaves it open, and it follows the phones as they come."""

    def __init__(self, host: PhoneHost, panel: Host, go_on: Answer[_Next]) -> None:
        self._host, self._go_on = host, go_on
        super().__init__(
            panel,
            _("Seats"),
            lambda text: matching(text, list(self._options())),
            lambda go: go(),
            has_default=False,
            primary=_("Choose"),
            rows=6,
        )
        self._code, self._advice = CodeView(host.invitation.modules, theme.px(_CODE_SIDE)), Label()
        self._warning = Label(font="small")
        top = row(self._code, self._advice, spacing=12)
        top.setStretch(1, 1)
        self.show_above(boxed(top))
        self.show_above(self._warning)
        host.changed.connect(self._update)
        self._update()

    def cancel_label(self) -> str:
        return _("Close")

    def _update(self) -> None:
        host = self._host
        template = _(
            "Players scan the code, or open {address} in a browser, on the same network as "
            "this computer."
        )
        self._advice.say(fill(template, address=toned(host.invitation.address, Tone.NAME)))
        self._code.show_code(host.invitation.modules)
        alone = _("Only this computer can reach this address. Join a network, or pick another.")
        blocked = _(
            "No phone has arrived. Let GM Tracker through this computer’s firewall, or try "
            "another address. A guest network often keeps its devices apart."
        )
        warnings = [alone * host.host.startswith("127."), blocked * host.seems_blocked]
        self._warning.say_or_hide(join((toned(each, Tone.ACCENT) for each in warnings), "\n"))
        # Enter alone admits, but never drops anyone.
        self.reoffer(any(not each.is_admitted for each in host.lobby.seats().values()))
        self.panel.refresh()

    def _options(self) -> Iterator[Option[Go]]:
        host, seats = self._host, self._host.lobby.seats()
        for phone, seat in seats.items():
            if not seat.is_admitted:
                is_unknown = seat.called and seat.character is None
                admit = (
                    partial(self._go_on, partial(_ask_who, phone))
                    if is_unknown
                    else partial(self._then_clear, host.admit, phone, seat.character)
                )
                is_taken = host.lobby.is_taken(seat.character)
                detail = _("has a phone already") if is_taken else _("asks for a seat")
                yield Option(
                    _("Admit {name}").format(name=seat_name(self.panel.context.state, seat)),
                    admit,
                    join([_phone_name(phone), detail]),
                )
        for phone, seat in seats.items():
            template = _("Drop {name}") if seat.is_admitted else _("Turn away {name}")
            detail = _("connected") if host.lobby.is_connected(phone) else _("asleep or away")
            yield Option(
                template.format(name=seat_name(self.panel.context.state, seat)),
                partial(self._then_clear, host.drop, phone),
                join([_phone_name(phone), detail]),
            )
        if seats:
            yield Option(
                _("Drop all, and change the code"), partial(self._then_clear, host.drop, None)
            )
        yield Option(_("Another address…"), partial(self._go_on, _ask_address))
        yield Option(
            _("Switch phones off"), partial(self._go_on, lambda ask, phones: phones.switch_off)
        )

    def _then_clear(self, change: Callable[..., object], *arguments: object) -> None:
        self.field.clear()
        self.list.setCurrentIndex(ROOT)
        change(*arguments)
