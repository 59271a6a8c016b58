"""Keeping a name that is behind an alias secret, as characters come, go and are renamed."""

from zlib import crc32

from msgspec.structs import replace

from gm_tracker.core.fight.true_names import OWNER, TrueNames, aliases
from gm_tracker.core.records import Character, Creature, FormerName, Record, Side
from gm_tracker.core.state import Draft
from gm_tracker.core.typed.names import fold, stem


def follow_names(draft: Draft, is_correction: bool) -> None:
    """End each step with this. A correction's own steps have given their aliases already."""
    renamed, has_aliased = list[Character](), False
    for key, record in draft.writes().items():
        before = draft.base.records.get(key)
        if isinstance(before, FormerName):  # No correction makes a name less secret.
            draft.put(before)
        (name, alias), (new_name, new_alias) = _names(before), _names(record)
        if alias and name != new_name:
            _remember(draft, name, alias)
        if isinstance(record, Character) and name != new_name:
            renamed.append(record)
        has_aliased |= bool(new_alias) and (name, alias) != (new_name, new_alias)
    if (renamed or has_aliased) and not is_correction and (covers := aliases(draft)):
        is_newly_secret = covers.keys() - aliases(draft.base).keys()
        _alias_namesakes(draft, draft.every(Character) if is_newly_secret else renamed, covers)


def _names(record: Record | None) -> tuple[str, str]:
    bearer = record.model if isinstance(record, Creature) else record
    return (bearer.name, bearer.alias) if isinstance(bearer, Character) else ("", "")


def _remember(draft: Draft, name: str, alias: str) -> None:
    """None is ever changed, so that a step writes the same whenever it is replayed."""
    former = FormerName(crc32(stem(name).encode()), stem(name), stem(alias))
    if not (draft.find(FormerName, former.id) or draft.base.find(FormerName, former.id)):
        draft.put(former)


def _alias_namesakes(draft: Draft, characters: list[Character], covers: dict[str, str]) -> None:
    """The Hound of Vorm gets one. A Cultist, who only shares a word with their leader, does not."""
    secret, whole = TrueNames(covers), [f" {fold(name)} " for name in covers]
    for each in (each for each in characters if not (each.alias or each.side is Side.PARTY)):
        owners, padded = OWNER.findall(each.name), f" {fold(each.name)} "
        if any(name in padded for name in whole) or any(secret.covered(e) != e for e in owners):
            draft.put(replace(each, alias=secret.covered(each.name)))
