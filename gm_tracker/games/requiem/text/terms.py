"""The game's terms."""

from collections.abc import Callable

from gm_tracker.core.typed.names import fold
from gm_tracker.core.value import Sheet
from gm_tracker.games.requiem.rules.beast import DERANGEMENT, Frenzy
from gm_tracker.games.requiem.rules.health import Burn, Damage
from gm_tracker.games.requiem.rules.holds import GRAPPLING, PINNED
from gm_tracker.games.requiem.rules.sheets import (
    Harm,
    Kind,
    Status,
    Style,
    Urge,
    Weapon,
    as_requiem,
)
from gm_tracker.games.requiem.text.traits import trait_name
from gm_tracker.text.language import N_, _, in_every_language, ngettext, pgettext

FIELDS = {
    "kind": N_("Kind"),
    "size": N_("Size"),
    "health": N_("Health"),
    "extra_health": N_("Extra Health boxes"),
    "defense": N_("Defense"),
    "initiative": N_("Initiative"),
    "willpower": N_("Willpower"),
    "full_willpower": N_("Full Willpower"),
    "bashing": N_("Bashing"),
    "lethal": N_("Lethal"),
    "aggravated": N_("Aggravated"),
    "vitae": N_("Vitae"),
    "beats": N_("Beats"),
    "experience": N_("Experience"),
    "beast_dice": N_("Beast dice"),
    "urge": N_("Special dice"),
    "armour": N_("Armour"),
    "ballistic": N_("Ballistic"),
    "banes": N_("Banes"),
    "weapons": N_("Weapons"),
    "powers": N_("Powers"),
    "equipment": N_("Equipment"),
    "skills": N_("Skills"),
    "disciplines": N_("Disciplines"),
    "trauma_dice": N_("Trauma dice"),
    "clan": N_("Clan"),
    "covenant": N_("Covenant"),
    "specialties": N_("Specialties"),
    "merits": N_("Merits"),
    "derangement": N_("Derangement"),
    "afflictions": N_("Effects of Banes"),
    "ghoul_table": N_("Ghouls’ Beast dice by Vitae"),
    "beast_table": N_("Beast dice by Vitae"),
    "trauma_table": N_("Trauma dice by Willpower"),
}
KINDS = {
    Kind.VAMPIRE: N_("Vampire"),
    Kind.GHOUL: N_("Ghoul"),
    Kind.MORTAL: N_("Mortal"),
    Kind.WEREWOLF: N_("Werewolf"),
    Kind.OTHER: N_("Other"),
}
STATUSES = {
    Status.STANDING: N_("Standing"),
    Status.UNCONSCIOUS: N_("Unconscious"),
    Status.BLEEDING_OUT: N_("Bleeding out"),
    Status.TORPOR: N_("Torpor"),
    Status.DEAD: N_("Dead"),
    Status.DESTROYED: N_("Destroyed"),
}
URGES = {
    None: N_("By kind"),
    Urge.NONE: N_("None"),
    Urge.BEAST: N_("Beast dice"),
    Urge.TRAUMA: N_("Trauma dice"),
}
STYLES = {
    Style.BRAWL: N_("Brawl"),
    Style.WEAPONRY: N_("Weaponry"),
    Style.THROWN: N_("Thrown"),
    Style.FIREARMS: N_("Firearms"),
}
SETTINGS = {
    "chance_on_eight": N_("A chance die succeeds on 8 or more, not only on 0"),
    "control_rounds_up": N_("The control roll rounds half of Humanity up, not down"),
    "disciplines_always": N_("Vigor, Resilience and Celerity always count"),
    "table_first": N_("A table of Beast dice overrules the count on a sheet"),
}


def title() -> str:
    return _("Vampire: the Requiem")


def field(name: str) -> str:
    return _(FIELDS[name]) if name in FIELDS else trait_name(name)


