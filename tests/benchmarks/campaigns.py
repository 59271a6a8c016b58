"""The campaigns and rosters that the benchmark measures."""

from contextlib import closing
from functools import partial
from random import Random

from msgspec.structs import replace

from gm_tracker.core.characters import cast, library
from gm_tracker.core.dice.throws import RandomDice
from gm_tracker.core.fight import fights
from gm_tracker.core.records import Side
from gm_tracker.games.registry import GAMES
from gm_tracker.play.commands.campaign import Configure, WriteNote
from gm_tracker.play.commands.cast import Add
from gm_tracker.play.commands.edits import edit_of
from gm_tracker.transfer.campaigns import create_campaign, sample_campaign
from tests import random_play
from tests.play.storyteller import Storyteller
from tests.play.whole_fights import play
from tests.support import scripted
from tests.transfer import files

RARE_WORD = "zarathoustra"
ENTRIES_IN_A_FIGHT = 400


def _enemies(state):
    return [each for each in state.characters(state.present) if each.side is Side.ENEMY]


def _begin(session):
    """Initiative is rolled once, so that every Next is a turn, and none a form."""
    session.perform(Configure({"settings": {"initiative_every_round": False}}))
    random_play.act(session, Random(1), "advance")


def fight_of(path, game, size=None):
    """The sample in round 1, cut down or made up to `size` combatants."""
    with closing(create_campaign(path, sample_campaign(GAMES[game]))) as session:
        enemies, spare = _enemies(session.state), len(session.state.present) - (size or 0)
        if size and spare > 0:
            session.perform(
                scripted(partial(cast.remove, members=[each.id for each in enemies[-spare:]]))
            )
        elif size and spare < 0:
            session.perform(scripted(partial(cast.add, model=enemies[-1], count=-spare)))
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

        session.perform(WriteNote(RARE_WORD))
        while session._file.last_entry() < entries:
            _begin(session)
            for turn in range(120):
                session.record(roll := random_play.throw(random))
                session.perform(random_play.keep(roll))
                random_play.act(session, random, "advance")
                if turn % 8 == 0:
                    random_play.act(session, random, "hurt")
            session.perform(scripted(next_fight))
        _begin(session)
    return path


def whole_fights(path, game, steps):
    """The sample's fight, played to its end again and again until there are that many steps."""
    with closing(create_campaign(path, sample_campaign(GAMES[game]))) as session:
        session._file._live.connection.execute("PRAGMA synchronous = OFF")
        session.dice, start = RandomDice(Random(1)), session.state
        while session._position < steps:
            play(Storyteller(session))
            for whole in start.characters(start.party):
                session.perform(edit_of(session.state.character(whole.id), whole))
            session.perform(Add(tuple(_enemies(start))))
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
        session.perform(scripted(fill))
        _begin(session)
    return path
