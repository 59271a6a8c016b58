"""What follows a roll, on one page with the usual answers already given (R10 to R14)."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec.structs import replace

from gm_tracker.core.dice.throws import Source
from gm_tracker.core.limits import ROUNDS
from gm_tracker.core.powers import Span
from gm_tracker.core.records import Side
from gm_tracker.core.state import Action, Draft
from gm_tracker.core.typed.numbers import is_number, read_number
from gm_tracker.games.requiem.flows.throwing import throw_pool
from gm_tracker.games.requiem.flows.waves import PoolPrompt
from gm_tracker.games.requiem.rules import beast, consequences, pools
from gm_tracker.games.requiem.rules.consequences import Accepted, Lasting, accept
from gm_tracker.games.requiem.rules.pools import Plan, Purpose
from gm_tracker.games.requiem.rules.sheets import RequiemSheet, sheet_of
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key, path
from gm_tracker.play.questions.options import Option, matching
from gm_tracker.text.effects import condition_name, for_rounds_text
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.powers import span_name
from gm_tracker.text.rich import Tone, join, toned

_BANE_KEYS = "BDGHJMPTVZ"

_BEAT, _REGAINS, _DRAMATIC = Key("beat", bool), Key("regains", bool), Key("dramatic", bool)
_LOSES, _BANE, _CONTROLS = Key("loses", bool), Key("bane", bool), Key("controls", bool)
_THREAT, _LASTING = Key("threat", bool), Key("lasting", Lasting)


def roll_and_accept(ask: Asker, prompt: PoolPrompt, plan: Plan) -> Accepted:
    roll, line = throw_pool(ask, prompt, plan), prompt.line
    who = roll.roller
    if who is None or roll.source is Source.AUTOMATIC:
        return Accepted(roll)
    character = ask.state.character(who.id)

    def tick(key: Key[bool], hotkey: str, label: str, is_usual: bool, stays: bool = False) -> bool:
        return ask.tick(line, key.of(line), hotkey, label, is_usual, outlasts_step=stays)

    sheet, usual, accepted = sheet_of(character), consequences.offered(roll), Accepted(roll)
    if plan.purpose is Purpose.CONTROL:
        if roll.successes:
            return accepted
        may_lose = _threaten(ask, line, sheet, outlasts_step=True)
        return replace(
            accepted,
            loses_control=may_lose,
            lasting=_lasting(ask, line, sheet, may_lose, True) if may_lose else None,
        )
    if roll.is_critical:
        earns = usual.beat and character.side is Side.PARTY
        accepted = replace(
            accepted,
            beat=tick(_BEAT, "Ctrl+B", _("It served the story: a Beat"), earns, True),
            regains_willpower=tick(_REGAINS, "Ctrl+W", _("Regains 1 Willpower"), False, True),
        )
    if not roll.successes:
        label = _("Dramatic failure, for a Beat")
        dramatic = ask.tick(line, _DRAMATIC.of(line), "X", label, False, True, is_players=True)
        accepted = replace(accepted, dramatic=dramatic)
    if roll.bestial_failure:
        banes = zip_longest(sheet.banes, _BANE_KEYS, fillvalue="")
        template = _("This Bane triggers: {bane}")
        accepted = replace(
            accepted,
            loses_willpower=tick(_LOSES, "L", _("Loses 1 Willpower"), usual.loses_willpower),
            banes=tuple(
                bane
                for bane, hotkey in banes
                if bane and tick(_BANE.of(bane), hotkey, template.format(bane=bane), False)
            ),
        )
    return (
        _with_control(ask, line, sheet, accepted)
        if consequences.calls_for_control(roll)
        else accepted
    )


def _with_control(ask: Asker, line: str, sheet: RequiemSheet, accepted: Accepted) -> Accepted:
    who, control = accepted.roll.roller, None
    assert who is not None
    is_made = ask.tick(line, _CONTROLS.of(line), "O", _("Makes the control roll"), True)
    may_lose = is_made and _threaten(ask, line, sheet)
    lasting = _lasting(ask, line, sheet, may_lose) if may_lose or accepted.banes else None
    if is_made:
        label = join([toned(who.name, Tone.NAME), _("Control roll")], ", ")
        template = (
            _("Your Bestial critical calls for it. If it fails, you risk this: {condition}.")
            if accepted.roll.bestial_critical
            else _("Your Bestial failure calls for it. If it fails, you risk this: {condition}.")
        )
        why = template.format(
            condition=condition_name(words_for(ask.state.game), beast.threat(sheet))
        )
        # Willpower for it must be left after what the roll itself has cost.
        with ask.supposing(after([accepted])):
            control = throw_pool(
                ask,
                PoolPrompt(path(line, "control"), label=label, willpower_key="Ctrl+O", why=why),
                pools.control_plan(ask.state, who),
            )
    loses = may_lose and control is not None and not control.successes
    return replace(
        accepted,
        control=control,
        loses_control=loses,
        lasting=lasting if loses or accepted.banes else None,
    )


def _threaten(ask: Asker, line: str, sheet: RequiemSheet, outlasts_step: bool = False) -> bool:
    name = condition_name(words_for(ask.state.game), beast.threat(sheet))
    return ask.tick(
        line,
        _THREAT.of(line),
        "F",
        _("If it fails: {condition}").format(condition=name),
        True,
        outlasts_step,
    )


def _lasting(
    ask: Asker, line: str, sheet: RequiemSheet, may_lose: bool, outlasts_step: bool = False
) -> Lasting:
    """B9: one key offers every other way for the Banes and Frenzy of this roll to apply."""
    key = _LASTING.of(line)
    now = ask.setting(key, Lasting())

    def option(span: Span, rounds: int = 1) -> Option[Lasting]:
        label = for_rounds_text(rounds) if span is Span.ROUNDS else span_name(span)
        return Option(label, replace(now, span=span, rounds=rounds))

    def options(text: str) -> list[Option[Lasting]]:
        if is_number(text):
            return [option(Span.ROUNDS, read_number(text, ROUNDS))]
        known = [option(each) for each in (Span.SCENE, Span.ROUNDS, Span.REMOVED)]
        if may_lose and beast.threat(sheet) == beast.frenzy():
            label = (
                _("Frenzy keeps the wound penalty")
                if now.ignores_wounds
                else _("Frenzy ignores wounds")
            )
            known.append(Option(label, replace(now, ignores_wounds=not now.ignores_wounds)))
        return matching(text, known)

    choice = ChoiceQuestion(
        key=key, caption=_("How long"), offer=options, hint=_("A number of rounds")
    )
    label = option(now.span, now.rounds).label
    ask.offer(
        Switch(
            key=key, hotkey="Q", label=label, choice=choice, line=line, outlasts_step=outlasts_step
        )
    )
    return now


def after(done: Sequence[Accepted]) -> Action:
    def action(draft: Draft) -> None:
        for each in done:
            accept(draft, each)

    return action


def roll_with_others(ask: Asker, prompt: PoolPrompt, plan: Plan) -> tuple[Accepted, ...]:
    """An action, then those that the GM sets beside it (R7), each with what the last has spent."""
    done = [roll_and_accept(ask, prompt, plan)]
    for at, other in enumerate(pools.other_actions(done[0].roll.pool.plan), 1):
        with ask.supposing(after(done)):
            done.append(roll_and_accept(ask, PoolPrompt(path("beside", at, prompt.line)), other))
    return tuple(done)
