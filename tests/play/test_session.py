import sqlite3
from contextlib import closing
from functools import partial
from itertools import combinations

import pytest
from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.characters.counters import set_counter
from gm_tracker.core.dice.formulas import read_formula
from gm_tracker.core.errors import Fault
from gm_tracker.core.fight import order, turns
from gm_tracker.core.log.events import KeptSecret, Note, Standing
from gm_tracker.core.log.exchanges import kind_of
from gm_tracker.core.log.free_rolls import roll_free
from gm_tracker.core.records import Character
from gm_tracker.games.registry import GAMES
from gm_tracker.play.commands.campaign import WriteNote
from gm_tracker.play.commands.cast import Remove
from gm_tracker.play.commands.fights import EndFight
from gm_tracker.play.commands.running import Played, run_command
from gm_tracker.play.commands.turns import PassTurn
from gm_tracker.play.flows.asker import Inputs
from gm_tracker.play.history import Secrecy
from gm_tracker.storage.errors import FileFault, FileTrouble
from gm_tracker.storage.file import database
from gm_tracker.storage.log_reader import Evening, LogFilter
from gm_tracker.transfer.campaigns import create_campaign, open_campaign, sample_campaign
from tests.random_play import keep
from tests.support import dice, refused, scripted

ROLL = roll_free(read_formula("2d6"), dice("35"))


class Opened:
    def __init__(self, path, game):
        self.path = path
        self.session = create_campaign(path, sample_campaign(game))

    def reopen(self):
        self.session.close()
        self.session = open_campaign(self.path)
        return self.session

    def start(self):
        rollers = order.rollers(self.session.state)
        self.session.perform(
            scripted(partial(turns.begin_round, results=dict.fromkeys(rollers, 9)))
        )

    def standings(self, text=""):
        return [
            each.standing
            for each in self.session.log.exchanges(LogFilter(text))
            if not each.subject
        ]


@pytest.fixture(params=GAMES)
def opened(request, tmp_path):
    opened = Opened(tmp_path / "a campaign %41 #é.gmtracker", GAMES[request.param])
    yield opened
    opened.session.close()


def test_undo_and_redo_are_exact_across_restarts(opened):
    states = [opened.session.state.records]
    first = opened.session.state.present[0]
    for act in (
        opened.start,
        *(partial(opened.session.perform, each) for each in (PassTurn(), Remove((first,)))),
    ):
        act()
        states.append(opened.session.state.records)
    for expected in states[-2::-1]:
        opened.reopen().undo()
        assert opened.session.state.records == expected
    with refused(Fault.NOTHING_TO_UNDO):
        opened.session.undo()
    for expected in states[1:]:
        opened.reopen().redo()
        assert opened.session.state.records == expected
    with refused(Fault.NOTHING_TO_REDO):
        opened.session.redo()


def test_a_new_step_ends_redo_and_the_log_keeps_what_was_undone(opened):
    session = opened.session
    session.perform(WriteNote("first"))
    session.undo()
    session.perform(WriteNote("second"))
    assert session.would_undo().headline == Note("second")
    with refused(Fault.NOTHING_TO_REDO):
        session.redo()
    assert opened.standings() == [Standing.UNDONE, Standing.DONE]


def test_an_id_is_never_given_twice(opened):
    add = partial(cast.add, model=Character(name="Fire"))
    opened.session.perform(scripted(add))
    first = set(opened.session.state.present)
    opened.session.undo()
    opened.reopen().perform(scripted(add))
    assert set(opened.session.state.present) != first


def test_rolls_stay_in_the_log_whatever_becomes_of_their_exchange(opened):
    session = opened.session
    before = session.state.records
    session.record(ROLL)
    session.perform(keep(ROLL))
    session.record(ROLL)
    session.cancel()
    session.record(ROLL)
    assert opened.reopen().state.records == before
    assert opened.standings() == [Standing.DONE, Standing.CANCELLED, Standing.UNFINISHED]


def test_a_refused_action_changes_nothing(opened):
    before = opened.session.state.records
    with refused(Fault.NO_NAME):
        opened.session.perform(
            scripted(lambda draft: [turns.next_turn(draft), cast.add(draft, Character(name=""))])
        )
    assert (opened.session.state.records, opened.standings()) == (before, [])


@pytest.mark.parametrize(
    ("typed", "found"), [("ELISE", 1), ("élise 100%", 1), ("_", 0), ("'; --", 0), ("%", 1)]
)
def test_search_ignores_case_and_accents_and_takes_symbols_as_text(opened, typed, found):
    opened.session.perform(WriteNote("Élise is 100% sure"))
    opened.session.perform(WriteNote("Someone else"))
    assert len(opened.standings(typed)) == found


