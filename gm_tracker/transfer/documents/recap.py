"""An evening, a fight or a whole Hunt as prose, to be read aloud next time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from msgspec.structs import replace

from gm_tracker.core.fight.public_names import public_name
from gm_tracker.core.fight.secrets import is_hidden
from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.core.progress import Reporter, unwatched, watched
from gm_tracker.core.records import Fight, Hunt, Order, Side
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import numbered
from gm_tracker.play.history import History
from gm_tracker.play.past import as_of
from gm_tracker.players import public
from gm_tracker.storage.log_reader import LogFilter, LogReader
from gm_tracker.text.campaign import title_of
from gm_tracker.text.characters import track_figures
from gm_tracker.text.counting import aloud
from gm_tracker.text.effects import condition_name
from gm_tracker.text.games import words_for
from gm_tracker.text.highlights import Highlight, Weight
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, join, sentence, toned
from gm_tracker.transfer.documents.document import Document, Part
from gm_tracker.transfer.documents.story import Story

_ROOM_OF_A_FIGHT = 900
"""Its rounds are told in about this many characters. Nothing outside them is left out."""
_SENTENCES_TOGETHER, _MOST_STANDING = 6, 12


def recap_document(
    history: History,
    part: LogFilter | Hunt,
    title: str,
    for_players: bool,
    progress: Reporter = unwatched,
) -> Document:
    """With no `title`, it is that of the fight or the Hunt."""
    state, log = history.state, history.log
    if isinstance(part, Hunt):
        numbers, within = _span_of(log, part), {None, *part.scenes}
        title = (part.title or words_for(state.game).hunt_words().one) if for_players else part.name
    else:
        numbers, within = log.exchange_ids(part), None
    everything = map(log.exchange, watched(numbers, progress))
    played = [e for e in everything if e.is_in_story and (not within or e.last.fight in within)]
    stories = _stories(state, played, for_players)
    parts = [
        Part(_heading(state, each, for_players) if title else "", list(_paragraphs(each)))
        for each in stories
    ] or [Part("", [_("Nothing has been played yet.")])]
    then = as_of(history, numbers[-1]) if numbers else state
    seen = (public.for_players(state, each) if for_players else each for each in played)
    events = (event for each in seen if each for event in each.events)
    if (earned := words_for(state.game).recap(then, events)) and earned.totals:
        parts.append(Part(earned.title, earned.totals))
    if table := _standing(then, for_players):
        parts.append(Part(_("Where everyone stands"), table=table, has_titles=False))
    if not title and isinstance(part, LogFilter):
        title = _heading(state, stories[0] if stories else Story(state, part.fight), for_players)
    return Document(title, state.campaign.name, parts)


def _span_of(log: LogReader, hunt: Hunt) -> list[int]:
    """It runs from the first step of its scenes to the last."""
    own = sorted(n for each in hunt.scenes for n in log.exchange_ids(LogFilter(fight=each)))
    return [n for n in log.exchange_ids(LogFilter(since=own[0])) if n <= own[-1]] if own else []


def _stories(state: State, exchanges: Iterable[Exchange], for_players: bool) -> list[Story]:
    """A scene that is left and taken up again makes two, so that all is told in order."""
    stories: list[Story] = []
    for fight, within in groupby(exchanges, lambda each: each.last.fight):
        is_going_on = stories and stories[-1].fight == fight
        story = stories.pop() if is_going_on else Story(state, fight)
        for exchange in within:
            if for_players:
                story.welcome(public.seen_arriving(state, exchange), exchange.last.round)
                story.meet(public.seen_acting(state, exchange))
            if seen := public.for_players(state, exchange) if for_players else exchange:
                story.add(seen)
        if order := not for_players and fight and state.find(Order, fight):
            story.meet(state.who(order.members))
        if story.happenings or story.rounds:
            stories.append(story)
    return stories


def _paragraphs(story: Story) -> Iterator[str]:
    has_clashed = False
    for is_fight, within in groupby(story.happenings, lambda each: bool(each.round)):
        told = list(_merged(within))
        told = _weightiest(told) if is_fight else told
        if is_fight and not has_clashed:
            told, has_clashed = [Highlight(Weight.TELLING, story.clash()), *told], True
        said: list[str] = []
        for each, following in zip_longest(told, told[1:]):
            said.append(sentence(each.text))
            # A round is never cut in two.
            is_cut = not (is_fight and following and following.round == each.round)
            if following is None or (is_cut and len(said) >= _SENTENCES_TOGETHER):
                yield join(said, " ")
                said = []
    yield join([story.clash() if story.rounds and not has_clashed else "", story.ending()], " ")


def _merged(told: Iterable[Highlight]) -> Iterator[Highlight]:
    for _same, alike in groupby(told, lambda each: each.kind or each.text):
        first, *others = alike
        yield replace(first, text=first.repeated(len(others) + 1)) if first.repeated else first


def _weightiest(told: Sequence[Highlight]) -> list[Highlight]:
    """What players described or found is always told, and no sentence is told twice."""
    room, kept = _ROOM_OF_A_FIGHT, dict[str, int]()
    for at, each in sorted(enumerate(told), key=lambda pair: -pair[1].weight):
        if each.text not in kept and (len(each.text) <= room or each.weight is Weight.TELLING):
            room, kept[each.text] = room - len(each.text), at
    return [told[at] for at in sorted(kept.values())]


def _heading(state: State, story: Story, for_players: bool) -> str:
    """A name is the GM's own note, so players know a fight by its title, or by whom they fought."""
    if story.fight is None:
        return _("In between")
    fight, foes = state.find(Fight, story.fight), story.of_side(Side.ENEMY)
    if not for_players and (fight is None or fight.name):
        return title_of(state, story.fight)
    if fight and fight.title:
        return fight.title
    if not (foes and story.rounds):
        return _("A fight") if story.rounds else _("A scene")
    named = [who for who in foes if not numbered(who.name)[1]]
    return _("The fight with {foes}").format(foes=aloud(named[:2] or foes))


def _standing(state: State, for_players: bool) -> list[tuple[str, ...]]:
    words, rows = words_for(state.game), list[tuple[str, ...]]()
    members = state.party if for_players else state.campaign.regulars
    for each in state.characters(members):
        if each.absent or each.sheet is None or (for_players and is_hidden(state, each.id)):
            continue
        borne = public.seen_conditions(state, each.id) if for_players else state.conditions(each.id)
        states = [
            "" if state.is_standing(each.id) else words.status(state.game.status(each.sheet)),
            *words.open_states(each.sheet, state.campaign.settings, borne),
            *(condition_name(words, condition) for condition in borne),
        ]
        tracks = join(track_figures(words, track) for track in state.game.tracks(each.sheet))
        called = public_name(state, each) if for_players else each.name
        rows.append((toned(called, Tone.NAME), tracks, join(states, ", ")))
    return rows[:_MOST_STANDING]
