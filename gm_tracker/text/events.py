"""Log events in words."""

from collections.abc import Iterable

from gm_tracker.core.conditions import UNTIL_FIGHT_BEGINS, UNTIL_FIGHT_ENDS, Moment
from gm_tracker.core.log import events as e
from gm_tracker.core.log.events import Deed
from gm_tracker.core.log.exchanges import SHARED_EVENTS
from gm_tracker.core.log.free_rolls import FreeRoll, FreeRollKept
from gm_tracker.core.records import Borne, Exit, Hiding
from gm_tracker.text import phrases
from gm_tracker.text.campaign import of_the_campaign
from gm_tracker.text.changes import tell_changed, tell_changes
from gm_tracker.text.descriptions import group_check
from gm_tracker.text.effects import condition_name, effects_text, what_it_does
from gm_tracker.text.figures import influence_name, workings
from gm_tracker.text.games import GameWords
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import Told, name, names
from gm_tracker.text.powers import tell_deed
from gm_tracker.text.rich import Rich, Tone, fill, join, toned

_MOST_TIES, _MOST_TOTALS = 6, 20
_SHARED = frozenset(SHARED_EVENTS)


def free_working(roll: FreeRoll) -> Rich:
    total = toned(roll.total, Tone.NAME)
    bonus = roll.formula.bonus
    if not roll.faces or not bonus:
        return total
    return fill(
        "{dice}{bonus} = {total}", dice=roll.total - bonus, bonus=phrases.plus(bonus), total=total
    )


def tell(words: GameWords, event: e.Event) -> Told:
    if type(event) not in _SHARED:
        return words.tell(event)
    told = (
        _of_the_cast(words, event)
        or _of_turns(words, event)
        or _of_play(words, event)
        or of_the_campaign(words, event)
    )
    assert told is not None
    return told


def _of_the_cast(words: GameWords, event: e.Event) -> Told | None:
    match event:
        case e.Changed():
            return tell_changed(words, event)
        case e.Edited(who, ability) if ability:
            template = _("The GM edits {names}: {ability}")
            return Told(fill(template, names=names(who), ability=ability))
        case e.Edited(who):
            return Told(fill(_("The GM edits {names}"), names=names(who)))
        case e.Joined(who):
            return Told(fill(ngettext("{names} joins", "{names} join", len(who)), names=names(who)))
        case e.Removed(who):
            return Told(fill(_("The GM removes {names}"), names=names(who)))
        case e.Healed(who):
            template = ngettext("{names} recovers", "{names} recover", len(who))
            return Told(fill(template, names=names(who)))
        case e.Hid(who, hiding):
            template = {
                None: _("{names}: seen by the players"),
                Hiding.ALWAYS: _("{names}: hidden"),
                Hiding.UNTIL_TURN: _("{names}: hidden until the first turn"),
            }[hiding]
            return Told(fill(template, names=names(who)))
        case e.Exited(who, exit):
            template = {
                Exit.FLED: ngettext("{names} flees", "{names} flee", len(who)),
                Exit.SURRENDERED: ngettext("{names} surrenders", "{names} surrender", len(who)),
                None: ngettext("{names} fights on", "{names} fight on", len(who)),
            }[exit]
            return Told(fill(template, names=names(who)))
        case e.Grouped(who, True):
            return Told(fill(_("{names} share a turn"), names=names(who)))
        case e.Grouped(who, False):
            template = ngettext("{names} acts alone again", "{names} act alone again", len(who))
            return Told(fill(template, names=names(who)))
        case e.ConditionSet():
            return _condition_set(words, event)
        case e.Concealed(borne):
            template = _("“{condition}” on {name} is now secret")
            named = ((condition_name(words, each.condition), name(each.who)) for each in borne)
            return Told(join(fill(template, condition=what, name=who) for what, who in named))
        case e.ConditionEnded(borne):
            return Told(join(_endings(words, borne)))
        case e.Recurred(who, cause, effect):
            template = _("{name}, {condition}: {number} {amount}")
            return Told(
                fill(
                    template,
                    name=name(who),
                    condition=influence_name(words, cause),
                    number=words.number(effect.number),
                    amount=phrases.signed(effect.amount),
                )
            )
        case e.TurnLost(borne):
            template = ngettext(
                "{names} has no turn: {why}", "{names} have no turn: {why}", len(borne)
            )
            why = ", ".join(dict.fromkeys(condition_name(words, each.condition) for each in borne))
            return Told(fill(template, names=names([each.who for each in borne]), why=why))
    return None


