import pytest

from gm_tracker.core.characters.survivors import survivors
from gm_tracker.play.commands.turns import SetInitiative


@pytest.mark.parametrize(("cost", "major", "minor"), [("", 1, 0), ("minor", 0, 1), ("no", 0, 0)])
def test_a_deed_costs_what_the_gm_says(vault, cost, major, minor):
    vault.keys(f"u Sings <Enter> {cost} <Enter>")
    assert (
        vault.log[0].splitlines()[0],
        vault.spent("Ash", "major"),
        vault.spent("Ash", "minor"),
    ) == ("Ash: Sings", major, minor)


def test_a_servitor_does_not_come_when_its_check_fails(vault):
    vault.keys("n u moth <Enter><Enter> roll <Enter><Enter><Enter><Enter> 1123 <Enter><Enter>")
    assert ("Moth Choir" in vault.names, vault.spent("Briar", "major")) == (False, 1)


def test_a_servitor_is_given_statistics_and_keeps_them(vault):
    vault.keys("nnn u pall <Enter> give <Enter><Enter><Enter>")
    assert vault.sheet("Dirge").servitors[0].statistics == vault.sheet("Pallbearer")
    vault.keys("<Ctrl+Z>")
    assert "Pallbearer" not in vault.names


def test_a_requiem_discipline_spends_vitae(requiem):
    requiem.keys("u cel <Enter> 1 <Enter><Enter>")
    assert (requiem.log[0].splitlines()[0], requiem.row("Ines")["Vitae"]) == (
        "Ines uses Celerity",
        "6",
    )


def test_a_servitor_acts_at_its_own_initiative_and_is_no_survivor(vault):
    vault.keys("nnn u pall <Enter> give <Enter><Enter><Enter>")
    initiatives = [int(row["Init"]) for row in vault.rows]
    assert ("Pallbearer" in vault.names, initiatives) == (True, sorted(initiatives, reverse=True))
    vault.keys("<Ctrl+E>")
    assert "Pallbearer" not in [
        each.character.name for each in survivors(vault.session.state).values()
    ]


def test_a_servitor_whose_initiative_has_gone_by_follows_its_evoker(vault):
    vault.session.perform(SetInitiative((vault.character("Dirge").id,), 1))
    while vault.acting != "Dirge":
        vault.keys("n")
    vault.keys("u pall <Enter> give <Enter><Enter><Enter> n")
    assert vault.acting == "Pallbearer"
