"""The weapons, armour and equipment of a sheet's form."""

from collections.abc import Callable

from msgspec.structs import replace

from gm_tracker.core.typed.names import clean_name
from gm_tracker.games.requiem.rules.health import Burn
from gm_tracker.games.requiem.rules.sheets import (
    BOUNDS,
    MODIFIER,
    Harm,
    RequiemSheet,
    Style,
    Weapon,
)
from gm_tracker.games.requiem.text import terms
from gm_tracker.games.requiem.text.gear import item_text, read_equipment
from gm_tracker.text.language import _
from gm_tracker.ui.widgets.form import Form

_BLANK = Weapon("", Style.WEAPONRY, damage=1)


def weapon_form(form: Form, prefix: str, label: str, weapon: Weapon | None) -> Callable[[], Weapon]:
    weapon = weapon or _BLANK
    styles = {style: _(name) for style, name in terms.STYLES.items()}
    harms = {
        (Harm.BASHING, False, False): terms.field("bashing"),
        (Harm.LETHAL, False, False): terms.field("lethal"),
        (Harm.LETHAL, True, False): terms.burn(Burn.FIRE),
        (Harm.LETHAL, False, True): _("Bane"),
        (Harm.AGGRAVATED, False, False): terms.field("aggravated"),
    }
    form.line(f"{prefix}name", label, weapon.name, stretch=3)
    form.choice(f"{prefix}style", _("Used with"), styles, weapon.style)
    form.end_row()
    form.line(f"{prefix}damage", _("Damage"), weapon.damage)
    form.line(f"{prefix}penalty", _("Initiative"), -weapon.initiative)
    own = (weapon.harm, weapon.is_fire, weapon.is_bane)
    form.choice(
        f"{prefix}harm", _("Deals"), harms, own if own in harms else (weapon.harm, False, False)
    )

    def read() -> Weapon:
        harm, is_fire, is_bane = form.chosen(f"{prefix}harm")
        return Weapon(
            form.read(f"{prefix}name", clean_name),
            form.chosen(f"{prefix}style"),
            form.number(f"{prefix}damage", MODIFIER),
            # Books print it with a minus, and GMs say it without one.
            abs(form.number(f"{prefix}penalty", MODIFIER)),
            harm,
            is_fire,
            weapon.pool,
            is_bane,
        )

    return read


def gear_form(form: Form, sheet: RequiemSheet) -> Callable[[RequiemSheet], RequiemSheet]:
    """Further weapons are added among the powers and attacks."""
    weapons = []
    for at, weapon in enumerate(sheet.weapons or [None]):
        form.end_row()
        weapons.append(
            weapon_form(form, f"weapon{at}/", _("Weapon") if at else _("Weapon in hand"), weapon)
        )
    form.end_row()
    for name in ("armour", "ballistic"):
        form.line(name, terms.field(name), getattr(sheet, name))
    form.end_row()
    hint = _("Sharp suit: gangsters +2, police -2. Shift+Enter starts the next.")
    form.lines(
        "equipment", terms.field("equipment"), "\n".join(map(item_text, sheet.equipment)), hint
    )

    def is_wanted(at: int) -> bool:
        """Numbers that were typed under no name are refused for it, and not dropped."""
        is_typed = any(form.is_typed_in(f"weapon{at}/{each}") for each in ("damage", "penalty"))
        return bool(form.text(f"weapon{at}/name")) or is_typed

    return lambda edited: replace(
        edited,
        weapons=tuple(read() for at, read in enumerate(weapons) if is_wanted(at)),
        armour=form.number("armour", BOUNDS["armour"]),
        ballistic=form.number("ballistic", BOUNDS["ballistic"]),
        equipment=form.read("equipment", read_equipment),
    )