def _condition_set(words: GameWords, event: e.ConditionSet) -> Told:
    condition = event.borne[0].condition
    until = ""
    if (expiry := condition.expiry) and event.until:
        if expiry.moment is Moment.START:
            until = fill(_("until the turn of {name} starts"), name=name(event.until))
        elif expiry.not_before:
            until = fill(_("until the next turn of {name} ends"), name=name(event.until))
        else:
            until = fill(_("until the turn of {name} ends"), name=name(event.until))
    elif expiry == UNTIL_FIGHT_ENDS:
        until = fill(_("until the fight or scene ends"))
    elif expiry == UNTIL_FIGHT_BEGINS:
        until = fill(_("until the scene ends or a fight begins"))
    elif condition.is_for_one_roll:
        until = fill(_("for the next roll only"))
    elif expiry and expiry.is_end_of_round:
        until = fill(_("until the round ends"))
    elif expiry:
        until = fill(_("until this point of round {round}"), round=expiry.round)
    bearers = names([each.who for each in event.borne])
    headline = fill(
        _("{names}: {condition}"), names=bearers, condition=condition_name(words, condition)
    )
    if event.replaced:
        template = _("{condition}, which no longer gives {effects}")
        headline = fill(template, condition=headline, effects=effects_text(words, event.replaced))
    if event.cut_short:
        template = _("{condition}, cut short for {names}")
        headline = fill(template, condition=headline, names=names(event.cut_short))
    return Told(headline, join([what_it_does(words, condition), until, condition.reminder]))


def _endings(words: GameWords, borne: Iterable[Borne]) -> list[Rich]:
    bearers: dict[str, list[Borne]] = {}
    for each in borne:
        bearers.setdefault(condition_name(words, each.condition), []).append(each)
    return [
        fill(
            _("“{condition}” ends for {names}"),
            condition=called,
            names=names([b.who for b in all_]),
        )
        for called, all_ in bearers.items()
    ]


def _of_turns(words: GameWords, event: e.Event) -> Told | None:
    match event:
        case e.RoundBegan(number):
            return Told(toned(_("Round {number}").format(number=number), Tone.ACCENT))
        case e.TurnBegan(who):
            return Told(fill(_("{names}’s turn"), names=names(who)), quiet=True)
        case e.SteppedBack(who, number):
            template = _("Back to {names} in round {number}")
            return Told(fill(template, names=names(who), number=number), quiet=True)
        case e.Delayed(who):
            return Told(
                fill(ngettext("{names} delays", "{names} delay", len(who)), names=names(who))
            )
        case e.SteppedIn(who):
            template = ngettext("{names} steps back in", "{names} step back in", len(who))
            return Told(fill(template, names=names(who)))
        case e.Moved(who, position):
            template = _("The GM moves {names} to place {position}")
            return Told(fill(template, names=names(who), position=position), quiet=True)
        case e.InitiativeTaken(results, ties, figures):
            if not results:
                return Told(_("The order is kept"))
            ranked = sorted(results, key=lambda result: -result[1])
            totals = [f"{who.name} ({total})" for who, total in ranked]
            listed = join(phrases.at_most(totals, _MOST_TOTALS), ", ")
            headline = fill(_("Initiative results: {results}"), results=listed)
            settled = (_tie(words, tie) for tie in ties[:_MOST_TIES])
            return Told(headline, join([*workings(words, figures), *settled]), brief=listed)
        case e.InitiativeSet(who, before, after):
            headline = fill(_("The GM edits {names}"), names=names(who))
            return Told(headline, phrases.shift(_("Initiative"), before, after))
        case e.EntrySet(who, this_round):
            template = (
                _("{names}: acts this round") if this_round else _("{names}: acts next round")
            )
            return Told(fill(template, names=names(who)), quiet=True)
        case e.ActionMarked(who, action, spent):
            template = _("{names}: {action} spent") if spent else _("{names}: {action} given back")
            return Told(fill(template, names=names(who), action=words.action(action)), quiet=True)
        case e.ActionOverspent(who, action):
            return Told(toned(overspent(words, who.name, action), Tone.ACCENT))
    return None


