from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.fight import secrets
from gm_tracker.core.log.events import Note
from gm_tracker.core.records import Exit, Hiding
from gm_tracker.core.state import Draft
from gm_tracker.games.requiem.commands import AwardBeats
from gm_tracker.games.requiem.rules.night import DayPassed
from gm_tracker.play.commands.fights import EndFight


def fell(gm, name):
    gm.attack("Ash").answer(name, "4421", "55555")


def test_it_tells_who_met_whom_who_fell_or_fled_and_where_everyone_stands(vault):
    fell(vault, "c3")
    vault.do(cast.set_exit, [vault["Wick 1"].id], Exit.FLED)
    told = vault.recap()
    for words in (
        "Ash, Briar, Cinder and Dirge face",
        "Ash brings down Cultist 3.",
        "Wick 1 flees.",
        "Vitality 12/12",
    ):
        assert words in told
    assert "÷" not in told


def test_it_tells_of_the_beats_that_were_awarded(requiem):
    requiem.begin(AwardBeats(requiem.ids("Ines"))).answer("2 for the feud")
    assert "Ines earns 2 Beats: “for the feud”." in requiem.recap()
    assert "Ines earns 2 Beats in all, and now has 2 Beats and 0 Experience." in requiem.recap()


def test_it_counts_the_days_and_names_a_torpor(requiem):
    requiem.begin(EndFight()).edit("Ines", status="torpor")
    for _day in range(3):
        requiem.do(Draft.log, DayPassed(who=()))
    assert "Three days go by." in requiem.recap()
    assert "Torpor" in requiem.recap()


def test_what_was_undone_or_struck_out_is_not_told(vault):
    fell(vault, "c3")
    vault.session.undo()
    fell(vault, "c4")
    vault.strike_out("Ash hits").answer("")
    assert "brings down" not in vault.recap()


def test_the_players_recap_keeps_every_secret(vault):
    name = vault.session.state.fight.name
    vault.do(
        secrets.hide, [vault["Wick 1"].id, vault["Wick 2"].id, vault["Wick 3"].id], Hiding.ALWAYS
    )
    vault.do(cast.edit, replace(vault["The Tallow King"], alias="A tall man"))
    vault.next(14)
    secret = (name, "wicks", "Tallow")
    assert [word for word in secret if word in vault.recap()] == list(secret)
    assert [word for word in secret if word in vault.recap(for_players=True)] == []
    assert "A tall man" in vault.recap(for_players=True)


def test_a_long_fight_still_fits_a_page(vault):
    for n in range(150):
        vault.do(Draft.log, Note(f"Something happened that is worth a line, number {n}"))
    assert 900 < len(vault.recap()) < 2000
