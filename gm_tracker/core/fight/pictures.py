"""The pictures of the scene on screen, and the one that players are shown."""

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.log.events import PictureChange, PictureChanged
from gm_tracker.core.records import Character, Creature, Fight, Picture
from gm_tracker.core.state import Draft, State


def keep(draft: Draft, picture: Picture) -> None:
    """The same picture again only takes the new caption."""
    known = {each.digest: each for each in (*draft.fight.pictures, picture)}
    draft.put(replace(draft.fight, pictures=tuple(known.values())))
    draft.log(PictureChanged(picture.caption, PictureChange.KEPT))


def _picture(state: State, digest: str) -> Picture:
    for picture in state.fight.pictures:
        if picture.digest == digest:
            return picture
    raise Refusal(Fault.NEVER_CAME)


def show(draft: Draft, digest: str, is_shown: bool) -> None:
    change = PictureChange.SHOWN if is_shown else PictureChange.TAKEN_AWAY
    draft.log(PictureChanged(_picture(draft, digest).caption, change))
    if is_shown or draft.fight.showing == digest:
        draft.put(replace(draft.fight, showing=digest if is_shown else ""))


def delete(draft: Draft, digest: str) -> None:
    fight, picture = draft.fight, _picture(draft, digest)
    others = tuple(each for each in fight.pictures if each != picture)
    showing = "" if fight.showing == digest else fight.showing
    draft.put(replace(fight, pictures=others, showing=showing))
    draft.log(PictureChanged(picture.caption, PictureChange.DELETED))


def in_use(state: State) -> set[str]:
    """Give the digest of every portrait and picture."""
    everyone = (*state.every(Character), *(each.model for each in state.every(Creature)))
    of_scenes = {each.digest for fight in state.every(Fight) for each in fight.pictures}
    return {each.portrait for each in everyone if each.portrait} | of_scenes
