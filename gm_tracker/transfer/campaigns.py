"""Opening a campaign, or creating one from nothing or from a sample."""

from bisect import insort
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec.structs import replace

from gm_tracker.bundled import RESOURCES
from gm_tracker.core.campaign import new_campaign
from gm_tracker.core.characters import cast, library
from gm_tracker.core.characters.arrivals import Arrival, everyone
from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import fights, hunts, pictures
from gm_tracker.core.game import Game
from gm_tracker.core.plans import Plan, carry_out
from gm_tracker.core.records import Character, Hunt
from gm_tracker.core.state import State, rehearse
from gm_tracker.core.value import Settings, Value
from gm_tracker.play.session import Session
from gm_tracker.storage.campaign_file import CampaignFile
from gm_tracker.storage.file.reader import Reader
from gm_tracker.storage.formats.codec import Codec
from gm_tracker.text.games import words_for
from gm_tracker.text.imports import ImportFault
from gm_tracker.text.invented import translated
from gm_tracker.text.log import search_words


class _Batch(Value, frozen=True):
    character: Character
    count: int = 1


class _Sample(Value, frozen=True):
    name: str
    fight: str
    notes: str
    cast: tuple[_Batch, ...]
    hunt: Plan
    """The fight goes ahead of its last scene."""
    settings: Settings | None = None


def _invented(folder: str, game: Game) -> bytes:
    data = RESOURCES.joinpath(folder, f"{game.id}.json").read_bytes()
    return msgspec.json.encode(translated(msgspec.json.decode(data)))


def open_campaign(path: Path) -> Session:
    return Session(CampaignFile(path), search_words)


def create_campaign(path: Path, state: State) -> Session:
    return Session(CampaignFile.create(path, state), search_words)


def sample_campaign(game: Game) -> State:
    """The game's sample, with its fight ready for initiative."""
    data = _invented("samples", game)
    sample: _Sample = Codec(game).decoder(_Sample).decode(data)
    draft = rehearse(
        new_campaign(game, sample.name), lambda new: fights.prepare(new, sample.fight, sample.notes)
    )
    if sample.settings:
        draft.put(replace(draft.campaign, settings=sample.settings))
    for batch in sample.cast:
        cast.add(draft, batch.character, batch.count)
    carry_out(draft, sample.hunt)
    (hunt,) = draft.every(Hunt)
    hunts.place(draft, draft.fight_id, hunt.id, before=hunt.scenes[-1])
    return draft


def shipped_creatures(game: Game) -> list[Character]:
    """Offered in every campaign, unless its own library has one of the same name."""
    data = _invented("library", game)
    models: list[Character] = Codec(game).decoder(list[Character]).decode(data)
    return models


def _shipped_beside(own: list[Character], game: Game) -> list[Character]:
    return [model for model in shipped_creatures(game) if not library.has_name_of(own, model)]


def all_creatures(state: State) -> list[Character]:
    """The campaign's own come first."""
    own = library.creatures(state)
    return own + _shipped_beside(own, state.game)


def creatures_by_name(state: State) -> list[Character]:
    listed = library.creatures(state)
    for model in _shipped_beside(listed, state.game):
        insort(listed, model, key=library.by_name)
    return listed


def read_other_campaign(path: Path, game: Game) -> tuple[State, list[Arrival], dict[str, bytes]]:
    """Also give everyone who can be copied from it, and its pictures by digest."""
    with closing(Reader.snapshot(path)) as file:
        state = file.read_saved().state
        check_game(state, game)
        kept = {digest: file.portrait(digest) for digest in pictures.in_use(state)}
        return state, everyone(state), {digest: each for digest, each in kept.items() if each}


def check_game(state: State, game: Game) -> None:
    if state.game is not game:
        raise Refusal(ImportFault.OTHER_CAMPAIGN_GAME, game=words_for(state.game).title())
