"""How much of a public roll's working players see. Their screen, phones and log all ask here."""

from functools import partial

from gm_tracker.core.fight.secrets import mentions
from gm_tracker.core.log.events import Event, Roll
from gm_tracker.core.log.free_rolls import FreeRoll
from gm_tracker.core.records import Character, Disclosure, Side, Who, key_of
from gm_tracker.core.state import State
from gm_tracker.play.flows.free_dice import show_free_roll
from gm_tracker.play.flows.game_flows import flows_for
from gm_tracker.play.questions.shown import Shown
from gm_tracker.play.verdict import is_play
from gm_tracker.text import phrases
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for
from gm_tracker.text.phrases import Told
from gm_tracker.text.rich import join


def tell_publicly(state: State, event: Event) -> Told:
    """Where others than the party take part, that is who did what, and how it came out."""
    told = tell(words_for(state.game), event)
    if isinstance(event, Roll) and _is_withheld(state, event):
        shown = show_publicly(state, event)
        faces = phrases.faces(die.face for die in shown.dice if die.face)
        working = join([faces, shown.working], " → ")
        return told._replace(detail=working, brief=working)
    if _is_withheld(state, event) and is_play(state.game, event):
        return told._replace(detail=phrases.quoted(event.narration))
    return told


def show_publicly(state: State, roll: Roll) -> Shown:
    """An enemy's dice would tell how many it throws."""
    is_free = isinstance(roll, FreeRoll)
    shown = (
        show_free_roll(roll)
        if isinstance(roll, FreeRoll)
        else flows_for(state.game).show_roll(roll)
    )
    if not _is_withheld(state, roll):
        return shown
    if not has_public_faces(state, roll):
        return Shown((), "" if is_free else shown.verdict)
    is_brief = state.campaign.disclosure is Disclosure.VERDICTS
    return Shown(shown.dice, shown.verdict if is_brief else shown.working)


def has_public_faces(state: State, roll: Roll) -> bool:
    return not (_is_withheld(state, roll) and roll.roller and _is_outsider(state, roll.roller))


def _is_withheld(state: State, event: Event) -> bool:
    """The numbers of a game's roll by nobody in particular may well be an enemy's."""
    if state.campaign.disclosure is Disclosure.EVERYTHING:
        return False
    if isinstance(event, Roll) and not (event.roller or isinstance(event, FreeRoll)):
        return True
    return any(_is_outsider(state, who) for who in mentions(event))


def without_enemy_numbers(state: State, event: Event) -> Event | None:
    """Take out what even a headline would give away, or give None if that is all of it."""
    if not _is_withheld(state, event):
        return event
    if isinstance(event, FreeRoll):
        return None
    return state.game.discreetly(event, partial(_is_outsider, state))


def at_most_own_rolls(state: State) -> State:
    """What goes to a phone can be kept and studied, so it never has an enemy's numbers."""
    campaign = state.campaign
    if campaign.disclosure is not Disclosure.EVERYTHING:
        return state
    return state.with_writes({key_of(campaign): campaign.disclosing(Disclosure.OWN_ROLLS)})


def _is_outsider(state: State, who: Who) -> bool:
    character = state.find(Character, who.id)
    return character is None or character.side is not Side.PARTY
