"""One fight's story, gathered from its log: who met whom, what turned it, and who fell."""

from collections.abc import Iterable
from typing import NamedTuple

from gm_tracker.core.fight.secrets import mentions
from gm_tracker.core.fight.summary import dealer_to, new_status
from gm_tracker.core.log.events import (
    Changed,
    Event,
    Exited,
    FightEnded,
    Roll,
    RoundBegan,
    TurnBegan,
)
from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.core.records import Character, Exit, Side, Who
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import numbered
from gm_tracker.play.verdict import is_play
from gm_tracker.text.games import words_for
from gm_tracker.text.highlights import Highlight, Weight, by_kind, highlights
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import exit_name, name
from gm_tracker.text.rich import fill, join


class Happening(NamedTuple):
    round: int
    highlight: Highlight


class Story:
    """Of a fight, or with None of what happened between fights."""

    def __init__(self, state: State, fight: int | None) -> None:
        self._state, self._words = state, words_for(state.game)
        self.fight = fight
        self.happenings: list[Happening] = []
        self.cast: dict[int, Who] = {}
        self.rounds = 0
        self.has_ended = False
        self._fallen: dict[int, tuple[Who, str]] = {}
        self._gone: dict[int, tuple[Who, Exit]] = {}

    def meet(self, everyone: Iterable[Who]) -> None:
        self.cast |= {who.id: who for who in everyone}

    def add(self, exchange: Exchange) -> None:
        round_, attacks = exchange.last.round, list[Event]()
        for event in exchange.events:
            if is_play(self._state.game, event) or isinstance(event, TurnBegan | Roll):
                self.meet(mentions(event))
            if event.dealer:
                attacks.append(event)
            found = (*highlights(event), *self._words.highlights(event))
            self.happenings += (Happening(round_, each) for each in found)
            match event:
                case Changed() if new_status(event):
                    self._fall_or_rise(event, round_, dealer_to(event.who, attacks))
                case Exited(everyone, exit):
                    for who in everyone:
                        self._gone.pop(who.id, None)
                        self._gone |= {who.id: (who, exit)} if exit else {}
                case RoundBegan(number):
                    self.rounds = number
                case FightEnded(rounds):
                    self.rounds, self.has_ended = rounds, True

    def _fall_or_rise(self, changed: Changed, round_: int, dealer: Who | None) -> None:
        who, earlier = changed.who, self._fallen.pop(changed.who.id, None)
        if not self._state.game.cost_of(changed.changes).is_down:
            if earlier:
                said = fill(_("{name} was back in the fight."), name=name(who))
                self.happenings.append(Happening(round_, Highlight(Weight.TURNING, said)))
            return
        template = _("{dealer} brought down {name}.") if dealer else _("{name} went down.")
        said = fill(template, name=name(who), dealer=name(dealer) if dealer else "")
        # The end of the story counts the nameless, whether or not there is room for each.
        weight = Weight.COLOUR if numbered(who.name)[1] else Weight.TELLING
        self.happenings.append(Happening(round_, Highlight(weight, said)))
        self._fallen[who.id] = (who, new_status(changed))

    def of_side(self, *sides: Side) -> list[Who]:
        """Those who have been removed since are taken for enemies."""
        found = ((who, self._state.find(Character, who.id)) for who in self.cast.values())
        return [who for who, each in found if (each.side if each else Side.ENEMY) in sides]

    def opening(self) -> str:
        friends, foes = self.of_side(Side.PARTY, Side.ALLY), self.of_side(Side.ENEMY)
        if self.fight is None or not self.cast:
            return ""
        if not (self.rounds and friends and foes):
            return fill(_("Present: {names}."), names=by_kind(list(self.cast.values())))
        template = ngettext("{friends} faced {foes}.", "{friends} faced {foes}.", len(friends))
        return fill(template, friends=by_kind(friends), foes=by_kind(foes))

    def ending(self) -> str:
        fates: dict[str, list[Who]] = {}
        for who, status in self._fallen.values():
            fates.setdefault(self._words.status(status), []).append(who)
        for who, exit in self._gone.values():
            fates.setdefault(exit_name(exit), []).append(who)
        length = (
            ngettext("It was over in {count} round.", "It was over in {count} rounds.", self.rounds)
            if self.has_ended
            else _("It stopped in round {count}, unfinished.")
        )
        listed = (
            fill(_("{names} ({fate})"), names=by_kind(everyone), fate=fate)
            for fate, everyone in fates.items()
        )
        out = fill(_("Out of the fight: {list}."), list=join(listed, ", ")) if fates else ""
        return join([length.format(count=self.rounds) if self.rounds else "", out], " ")
