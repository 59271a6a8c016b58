"""Damage outside an attack, and healing."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import POSITIVE
from gm_tracker.core.state import Action
from gm_tracker.core.typed.numbers import is_number, read_number
from gm_tracker.games.requiem.flows.consequences import with_fear
from gm_tracker.games.requiem.flows.fallen import allow_despite_state
from gm_tracker.games.requiem.rules import actions, combat, health, sheets
from gm_tracker.games.requiem.rules.actions import Damaged, apply_damage
from gm_tracker.games.requiem.rules.health import VITAE_HEALING, Burn, Damage, damage_of
from gm_tracker.games.requiem.rules.sheets import Harm, RequiemSheet, Style, Weapon, sheet_of
from gm_tracker.games.requiem.text import terms
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.harm import ask_healing, begin_damage, may_assume_damage, with_sheets
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option, matching
from gm_tracker.text.language import _


class _HowMuch(NamedTuple):
    damage: Damage
    style: Style | None = None
    """With that of a weapon, armour and the downgrade apply."""
    burn: Burn | None = None


class _Healing(NamedTuple):
    what: str
    """This is a kind of damage, or `health`, `willpower` or `vitae`."""
    points: int | None = None
    """None is in full."""
    costs_vitae: bool = False


_HOW_MUCH, _HEALING = Key("how_much", _HowMuch), Key("healing", _Healing)


def damage(ask: Asker, members: Sequence[int]) -> Action:
    who = ask.state.who(begin_damage(ask, members, combat.check_hurtable))
    details = {
        None: _("in full, whatever the armour"),
        Style.WEAPONRY: _("from a weapon: armour and the downgrade apply"),
        Style.FIREARMS: _("from a firearm: ballistic armour applies too"),
    }

    def option(how_much: _HowMuch) -> Option[_HowMuch]:
        if how_much.burn:
            label = f"{how_much.damage.total} · {terms.burn(how_much.burn)}"
            return Option(label, how_much, _("aggravated for a vampire"))
        return Option(terms.damage(how_much.damage), how_much, details[how_much.style])

    def options(text: str) -> list[Option[_HowMuch]]:
        amount, _space, word = text.strip().partition(" ")
        burns = terms.burns_named(word)
        if burns and is_number(amount):
            dealt = Damage(lethal=read_number(amount, POSITIVE))
            return [option(_HowMuch(dealt, burn=each)) for each in burns]
        if text.strip() and not is_number(text):
            return [option(_HowMuch(health.read_wounds(text)))]
        points = read_number(text.strip() or "1", POSITIVE)
        lethal = damage_of(Harm.LETHAL, points)
        return [
            *(option(_HowMuch(damage_of(harm, points))) for harm in Harm),
            *(option(_HowMuch(lethal, style)) for style in (Style.WEAPONRY, Style.FIREARMS)),
            *(option(_HowMuch(lethal, burn=each)) for each in Burn),
        ]

    dealt, style, burning = ask(
        ChoiceQuestion(
            key=_HOW_MUCH,
            caption=_("How much"),
            offer=options,
            option_for=option,
            hint=_("A number, or damage such as 2l 1a or 2 fire"),
            rows=7,
            primary=_("Apply"),
            has_default=may_assume_damage(ask.state, members),
        )
    )
    if burning:
        return burn(ask, Damaged(who, dealt, burn=burning))
    return partial(apply_damage, damaged=Damaged(who, dealt, Weapon("", style) if style else None))


def burn(ask: Asker, damaged: Damaged) -> Action:
    return with_fear(ask, "burn", partial(apply_damage, damaged=damaged), damaged.who)


def _healed(healing: _Healing, sheet: RequiemSheet) -> RequiemSheet:
    points = healing.points or POSITIVE.most
    match healing.what:
        case "health":
            return health.with_wounds(sheet, Damage())
        case "willpower":
            return sheets.regain_willpower(sheet, points)
        case "vitae":
            return sheets.regain_vitae(sheet, points)
    return health.heal(sheet, Harm(healing.what), points)


def _of_one_kind(text: str) -> tuple[Harm, int] | None:
    """Read damage such as `4b`."""
    with suppress(Refusal):
        wounds = health.read_wounds(text)
        if len(kinds := [harm for harm in Harm if getattr(wounds, harm)]) == 1:
            return kinds[0], wounds.total
    return None


def heal(ask: Asker, members: Sequence[int]) -> Action:
    members = with_sheets(ask.state, members)
    everyone = ask.state.characters(members)
    all_sheets = [sheet_of(each) for each in everyone]
    marked = [harm for harm in Harm if any(getattr(sheet, harm) for sheet in all_sheets)]
    has_vitae = all(map(sheets.has_vitae, all_sheets))
    pools = ["willpower", *["vitae"] * has_vitae]

    def label(healing: _Healing) -> str:
        what, points, costs_vitae = healing
        if points is None:
            return _("{track} in full").format(track=terms.field(what))
        if what not in tuple(Harm):
            return _("{amount} {track} regained").format(amount=points, track=terms.field(what))
        harm = Harm(what)
        if costs_vitae:
            cost = max(health.vitae_to_heal(sheet, harm, points) for sheet in all_sheets)
            healed = terms.harm(
                harm, min(points, max(getattr(sheet, harm) for sheet in all_sheets))
            )
            return _("{cost} Vitae heals {damage}").format(cost=cost, damage=healed)
        template = _("{damage} healed, with no Vitae spent") if has_vitae else _("{damage} healed")
        return template.format(damage=terms.harm(harm, points))

    def option(healing: _Healing) -> Option[_Healing]:
        return Option(label(healing), healing)

    def options(text: str) -> list[Option[_Healing]]:
        typed = read_number(text, POSITIVE) if is_number(text) else None
        harms, tracks = marked, pools
        if wounds := _of_one_kind(text):
            typed, harms, tracks = wounds[1], [wounds[0]], []
        paid = [
            _Healing(each, typed or VITAE_HEALING[each][1], True)
            for each in harms * has_vitae
            if each in marked
        ]
        by_hand = [_Healing(each, typed or 1) for each in (*harms, *tracks)]
        whole = [] if typed else [_Healing(each) for each in ("health", *pools)]
        if text.strip() and not typed:
            return matching(text, [*map(option, paid + whole)])
        return [*map(option, paid + by_hand + whole)]

    def action(healing: _Healing) -> Action:
        if healing.costs_vitae:
            harm, points = Harm(healing.what), healing.points or 0
            return partial(actions.heal_with_vitae, members=members, harm=harm, points=points)
        return partial(actions.restore, members=members, change=partial(_healed, healing))

    healing = ask_healing(ask, members, _HEALING, options, option, action)
    if healing.costs_vitae:
        allow_despite_state(
            ask, (each.id for each in everyone if not health.is_gone(sheet_of(each)))
        )
    return action(healing)
