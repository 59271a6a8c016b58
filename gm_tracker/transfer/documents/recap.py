"""A page on an evening or a fight, to be read aloud next time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from gm_tracker.core.fight.public_names import public_name
from gm_tracker.core.fight.secrets import is_hidden
from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.core.progress import Reporter, unwatched, watched
from gm_tracker.core.records import Order, Side
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import numbered
from gm_tracker.play.history import History
from gm_tracker.play.past import as_of
from gm_tracker.players import public
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.characters import track_figures
from gm_tracker.text.effects import condition_name
from gm_tracker.text.games import words_for
from gm_tracker.text.highlights import by_kind
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, join, toned
from gm_tracker.transfer.documents.document import Document, Part
from gm_tracker.transfer.documents.story import Story
from gm_tracker.transfer.reports.report import title_of

_ROOM, _ROOM_OF_A_FIGHT = 3200, 420
"""In characters: what a page holds of highlights, and what each fight's frame takes from that."""
_MOST_FIGHTS, _MOST_STANDING = 7, 12


def recap_document(
    history: History, part: LogFilter, title: str, for_players: bool, progress: Reporter = unwatched
) -> Document:
    """With no `title`, it is that of the fight."""
    state, numbers = history.state, history.log.exchange_ids(part)
    stories = _stories(state, map(history.log.exchange, watched(numbers, progress)), for_players)
    earlier, stories = stories[:-_MOST_FIGHTS], stories[-_MOST_FIGHTS:]
    kept = _worth_telling(stories)
    parts = [
        Part(
            _heading(state, each, for_players) if title else "",
            [each.opening(), *_by_round(each, kept), each.ending()],
        )
        for each in stories
    ]
    if earlier:
        parts.insert(
            0, Part(_("Earlier"), [join(_heading(state, each, for_players) for each in earlier)])
        )
    if not parts:
        parts.append(Part("", [_("Nothing has been played yet.")]))
    then = as_of(history, numbers[-1]) if numbers else state
    if table := _standing(then, for_players):
        parts.append(Part(_("Where everyone stands"), table=table, has_titles=False))
    title = title or _heading(
        state, stories[0] if stories else Story(state, part.fight), for_players
    )
    return Document(title, state.campaign.name, parts)


def _stories(state: State, exchanges: Iterable[Exchange], for_players: bool) -> list[Story]:
    """Those of which there is something to tell, in the order that they began."""
    stories: dict[int | None, Story] = {}
    for exchange in exchanges:
        if not exchange.is_in_story:
            continue
        seen = public.for_players(state, exchange) if for_players else exchange
        fight = exchange.last.fight
        story = stories.get(fight) or Story(state, fight)
        if for_players:
            story.meet(public.seen_acting(state, exchange))
        if seen:
            story.add(seen)
        if story.happenings or (fight and (story.rounds or story.cast)):
            stories[fight] = story
    for fight, story in stories.items():
        if order := not for_players and fight and state.find(Order, fight):
            story.meet(state.who(order.members))
    return list(stories.values())


def _worth_telling(stories: Sequence[Story]) -> set[int]:
    """The identities of the weightiest happenings that fit, with no sentence said twice."""
    room, kept, said = _ROOM - _ROOM_OF_A_FIGHT * len(stories), set[int](), set[object]()
    everything = [(story.fight, each) for story in stories for each in story.happenings]
    for fight, each in sorted(everything, key=lambda pair: -pair[1].highlight.weight):
        text = each.highlight.text
        if len(text) <= room and (fight, text) not in said:
            room -= len(text)
            kept.add(id(each))
            said.add((fight, text))
    return kept


def _by_round(story: Story, kept: set[int]) -> Iterator[str]:
    told = (each for each in story.happenings if id(each) in kept)
    for number, within in groupby(told, lambda each: each.round):
        lead = toned(_("Round {number}.").format(number=number), Tone.DIM) if number else ""
        yield join([lead, *(each.highlight.text for each in within)], " ")


def _heading(state: State, story: Story, for_players: bool) -> str:
    """A fight's name is the GM's own note, so players know it by whom they fought."""
    if story.fight is None or not for_players:
        return title_of(state, story.fight)
    foes = story.of_side(Side.ENEMY)
    if not (foes and story.rounds):
        return _("A fight") if story.rounds else _("A scene")
    named = [who for who in foes if not numbered(who.name)[1]]
    return _("The fight with {foes}").format(foes=by_kind(named[:2] or foes))


def _standing(state: State, for_players: bool) -> list[tuple[str, ...]]:
    words, rows = words_for(state.game), list[tuple[str, ...]]()
    members = state.party if for_players else state.campaign.regulars
    for each in state.characters(members):
        if each.absent or each.sheet is None or (for_players and is_hidden(state, each.id)):
            continue
        borne = (c for c in state.conditions(each.id) if not (for_players and c.is_secret))
        states = [
            "" if state.is_standing(each.id) else _("Down"),
            *words.open_states(each.sheet, state.campaign.settings),
            *(condition_name(words, condition) for condition in borne),
        ]
        tracks = join(track_figures(words, track) for track in state.game.tracks(each.sheet))
        called = public_name(state, each) if for_players else each.name
        rows.append((toned(called, Tone.NAME), tracks, join(states, ", ")))
    return rows[:_MOST_STANDING]
