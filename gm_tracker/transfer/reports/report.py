"""What a report holds, whatever its format."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from gm_tracker.core.dice.throws import Faces
from gm_tracker.core.log.events import Event, FightEnded, Redone, Roll, RoundBegan, Standing, Undone
from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.core.records import Fight
from gm_tracker.core.state import State
from gm_tracker.play.verdict import is_play
from gm_tracker.players.working import has_public_faces, tell_publicly
from gm_tracker.text.campaign import summary_table, title_of
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.log import Passage, passage
from gm_tracker.text.phrases import Told


class Item(NamedTuple):
    time: str
    passage: Passage
    opens_round: bool
    table: list[tuple[str, ...]]
    """The summary, where a fight ends."""


class Chapter(NamedTuple):
    title: str
    date: str
    items: list[Item]
    table: Sequence[tuple[str, ...]] = ()


class Log(NamedTuple):
    """What a report is made from."""

    state: State
    exchanges: Iterable[Exchange]
    for_players: bool = False

    def tell(self, event: Event) -> Told:
        if self.for_players:
            return tell_publicly(self.state, event)
        return tell(words_for(self.state.game), event)

    def faces(self, event: Event) -> Faces:
        if not isinstance(event, Roll):
            return ()
        return () if self.for_players and not has_public_faces(self.state, event) else event.faces


def public_title(state: State, fight: int) -> str:
    """A name is the GM's own note."""
    known = state.find(Fight, fight)
    return (known and known.title) or (_("A scene") if known and known.is_scene else _("A fight"))


def chapters(log: Log) -> Iterator[Chapter]:
    """One for each stretch in a fight. An undo needs no line: what it undid is struck out."""
    state, standing = log.state, list[Event]()
    told = (each for each in log.exchanges if not isinstance(each.headline, Undone | Redone))
    for fight, stretch in groupby(told, lambda exchange: exchange.last.fight):
        within = list(stretch)
        standing += (
            event
            for each in within
            if each.is_in_story
            for event in each.events
            if is_play(state.game, event)
        )
        yield Chapter(
            public_title(state, fight) if log.for_players and fight else title_of(state, fight),
            within[0].entries[0].time[:10],
            [_item(log, each) for each in within],
        )
    if recap := words_for(state.game).recap(state, standing):
        yield Chapter(recap.title, within[0].last.time[:10], [], recap.table)


def _item(log: Log, exchange: Exchange) -> Item:
    state = log.state
    headline, stands = exchange.headline, exchange.standing is Standing.DONE
    has_summary = isinstance(headline, FightEnded) and headline.summary and stands
    return Item(
        exchange.last.time[11:16],
        passage(state.game, exchange, teller=log.tell),
        isinstance(headline, RoundBegan) and stands,
        summary_table(words_for(state.game), headline.summary)
        if isinstance(headline, FightEnded) and has_summary
        else [],
    )