def _tie(words: GameWords, tie: e.Tie) -> str:
    return _("{first} before {second}: {reason}").format(
        first=tie.first.name,
        second=tie.second.name,
        reason=words.tie(tie.reason) if tie.reason else _("the GM’s order"),
    )


def overspent(words: GameWords, who: str, action: str) -> str:
    return _("{name} has already spent this round’s {action}.").format(
        name=who, action=words.action(action)
    )


def _volley(volley: e.Volley) -> Told:
    made, idle = [who for who in volley.attackers if who not in volley.idle], volley.idle
    named = volley.hitters or made
    attackers, count = toned(phrases.slot_name(named), Tone.NAME), len(named)
    missed = [who for who in made if who not in named]
    misses = ngettext("{names} misses", "{names} miss", len(missed))
    template = (
        ngettext("{attackers} hits {targets}", "{attackers} hit {targets}", count)
        if volley.hit
        else ngettext("{attackers} misses {targets}", "{attackers} miss {targets}", count)
    )
    targets = names(list(dict.fromkeys(volley.hit or volley.targets)))
    kept = ngettext(
        "{names} keeps the action: the target had fallen",
        "{names} keep the action: their targets had fallen",
        len(idle),
    )
    return Told(
        fill(template, attackers=attackers, targets=targets),
        join(fill(said, names=names(who)) for said, who in ((misses, missed), (kept, idle)) if who),
    )


def _of_play(words: GameWords, event: e.Event) -> Told | None:
    match event:
        case FreeRoll():
            working = join([phrases.faces(event.faces), free_working(event)], " → ")
            template = _("{name} rolls {dice}") if event.who else "{dice}"
            headline = fill(template, name=name(event.who) if event.who else "", dice=event.formula)
            return Told(
                headline,
                join([working, phrases.source(event.source)]),
                brief=phrases.faces(event.faces),
            )
        case FreeRollKept(roll):
            total = toned(roll.total, Tone.NAME)
            return Told(fill(_("{formula} comes to {total}"), formula=roll.formula, total=total))
        case Deed():
            told = tell_deed(words, event)
            return told._replace(detail=join([told.detail, phrases.quoted(event.description)]))
        case e.Volley():
            return _volley(event)
        case e.GroupCheck():
            return Told(group_check(event))
        case e.CampaignChanged(changes):
            return Told(_("The GM changes the settings"), tell_changes(words, changes))
        case e.Note(text):
            return Told(fill(_("Note: {text}"), text=text))
        case e.Lost(count):
            lost = ngettext(
                "{count} entry was lost to damage", "{count} entries were lost to damage", count
            )
            return Told(lost.format(count=count))
        case e.Withdrawn():
            return Told(_("A roll is taken back"), quiet=True)
        case e.Cancelled():
            return Told(_("Cancelled"), quiet=True)
        case e.Undone():
            return Told(_("Undone"), quiet=True)
        case e.Redone():
            return Told(_("Redone"), quiet=True)
        case e.KeptSecret():
            return Told(_("Kept secret"), quiet=True)
        case e.StruckOut():
            return Told(_("Struck out"))
        case e.Corrected():
            return Told(toned(_("Correction of an earlier step"), Tone.ACCENT))
        case e.Replayed():
            return Told(_("Played again after a correction"), quiet=True)
    return None
