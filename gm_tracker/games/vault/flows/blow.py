"""One blow, whatever deals it: whether it is allowed (V16), and its dice (V11 to V13)."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.dice.throws import Throw, check_called
from gm_tracker.core.figures import Figure, if_affected
from gm_tracker.core.limits import DICE, Bounds
from gm_tracker.core.state import Action, State, in_order
from gm_tracker.core.value import parts_of
from gm_tracker.games.vault.flows.odds import DamageOdds
from gm_tracker.games.vault.flows.shown import show_damage
from gm_tracker.games.vault.flows.traits import require
from gm_tracker.games.vault.rules import combat
from gm_tracker.games.vault.rules.actions import Damaged, apply_damage, drop_mask
from gm_tracker.games.vault.rules.checks import SIDES
from gm_tracker.games.vault.rules.combat import Strike
from gm_tracker.games.vault.rules.damage import CAPS, DamageRoll, roll_damage
from gm_tracker.games.vault.rules.settings import settings_of
from gm_tracker.games.vault.rules.sheets import Nature, sheet_of
from gm_tracker.games.vault.text import rolls, terms
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.effects import effect_switches, ignored
from gm_tracker.play.flows.overrule import overrule
from gm_tracker.play.questions.adjustments import EXTRA, Dial, Switch, extra_dice
from gm_tracker.play.questions.dice import DICE_KEY, Call, DiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option
from gm_tracker.play.questions.shown import Die
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.text.rich import Tone, fill, join, toned

_STRIKE, _CAP = Key("strike", Strike), Key("cap", int)


class Remedy(StrEnum):
    """The GM chooses one for a blow on a Shadow that V16 forbids."""

    OVERRULE = "overrule"
    DROP_MASK = "drop_mask"


_REMEDY = Key("remedy", Remedy)


def ask_remedy(
    ask: Asker, strike: Strike, targets: Sequence[int], may_drop_mask: bool = True
) -> Remedy | None:
    """It is asked before any dice, and only if the rules object."""
    combat.check_blow(ask.state, None, targets)
    if (refusal := combat.objection(ask.state, strike, targets)) is None:
        return None
    ways = [Option(_("Overrule, and attack anyway"), Remedy.OVERRULE)]
    if may_drop_mask and sheet_of(ask.state.character(strike.attacker.id)).masked:
        ways.append(Option(_("Drop the Mask, and attack"), Remedy.DROP_MASK))
    return overrule(ask, _REMEDY, explain(refusal), ways, _("Choose another target"), refusal)


def unmasking(ask: Asker, strike: Strike, targets: Sequence[int]) -> Action:
    """Give what must be done before the blow, which is nothing unless the Mask is dropped."""
    is_dropped = ask_remedy(ask, strike, targets) is Remedy.DROP_MASK
    return in_order([partial(drop_mask, member=strike.attacker.id)] * is_dropped)


def deal(
    ask: Asker,
    line: str,
    strike: Strike | None,
    victims: Sequence[int],
    dice: int = 0,
    lost: int = 0,
) -> Action:
    """Outside an attack, it is Vitality `lost` outright, or else dice: the strike's, or `dice`."""
    is_overruled = bool(strike and ask_remedy(ask, strike, victims))
    require(ask, victims, combat.VICTIM_TRAITS)
    damaged = Damaged(who=ask.state.who(victims), strike=strike, overruled=is_overruled)
    thrown = combat.damage_dice(ask.state, strike) if strike and not lost else dice
    if lost or not (thrown if isinstance(thrown, int) else thrown.value):
        return partial(apply_damage, damaged=replace(damaged, lost=lost))
    strike, roll = throw_damage(ask, line, strike, thrown, victims, is_overruled)
    return partial(apply_damage, damaged=replace(damaged, strike=strike, roll=roll))


