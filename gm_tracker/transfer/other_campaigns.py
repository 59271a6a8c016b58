"""Reading another campaign, to copy from it."""

from contextlib import closing
from pathlib import Path

from gm_tracker.core.characters.arrivals import Arrival
from gm_tracker.core.errors import Refusal
from gm_tracker.core.game import Game
from gm_tracker.core.state import State
from gm_tracker.storage.file.reader import Reader
from gm_tracker.text.games import words_for
from gm_tracker.text.imports import ImportFault
from gm_tracker.transfer.roster.writing import everyone


def read_other_campaign(path: Path, game: Game) -> tuple[State, list[Arrival], dict[str, bytes]]:
    """Also give everyone who can be copied from it, and their portraits by digest."""
    with closing(Reader.snapshot(path)) as file:
        state = file.read_saved().state
        check_game(state, game)
        arrivals = everyone(state)
        digests = filter(None, (each.character.portrait for each in arrivals))
        return state, arrivals, {digest: file.portrait(digest) for digest in digests}


def check_game(state: State, game: Game) -> None:
    if state.game is not game:
        raise Refusal(ImportFault.OTHER_CAMPAIGN_GAME, game=words_for(state.game).title())
