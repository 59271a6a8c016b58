"""Adding, editing and removing characters."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import conditions, fights, groups, order, secrets, turns
from gm_tracker.core.fight.targets import are_alike
from gm_tracker.core.limits import BATCH, MOST_COMBATANTS
from gm_tracker.core.log.events import Edited, Exited, Joined, Recurs, Removed
from gm_tracker.core.records import Character, Exit, Place, Side, Slot
from gm_tracker.core.state import Draft, State
from gm_tracker.core.typed.names import Namer, clean_name, fold
from gm_tracker.core.value import Sheet


def names_in_use(state: State, but: int | None = None) -> list[str]:
    members = {*state.present, *state.campaign.regulars}
    return [state.character(member).name for member in members if member != but]


def add(
    draft: Draft, model: Character, count: int = 1, after: int | None = None, of: object = ""
) -> list[int]:
    """Add `count` characters like `model`, numbered if need be, and give their ids.

    With `after`, they follow that combatant in the order until initiative is next rolled.
    """
    model = replace(model, name=clean_name(model.name))
    BATCH.check(count, "count")
    if model.sheet is not None:
        draft.game.check(model.sheet)
    _ensure_fight_for(draft, [model])
    hiding, members = secrets.hiding_of_kind(draft, model.name), _create(draft, {of: model}, count)
    join(draft, members, after)
    if hiding:
        secrets.hide(draft, members, hiding)
    return members


def add_as_named(draft: Draft, model: Character) -> None:
    """A regular's name is refused, where `add` would number it."""
    name = clean_name(model.name)
    if fold(name) in (fold(who.name) for who in draft.who(draft.campaign.regulars)):
        raise Refusal(Fault.NAME_TAKEN, name=name)
    add(draft, model)


def _ensure_fight_for(draft: Draft, models: Sequence[Character]) -> None:
    """Anyone outside the party needs a fight to be in, so one is prepared if there is none."""
    if any(model.side is not Side.PARTY for model in models):
        fights.ensure(draft)


def _create(draft: Draft, models: Mapping[object, Character], count: int) -> list[int]:
    """Make `count` of each, keyed as for `new_id`. Aliases are numbered among public names."""
    is_party = all(model.side is Side.PARTY for model in models.values())
    names = Namer([*names_in_use(draft), *(() if is_party else draft.fight.retired_names)])
    seen = Namer(each.alias or each.name for each in draft.characters(draft.present))
    new = [
        replace(model, id=draft.new_id(Character, of), name=name, alias=alias)
        for of, model in models.items()
        for name, alias in zip(
            names.batch(model.name, count),
            seen.batch(model.alias, count) if model.alias else [""] * count,
            strict=True,
        )
    ]
    for character in new:
        draft.put(character)
    if party := [each.id for each in new if each.side is Side.PARTY]:
        draft.put(replace(draft.campaign, regulars=(*draft.campaign.regulars, *party)))
    return [each.id for each in new]


def group_of_kind(state: State, model: Character) -> Slot | None:
    """A group on the side of `model` that has some of its kind."""
    for slot in state.order.slots if state.in_fight else ():
        if len(slot) > 1 and any(are_alike(each, model) for each in state.characters(slot)):
            return slot
    return None


def reinforce(draft: Draft, member: int, model: Character, count: int) -> list[int]:
    """They share the turn of `member`, so if it has had that, they first act in the next round."""
    added = add(draft, model, count, after=member)
    groups.group(draft, [member, *added])
    return added


def enrol(draft: Draft, characters: Sequence[Character]) -> None:
    """New regulars. Players' characters also join a fight that has yet to start."""
    namer = Namer(names_in_use(draft))
    new = [
        replace(each, id=draft.new_id(Character, of=each.name), name=namer.free(each.name))
        for each in characters
    ]
    regulars = (*draft.campaign.regulars, *(each.id for each in new))
    if len(regulars) > MOST_COMBATANTS:
        raise Refusal(Fault.FIGHT_FULL, most=MOST_COMBATANTS)
    for character in new:
        draft.put(character)
    draft.put(replace(draft.campaign, regulars=regulars))
    if draft.in_fight and not draft.round:
        fights.muster(draft)


def add_regular(draft: Draft, character: Character) -> None:
    """Unlike `add`, it joins no fight that is under way."""
    if character.sheet is not None:
        draft.game.check(character.sheet)
    enrol(draft, [replace(character, name=clean_name(character.name))])
    draft.log(Joined(draft.who(draft.campaign.regulars[-1:])))


def set_absent(draft: Draft, members: Sequence[int], absent: bool) -> None:
    edit(draft, *(replace(each, absent=absent) for each in draft.characters(members)))
    if draft.in_fight and absent:
        _leave_fight(draft, [member for member in members if member in draft.present])


def set_exit(draft: Draft, members: Sequence[int], exit: Exit | None) -> None:
    for member in members:
        draft.put(replace(draft.place(member), exit=exit))
    draft.log(Exited(draft.who(members), exit))


def set_recurring(draft: Draft, members: Sequence[int], recurs: bool) -> None:
    """A recurring character keeps its wounds from fight to fight, as the party does."""
    others = tuple(member for member in draft.campaign.regulars if member not in members)
    draft.put(replace(draft.campaign, regulars=(*others, *members) if recurs else others))
    draft.log(Recurs(draft.who(members), recurs))


