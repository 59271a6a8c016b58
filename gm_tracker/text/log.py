"""A whole exchange in words: a headline, then a line for each roll and effect."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from gm_tracker.core.changes import added_up
from gm_tracker.core.game import Game
from gm_tracker.core.log.events import (
    Cancelled,
    Changed,
    ConditionEnded,
    ConditionSet,
    Corrected,
    Deed,
    Described,
    Event,
    Found,
    GroupCheck,
    KeptSecret,
    Recurred,
    Roll,
    Standing,
    StruckOut,
    TurnBegan,
    Undone,
    Volley,
    Withdrawn,
    as_they_ended,
)
from gm_tracker.core.log.exchanges import Entry, Exchange
from gm_tracker.core.records import Who
from gm_tracker.core.value import parts_of
from gm_tracker.text.descriptions import check_described, narration_of, outcome_of
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _, in_every_language
from gm_tracker.text.phrases import Told, labelled, name, quoted
from gm_tracker.text.rich import fill, join


class Line(Struct, frozen=True):
    text: str
    struck: bool = False


class Passage(Struct, frozen=True):
    headline: Line
    mark: str
    """What became of the exchange, such as "undone"."""
    details: tuple[Line, ...]
    quiet: bool
    gist: str = ""
    """The dice and what came of them, to stand beside the headline."""
    description: str = ""
    has_details: bool = False


def needs_no_line(exchange: Exchange) -> bool:
    """A turn that only passed, or an undo straight after its step, whose line shows it undone."""
    subject = exchange.subject
    if subject is None or exchange.is_correction:
        return all(isinstance(event, TurnBegan) for event in exchange.events)
    is_next = any(each.number + 1 == exchange.id for each in subject.entries)
    is_undone_at_once = is_next and isinstance(exchange.headline, Undone)
    return is_undone_at_once or isinstance(subject.headline, TurnBegan)


def passage(
    game: Game,
    exchange: Exchange,
    is_open: bool = False,
    teller: Callable[[Event], Told] | None = None,
    is_folded: bool = False,
) -> Passage:
    """A `teller` words the events in its own way. One that `is_folded` has no details worded."""
    say, headline = teller or partial(tell, words_for(game)), exchange.headline
    if exchange.subject and not exchange.is_correction:
        template = _("Undone: {what}") if isinstance(headline, Undone) else _("Redone: {what}")
        what = _name(say, exchange.subject)
        return Passage(Line(fill(template, what=what)), "", (), quiet=True)
    unfinished = set[int]() if is_open else exchange.unfinished
    withdrawn, events = exchange.withdrawn | unfinished, exchange.events
    top = told = say(headline)
    purpose = check_described(events)
    if exchange.is_correction:
        top = Told(_name(say, exchange))
    elif purpose:
        top = Told(purpose, _in_full(told))
    # The turn passes from one attacker of a volley to the next, which goes without saying.
    unsaid = (
        Withdrawn,
        Cancelled,
        KeptSecret,
        *([Described] if purpose else []),
        *([TurnBegan] if isinstance(headline, Volley) else []),
    )
    said = [(each.event, each.number in withdrawn) for each in exchange.told]
    said = [(event, is_struck) for event, is_struck in said if not isinstance(event, unsaid)]
    gist = _gist(say, headline, told, [event for event, is_struck in said if not is_struck])
    if not isinstance(headline, Roll):
        others = (each for each in said if each[0] is not headline)
        said = [*[(headline, False)] * bool(top.detail), *others]
    said += ((each, True) for each in exchange.as_first_played)
    details = tuple(
        Line(top.detail if event is headline else _in_full(say(event)), is_struck)
        for event, is_struck in (() if is_folded else said)
    )
    description = "" if purpose else quoted(narration_of(events))
    if purpose or (isinstance(headline, Deed) and headline.succeeded is None):
        gist = join([outcome_of(words_for(game), events), gist])
    if description in gist or description in top.headline:
        description = ""
    worded = Passage(Line(top.headline), "", details, top.quiet, gist, description, bool(said))
    return with_standing(worded, exchange, is_open)


def with_standing(worded: Passage, exchange: Exchange, is_open: bool = False) -> Passage:
    """Mark it with what became of its exchange, which is all that an undo or a redo changes."""
    standing = "" if is_open else _standing(exchange.standing)
    title = Line(worded.headline.text, struck=bool(standing))
    return replace(worded, headline=title, mark=standing or _kinds(exchange, is_open))


def _kinds(exchange: Exchange, is_open: bool) -> str:
    kinds = (
        _("corrected") * exchange.is_replayed,
        _("secret") * (exchange.is_secret and not exchange.is_correction),
        _("second try never applied") * bool(not is_open and exchange.unfinished),
    )
    return str(join(kinds))


def _gist(say: Callable[[Event], Told], headline: Event, top: Told, events: Sequence[Event]) -> str:
    causes, endings, others = list[str](), list[str](), list[str]()
    changes = dict[int, Changed]()
    for event in added_up(events):
        if isinstance(event, Changed):
            changes[event.who.id] = event
        elif event is not headline and not isinstance(event, Roll):
            told = say(event)
            kind = causes if isinstance(event, ConditionSet | Recurred | Found) else others
            (endings if isinstance(event, ConditionEnded) else kind).append(
                told.brief or told.headline
            )
    net = map(say, changes.values())
    # The one whom the headline is about is not named twice, unless a condition names another.
    struck = [who for each in events for who in each.victims]
    about = {who.id for who in struck or parts_of(headline, Who)}
    # An outcome holds each roll as it stood in the end, after any second try.
    outcomes = tuple(each for each in events if not isinstance(each, Roll))
    rolls = [*parts_of(outcomes, Roll)] or as_they_ended(events)
    is_named = len(about) == 1 and about == changes.keys() and not (causes or _rivals(rolls)[1:])
    losses = [each.brief if is_named else each.headline for each in net if each != top]
    is_of_several = isinstance(headline, Volley | GroupCheck)
    shown = [each for each in _rivals(rolls) if not (is_of_several or each.stands_alone)]
    is_aside = isinstance(headline, Corrected) or (struck and not headline.dealer)
    dice = [
        labelled(told.headline if is_aside else whose(headline, rolls, each), told.brief)
        for each, told in zip(shown, map(say, shown), strict=True)
    ]
    said = [*dice, *causes, *losses, *endings]
    return join(said if dice or losses else [top.detail, *said, *others])


def _rivals(rolls: Sequence[Roll]) -> list[Roll]:
    """Give the first roll, and each other roller's first of that kind, as in a contest."""
    firsts: dict[Who | None, Roll] = {}
    for roll in rolls:
        if type(roll) is type(rolls[0]):
            firsts.setdefault(roll.roller, roll)
    return list(firsts.values())


