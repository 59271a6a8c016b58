"""Powers in words: what one does, and what came of using it."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from gm_tracker.core.dice.formulas import Formula, looks_like_formula, read_formula
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import POWER_AMOUNT, SIGNED
from gm_tracker.core.log.events import Deed
from gm_tracker.core.powers import (
    Contest,
    DeedKind,
    Harms,
    Heals,
    Imposes,
    Measured,
    Outcome,
    Power,
    PowerRoll,
    Span,
    Summons,
)
from gm_tracker.core.typed.names import fold
from gm_tracker.core.typed.numbers import read_number
from gm_tracker.text.effects import condition_name, for_rounds_text, what_it_does
from gm_tracker.text.games import GameWords
from gm_tracker.text.language import _, in_every_language, ngettext, pgettext
from gm_tracker.text.phrases import Told, deed_template, name, names, signed
from gm_tracker.text.rich import fill, join


def sort_name(sort: DeedKind) -> str:
    return {
        DeedKind.DISCIPLINE: _("Discipline"),
        DeedKind.SERVITOR: _("Servitor"),
        DeedKind.OTHER: _("Other"),
    }[sort]


def span_name(span: Span) -> str:
    return {
        Span.ROUNDS: _("For some rounds"),
        Span.SCENE: _("Until the fight or scene ends"),
        Span.USERS_TURN: _("Until the user’s next turn"),
        Span.BEARERS_TURN: _("Until the bearer’s turn ends"),
        Span.BEARERS_NEXT_TURN: _("Until the bearer’s next turn ends"),
        Span.USERS_NEXT_TURN: _("Until the user’s next turn ends"),
        Span.ROUND: _("Until the round ends"),
        Span.ONE_ROLL: _("Next roll only"),
        Span.REMOVED: _("Until removed"),
    }[span]


def contest_name(contest: Contest | None) -> str:
    return {
        None: _("No roll"),
        Contest.OWN: _("The user, against a number"),
        Contest.TRAIT: _("The user, against the target’s trait"),
        Contest.RESISTED: _("Each target, to resist"),
        Contest.OPPOSED: _("Both, opposed"),
    }[contest]


def price_text(words: GameWords, price: Mapping[str, int]) -> list[str]:
    return [f"{points} {words.track_name(track)}" for track, points in price.items()]


def _roll(words: GameWords, roll: PowerRoll) -> str:
    own, theirs = (
        " + ".join(str(each) if isinstance(each, int) else words.number(each) for each in terms)
        for terms in (roll.own, roll.theirs)
    )
    if roll.contest is Contest.RESISTED:
        rolled = _("resisted with {theirs}").format(theirs=theirs)
    else:
        rolled = _("{own} against {theirs}").format(own=own, theirs=theirs) if theirs else own
    if not roll.number:
        return rolled
    if words.HAS_THRESHOLDS:
        return _("{dice}, need {threshold}").format(dice=rolled, threshold=roll.number)
    return f"{rolled} {signed(roll.number)}"


def _successes() -> str:
    return pgettext("amount of a power", "successes")


def amount_text(outcome: Measured) -> str:
    """Give it as it can be typed: `3`, `1d6+1` or `successes+2`."""
    parts = [_successes()] * outcome.adds_successes
    if outcome.dice or outcome.amount or not parts:
        parts.append(str(outcome.formula if outcome.dice else outcome.amount))
    return "+".join(parts).replace("+-", "-")


def read_amount(text: str, has_successes: bool) -> tuple[Formula, bool]:
    """Also say whether the successes are added. The start of that word is enough."""
    word = re.search(r"\+?\s*([^\W\d]{3,})", text)
    names = in_every_language(lambda: fold(_successes()))
    if word is None or not any(each.startswith(fold(word[1])) for each in names):
        is_dice = looks_like_formula(text)
        return read_formula(text) if is_dice else Formula(
            (), read_number(text, POWER_AMOUNT)
        ), False
    if not has_successes:
        raise Refusal(Fault.NO_SUCCESSES)
    rest = text.replace(word[0], "").replace(" ", "").removeprefix("+") or "0"
    return read_formula(rest) if looks_like_formula(rest) else Formula(
        (), read_number(rest, SIGNED)
    ), True


def _outcome(words: GameWords, outcome: Outcome) -> str:
    match outcome:
        case Imposes(condition=condition):
            said = condition_name(words, condition)
            if does := what_it_does(words, replace(condition, attack=None)):
                said = f"{said} ({does})"
            span = (
                for_rounds_text(outcome.rounds)
                if outcome.span is Span.ROUNDS
                else span_name(outcome.span)
            )
            said = f"{said}, {span[:1].lower()}{span[1:]}"
        case Harms(kind=kind, ranged=ranged):
            template = _("{what}: {amount}, at range") if ranged else _("{what}: {amount}")
            said = template.format(what=words.harm_name(kind), amount=amount_text(outcome))
        case Heals(kind="vessel"):
            said = _("gives a Vessel")
        case Heals(kind=kind):
            template = _("heals {amount} ({track})")
            said = template.format(amount=amount_text(outcome), track=words.number(kind))
        case Summons(creature=None, count=1):
            said = _("joins the fight")
        case Summons(creature=creature, count=count):
            template = _("calls {name} ×{count}") if creature else _("joins the fight ×{count}")
            said = template.format(name=creature and creature.name, count=count)
    return _("on a failure, {outcome}").format(outcome=said) if outcome.on_failure else said


def summary(words: GameWords, power: Power) -> str:
    """Empty for one that is only a name."""
    if (use := power.use) is None:
        return ""
    return join(
        [
            *(_outcome(words, each) for each in use.outcomes),
            _roll(words, use.roll) if use.roll else "",
            *price_text(words, use.price),
            words.action(use.action) if use.action else _("No action"),
        ]
    )


def tell_deed(words: GameWords, deed: Deed) -> Told:
    template = deed_template(deed, _("{name} tries {what}, and fails"))
    price = deed.power.use.price if deed.power and deed.power.use else {}
    costs = [*([words.action(deed.cost)] if deed.cost else []), *price_text(words, price)]
    resist = ngettext("{names} is not affected", "{names} are not affected", len(deed.spared))
    details = [
        fill(resist, names=names(deed.spared)) if deed.spared else "",
        _("costs: {action}").format(action=", ".join(costs)) if costs else "",
    ]
    what = words.power_name(deed.what)
    headline = fill(template, name=name(deed.who), what=what, targets=names(deed.reached))
    return Told(headline, join(details))
