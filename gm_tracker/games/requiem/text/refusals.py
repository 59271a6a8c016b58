"""Requiem's refusals in words."""

from gm_tracker.core.errors import Reason, Refusal
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.sheets import Status
from gm_tracker.games.requiem.text import terms
from gm_tracker.text.language import N_
from gm_tracker.text.phrases import worded

SENTENCES: dict[Reason, str] = {
    RequiemFault.NO_WILLPOWER: N_("{name} has no Willpower left."),
    RequiemFault.WILLPOWER_USED: N_("Only one point of Willpower can be spent on a roll."),
    RequiemFault.WILLPOWER_NOT_ALLOWED: N_("Willpower cannot be spent on this roll."),
    RequiemFault.NO_VITAE: N_("{name} has {has} Vitae, and this needs {needs}."),
    RequiemFault.TOO_MUCH_VITAE: N_("Blood Potency {potency} holds {most} Vitae at most."),
    RequiemFault.TOO_MUCH_DAMAGE: N_("{marked} boxes of damage do not fit on a track of {boxes}."),
    RequiemFault.BEAST_UNSET: N_("The Beast or Trauma dice of {name} are not set."),
    RequiemFault.ONE_OPPONENT: N_("A roll is opposed by one other roll. Name only one."),
    RequiemFault.ENDLESS: N_(
        "These dice were still being thrown again after {waves} waves, so the roll stops."
    ),
    RequiemFault.TOO_MANY_SUCCESSES: N_(
        "{total} successes are too many to call for this pool. For faces, leave out the =."
    ),
    RequiemFault.WILLPOWER_LATER: N_("Enter the rest of these dice first, then spend Willpower."),
    RequiemFault.FOLLOWS_TABLE: N_(
        "In this campaign’s settings, the table overrules a sheet’s count."
    ),
    RequiemFault.NOT_WOUNDS: N_("“{text}” is not damage such as 2b 1l 1a."),
    RequiemFault.NOT_A_WEAPON: N_("“{text}” is not a weapon such as Pistol +1 (firearms)."),
    RequiemFault.NOT_A_TABLE: N_(
        "“{text}” is not a row such as 1-3: 2, with the points and then the dice."
    ),
    RequiemFault.TABLE_OVERLAPS: N_("Two rows both cover {points}."),
    RequiemFault.ALREADY_HELD: N_("{name} is already in a hold."),
    RequiemFault.NO_HOLD: N_("{name} is in no hold."),
    RequiemFault.ONE_HOLD: N_("A grab has one target. Name only one."),
    RequiemFault.NO_POOL: N_("Type traits such as dex+fire, or a number of dice."),
    RequiemFault.NO_THIRST: N_(
        "{name} is neither a vampire nor a ghoul. Select the one who feeds."
    ),
    RequiemFault.NOBODY_SLEEPS: N_("There is nobody in the party for the day to pass over."),
    RequiemFault.NOT_A_SPECIALTY: N_(
        "“{text}” is not a skill with its specialty, such as Brawl (Biting)."
    ),
    RequiemFault.NEARLY_A_TRAIT: N_("“{text}” is nearly {known}. Which is meant?"),
    RequiemFault.ONE_DERANGEMENT: N_(
        "A sheet has one Derangement. Put commas between its effects."
    ),
    RequiemFault.ALREADY_GONE: N_(
        "{name} is beyond harm or help ({status}). Change the state first to overrule that."
    ),
}


def explain(refusal: Refusal) -> str:
    return worded(refusal, SENTENCES, {Status: terms.status})
