"""Equipment as a GM writes it, a line for each item."""

from gm_tracker.core.names import clean_name
from gm_tracker.core.numbers import is_number, read_number, read_ratings
from gm_tracker.rules.requiem.sheets import MODIFIER, Item
from gm_tracker.text.phrases import signed


def item_text(item: Item) -> str:
    listed = ", ".join(f"{label} {signed(dice)}".strip() for label, dice in item.modifiers.items())
    return f"{item.name}: {listed}"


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
