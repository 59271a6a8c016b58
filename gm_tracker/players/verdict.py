"""The latest public dice and what came of them. The players' screen and the phones draw this."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from gm_tracker.core.changes import added_up
from gm_tracker.core.fight.secrets import is_hidden, mentions
from gm_tracker.core.log.events import Changed, ConditionSet, Deed, Roll, as_they_ended
from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.core.state import State
from gm_tracker.play.questions.shown import Die
from gm_tracker.play.verdict import is_play, takes_in_several
from gm_tracker.players.public import for_players
from gm_tracker.players.working import show_publicly, tell_publicly
from gm_tracker.text.descriptions import check_described, outcome_of
from gm_tracker.text.games import words_for
from gm_tracker.text.rich import join


class ShownRoll(NamedTuple):
    title: str
    """It names the roller."""
    dice: Sequence[Die]
    result: str
    roller: int | None


class PublicVerdict(NamedTuple):
    headline: str = ""
    """It is empty while dice are still landing."""
    rolls: Sequence[ShownRoll] = ()
    fight: int | None = None
    mentioned: frozenset[int] = frozenset()
    changes: Sequence[Changed | ConditionSet] = ()
    falls: Mapping[int, str] = {}
    """It says whom it felled, by their ids, since they have left the order."""
    is_of_several: bool = False

    def still_stands(self, state: State) -> bool:
        """It goes with its fight, and with one who is hidden since. No older roll replaces it."""
        here = filter(state.is_present, self.mentioned)
        return self.fight == state.campaign.fight and not any(is_hidden(state, e) for e in here)


def verdict_for_players(state: State, seen: Exchange) -> PublicVerdict | None:
    """`seen` has been through `for_players`."""
    rolls = [_shown(state, each) for each in as_they_ended(seen.events)]
    if not (rolls or is_play(state.game, seen.headline)):
        return None
    mentioned = frozenset(who.id for who in mentions(tuple(seen.events)))
    if not is_play(state.game, seen.headline):
        return PublicVerdict("", rolls, seen.last.fight, mentioned)
    # Beside the outcome, an enemy's bare "failure" would read as the player's own.
    with_dice = [each for each in rolls if each.dice or each.roller in state.party]
    headline = tell_publicly(state, seen.headline).headline
    if isinstance(seen.headline, Deed) and seen.headline.succeeded is None:
        # Only the check that was made for it says how it came out.
        checks = filter(words_for(state.game).attempt, seen.events)
        headline = join([headline, *(tell_publicly(state, each).headline for each in checks)])
    if purpose := check_described(seen.events):
        headline = join([purpose, outcome_of(words_for(state.game), seen.events)])
    changes = [each for each in seen.events if isinstance(each, Changed | ConditionSet)]
    blows = (each for each in added_up(changes) if isinstance(each, Changed))
    felled = (each for each in blows if state.game.cost_of(each.changes).is_down)
    falls = {each.who.id: tell_publicly(state, each).headline for each in felled}
    fight, is_of_several = seen.last.fight, takes_in_several(seen.headline)
    return PublicVerdict(headline, with_dice, fight, mentioned, changes, falls, is_of_several)


def _shown(state: State, roll: Roll) -> ShownRoll:
    shown, roller = show_publicly(state, roll), roll.roller
    title = tell_publicly(state, roll).headline
    return ShownRoll(title, shown.dice, shown.working, roller.id if roller else None)


def latest_verdict(state: State, newest_first: Iterable[Exchange]) -> PublicVerdict | None:
    for seen in filter(None, (for_players(state, each) for each in newest_first)):
        if verdict := verdict_for_players(state, seen):
            return verdict if verdict.still_stands(state) else None
    return None
