"""A new campaign, and changes to its name and settings."""

from msgspec.structs import replace

from gm_tracker.core.changes import campaign_changes
from gm_tracker.core.game import Game
from gm_tracker.core.log.events import CampaignChanged
from gm_tracker.core.records import Campaign, key_of
from gm_tracker.core.state import Draft, State
from gm_tracker.core.typed.names import clean_name


def new_campaign(game: Game, name: str) -> State:
    campaign = Campaign(clean_name(name), game.settings_type())
    return State(game, {key_of(campaign): campaign}, next_id=1)


def configure(draft: Draft, edited: Campaign) -> None:
    before = draft.campaign
    draft.put(replace(edited, name=clean_name(edited.name)))
    if changes := campaign_changes(before, draft.campaign):
        draft.log(CampaignChanged(changes))
