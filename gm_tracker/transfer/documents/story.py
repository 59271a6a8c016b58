"""A stretch of one scene or fight, gathered from its log: what was tried, found and lost."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.fight.clues import still_found
from gm_tracker.core.fight.secrets import mentions
from gm_tracker.core.fight.summary import dealer_to, new_status
from gm_tracker.core.log.events import (
    Changed,
    Deed,
    Described,
    Event,
    FightEnded,
    Found,
    Roll,
    RoundBegan,
    TurnBegan,
)
from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.core.records import Character, Place, Side, Who
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import numbered, stem
from gm_tracker.play.verdict import is_play
from gm_tracker.text.counting import aloud, in_words, plural
from gm_tracker.text.descriptions import check_described
from gm_tracker.text.games import words_for
from gm_tracker.text.highlights import Attempt, Highlight, Weight, highlights, with_words
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import name
from gm_tracker.text.rich import Tone, fill, join, sentence, toned


class Story:
    """With no `fight`, it is of what happened between scenes."""

    def __init__(self, state: State, fight: int | None) -> None:
        self._state, self._words = state, words_for(state.game)
        self.fight = fight
        self.happenings: list[Highlight] = []
        self.cast: dict[int, Who] = {}
        self.rounds = 0
        self.has_ended = False
        self._late: set[int] = set()
        self._fallen: dict[int, tuple[Who, str]] = {}

    def meet(self, everyone: Iterable[Who]) -> None:
        self.cast |= {who.id: who for who in everyone}

    def welcome(self, everyone: Iterable[Who], round_: int) -> None:
        """Whoever is first met once the rounds have begun is left out of the opening line-up."""
        new = [who for who in everyone if who.id not in self.cast and not self._was_evoked(who)]
        if new and round_:
            self.meet(new)
            self._late |= {who.id for who in new}
            said = fill(ngettext("{names} appears.", "{names} appear.", len(new)), names=aloud(new))
            self.happenings.append(replace(Highlight(Weight.TELLING, said), round=round_))

    def add(self, exchange: Exchange) -> None:
        events, attacks = exchange.events, list[Event]()
        told = list(self._attempts(events))
        for event in events:
            notable = (*highlights(event), *self._words.highlights(event))
            if notable or is_play(self._state.game, event) or isinstance(event, TurnBegan | Roll):
                self.meet(mentions(event))
            if event.dealer:
                attacks.append(event)
            told += notable
            match event:
                case Found(clue, True) if still_found(self._state, clue):
                    told.append(Highlight(Weight.TELLING, with_words(_("A clue"), clue)))
                case Described(text, ()):
                    told.append(Highlight(Weight.TELLING, _as_a_sentence(text)))
                case Changed() if new_status(event):
                    told += self._fall_or_rise(event, dealer_to(event.who, attacks))
                case RoundBegan(number):
                    self.rounds = number
                case FightEnded(rounds):
                    self.rounds, self.has_ended = rounds, True
        self.rounds = max(self.rounds, exchange.last.round * bool(told))
        self.happenings += (replace(each, round=exchange.last.round) for each in told)

    def _attempts(self, events: Sequence[Event]) -> Iterator[Highlight]:
        made = [each for each in map(self._words.attempt, events) if each and each.who]
        if purpose := check_described(events):
            yield Highlight(Weight.TELLING, _tried(purpose, made))
        elif made and not any(isinstance(each, Deed) for each in events):
            everyone = [each.who for each in made if each.who]
            template = ngettext("{names} rolls {traits}", "{names} roll {traits}", len(made))
            tried = fill(template, names=aloud(everyone), traits=made[0].what)
            yield Highlight(Weight.COLOUR, _tried(tried, made))

    def _fall_or_rise(self, changed: Changed, dealer: Who | None) -> Iterator[Highlight]:
        who, earlier = changed.who, self._fallen.pop(changed.who.id, None)
        was_standing = any(e.field == "status" and e.before == "standing" for e in changed.changes)
        if not self._state.game.cost_of(changed.changes).is_down:
            if earlier:
                said = fill(_("{name} is back on their feet."), name=name(who))
                yield Highlight(Weight.TURNING, said)
            return
        self._fallen[who.id] = (who, new_status(changed))
        if was_standing:
            # The ending counts the nameless, whether or not there is room for each.
            weight = Weight.COLOUR if numbered(who.name)[1] else Weight.TELLING
            fall = partial(_fall, dealer, who)
            yield Highlight(weight, fall(1), fall, (dealer, stem(who.name)))

    def of_side(self, *sides: Side) -> list[Who]:
        """Those who have been removed since are taken for enemies."""
        found = ((who, self._state.find(Character, who.id)) for who in self.cast.values())
        return [who for who, each in found if (each.side if each else Side.ENEMY) in sides]

    def _was_evoked(self, who: Who) -> bool:
        place = self._state.find(Place, self.fight or 0, who.id)
        return bool(place and place.evoker)

    def clash(self) -> str:
        friends, foes = self.of_side(Side.PARTY, Side.ALLY), self.of_side(Side.ENEMY)
        friends, foes = (
            [who for who in side if not (who.id in self._late or self._was_evoked(who))]
            for side in (friends, foes)
        )
        template = ngettext("{friends} faces {foes}.", "{friends} face {foes}.", len(friends))
        return fill(template, friends=aloud(friends), foes=aloud(foes)) if friends and foes else ""

    def ending(self) -> str:
        fates: dict[str, list[Who]] = {}
        for who, status in self._fallen.values():
            fates.setdefault(status, []).append(who)
        length = (
            ngettext("It is over in one round.", "It is over in {count} rounds.", self.rounds)
            if self.has_ended
            else _("The fight is not over.")
        )
        said = (
            sentence(fill(self._words.fate(status, len(everyone)), names=aloud(everyone)))
            for status, everyone in fates.items()
        )
        return join([length.format(count=in_words(self.rounds)) if self.rounds else "", *said], " ")


def _as_a_sentence(text: str) -> str:
    text = " ".join(text.split())
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def _tried(what: str, made: Sequence[Attempt]) -> str:
    winners = [each.who for each in made if each.who and each.succeeded]
    if all(each.succeeded is None for each in made):
        template = "{what}."
    elif not winners:
        template = _("{what}, in vain.")
    elif len(winners) == len(made):
        template = ngettext("{what}, and succeeds.", "{what}, and they succeed.", len(made))
    else:
        template = ngettext(
            "{what}, and only {names} succeeds.", "{what}, and only {names} succeed.", len(winners)
        )
    return fill(template, what=what, names=aloud(winners))


def _fall(dealer: Who | None, who: Who, count: int) -> str:
    several = f"{in_words(count)} {plural(stem(who.name))}"
    fallen = toned(several if count > 1 else who.name, Tone.NAME)
    if dealer:
        return fill(_("{dealer} brings down {names}."), dealer=name(dealer), names=fallen)
    return fill(ngettext("{names} goes down.", "{names} go down.", count), names=fallen)