def join(draft: Draft, members: Sequence[int], after: int | None = None) -> None:
    """Bring characters into the fight on screen, if there is one."""
    draft.log(Joined(draft.who(members)))
    for character in draft.characters(members):
        if character.absent:
            draft.put(replace(character, absent=False))
    if len({*draft.present, *members}) > MOST_COMBATANTS:
        raise Refusal(Fault.FIGHT_FULL, field="count", most=MOST_COMBATANTS)
    if not draft.in_fight:
        return
    if draft.round:
        draft.put(replace(draft.turn, newcomers=draft.turn.newcomers.union(members)))
    slots, new = draft.order.slots, tuple((member,) for member in members)
    at = len(slots) if after is None else slots.index(draft.order.slot_of(after)) + 1
    draft.put(replace(draft.order, slots=(*slots[:at], *new, *slots[at:])))
    if after is None:
        order.slot_in(draft, new)
        return
    if after in draft.turn.acted:
        draft.put(replace(draft.turn, waiting=draft.turn.waiting.union(members)))


def fresh_copy(state: State, character: Character) -> Character:
    sheet = None if character.sheet is None else state.game.fresh(character.sheet)
    return replace(character, sheet=sheet, conditions=(), absent=False)


def duplicate(draft: Draft, members: Sequence[int]) -> list[int]:
    """A copy is hidden as its original is."""
    models = [fresh_copy(draft, each) for each in draft.characters(members)]
    _ensure_fight_for(draft, models)
    copies = _create(draft, {each.id: each for each in models}, 1)
    join(draft, copies)
    for original, copy in zip(members, copies, strict=True):
        if draft.in_fight and (hiding := draft.place(original).hiding):
            draft.put(replace(draft.place(copy), hiding=hiding))
    return copies


def edit(draft: Draft, *characters: Character, ability: str = "") -> None:
    """The GM's own change to characters, whatever the rules had made of them."""
    changed = [character for character in characters if character != draft.character(character.id)]
    for character in changed:
        put_character(draft, replace(character, name=clean_name(character.name)))
    if changed:
        draft.log(Edited(draft.who(character.id for character in changed), ability))


def edit_sheet(draft: Draft, member: int, sheet: Sheet) -> None:
    edit(draft, replace(draft.character(member), sheet=sheet))


def put_character(draft: Draft, character: Character) -> None:
    member, before = character.id, draft.character(character.id)
    renamed = character.name != before.name
    if renamed and fold(character.name) in map(fold, names_in_use(draft, but=member)):
        raise Refusal(Fault.NAME_TAKEN, field="name", name=character.name)
    if character.sheet is not None:
        draft.game.check(character.sheet)
    fixed = order.fixed_initiative(draft, member)
    draft.put(character)
    if character.side is Side.PARTY and member not in draft.campaign.regulars:
        draft.put(replace(draft.campaign, regulars=(*draft.campaign.regulars, member)))
    is_fixed_anew = fixed != order.fixed_initiative(draft, member)
    is_neutral_anew = (before.side is Side.NEUTRAL) != (character.side is Side.NEUTRAL)
    if draft.in_fight and member in draft.present and (is_fixed_anew or is_neutral_anew):
        order.forget_initiative(draft, [member])
        order.slot_in(draft, [draft.order.slot_of(member)])


def remove(draft: Draft, members: Sequence[int]) -> None:
    """Out of a fight, the party's characters stay in the campaign. With no fight they leave it."""
    draft.log(Removed(draft.who(members)))
    campaign = draft.campaign
    if draft.in_fight:
        _leave_fight(draft, members)
        regulars = tuple(member for member in members if member in campaign.regulars)
        draft.put(replace(draft.fight, left_out=draft.fight.left_out + regulars))
    else:
        for fight in draft.fight_ids:
            draft.put(replace(campaign, fight=fight))
            _leave_fight(draft, [member for member in members if member in draft.present])
        staying = tuple(member for member in campaign.regulars if member not in members)
        draft.put(replace(campaign, regulars=staying))
    fights.forget(draft, members)


def _leave_fight(draft: Draft, members: Collection[int]) -> None:
    if not members:
        return
    fight, was = draft.fight, draft.order
    still_acting = [member for member in turns.acting(draft) if member not in members]
    slots = (tuple(member for member in slot if member not in members) for slot in was.slots)
    given = {member: n for member, n in was.initiative.items() if member not in members}
    draft.put(replace(was, slots=tuple(filter(None, slots)), initiative=given))
    if draft.round:
        names = (who.name for who in draft.who(members))
        draft.put(replace(fight, retired_names=(*fight.retired_names, *names)))
    for member in members:
        draft.delete(Place, fight.id, member)
    held = draft.turn.current is not None
    turn = turns.only(draft.turn, frozenset(draft.present))
    draft.put(replace(turn, current=still_acting[0] if still_acting else None))
    conditions.expire_with_departure(draft, members)
    if held and not still_acting and not fight.ended:
        turns.pass_vacant_turn(draft)
