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


def read_other_campaign(path: Path, game: Game) -> tuple[State, list[Arrival]]:
    """With everyone who can be copied from it."""
    with closing(Reader.snapshot(path)) as file:
        state = file.read_saved().state
        check_game(state, game)
        return state, [
            each._replace(portrait=file.portrait(digest))
            if (digest := each.character.portrait)
            else each
            for each in everyone(state)
        ]


def check_game(state: State, game: Game) -> None:
    if state.game is not game:
        raise Refusal(ImportFault.OTHER_CAMPAIGN_GAME, game=words_for(state.game).title())