def throw_damage(
    ask: Asker,
    line: str,
    strike: Strike | None,
    dice: Figure | int,
    victims: Sequence[int],
    is_overruled: bool,
    note: str = "",
    switches: Sequence[Switch] = (),
) -> tuple[Strike | None, DamageRoll]:
    """Also gives the strike as it was dealt in the end."""
    state, off = ask.state, ignored(ask, line)
    if (
        strike
        and (changed := ask.setting(_STRIKE.of(line), strike)).weapon.name == strike.weapon.name
    ):
        strike = replace(strike, ranged=changed.ranged, mortal_weapon=changed.mortal_weapon)
    figure = None if isinstance(dice, int) else if_affected(dice.ignoring(off))
    count = dice if isinstance(dice, int) else dice.ignoring(off).value
    ruling, extra = ask.setting(_CAP.of(line), 0), ask.setting(EXTRA.of(line), 0)
    aimed = combat.aim(state, strike, victims, off, is_overruled)
    blows = tuple(combat.overruled(blow, ruling) for blow in aimed)
    usual, caps = (
        [blow.cap.value for blow in aimed],
        dict.fromkeys(each.cap.value for each in blows),
    )
    dealer, thrown = strike.attacker if strike else None, DICE.clamp(count + extra)
    extra = thrown - count

    def rule(throw: Throw) -> DamageRoll:
        check_called(throw, thrown * max(caps))
        return replace(roll_damage(dealer, thrown, blows, throw), extra=extra, figure=figure)

    announce = rolls.announce_damage(thrown, set(caps))
    reasons = dict.fromkeys(reason for blow in blows for reason in terms.cap_reasons(blow.cap))
    struck = tuple(map(sheet_of, state.characters(victims)))
    label = phrases.aimed(dealer, state.who(victims))
    roll = ask.dice(
        DiceQuestion(
            key=DICE_KEY.of(line),
            line=line,
            name=state.character(victims[0]).name,
            roller=dealer.id if dealer else None,
            caption=join(
                [fill(_("Damage: {announce}"), announce=toned(announce, Tone.NAME)), str(label)]
            ),
            label=label,
            announce=note or announce,
            call=Call(
                _("{name} rolls damage: {dice}"),
                announce,
                "",
                _("You strike {names}"),
                tuple(victims),
                _("Damage: {dice}"),
            ),
            table=(Die(None, SIDES),) * thrown,
            rule=rule,
            show=show_damage,
            basis=(thrown, *caps),
            total_means=_("The damage, after the cap"),
            reasons=(
                *rolls.damage_reasons(dealer, figure, blows),
                *reasons,
                *phrases.extra_dice(extra),
            ),
            no_effect=_("No Vitality is lost."),
            switches=(
                *(_ways_to_strike(state, line, strike) if strike else ()),
                *effect_switches(ask, line, parts_of((figure, blows), Figure)),
                *switches,
            ),
            dial=Dial(
                key=_CAP.of(line),
                value=ruling,
                name=_("Cap"),
                label=_("Cap {cap}").format(cap=" / ".join(map(str, caps))),
                bounds=Bounds(CAPS.least - max(usual), CAPS.most - min(usual)),
            ),
            extra=extra_dice(line, count, extra),
            odds=lambda: DamageOdds(thrown, blows, struck, settings_of(state)),
        )
    )
    return strike, roll


def _ways_to_strike(state: State, line: str, strike: Strike) -> tuple[Switch, ...]:
    key, ranged, mortal = _STRIKE.of(line), strike.ranged, strike.mortal_weapon
    other_range = replace(strike, ranged=not ranged, mortal_weapon=False)
    switches = [Switch(key=key, hotkey="S", label=_("Ranged"), value=other_range, is_on=ranged)]
    if ranged and sheet_of(state.character(strike.attacker.id)).nature is Nature.STALKER:
        armed = replace(strike, mortal_weapon=not mortal)
        switches.append(
            Switch(
                key=key,
                hotkey="W",
                label=_("Mortal weapon"),
                value=armed,
                is_on=mortal,
                is_likely=True,
            )
        )
    return tuple(switches)