def test_a_failed_write_waits_and_is_saved_by_retry(opened):
    session = opened.session
    with closing(sqlite3.connect(opened.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        opened.start()
        session.record(ROLL)
        session.cancel()
        session.undo()
        session.redo()
        assert (session.trouble.reason, session.state.round) == (FileFault.BUSY, 1)
    session.retry()
    assert session.trouble is None
    assert opened.reopen().state.round == 1
    assert opened.standings() == [Standing.DONE, Standing.CANCELLED]


def test_the_steps_that_stand_are_walked_back_whether_old_new_or_unsaved(opened):
    def add(*texts):
        for text in texts:
            opened.session.perform(WriteNote(str(text)))

    add(*range(120))
    session = opened.reopen()
    session.undo()
    add("saved", "replaced")
    with closing(sqlite3.connect(opened.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        session.undo()
        add("waiting", "undone")
        session.undo()
        log = session.log
        texts = [log.exchange(step.exchange).headline.text for step in session.steps_back()]
        assert texts == ["waiting", "saved", *map(str, range(118, -1, -1))]
        everything = LogFilter()
        assert list(log.exchanges(everything)) == list(session.log.exchanges(everything))


def test_going_back_through_the_log_passes_from_memory_to_the_file(opened):
    for text in range(150):
        opened.session.perform(WriteNote(str(text)))
        if text == 20:
            opened.reopen()
    log, notes = opened.session.log, LogFilter(kinds=(kind_of(Note),))
    assert [each.headline.text for each in log.newest_first(notes)] == [
        str(text) for text in range(149, -1, -1)
    ]
    found = log.newest_first(replace(notes, text="49"))
    assert [each.headline.text for each in found] == ["149", "49"]


def test_the_recent_are_counted_by_exchange(opened):
    for text in "abc":
        opened.session.perform(
            scripted(lambda draft, text=text: [draft.log(Note(text)) for _ in range(4)])
        )
    assert [each.headline.text for each in opened.session.recent((Note,), 2)] == ["c", "b"]


def test_a_reader_from_before_a_late_save_finds_each_entry_once(opened):
    session = opened.session
    for text in range(110):
        session.perform(WriteNote(str(text)))
    with closing(sqlite3.connect(opened.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        session.keep_secret(1)
        earlier = session.log
    session.watch()
    assert session.trouble is None
    for log in (earlier, session.log):
        assert [each.number for each in log.exchange(1).entries] == [1, 111]


def test_a_step_that_comes_back_to_the_same_counters_keeps_its_own_order(opened):
    member = opened.session.state.present[0]
    for name, value in (("Ammo", 3), ("Luck", 1), ("Ammo", None), ("Ammo", 3)):
        opened.session.perform(
            scripted(partial(set_counter, members=[member], name=name, value=value))
        )
    assert list(opened.session.state.character(member).counters) == ["Luck", "Ammo"]


def test_a_retry_that_fails_keeps_the_lock(opened, monkeypatch):
    def unreachable(path, mode):
        raise FileTrouble(FileFault.BUSY, path)

    with monkeypatch.context() as patch:
        patch.setattr(database, "open_campaign", unreachable)
        opened.session.retry()
    with refused(FileFault.ALREADY_OPEN):
        open_campaign(opened.path)


def test_what_waits_to_be_saved_is_searched_and_filtered_like_the_rest(opened):
    session = opened.session
    session.perform(WriteNote("saved"))
    session.path.write_bytes(b"")
    session.perform(WriteNote("waiting"))
    assert session.trouble.reason is FileFault.NOT_A_CAMPAIGN
    wanted = (
        LogFilter("WAIT"),
        LogFilter(fight=session.state.fight_id),
        LogFilter(kinds=("changed",)),
    )
    assert [session.log.exchange_ids(each) for each in wanted] == [[2], [1, 2], []]


def test_a_filter_passes_the_same_entries_in_memory_as_in_the_file(opened):
    session = opened.session
    opened.start()
    session.perform(WriteNote("in the fight"))
    session.record(ROLL)
    roll = session.open_exchange
    session.perform_aside(run_command(session.state, Played(WriteNote("aside")), Inputs(session)))
    session.perform(keep(ROLL))
    session.perform(EndFight())
    session.keep_secret(roll)
    session.record(ROLL, secrecy=Secrecy(is_secret=True))
    session.perform(WriteNote("afterwards"))
    log = session.log
    entries = [log.entry(number) for number in range(session.last_entry, 0, -1)]
    tests = {
        "kinds": (kind_of(Note), kind_of(KeptSecret)),
        "fight": entries[-1].fight,
        "evening": Evening("", 2, session.last_entry - 1),
        "since": 3,
        "no_secrets": True,
    }
    assert {"text", *tests} == set(LogFilter.__struct_fields__)
    for names in (each for count in range(3) for each in combinations(tests, count)):
        wanted = LogFilter(**{name: tests[name] for name in names})
        found = log.newest(wanted, None, -1)
        assert found == sorted({each.exchange for each in entries if wanted.passes(each)})[::-1], (
            names
        )


def test_a_bug_while_saving_leaves_the_session_and_its_undo_as_they_were(opened):
    session = opened.session
    session.perform(WriteNote("first"))
    with pytest.raises(UnicodeError):
        session.perform(WriteNote("half a character: \ud83d"))
    session.perform(WriteNote("second"))
    session = opened.reopen()
    session.undo()
    assert session.would_undo().headline == Note("first")
