"""Damage outside an attack, and healing."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.limits import POSITIVE
from gm_tracker.core.state import Action
from gm_tracker.core.typed.numbers import is_number, read_number
from gm_tracker.games.requiem.flows.fallen import allow_despite_state
from gm_tracker.games.requiem.rules import actions, combat, health, sheets
from gm_tracker.games.requiem.rules.actions import Damaged, apply_damage
from gm_tracker.games.requiem.rules.health import VITAE_HEALING, Damage, damage_of
from gm_tracker.games.requiem.rules.sheets import Harm, RequiemSheet, Style, Weapon, sheet_of
from gm_tracker.games.requiem.text import terms
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.harm import ask_healing, begin_damage, may_assume_damage, with_sheets
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.options import Option, matching
from gm_tracker.text.language import _


def damage(ask: Asker, members: Sequence[int]) -> Action:
    who = ask.state.who(begin_damage(ask, members, combat.check_hurtable))

    def option(dealt: Damage, detail: str, weapon: Weapon | None = None) -> Option[Action]:
        return Option(
            terms.damage(dealt), partial(apply_damage, damaged=Damaged(who, dealt, weapon)), detail
        )

    def options(text: str) -> list[Option[Action]]:
        as_it_is = _("marked as it is")
        if text.strip() and not is_number(text):
            return [option(health.read_wounds(text), as_it_is)]
        points = read_number(text.strip() or "1", POSITIVE)
        lethal = damage_of(Harm.LETHAL, points)
        return [
            *(option(damage_of(harm, points), as_it_is) for harm in Harm),
            option(
                lethal,
                _("from a weapon: armour and the downgrade apply"),
                Weapon("", Style.WEAPONRY),
            ),
            option(
                lethal,
                _("from a firearm: ballistic armour applies too"),
                Weapon("", Style.FIREARMS),
            ),
        ]

    hint = _("A number, or damage such as 2l 1a")
    return ask(
        ChoiceQuestion(
            key="amount",
            caption=_("How much"),
            offer=options,
            hint=hint,
            primary=_("Apply"),
            has_default=may_assume_damage(ask.state, members),
        )
    )


def heal(ask: Asker, members: Sequence[int]) -> Action:
    members = with_sheets(ask.state, members)
    all_sheets = [sheet_of(each) for each in ask.state.characters(members)]
    marked = [harm for harm in Harm if any(getattr(sheet, harm) for sheet in all_sheets)]
    has_vitae = all(map(sheets.has_vitae, all_sheets))

    def by_hand(label: str, change: Callable[[RequiemSheet], RequiemSheet]) -> Option[Action]:
        return Option(label, partial(actions.restore, members=members, change=change))

    def by(points: int) -> list[Option[Action]]:
        regained = _("{amount} {track} regained")
        found = [
            by_hand(
                (
                    _("{damage} healed, with no Vitae spent") if has_vitae else _("{damage} healed")
                ).format(damage=terms.harm(harm, points)),
                partial(health.heal, harm=harm, points=points),
            )
            for harm in marked
        ]
        found.append(
            by_hand(
                regained.format(amount=points, track=terms.field("willpower")),
                partial(sheets.regain_willpower, points=points),
            )
        )
        if has_vitae:
            found.append(
                by_hand(
                    regained.format(amount=points, track=terms.field("vitae")),
                    partial(sheets.regain_vitae, points=points),
                )
            )
        return found

    def with_vitae(harm: Harm, points: int) -> Option[Action]:
        cost = max(health.vitae_to_heal(sheet, harm, points) for sheet in all_sheets)
        healed = min(points, max(getattr(sheet, harm) for sheet in all_sheets))
        label = _("{cost} Vitae heals {damage}").format(cost=cost, damage=terms.harm(harm, healed))
        return Option(
            label, partial(actions.heal_with_vitae, members=members, harm=harm, points=points)
        )

    def options(text: str) -> list[Option[Action]]:
        typed = read_number(text, POSITIVE) if is_number(text) else None
        paid = [with_vitae(harm, typed or VITAE_HEALING[harm][1]) for harm in marked if has_vitae]
        if typed:
            return paid + by(typed)
        in_full = _("{track} in full")
        whole = [
            by_hand(
                in_full.format(track=terms.field("health")),
                partial(health.with_wounds, marked=Damage()),
            ),
            by_hand(
                in_full.format(track=terms.field("willpower")), partial(replace, willpower=None)
            ),
        ]
        if has_vitae:
            whole.append(
                by_hand(
                    in_full.format(track=terms.field("vitae")),
                    partial(sheets.regain_vitae, points=POSITIVE.most),
                )
            )
        return matching(text, paid + whole) if text.strip() else paid + by(1) + whole

    action = ask_healing(ask, members, options)
    if isinstance(action, partial) and action.func is actions.heal_with_vitae:
        allow_despite_state(
            ask,
            (
                each.id
                for each in ask.state.characters(members)
                if not health.is_gone(sheet_of(each))
            ),
        )
    return action
