"""A Hunt or a fight as it was prepared, for copying into a campaign."""

from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.fight import fights, hunts, order
from gm_tracker.core.records import Character, Fight, Hiding, Hunt, Order, Picture, Place, Side
from gm_tracker.core.state import Draft, State
from gm_tracker.core.value import Value


class Role(Value, frozen=True, omit_defaults=True):
    character: Character
    hiding: Hiding | None = None


class ScenePlan(Value, frozen=True, omit_defaults=True):
    name: str
    notes: str = ""
    title: str = ""
    is_scene: bool = True
    pictures: tuple[Picture, ...] = ()
    slots: tuple[tuple[Role, ...], ...] = ()


class Plan(Value, frozen=True, omit_defaults=True):
    scenes: tuple[ScenePlan, ...]
    name: str | None = None
    """With None, its scenes belong to no Hunt."""
    notes: str = ""
    title: str = ""


def of_scene(state: State, fight: Fight) -> ScenePlan:
    """It has no party, everyone else is unhurt, and no clue has been found."""

    def role(character: Character) -> Role:
        place = state.find(Place, fight.id, character.id)
        return Role(cast.fresh_copy(state, character), place.hiding if place else None)

    lineup = map(state.characters, state.get(Order, fight.id).slots)
    slots = (tuple(role(each) for each in slot if each.side is not Side.PARTY) for slot in lineup)
    notes, pictures = fight.notes, fight.pictures
    return ScenePlan(
        fight.name, notes, fight.title, fight.is_scene, pictures, tuple(filter(None, slots))
    )


def of_hunt(state: State, hunt: Hunt) -> Plan:
    scenes = tuple(of_scene(state, each) for each in hunts.scenes(state, hunt))
    return Plan(scenes, hunt.name, hunt.notes, hunt.title)


def carry_out(draft: Draft, plan: Plan) -> None:
    """Whatever is on screen stays there."""
    hunt = None if plan.name is None else hunts.create(draft, plan.name, plan.notes, plan.title)
    with draft.looking_at(None):
        for scene in plan.scenes:
            _stage(draft, scene, hunt)


def _stage(draft: Draft, scene: ScenePlan, hunt: int | None) -> None:
    def enter(role: Role) -> int:
        member = draft.new_id(Character)
        draft.put(replace(role.character, id=member))
        if role.hiding:
            draft.put(Place(draft.fight_id, member, hiding=role.hiding))
        return member

    fights.create(draft, scene.name, scene.notes, scene.is_scene, hunt)
    draft.put(replace(draft.fight, title=scene.title, pictures=scene.pictures))
    slots = tuple(tuple(map(enter, slot)) for slot in scene.slots)
    draft.put(replace(draft.order, slots=draft.order.slots + slots))
    order.slot_in(draft, slots)
