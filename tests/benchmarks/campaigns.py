"""The campaigns and rosters that the benchmark measures."""

from contextlib import closing, suppress
from functools import partial
from random import Random

from msgspec.structs import replace

from gm_tracker.core.characters import cast, library
from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import fights
from gm_tracker.core.records import Side
from gm_tracker.games.registry import GAMES
from gm_tracker.transfer.campaigns import create_campaign, sample_campaign
from tests import random_play
from tests.transfer import files

RARE_WORD = "zarathoustra"
ENTRIES_IN_A_FIGHT = 400


def _enemies(state):
    return [each for each in state.characters(state.present) if each.side is Side.ENEMY]


def _keep_initiative(draft):
    """So that every Next is a turn, and none a form."""
    campaign = draft.campaign
    if draft.game.rolls_every_round(campaign.settings):
        settings = replace(campaign.settings, initiative_every_round=False)
        draft.put(replace(campaign, settings=settings))


def _begin(session):
    session.perform(lambda draft: [_keep_initiative(draft), random_play.advance(draft, Random(1))])


def fight_of(path, game, size=None):
    """The sample in round 1, cut down or made up to `size` combatants."""
    with closing(create_campaign(path, sample_campaign(GAMES[game]))) as session:
        enemies, spare = _enemies(session.state), len(session.state.present) - (size or 0)
        if size and spare > 0:
            session.perform(partial(cast.remove, members=[each.id for each in enemies[-spare:]]))
        elif size and spare < 0:
            session.perform(partial(cast.add, model=enemies[-1], count=-spare))
        _begin(session)
    return path


def years_of_play(path, entries):
    """Fights of 120 turns, each turn with a roll, until the log is that long. Then the sample."""
    with closing(create_campaign(path, sample_campaign(GAMES["vault"]))) as session:
        for pragma in ("synchronous = OFF", "journal_mode = MEMORY"):
            session._file._live.connection.execute(f"PRAGMA {pragma}")
        random, enemies = Random(1), _enemies(session.state)
        party = session.state.characters(session.state.party)

        def next_fight(draft):
            fights.end(draft)
            for character in party:
                draft.put(character)
            for model in enemies:
                cast.add(draft, model)

        session.perform(random_play.note(RARE_WORD))
        while session._file.last_entry() < entries:
            _begin(session)
            for turn in range(120):
                session.record(roll := random_play.throw(random))
                session.perform(random_play.keep(roll))
                random_play.act(session, random, "advance")
                if turn % 8 == 0:
                    with suppress(Refusal):
                        session.perform(partial(random_play.hurt, random=random))
            session.perform(next_fight)
        _begin(session)
    return path


def roster(path, count):
    model = files.BESTIARY[1:]
    rows = [files.HEADER, *([f"Creature {n}", *model[n % len(model)][1:]] for n in range(count))]
    path.write_bytes(files.xlsx(rows) if path.suffix == ".xlsx" else files.text(rows).encode())
    return path


def library_of(path, count):
    def fill(draft):
        models = _enemies(draft)
        for n in range(count):
            library.edit(draft, replace(models[n % len(models)], id=0, name=f"Creature {n}"))

    with closing(create_campaign(path, sample_campaign(GAMES["vault"]))) as session:
        session.perform(fill)
        _begin(session)
    return path
