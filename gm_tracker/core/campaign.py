"""A new campaign, and changes to its name and settings."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from gm_tracker.core.changes import campaign_changes
from gm_tracker.core.game import Game
from gm_tracker.core.log.events import CampaignChanged
from gm_tracker.core.records import Campaign, key_of
from gm_tracker.core.state import Draft, State
from gm_tracker.core.typed.names import clean_name
from gm_tracker.core.value import Settings


def new_campaign(game: Game, name: str) -> State:
    campaign = Campaign(clean_name(name), game.settings_type())
    return State(game, {key_of(campaign): campaign}, next_id=1)


def configure(
    draft: Draft, name: str, settings: Settings, switches: Mapping[str, bool] = {}
) -> None:
    """`switches` are the campaign's own, which every game has."""
    before = draft.campaign
    fields: dict[str, Any] = {"name": clean_name(name), "settings": settings, **switches}
    draft.put(replace(before, **fields))
    if changes := campaign_changes(before, draft.campaign):
        draft.log(CampaignChanged(changes))
