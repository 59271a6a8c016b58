"""Damage outside an attack, and healing."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.limits import POSITIVE
from gm_tracker.core.numbers import is_number, read_number
from gm_tracker.core.state import Action
from gm_tracker.games.requiem.rules import actions, combat, health, sheets
from gm_tracker.games.requiem.rules.actions import Damaged, apply_damage
from gm_tracker.games.requiem.rules.health import VITAE_HEALING, Damage, damage_of
from gm_tracker.games.requiem.rules.sheets import Harm, RequiemSheet, Style, Weapon, sheet_of
from gm_tracker.games.requiem.text import terms
from gm_tracker.play.choices import ChoiceQuestion
from gm_tracker.play.flow import Asker
from gm_tracker.play.flows.harm import ask_healing, begin_damage, may_assume_damage, with_sheets
from gm_tracker.play.options import Option, matching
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
                _("{damage} healed").format(damage=terms.harm(harm, points)),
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

    def options(text: str) -> list[Option[Action]]:
        if is_number(text):
            return by(read_number(text, POSITIVE))
        paid: list[Option[Action]] = [
            Option(
                _("{cost} Vitae heals {damage}").format(
                    cost=VITAE_HEALING[harm][0], damage=terms.harm(harm, VITAE_HEALING[harm][1])
                ),
                partial(actions.heal_with_vitae, members=members, harm=harm),
            )
            for harm in (marked if has_vitae else ())
        ]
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

    return ask_healing(ask, members, options)
