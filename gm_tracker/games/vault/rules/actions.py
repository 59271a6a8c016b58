"""The Vault's steps: each takes what the GM accepted and writes it to a draft."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.characters.survivors import survivors
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import actions, attacks, conditions
from gm_tracker.core.fight.targets import check_victims
from gm_tracker.core.figures import Figure, affected
from gm_tracker.core.limits import AMOUNT
from gm_tracker.core.log.events import Event, Healed, OfTheSheet
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import Draft
from gm_tracker.games.vault.rules import combat, legality, numbers, wounds
from gm_tracker.games.vault.rules.checks import CheckRoll
from gm_tracker.games.vault.rules.combat import Attack, Strike
from gm_tracker.games.vault.rules.damage import DamageRoll
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.natures import is_gone
from gm_tracker.games.vault.rules.numbers import known
from gm_tracker.games.vault.rules.settings import settings_of
from gm_tracker.games.vault.rules.sheets import (
    Npc,
    Stalker,
    Status,
    sheet_of,
    tracks,
    with_trait,
)


class Checked(Event, frozen=True, tag="check"):
    roll: CheckRoll


class Damaged(Event, frozen=True, kw_only=True, tag="damage"):
    """Damage outside an attack: a throw, raw damage, or a loss of Vitality."""

    who: tuple[Who, ...]
    strike: Strike | None = None
    roll: DamageRoll | None = None
    raw: int | None = None
    lost: int | None = None
    figures: tuple[Figure, ...] = ()
    """How effects gave the Resistances that divide raw damage."""
    overruled: bool = False
    """The GM allowed a blow on a Shadow that V16 forbids."""

    @property
    def dealer(self) -> Who | None:
        return self.strike.attacker if self.strike else None

    @property
    def victims(self) -> tuple[Who, ...]:
        return self.who


class Rested(Event, frozen=True, tag="rest"):
    hours: int


class Binding(Event, frozen=True, tag="binding"):
    roll: CheckRoll
    unbidden: Who


class KarmaChanged(OfTheSheet, frozen=True, tag="karma"):
    """An award, or with a negative `by` Karma that is simply spent."""

    who: tuple[Who, ...]
    by: int
    reason: str = ""


def learn(draft: Draft, traits: Iterable[tuple[int, str, int]]) -> None:
    """Keep the traits that the GM was asked for, each as its member, name and value."""
    learnt: dict[int, Character] = {}
    for member, name, value in traits:
        character = learnt.get(member) or draft.character(member)
        assert isinstance(character.sheet, Stalker)
        learnt[member] = replace(character, sheet=with_trait(character.sheet, name, value))
    cast.edit(draft, *learnt.values())


def apply_check(draft: Draft, roll: CheckRoll) -> None:
    legality.check_traits(draft, roll)
    draft.log(Checked(roll))
    _spend_karma(draft, roll)
    conditions.use_up(draft, roll)


def may_be_bound(character: Character) -> bool:
    return isinstance(character.sheet, Npc) and character.sheet.status is Status.DEFEATED


def apply_binding(draft: Draft, binding: Binding) -> None:
    unbidden, roll = draft.character(binding.unbidden.id), binding.roll
    if not may_be_bound(unbidden):
        raise Refusal(VaultFault.NOBODY_TO_BIND)
    legality.check_traits(draft, roll)
    draft.log(binding)
    if roll.roller:
        actions.spend(draft, roll.roller.id, draft.game.actions[0])
    _spend_karma(draft, roll)
    conditions.use_up(draft, roll)
    if not roll.failed:
        draft.put_sheet(unbidden.id, replace(sheet_of(unbidden), status=Status.BOUND))


def change_karma(draft: Draft, members: Sequence[int], by: int, reason: str) -> None:
    """An award can take it past its full value, which stays as it is."""
    draft.log(KarmaChanged(draft.who(members), by, reason))
    for who in draft.who(members):
        pay(draft, who, "karma", -by)


def drop_mask(draft: Draft, member: int) -> None:
    draft.put_sheet(member, replace(sheet_of(draft.character(member)), masked=False))


def apply_attack(draft: Draft, attack: Attack) -> None:
    if attack.drops_mask:
        drop_mask(draft, attack.strike.attacker.id)
    legality.check_attack(draft, attack)
    draft.log(attack)
    actions.spend_attack(draft, attack.strike.attacker.id, [who.id for who in attack.targets])
    for roll in attack.rolls:
        _spend_karma(draft, roll)
    if attack.damage:
        _land(draft, attack.damage)
    if any(each.name for each in combat.weapons(draft, draft.character(attack.strike.attacker.id))):
        attacks.note_use(draft, attack.strike.attacker.id, attack.strike.weapon)
    conditions.use_up(draft, attack)


def apply_damage(draft: Draft, damaged: Damaged) -> None:
    check_victims(damaged.who)
    AMOUNT.check(damaged.raw or damaged.lost or 0)
    victims = draft.characters(who.id for who in damaged.who)
    combat.check_blow(draft, damaged.strike, [each.id for each in victims], damaged.overruled)
    divisors = {each.who: numbers.resistance(draft, each) for each in victims if damaged.raw}
    damaged = replace(damaged, figures=affected(*divisors.values()))
    draft.log(damaged)
    if damaged.roll:
        legality.check_damage(draft, damaged.roll, damaged.strike, damaged.who, damaged.overruled)
        _land(draft, damaged.roll)
    for who in () if damaged.roll else damaged.who:
        sheet, settings = sheet_of(draft.character(who.id)), settings_of(draft)
        if damaged.raw:
            hurt = wounds.take_damage(sheet, damaged.raw, settings, divisors[who].value)
        else:
            hurt = wounds.lose_vitality(sheet, damaged.lost or 0, settings)
        draft.put_sheet(who.id, hurt)
    conditions.use_up(draft, damaged)


def _land(draft: Draft, roll: DamageRoll) -> None:
    for blow in roll.blows:
        assert blow.target is not None
        sheet = sheet_of(draft.character(blow.target.id))
        hurt = wounds.take_damage(sheet, blow.damage, settings_of(draft), blow.resistance)
        draft.put_sheet(blow.target.id, hurt)


def _spend_karma(draft: Draft, roll: CheckRoll) -> None:
    if roll.karma and roll.check.who:
        pay(draft, roll.check.who, "karma", roll.karma)


def heal(draft: Draft, members: Sequence[int], name: str | None, amount: int = AMOUNT.most) -> None:
    """Restore the track of that name, or every track."""
    AMOUNT.check(amount)
    healed = []
    for character in draft.characters(members):
        sheet = sheet_of(character)
        for each in [name] if name else tracks(sheet):
            sheet = wounds.restore(sheet, each, amount)
        if sheet != character.sheet:
            draft.put_sheet(character.id, sheet)
            healed.append(character.who)
    if not healed:
        first = draft.character(members[0])
        if is_gone(sheet_of(first)):
            raise Refusal(VaultFault.BEYOND_HEALING, name=first.name, status=sheet_of(first).status)
        raise Refusal(Fault.NOTHING_TO_HEAL)
    draft.log(Healed(tuple(healed)))


def rest(draft: Draft, hours: int) -> None:
    draft.log(Rested(hours))
    everyone = (*draft.present, *draft.campaign.regulars, *survivors(draft))
    for character in draft.characters(dict.fromkeys(everyone)):
        if character.sheet is not None:
            draft.put_sheet(character.id, wounds.rest(sheet_of(character), hours))


def pay(draft: Draft, who: Who, track: str, points: int) -> None:
    """Karma is all that the Vault pays with."""
    stalker = draft.character(who.id)
    if (left := known(stalker, track) - points) < 0:
        raise Refusal(VaultFault.NO_KARMA, name=stalker.name)
    draft.put_sheet(who.id, replace(sheet_of(stalker), karma=left))
