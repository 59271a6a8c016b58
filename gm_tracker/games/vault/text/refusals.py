"""The Vault's refusals in words."""

from gm_tracker.core.errors import Reason, Refusal
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.sheets import Status
from gm_tracker.games.vault.text import terms
from gm_tracker.text.language import N_
from gm_tracker.text.phrases import worded

SENTENCES: dict[Reason, str] = {
    VaultFault.NO_KARMA: N_("{name} has no Karma left."),
    VaultFault.KARMA_USED: N_("Karma buys only one second try on a check."),
    VaultFault.KARMA_NOT_ALLOWED: N_("Karma only buys a second try at a Stalker’s failed check."),
    VaultFault.NO_SECOND_TRY: N_(
        "No Stalker has just failed a check. For an earlier one, correct it in the log, "
        "and spend Karma there."
    ),
    VaultFault.SHADOW_FOR_MORTAL: N_(
        "Only creatures of Essence can attack {target}, a Shadow. {name} is a Mortal."
    ),
    VaultFault.SHADOW_FOR_MASKED: N_(
        "Only creatures of Essence can attack {target}, a Shadow. {name} wears the Mask."
    ),
    VaultFault.THRESHOLD_OUT_OF_REACH: N_(
        "A threshold of {value} is far beyond these dice, which make {most} at most."
    ),
    VaultFault.CAPS_DIFFER: N_(
        "These targets have different caps, so type the faces, not a total."
    ),
    VaultFault.ALREADY_DOWN: N_(
        "{name} is already out of the fight ({status}), so damage does nothing."
    ),
    VaultFault.BEYOND_HEALING: N_(
        "{name} is beyond healing ({status}). Change the state first to overrule that."
    ),
    VaultFault.TRAIT_MISSING: N_("The sheet of {name} lacks a trait that this needs."),
    VaultFault.NOBODY_TO_BIND: N_("Only a defeated Unbidden can be Bound, and none is here."),
    VaultFault.NO_KARMA_TRACK: N_("The sheet of {name} has no Karma."),
    VaultFault.NO_MASK: N_("{name} has no Mask: only Stalkers do."),
    VaultFault.NO_VESSEL: N_("{name} is not a Minion, so has no Vessel to break."),
    VaultFault.NOT_ROLLED: N_("{name} has no attribute called {text} to roll."),
    VaultFault.NOT_AN_ATTACK: N_(
        "“{text}” is no part of an attack such as Revolver (at range, mortal weapon, +2, 4 dice)."
    ),
    VaultFault.NOT_A_STALKER: N_("{name} has fixed numbers: only the players’ Stalkers roll."),
}


def explain(refusal: Refusal) -> str:
    return worded(refusal, SENTENCES, {Status: terms.status})