def whose(headline: Event, rolls: Sequence[Roll], roll: Roll) -> str:
    """Name its roller, unless the `headline` leaves no doubt."""
    doer = headline.who if isinstance(headline, Deed) else headline.dealer
    is_others = doer and roll.roller and roll.roller.id != doer.id
    return name(roll.roller) if roll.roller and (is_others or _rivals(rolls)[1:]) else ""


def _in_full(told: Told) -> str:
    if not told.detail:
        return told.headline
    return fill(_("{what}: {detail}"), what=told.headline, detail=told.detail)


def _name(say: Callable[[Event], Told], step: Exchange) -> str:
    template = _("Correction: {title}") if step.is_correction else "{title}"
    if isinstance(step.headline, StruckOut):
        template = _("Struck out: {title}")
    return fill(template, title=say((step.subject or step).headline).headline)


def _standing(standing: Standing) -> str:
    return {
        Standing.DONE: "",
        Standing.UNFINISHED: _("never applied"),
        Standing.CANCELLED: _("cancelled"),
        Standing.UNDONE: _("undone"),
        Standing.CORRECTED: _("corrected"),
        Standing.STRUCK_OUT: _("struck out"),
        Standing.DROPPED: _("dropped"),
    }[standing]


def when(entry: Entry) -> str:
    time = datetime.fromisoformat(entry.time).strftime("%H:%M")
    if not entry.round:
        return time
    return _("R{round} · {time}").format(round=entry.round, time=time)


def step_name(game: Game, exchange: Exchange) -> str:
    return _name(partial(tell, words_for(game)), exchange)


def search_words(game: Game, event: Event) -> str:
    """In every language, so that old entries are still found after a switch."""
    words = in_every_language(lambda: " ".join(tell(words_for(game), event)[:2]))
    # Long lists of names are shortened when shown, but all can be searched for.
    everyone = getattr(event, "who", None)
    listed = [who.name for who in everyone] if isinstance(everyone, tuple) else []
    typed = "".join(map(str, event.faces)) if isinstance(event, Roll) else ""
    return " ".join(dict.fromkeys(" ".join([*words, typed, *listed]).split()))
