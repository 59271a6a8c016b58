"""The game's terms."""

from collections.abc import Callable

from gm_tracker.core.typed.names import fold
from gm_tracker.core.value import Sheet
from gm_tracker.games.vault.rules.damage import HIGH_MORALE, LOW_MORALE, Cap, CapLine
from gm_tracker.games.vault.rules.game import RULES
from gm_tracker.games.vault.rules.sheets import SKILLS, Nature, Status, as_vault
from gm_tracker.text.figures import causes
from gm_tracker.text.games import words_for
from gm_tracker.text.language import N_, _, pgettext
from gm_tracker.text.phrases import signed

TRAITS = {
    "dexterity": N_("Dexterity"),
    "strength": N_("Strength"),
    "resistance": N_("Resistance"),
    "awareness": N_("Awareness"),
    "insight": N_("Insight"),
    "presence": N_("Presence"),
    "willpower": N_("Willpower"),
    "vitality": N_("Vitality"),
    "karma": N_("Karma"),
    "full_resistance": N_("Full Resistance"),
    "full_vitality": N_("Full Vitality"),
    "full_karma": N_("Full Karma"),
    "initiative": N_("Initiative"),
    "defence": N_("Defence"),
    "damage": N_("Damage"),
    "attack": N_("Attack"),
    "defend": N_("Defend"),
    "evoke": N_("Evoke"),
    "mask": N_("Mask"),
    "bind": N_("Bind"),
    "banish": N_("Banish"),
}
NATURES = {
    Nature.MORTAL: N_("Mortal"),
    Nature.SHADOW: N_("Shadow"),
    Nature.AWAKENED_SHADOW: N_("Awakened Shadow"),
    Nature.MINION: N_("Minion"),
    Nature.UNBIDDEN: N_("Unbidden"),
    Nature.STALKER: N_("Stalker"),
}
STATUSES = {
    Status.STANDING: N_("Standing"),
    Status.UNCONSCIOUS: N_("Unconscious"),
    Status.DEAD: N_("Dead"),
    Status.DEPARTED: N_("Departed"),
    Status.VESSEL_DESTROYED: N_("Vessel destroyed"),
    Status.DEFEATED: N_("Defeated: may be Bound"),
    Status.BOUND: N_("Bound"),
}
RUNGS = {
    "routine": N_("Routine"),
    "easy": N_("Easy"),
    "average": N_("Average"),
    "hard": N_("Hard"),
    "very_hard": N_("Very hard"),
}
SETTINGS = {
    "karma_once": N_("Karma buys only one second try on a check"),
    "initiative_every_round": N_("Initiative is rolled every round"),
    "vessel_absorbs": N_("A Minion’s Vessel absorbs the blow that breaks it"),
    "overflow_divided": N_("Damage to a Mortal’s Resistance is divided like any other"),
    "overflow_same_blow": N_("What is left of the blow that fells a Mortal comes off Resistance"),
    "karma_needs_gm": N_("Karma asked for from a phone needs the GM’s Enter"),
    "karma_for_attacks": N_("Karma is offered for attacks"),
    "karma_for_defences": N_("Karma is offered for defences"),
    "karma_for_powers": N_("Karma is offered for using or resisting a power"),
    "karma_for_others": N_("Karma is offered for other checks"),
}
_CONDITIONS = {
    "demoralised": N_("Demoralised"),
    "terrified": N_("Terrified"),
    "inspired": N_("Inspired"),
    "trained": N_("Trained"),
    "grouped": N_("In a group"),
}


def title() -> str:
    return _("The Whispering Vault")


def trait(name: str) -> str:
    """The game's word for a trait, or the GM's own for one that the GM named."""
    return _(TRAITS[name]) if name in TRAITS else name


def own_trait(name: str) -> str:
    """A Stalker's trait. French names the Attack skill and a fixed Attack differently."""
    return pgettext("skill", "Attack") if name == "attack" else trait(name)


def skill_key(typed: str) -> str:
    """What a typed skill is stored under, so that "attack" is always the game's Attack."""
    known = (key for key in SKILLS if fold(typed) in (key, fold(own_trait(key))))
    # A skill that is called like an attribute must not be taken for it.
    return next(known, typed.capitalize() if typed in TRAITS else typed)


def nature(which: Nature) -> str:
    return _(NATURES[which])


def status(key: str) -> str:
    return _(STATUSES[Status(key)])


_SHORT_NAMES: dict[str, Callable[[], str]] = {
    "dexterity": lambda: pgettext("Dexterity", "Dex"),
    "strength": lambda: pgettext("Strength", "Str"),
    "resistance": lambda: pgettext("Resistance", "Res"),
    "awareness": lambda: pgettext("Awareness", "Awa"),
    "insight": lambda: pgettext("Insight", "Ins"),
    "presence": lambda: pgettext("Presence", "Pre"),
    "willpower": lambda: pgettext("Willpower", "Wil"),
    "vitality": lambda: pgettext("Vitality", "Vit"),
    "initiative": lambda: _("Init"),
    "damage": lambda: pgettext("Damage", "Dmg"),
    "karma": lambda: _("Karma"),
    "attack": lambda: pgettext("Attack", "Att"),
    "defence": lambda: pgettext("Defence", "Def"),
    "defend": lambda: pgettext("Defend", "Def"),
}


def short(name: str) -> str:
    return _SHORT_NAMES[name]()


def kind(sheet: Sheet) -> str:
    return nature(as_vault(sheet).nature)


def action(key: str) -> str:
    return {"major": _("Major action"), "minor": _("Minor action")}[key]


def spent_title() -> str:
    return _("Karma spent")


def condition(key: str) -> str:
    return _(_CONDITIONS[key])


def cap_reasons(cap: Cap) -> list[str]:
    def morale(words: tuple[str, ...]) -> str:
        return ", ".join(condition(word) for word in cap.morale if word in words) or _("Morale")

    labels = {
        CapLine.MORTAL_AGAINST_ESSENCE: _("Mortal against Essence"),
        CapLine.LOW_MORALE: morale(LOW_MORALE),
        CapLine.HIGH_MORALE: morale(HIGH_MORALE),
        CapLine.PROXIMITY: _("Law of Proximity"),
        CapLine.UNAWAKENED_SHADOW: _("Shadow not awakened"),
    }
    reasons = [f"{labels[line]} {signed(line.change)}" for line in cap.lines]
    if cap.figure and cap.figure.modifiers:
        reasons.append(causes(words_for(RULES), cap.figure))
    if cap.overruled:
        reasons.append(_("GM’s ruling {change}").format(change=signed(cap.overruled)))
    return reasons


def tie(reason: str) -> str:
    return {"party": _("players’ characters go first"), "insight": _("the higher Insight")}[reason]
