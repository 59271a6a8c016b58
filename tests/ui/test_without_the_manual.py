"""What a GM who has read nothing looks for is where they look for it."""


def test_the_requiem_grid_takes_the_skills_that_a_fight_needs(requiem):
    requiem.keys("p Odo <Enter>")
    for skill, dots in (("Brawl", "3"), ("Athletics", "2")):
        requiem.click_cell("Odo", skill)
        requiem.keys(f"{dots} <Enter>")
    assert requiem.sheet("Odo").skills == {"brawl": 3, "athletics": 2}
    requiem.click_cell("Odo", "Brawl")
    requiem.keys("0 <Enter>")
    assert requiem.sheet("Odo").skills == {"athletics": 2}


def test_a_weapon_that_is_on_no_sheet_can_be_clicked_with_its_damage(requiem):
    requiem.keys("a d1 <Enter>")
    details = [detail for label, detail in requiem.panel.stage.list.labels if "Another" in label]
    assert details == ["+1 lethal", "+2 lethal", "+3 lethal"]
