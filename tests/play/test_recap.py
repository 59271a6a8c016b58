from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.fight import secrets
from gm_tracker.core.log.events import Note
from gm_tracker.core.records import Exit, Hiding
from gm_tracker.core.state import Draft
from gm_tracker.games.requiem.flows import night
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.transfer.documents.recap import recap_document


def recap(gm, for_players=False):
    page = recap_document(gm.session, LogFilter(), "Tonight", for_players)
    return "\n".join(
        " ".join([part.heading, *part.paragraphs, *(cell for row in part.table for cell in row)])
        for part in page.parts
    )


def fell(gm, name):
    gm.attack("Ash").answer(name, "4421", "55555")


def test_it_tells_who_met_whom_who_fell_or_fled_and_where_everyone_stands(vault):
    fell(vault, "c3")
    vault.do(cast.set_exit, [vault["Wick 1"].id], Exit.FLED)
    told = recap(vault)
    for words in (
        "Ash, Briar, Cinder and Dirge faced",
        "Ash brought down Cultist 3.",
        "Wick 1 fled.",
        "Vitality 12/12",
    ):
        assert words in told
    assert "÷" not in told


def test_it_tells_of_the_beats_that_were_awarded(requiem):
    requiem.begin(night.award_beats, members=[requiem["Ines"].id]).answer("2 for the feud")
    assert "Ines earned 2 Beats (for the feud)." in recap(requiem)


def test_what_was_undone_or_struck_out_is_not_told(vault):
    fell(vault, "c3")
    vault.session.undo()
    fell(vault, "c4")
    vault.strike_out("Ash hits").answer("")
    assert "brought down" not in recap(vault)


def test_the_players_recap_keeps_every_secret(vault):
    name = vault.session.state.fight.name
    vault.do(
        secrets.hide, [vault["Wick 1"].id, vault["Wick 2"].id, vault["Wick 3"].id], Hiding.ALWAYS
    )
    vault.do(cast.edit, replace(vault["The Tallow King"], alias="A tall man"))
    vault.next(14)
    secret = (name, "Wick", "Tallow")
    assert [word for word in secret if word in recap(vault)] == list(secret)
    assert [word for word in secret if word in recap(vault, for_players=True)] == []
    assert "A tall man" in recap(vault, for_players=True)


def test_a_long_evening_still_fits_a_page(vault):
    for n in range(150):
        vault.do(Draft.log, Note(f"Something happened that is worth a line, number {n}"))
    assert 2000 < len(recap(vault)) < 4000