_SHORT_NAMES: dict[str, Callable[[], str]] = {
    "intelligence": lambda: pgettext("Intelligence", "Int"),
    "wits": lambda: pgettext("Wits", "Wits"),
    "resolve": lambda: pgettext("Resolve", "Res"),
    "strength": lambda: pgettext("Strength", "Str"),
    "dexterity": lambda: pgettext("Dexterity", "Dex"),
    "stamina": lambda: pgettext("Stamina", "Sta"),
    "presence": lambda: pgettext("Presence", "Pre"),
    "manipulation": lambda: pgettext("Manipulation", "Man"),
    "composure": lambda: pgettext("Composure", "Com"),
    "humanity": lambda: pgettext("Humanity", "Hum"),
    "brawl": lambda: pgettext("Brawl", "Brawl"),
    "weaponry": lambda: pgettext("Weaponry", "Weap"),
    "athletics": lambda: pgettext("Athletics", "Athl"),
    "firearms": lambda: pgettext("Firearms", "Guns"),
    "pool": lambda: pgettext("short", "Pool"),
    "initiative": lambda: _("Init"),
    "defense": lambda: pgettext("Defense", "Def"),
    "willpower": lambda: pgettext("Willpower", "WP"),
    "vitae": lambda: _("Vitae"),
    "beast_dice": lambda: pgettext("Beast or Trauma dice", "Beast"),
}


def short(name: str) -> str:
    return _SHORT_NAMES[name]() if name in _SHORT_NAMES else field(name)


def kind(sheet: Sheet) -> str:
    return _(KINDS[as_requiem(sheet).kind])


def status(key: str) -> str:
    return _(STATUSES[Status(key)])


def action(key: str) -> str:
    return {"action": _("Action"), "move": _("Move"), "dodging": _("Dodge")}[key]


def spent_title() -> str:
    """It also counts what a Bestial failure takes."""
    return _("Willpower used up")


def condition(key: str) -> str:
    names: dict[str, str] = {
        Frenzy.RAGE: _("Frenzy of rage"),
        Frenzy.HUNGER: _("Frenzy of hunger"),
        Frenzy.FEAR: _("Frenzy of fear"),
        DERANGEMENT: _("Derangement"),
        GRAPPLING: _("In a hold"),
        PINNED: _("Pinned"),
    }
    return names.get(key) or trait_name(key)


def burn(which: Burn) -> str:
    return _("Fire") if which is Burn.FIRE else _("Sunlight")


def burns_named(typed: str) -> list[Burn]:
    """In either language, from its first letter on."""

    def is_meant(which: Burn) -> bool:
        spellings = in_every_language(lambda: fold(burn(which)))
        return any(each.startswith(fold(typed.strip())) for each in spellings)

    return [each for each in Burn if typed.strip() and is_meant(each)]


def range_name(cost: int) -> str:
    return (_("Short range"), _("Medium range"), _("Long range"))[cost]


def concealment(cost: int) -> str:
    return (_("In the open"), _("Barely concealed"), _("Half concealed"), _("Well concealed"))[cost]


def beats(count: int) -> str:
    return ngettext("{count} Beat", "{count} Beats", count).format(count=count)


def experience(points: int) -> str:
    return _("{count} Experience").format(count=points)


def special_dice(urge: Urge, count: int) -> str:
    if urge is Urge.TRAUMA:
        return ngettext("{count} Trauma die", "{count} Trauma dice", count).format(count=count)
    return ngettext("{count} Beast die", "{count} Beast dice", count).format(count=count)


def harm(which: Harm, count: int) -> str:
    match which:
        case Harm.BASHING:
            template = ngettext("{count} bashing", "{count} bashing", count)
        case Harm.LETHAL:
            template = ngettext("{count} lethal", "{count} lethal", count)
        case Harm.AGGRAVATED:
            template = ngettext("{count} aggravated", "{count} aggravated", count)
    return template.format(count=count)


def damage(dealt: Damage) -> str:
    parts = [harm(each, getattr(dealt, each)) for each in reversed(Harm) if getattr(dealt, each)]
    return ", ".join(parts) or _("no damage")


def short_damage(dealt: Damage) -> str:
    """`1a 2l 3b`, as it is typed."""
    initials = {
        Harm.AGGRAVATED: "a",
        Harm.LETHAL: "l",
        Harm.BASHING: pgettext("initial of bashing", "b"),
    }
    return " ".join(
        f"{getattr(dealt, each)}{initial}"
        for each, initial in initials.items()
        if getattr(dealt, each)
    )


def deals(which: Weapon) -> str:
    is_fire = which.is_fire and which.harm is Harm.LETHAL
    return burn(Burn.FIRE) if is_fire else field(which.harm)


def weapon(which: Weapon) -> str:
    unnamed = {
        Style.BRAWL: _("Unarmed"),
        Style.WEAPONRY: _("Another weapon"),
        Style.THROWN: _("Something thrown"),
        Style.FIREARMS: _("Another firearm"),
    }
    return which.name or (_("Something burning") if which.is_fire else unnamed[which.style])


def tie(reason: str) -> str:
    return {"modifier": _("the higher modifier")}[reason]
