"""An open exchange's questions as one player sees them, and taking that player's answers."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from gm_tracker.core.dice.throws import Source
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight.public_names import public_name
from gm_tracker.core.fight.true_names import true_names
from gm_tracker.core.records import Character, Disclosure, Who
from gm_tracker.core.state import State
from gm_tracker.play.exchange.correction import Correction
from gm_tracker.play.exchange.open_exchange import OpenExchange
from gm_tracker.play.flows.asker import Progress
from gm_tracker.play.questions.adjustments import SecondChance, Switch
from gm_tracker.play.questions.base import Question, RethrowQuestion
from gm_tracker.play.questions.dice import DiceQuestion, Landed
from gm_tracker.play.questions.shown import Die
from gm_tracker.players.phones import messages
from gm_tracker.players.phones.view import Asked, Handles, Text, Toggle
from gm_tracker.players.scene import dice_called, open_to_players
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import names
from gm_tracker.text.rich import Run, Tone, fill, join, runs_of, toned


def for_players(state: State, exchange: OpenExchange, worded: Progress) -> list[Question[Any]]:
    """Those that a phone can draw, in the words of `worded`."""
    by_key = {each.key: each for each in worded.questions}
    return [
        replace(by_key[each.key], id=each.id)
        for each in open_to_players(state, exchange)
        if each.key in by_key and _can_be_drawn(each)
    ]


def _can_be_drawn(question: Question[Any]) -> bool:
    if isinstance(question, DiceQuestion):
        return question.call is not None and not question.needs_total
    return isinstance(question, SecondChance | RethrowQuestion)


def draw(
    state: State,
    exchange: OpenExchange,
    worded: Progress,
    own: Sequence[Question[Any]],
    handles: Handles,
) -> Asked:
    """The first of a player's `own` questions."""
    question, key = own[0], handles("question", own[0].id)
    tap = runs_of(
        toned(_("The ringed dice will be thrown again. Tap a die to change that."), Tone.DIM)
    )
    if isinstance(question, RethrowQuestion):
        dice = [Die(face, question.sides) for face in question.faces]
        heading, picked = runs_of(_("A second try")), sorted(question.best())
        return Asked(key=key, heading=heading, text=tap, dice=dice, spend=_("Send"), picked=picked)
    if isinstance(question, SecondChance):
        line, setback = worded.lines[question.offer.line], question.setback
        rethrow, wished = (
            exchange.chances.rethrow_for(question),
            exchange.chances.wishes.get(question.id),
        )
        is_discreet = state.campaign.disclosure is Disclosure.VERDICTS
        return Asked(
            key=key,
            heading=_naming(
                state, setback.own_verdict if is_discreet else setback.verdict, setback.reached
            ),
            text=tap if rethrow and wished is None else (),
            note="" if wished is None else _("The GM is deciding."),
            dice=line.question.show(line.roll).dice,
            spend=setback.spend,
            keeping=_("{spend}: keep {kept}").format(spend=setback.spend, kept="{kept}"),
            decline=setback.decline,
            picked=sorted(wished or rethrow.best()) if rethrow else None,
            is_waiting=wished is not None,
        )
    assert isinstance(question, DiceQuestion) and question.call
    call, more = question.call, len(own) - 1
    is_evoked = question.roller is not None and question.roller != question.player
    roller = public_name(state, state.character(question.roller or 0)) if is_evoked else ""
    power = true_names(state, state.campaign.fight).covered(worded.subject)
    remaining = ngettext("{count} more roll follows.", "{count} more rolls follow.", more)
    return Asked(
        key=key,
        heading=_naming(state, call.heading, call.others),
        text=runs_of(fill(call.asks, dice=toned(dice_called(state, call), Tone.NAME))),
        note=join([roller, power, call.why, remaining.format(count=more) if more else ""]),
        dice=question.table,
        toggles=[
            Toggle(each.hotkey, each.label, is_on=each.is_on)
            for each in question.switches
            if each.is_players
        ],
    )


def _naming(state: State, text: str, members: Sequence[int]) -> Text:
    """Not by `format`: the text may be a trait of the GM's own, with any characters in it."""
    there = filter(None, (state.find(Character, each) for each in members))
    listed = str(names([Who(0, public_name(state, each)) for each in there]))
    return [Run(run.text.replace("{names}", listed), run.tone) for run in runs_of(text)]


def answer(
    exchange: OpenExchange, question: Question[Any], sent: messages.Answer, hold: bool
) -> None:
    """With `hold`, the last answer waits for the GM."""
    match question, sent:
        case DiceQuestion(), messages.Faces(faces=faces):
            exchange.answer_all({question.id: Landed(faces, Source.PHONE, is_players=True)}, hold)
        case DiceQuestion(), messages.Throw():
            exchange.throw([question.id], hold, for_phone=True)
        case DiceQuestion(switches=switches), messages.Use(toggle=toggle):
            own = [each for each in switches if each.is_players and each.hotkey == toggle]
            if not own:
                raise Refusal(Fault.NO_LONGER_ASKED)
            exchange.switches.use(own[0])
        case RethrowQuestion(), messages.Spend(picked=picked):
            exchange.answer(question.id, picked)
        case SecondChance() as chance, messages.Spend(picked=picked):
            exchange.chances.wish(chance, picked)
        case SecondChance(), messages.Stand():
            exchange.answer_all({question.id: True}, hold)
        case _:
            raise Refusal(Fault.WRONG_KIND_OF_ANSWER)


def offers_to(member: int, exchange: OpenExchange, worded: Progress) -> list[Switch]:
    """Give what that player can still do about their rolls, in the words of `worded`."""
    standing = {each.key for each in exchange.switches.offers}
    return [
        each
        for each in (
            () if exchange.is_secret or isinstance(exchange, Correction) else worded.offers
        )
        if each.is_players
        and each.is_shown
        and not each.is_on
        and each.key in standing
        and worded.lines[each.line].question.player == member
    ]


def offer_label(state: State, worded: Progress, offer: Switch) -> str:
    """It stands under the player's last roll, so one for an earlier roll must name that."""
    question = worded.lines[offer.line].question
    own = [name for name, each in worded.lines.items() if each.question.player == question.player]
    if offer.line == own[-1] or question.call is None:
        return offer.label
    heading = _naming(state, question.call.heading, question.call.others)
    return join([offer.label, "".join(run.text for run in heading)])
