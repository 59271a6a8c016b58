"""Powers in words: what one does, and what came of using it."""

from collections.abc import Mapping

from gm_tracker.core.log.events import Deed
from gm_tracker.core.powers import (
    Contest,
    DeedKind,
    Harms,
    Heals,
    Imposes,
    Outcome,
    Power,
    PowerRoll,
    Span,
    Summons,
)
from gm_tracker.text.effects import condition_name, effects_text
from gm_tracker.text.games import GameWords
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import Told, name, names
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
        return _("resisted with {theirs}").format(theirs=theirs)
    return _("{own} against {theirs}").format(own=own, theirs=theirs) if theirs else own


def _outcome(words: GameWords, outcome: Outcome) -> str:
    match outcome:
        case Imposes(condition=condition):
            said = condition_name(words, condition)
            if condition.effects:
                said = f"{said} ({effects_text(words, condition.effects)})"
        case Harms(kind=kind, amount=amount):
            said = words.harm_text(kind, amount)
        case Heals(kind=kind, amount=amount):
            said = _("heals {amount} ({track})").format(amount=amount, track=words.number(kind))
        case Summons():
            said = _("joins the fight")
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
    template = {
        DeedKind.DISCIPLINE: _("{name} uses {what}"),
        DeedKind.SERVITOR: _("{name} evokes {what}"),
        DeedKind.OTHER: _("{name}: {what}"),
    }[deed.sort]
    if deed.succeeded is False:
        template = _("{name} tries {what}, and fails")
    elif deed.reached:
        template = _("{name} uses {what} on {targets}")
    price = deed.power.use.price if deed.power and deed.power.use else {}
    costs = [*([words.action(deed.cost)] if deed.cost else []), *price_text(words, price)]
    resist = ngettext("{names} is not affected", "{names} are not affected", len(deed.spared))
    details = [
        fill(resist, names=names(deed.spared)) if deed.spared else "",
        _("costs: {action}").format(action=", ".join(costs)) if costs else "",
    ]
    headline = fill(template, name=name(deed.who), what=deed.what, targets=names(deed.reached))
    return Told(headline, join(details))
