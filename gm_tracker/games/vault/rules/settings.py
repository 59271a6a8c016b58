"""The readings that a Vault campaign can switch."""

from gm_tracker.core.state import State
from gm_tracker.core.value import Settings, Value


class VaultSettings(Settings, Value, frozen=True):
    karma_once: bool = True  # V5
    karma_needs_gm: bool = False  # V5
    karma_for_attacks: bool = True  # V5
    karma_for_defences: bool = True  # V5
    karma_for_powers: bool = True  # V5
    karma_for_others: bool = True  # V5
    initiative_every_round: bool = True  # V6
    vessel_absorbs: bool = False  # V15
    overflow_divided: bool = True  # V17
    overflow_same_blow: bool = True  # V17


def settings_of(state: State) -> VaultSettings:
    settings = state.campaign.settings
    assert isinstance(settings, VaultSettings)
    return settings
