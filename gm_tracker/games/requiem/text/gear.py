"""Equipment and weapons as a GM writes them."""

import re

from gm_tracker.core.errors import Refusal
from gm_tracker.core.typed.names import clean_name, fold
from gm_tracker.core.typed.numbers import is_number, read_number, read_ratings
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.sheets import MODIFIER, Harm, Item, Style, Weapon
from gm_tracker.text.phrases import labelled, signed

_WEAPON = re.compile(r"(.{1,80}?) ?([+-] ?[0-9]+) ?\((.*)\)")
_STYLES = {style.value: style for style in Style} | {
    "bagarre": Style.BRAWL,
    "melee": Style.WEAPONRY,
    "lancer": Style.THROWN,
    "armes a feu": Style.FIREARMS,
}
_MARKS = {"fire": "fire", "feu": "fire", "bane": "bane"}
_HARMS = {harm.value: harm for harm in Harm} | {
    "contondant": Harm.BASHING,
    "letal": Harm.LETHAL,
    "aggrave": Harm.AGGRAVATED,
}


def item_text(item: Item) -> str:
    listed = ", ".join(f"{label} {signed(dice)}".strip() for label, dice in item.modifiers.items())
    return labelled(item.name, listed)


def read_equipment(text: str) -> tuple[Item, ...]:
    """`Suit: gangsters +2, police -2`, or `Lockpicks +2` for a modifier with no label."""
    items = []
    for line in filter(str.strip, text.splitlines()):
        name, colon, rest = line.partition(":")
        if not colon:
            items += [Item(each, {"": dice}) for each, dice in read_ratings(line, MODIFIER).items()]
        elif is_number(rest, signed=True):
            items.append(Item(clean_name(name), {"": read_number(rest, MODIFIER)}))
        else:
            items.append(Item(clean_name(name), read_ratings(rest, MODIFIER)))
    return tuple(items)


def weapon_text(weapon: Weapon) -> str:
    words = [weapon.style.value, *([weapon.harm.value] if weapon.harm is not Harm.LETHAL else [])]
    words += ["fire"] * weapon.is_fire + ["bane"] * weapon.is_bane
    words += [f"init -{weapon.initiative}"] * bool(weapon.initiative)
    return f"{weapon.name} {weapon.damage:+} ({', '.join(words)})"


def read_weapons(text: str) -> tuple[Weapon, ...]:
    """`Pistol +1 (firearms); Torch +0 (weaponry, fire, init -1)`."""
    weapons = []
    for item in filter(None, map(str.strip, re.split("[;\n]", text))):
        found = _WEAPON.fullmatch(item)
        words = [fold(word).strip() for word in found[3].split(",")] if found else []
        penalties = [word for word in words if re.fullmatch(r"init\w* ?-?[0-9]", word)]
        styles = [_STYLES[word] for word in words if word in _STYLES]
        harms = [_HARMS[word] for word in words if word in _HARMS]
        marks = [_MARKS[word] for word in words if word in _MARKS]
        if not found or len(styles) != 1 or len(styles + harms + penalties + marks) != len(words):
            raise Refusal(RequiemFault.NOT_A_WEAPON, text=item)
        penalty = int(penalties[0][-1]) if penalties else 0
        harm = harms[0] if harms else Harm.LETHAL
        weapons.append(
            Weapon(
                clean_name(found[1]),
                styles[0],
                read_number(found[2], MODIFIER),
                penalty,
                harm,
                is_fire="fire" in marks,
                is_bane="bane" in marks,
            )
        )
    return tuple(weapons)
