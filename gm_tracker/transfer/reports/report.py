"""What a report holds, whatever its format."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from gm_tracker.core.events import Event, FightEnded, Redone, RoundBegan, Undone
from gm_tracker.core.log import Exchange, Standing
from gm_tracker.core.records import Fight
from gm_tracker.core.state import State
from gm_tracker.play.verdict import is_play
from gm_tracker.text.campaign import fight_name, summary_table
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.log import Passage, passage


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


def title_of(state: State, fight: int | None) -> str:
    if fight is None:
        return _("Between fights")
    known = state.find(Fight, fight)
    return fight_name(known.name) if known else _("A deleted fight")


def chapters(state: State, exchanges: Iterable[Exchange]) -> Iterator[Chapter]:
    """One for each stretch in a fight. An undo needs no line: what it undid is struck out."""
    standing: list[Event] = []
    told = (each for each in exchanges if not isinstance(each.headline, Undone | Redone))
    for fight, stretch in groupby(told, lambda exchange: exchange.entries[-1].fight):
        within = list(stretch)
        standing += (
            event
            for each in within
            if each.standing is Standing.DONE
            for event in each.events
            if is_play(state.game, event)
        )
        yield Chapter(
            title_of(state, fight),
            within[0].entries[0].time[:10],
            [_item(state, each) for each in within],
        )
    if recap := words_for(state.game).recap(standing):
        yield Chapter(recap.title, within[0].entries[-1].time[:10], [], recap.table)


def _item(state: State, exchange: Exchange) -> Item:
    headline, stands = exchange.headline, exchange.standing is not Standing.UNDONE
    has_summary = isinstance(headline, FightEnded) and headline.summary and stands
    return Item(
        exchange.entries[-1].time[11:16],
        passage(state.game, exchange),
        isinstance(headline, RoundBegan) and stands,
        summary_table(words_for(state.game), headline.summary)
        if isinstance(headline, FightEnded) and has_summary
        else [],
    )
