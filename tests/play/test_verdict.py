from gm_tracker.core.log.events import Changed, FieldChange, Healed, Standing
from gm_tracker.core.log.exchanges import Entry, Exchange
from gm_tracker.core.records import Redaction, Who
from gm_tracker.games.registry import GAMES
from gm_tracker.play.verdict import verdict_of


def test_blows_that_leave_a_kind_of_wound_as_it_was_do_not_name_it():
    who = Who(1, "Ines")
    blows = [
        Changed(who, (FieldChange("bashing", 0, 1),)),
        Changed(who, (FieldChange("bashing", 1, 0), FieldChange("lethal", 0, 7))),
    ]
    entries = (Entry(1, 1, "", None, 0, each, Redaction()) for each in (Healed((who,)), *blows))
    verdict = verdict_of(GAMES["requiem"], Exchange(tuple(entries), Standing.DONE))
    assert verdict.cost == "Ines: Lethal 0 → 7"
