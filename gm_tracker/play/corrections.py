"""Correcting an old exchange, or striking it out, without undoing what followed.

A correction plays the exchange's own flow on the state of that time, with its old answers as
defaults. The GM then reviews the difference that this makes to the present.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from gm_tracker.core.comparison import Comparison, compare
from gm_tracker.core.correction import carry_over
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.log.events import (
    Changed,
    Consulted,
    Corrected,
    Deed,
    Event,
    FightEnded,
    InitiativeTaken,
    Recurred,
    StruckOut,
)
from gm_tracker.core.log.exchanges import Exchange, Standing
from gm_tracker.core.log.free_rolls import FreeRollKept
from gm_tracker.core.progress import Reporter, watched
from gm_tracker.core.records import Character, Fight
from gm_tracker.core.state import Action, Draft, State, rehearse
from gm_tracker.core.value import Sheet
from gm_tracker.core.versions import Since, Versions
from gm_tracker.play.flows.asker import Answers, Asker, Flow
from gm_tracker.play.flows.free_dice import reopen_free_dice
from gm_tracker.play.flows.game_flows import Reopened, flows_for
from gm_tracker.play.flows.guests import with_guests
from gm_tracker.play.flows.initiative import reopen_initiative
from gm_tracker.play.history import History
from gm_tracker.play.past import around
from gm_tracker.play.questions.base import SheetQuestion
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.options import Option
from gm_tracker.play.verdict import is_play
from gm_tracker.text.corrections import cautions
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.previews import preview
from gm_tracker.text.rich import fill, join


class Replay(NamedTuple):
    flow: Flow
    earlier: Answers
    past: State
    is_secret: bool


class _Original(NamedTuple):
    """A logged exchange, with the campaign before it, after it, and now."""

    exchange: Exchange
    past: State
    was: State
    now: State
    since: Since
    events: Sequence[Event]
    is_correction: bool


def correcting(history: History, exchange: Exchange | None, progress: Reporter) -> Replay:
    original = _original(history, exchange, Fault.NOT_CORRECTABLE, progress)
    events = original.events
    taken = next((each for each in events if isinstance(each, InitiativeTaken)), None)
    if taken and taken.results:
        reopened = reopen_initiative(
            original.exchange, taken, original.past, original.was, original.now
        )
    else:
        reopened = _reopen(events, original)

    def flow(ask: Asker) -> Action:
        try:
            would = rehearse(ask.state, reopened.flow(ask))
        finally:
            ask.set_title(_("Correction: {title}").format(title=ask.progress.title))
        mark = Corrected(original.exchange.id)
        if taken:
            order = [each for each in would.logged if isinstance(each, InitiativeTaken)]
            return _step(original, would, [*order, mark], {})
        told = [each for each in would.logged if is_play(would.game, each)]
        # Repeating a correction changes nothing, even if it was cut short or overruled.
        is_repeat = original.is_correction and told == [e for e in events if is_play(would.game, e)]
        guests = [each for each in would.logged if isinstance(each, Consulted)]
        return _review(ask, original, original.was if is_repeat else would, [*told, *guests, mark])

    return Replay(flow, reopened.earlier, original.past, _was_secret(original))


def striking_out(history: History, exchange: Exchange | None, progress: Reporter) -> Replay:
    if exchange and not is_play(history.state.game, exchange.headline):
        raise Refusal(Fault.NOT_STRIKABLE)
    original = _original(history, exchange, Fault.NOT_STRIKABLE, progress)

    def flow(ask: Asker) -> Action:
        what = tell(words_for(ask.state.game), original.exchange.headline).headline
        ask.set_title(_("Strike out: {what}").format(what=what))
        return _review(ask, original, original.past, [StruckOut(original.exchange.id)])

    return Replay(flow, {}, original.past, _was_secret(original))


def _was_secret(original: _Original) -> bool:
    entries, game = original.exchange.entries, original.now.game
    hid = any(each.redaction.hidden for each in entries if is_play(game, each.event))
    return hid or original.exchange.is_secret


def _reopen(events: Sequence[Event], original: _Original) -> Reopened:
    if free := next((each for each in events if isinstance(each, FreeRollKept)), None):
        return reopen_free_dice(free.roll)
    reopened = flows_for(original.now.game).reopen(events, original.past, original.was)
    if reopened is None:
        raise Refusal(Fault.NOT_CORRECTABLE)
    guests = [guest for each in events if isinstance(each, Consulted) for guest in each.guests]
    return reopened._replace(flow=with_guests(reopened.flow, guests))


def _original(
    history: History, exchange: Exchange | None, otherwise: Fault, progress: Reporter
) -> _Original:
    log = history.log
    exchange = exchange and log.exchange(exchange.id)
    if exchange is None or exchange.standing is not Standing.DONE or exchange.subject:
        raise Refusal(otherwise)
    versions = [exchange]
    while mark := next((each for each in versions[0].events if isinstance(each, Corrected)), None):
        versions.insert(0, log.exchange(mark.exchange))
    own, later = {version.id for version in versions}, list[list[Event]]()
    # Reading the log is the first half of the work, and going back through the steps the second.
    log.read_ahead(versions[0].id, lambda done, total: progress(done, 2 * total))
    span = history.last_entry - versions[0].id

    def passing(number: int) -> None:
        progress(span + history.last_entry - number, 2 * span)
        if number not in own and (found := log.exchange(number)).standing is Standing.DONE:
            later.append(found.events)

    past, was = around(history, versions[0].id, passing)
    # A correction of a correction starts from the first, with what each has changed since.
    for version in versions[1:]:
        before, after = around(history, version.id)
        sheets = compare(Versions(before, after, was), Since()).sheets
        carried = Draft(was)
        carry_over(carried, before, after, sheets, Since())
        was = carried
    since = _since(past, watched(later[::-1], lambda done, total: progress(total, total)))
    events = exchange.events
    if not any(isinstance(each, Deed) for each in events):
        # In format 1, the correction of a deed logged only its roll.
        events = [*(each for each in versions[0].events if isinstance(each, Deed)), *events]
    past = _with_same_ids(past, was)
    return _Original(exchange, past, was, history.state, since, events, len(versions) > 1)


def _since(past: State, later: Iterable[Sequence[Event]]) -> Since:
    game, has_run_out = past.game, False
    struck, healed, recurred = set[int](), set[int](), list[Recurred]()
    for events in later:
        for event in events:
            struck.update(who.id for who in event.victims)
            if isinstance(event, Recurred):
                recurred.append(event)
            # What is set outside a fight lasts until the next one ends.
            if event.ends_durations or (isinstance(event, FightEnded) and not past.in_fight):
                has_run_out = True
        if not any(isinstance(event, Corrected) for event in events):
            changes = (event for event in events if isinstance(event, Changed))
            healed.update(e.who.id for e in changes if game.cost_of(e.changes, True).harm < 0)
    return Since(struck, healed, recurred, has_run_out)


def _with_same_ids(past: State, was: State) -> State:
    """Whoever the exchange brought in is the same one when it is played again."""
    made = (each for key, each in was.records.items() if key not in past.records)
    ids = [each.id for each in made if isinstance(each, Character | Fight)]
    return past.with_writes({}, min(ids, default=past.next_id))


def _compared(original: _Original, would: State) -> Comparison:
    return compare(Versions(original.was, would, original.now), original.since)


def _step(
    original: _Original, would: State, events: Sequence[Event], chosen: Mapping[int, Sheet]
) -> Action:
    sheets = {**_compared(original, would).sheets, **chosen}

    def action(draft: Draft) -> None:
        for event in events:
            draft.log(event)
        carry_over(draft, original.was, would, sheets, original.since)

    return action


def _review(ask: Asker, original: _Original, would: State, events: Sequence[Event]) -> Action:
    """Shows the difference. The GM can take it, or set anyone's sheet by hand."""
    now, found, chosen = original.now, _compared(original, would), dict[int, Sheet]()
    is_strike = isinstance(events[0], StruckOut)
    options: list[Option[int | None]] = [
        Option(_("Strike it out") if is_strike else _("Apply the correction"), None),
        *(
            Option[int | None](_("Set the result for {name}…").format(name=who.name), who.id)
            for who in now.who(found.sheets)
        ),
    ]
    for attempt in count():
        step = _step(original, would, events, chosen)
        unclear = [who for who in found.unclear if who.id not in chosen]
        note = [
            "" if is_strike else _becomes(original, events[0]),
            preview(rehearse(now, step), _("No sheet changes.")),
            *cautions(found._replace(unclear=unclear)),
        ]
        member = ask(
            ChoiceQuestion(
                key=f"review/{attempt}",
                caption=_("What now"),
                offer=options,
                note=join(note, "\n"),
                primary=_("Strike out") if is_strike else _("Correct"),
                shows_preview=False,
            )
        )
        if member is None:
            break
        sheet = chosen.get(member) or found.sheets[member]
        chosen[member] = ask(SheetQuestion(key=f"result/{attempt}", sheet=sheet))
    return step


def _becomes(original: _Original, headline: Event) -> str:
    words = words_for(original.now.game)
    before, after = (tell(words, each).headline for each in (original.exchange.headline, headline))
    template = _("“{before}” becomes “{after}”.")
    return "" if before == after else fill(template, before=before, after=after)
