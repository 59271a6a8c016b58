"""What phones are asked and shown, and what they may answer."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.conditions import Condition
from gm_tracker.core.dice.throws import Source
from gm_tracker.core.errors import Fault
from gm_tracker.core.fight import secrets
from gm_tracker.core.log.events import Note, Roll
from gm_tracker.core.records import Hiding
from gm_tracker.games.vault.rules.sheets import Weapon
from gm_tracker.play.exchange.dice_page import DicePage
from gm_tracker.players.phones.addresses import Address, ranked
from tests.phones.room import Phone, Room, begun, change, plain
from tests.support import dice, refused


def rolls(gm):
    return [each for each in gm.log[-1].events if isinstance(each, Roll)]


def test_a_defence_with_karma_is_played_from_the_phone(gm, room):
    briar, ash = room.seat("Briar"), room.seat("Ash", "fr-CA")
    gm.attack("Wick 2").answer("bri")
    assert (briar.asked, ash.asked) == ("Wick 2 attacks you | Defend: 4 dice +3, need 12", None)
    assert "4 dés" in ash.view["calls"][0]
    assert briar.enter("4321").asked == (
        "7 against 12: you are hit | The ringed dice will be thrown again. "
        "Tap a die to change that."
    )
    assert gm.exchange.chances.open == gm.exchange.questions
    assert "keep 4 and throw 3 dice" in briar.answer("spend", picked=[1, 2, 3]).asked
    briar.enter("444")
    assert (gm.exchange, gm.sheet("Briar").karma, gm.sheet("Briar").vitality) == (None, 4, 12)
    assert [each.source for each in rolls(gm)] == [Source.PHONE] * 2
    assert "from a phone" in gm.told


def test_karma_can_be_made_to_wait_for_the_gm(gm, room):
    change(gm, {"karma_needs_gm": True})
    briar = room.seat("Briar")
    gm.attack("Wick 2").answer("bri")
    assert briar.enter("4321").answer("spend", picked=[3]).view["asked"]["is_waiting"]
    assert briar.answer("spend", picked=[2]).view["refusal"]
    page = DicePage(gm.exchange)
    page.follow()
    page.enter()
    assert "throw 1 die" in briar.asked


def test_the_gms_own_dice_and_a_correction_wait_for_nobody(gm, room):
    briar = room.seat("Briar")
    gm.attack("Wick 2").answer("bri")
    briar.enter("4321").answer("stand")
    gm.answer("11111").correct("Wick 2").answer("")
    assert briar.asked is None
    gm.answer("", "")
    gm.attack("Wick 2").answer("bri", "4321", "11111")
    assert gm.exchange is None


def test_a_requiem_pool_goes_wave_by_wave_and_waits_for_willpower(tmp_path):
    gm = begun(tmp_path, "requiem", ["0", "0", "0", "9", "8", "1", "1", "1", "1"])
    with closing(gm.session):
        ines = Room(gm.session).seat("Ines")
        gm.attack("Ines", ranged=True).answer("d1", "")
        assert ines.asked.startswith("You attack Docker 1 | 5 dice")
        assert ines.enter("22334").view["asked"]["spend"] == "Spend Willpower: 3 more dice"
        ines.answer("spend").enter("022")
        gm.session.dice = dice("9")
        ines.answer("throw")
        assert (rolls(gm)[-1].successes, rolls(gm)[-1].source) == (2, Source.PHONE_MIXED)
        assert (gm.exchange, gm.sheet("Ines").willpower) == (None, 4)


def test_a_declaration_is_taken_up_whole(gm, room):
    ash, briar = room.seat("Ash"), room.seat("Briar")
    assert (ash.view["turn"]["heading"], briar.view["turn"]["heading"]) == ("Your turn", "")
    ash.declare("Close attack", "Wick 1", description="A  low\nblow")
    assert ash.view["turn"]["told"] == "The GM has been told: Close attack, on Wick 1."
    assert ash.view["turn"]["description"] == "A low blow"
    gm.session.take_up_declaration()
    ash.enter("6666").enter("33333")
    assert (gm.log[-1].headline.narration, gm.exchange) == ("A low blow", None)
    assert "Close attack" not in ash.data
    with refused(Fault.NOTHING_DECLARED):
        gm.session.take_up_declaration()


def test_a_power_is_declared_with_its_description(gm, room):
    briar = room.seat("Briar")
    gm.next()
    briar.declare("Morph", description="Thorns")
    gm.session.take_up_declaration()
    assert ("Morph" in gm.told, "“Thorns”" in gm.told) == (True, True)


def test_a_declaration_does_not_outlast_its_turn(gm, room):
    room.seat("Ash").declare("Close attack", "Wick 1")
    assert gm.next().session.declaration is None


@pytest.mark.parametrize("meanwhile", ["twice", "the GM", "undo", "back", "restart"])
def test_an_answer_that_comes_twice_late_or_after_an_undo_is_refused(gm, room, meanwhile):
    ash = room.seat("Ash")
    gm.attack("Ash").answer("w1")
    stale = ash.view["asked"]["key"]
    if meanwhile == "twice":
        ash.enter("6666")
    elif meanwhile == "the GM":
        gm.answer("6666")
    elif meanwhile == "undo":
        gm.session.undo()
        gm.session.redo()
        gm.attack("Ash").answer("w1")
    elif meanwhile == "back":
        gm.exchange.back()
        gm.answer("w2")
    else:
        ash = Phone(Room(gm.session), token=ash.view["token"])
    before = gm.session.last_entry
    ash.say("throw", question=stale)
    assert (ash.view["refusal"], gm.session.last_entry) == ("That is no longer asked.", before)
    assert ash.asked


def test_only_the_admitted_phone_of_that_character_can_answer(gm, room):
    ash, briar, screen = room.seat("Ash"), room.seat("Briar"), room.seat("Nobody")
    waiting, outside = Phone(room).sit("Ash"), Phone(room, "", token=ash.view["token"])
    gm.attack("Ash").answer("w1")
    before = gm.session.last_entry
    for other in (briar, screen, waiting, outside, Phone(room)):
        other.say("throw", question=ash.view["asked"]["key"])
        assert (bool(other.view["refusal"]), gm.session.last_entry) == (True, before)
    for faces in ("666", "66666", "6667"):
        assert ash.enter(faces).view["refusal"] == "That does not fit what is asked."
    assert "Wick" not in waiting.data + outside.data


def test_the_short_address_leads_only_to_asking_for_a_seat(gm, room):
    phone = Phone(room, "")
    phone.say("sit", seat=Phone(room).view["seats"][0]["key"])
    assert (phone.view["stage"], room.table.seats()) == ("knock", {})
    phone.say("knock", name="briar")
    assert not any(word in phone.data for word in ("Briar", "Ash", room.table.seating.secret))
    assert phone.admit().view["address"] == f"/{room.table.seating.secret}/"
    assert Phone(room, token=phone.view["token"]).view["me"]["name"] == "Briar"


def test_dropping_all_changes_the_secret(room):
    ash, secret = room.seat("Ash"), room.table.seating.secret
    room.table.seating.drop_all()
    assert (ash.view["stage"], "Ash" in ash.data) == ("knock", False)
    assert room.table.seating.secret != secret


def test_no_secret_is_in_any_byte(gm, room):
    briar, _screen, _picking = room.seat("Briar"), room.seat("Nobody"), Phone(room)
    gm.do(cast.edit, replace(gm["Wick 1"], name="SECRET1", alias="A shape", portrait="SECRET2"))
    gm.do(cast.edit, replace(gm["Briar"], notes="SECRET3", counters={"SECRET4": 1}))
    gm.do(secrets.hide, [gm["The Tallow King"].id], Hiding.ALWAYS)
    gm.do(cast.edit, replace(gm["The Tallow King"], portrait="SECRET5"))
    gm.impose("Briar", Condition("SECRET6", is_secret=True, attack=Weapon("SECRET7")))
    gm.do(lambda draft: draft.log(Note("SECRET8")))
    sent = room.all_bytes
    gm.next().attack("Briar").answer("SECRET1")
    assert briar.asked.startswith("You attack A shape")
    sent += room.all_bytes + briar.enter("6666").data + briar.enter("33333").data
    gm.attack("The Tallow King").answer("bri")
    assert (briar.asked, gm.exchange.is_secret) == (None, True)
    sent += room.all_bytes
    gm.answer("1234", "12345")
    sent += room.all_bytes
    assert "A shape" in plain(briar.view["log"][1]["headline"])
    for secret in ("SECRET", "Tallow", "÷", "invented", '"id"'):
        assert secret not in sent
    assert room.table.portraits == set()


def test_a_hidden_turn_looks_like_the_next_one(gm, room):
    briar = room.seat("Briar")
    gm.do(secrets.hide, [gm["Ash"].id], Hiding.ALWAYS)
    before = briar.data
    assert briar.view["turn"] and gm.next() and briar.data == before


def test_the_setting_for_enemies_numbers_covers_the_threshold(gm, room):
    change(gm, hides_enemy_numbers=True)
    briar = room.seat("Briar")
    gm.attack("Wick 2").answer("bri")
    assert briar.asked.endswith("Defend: 4 dice +3")
    assert briar.enter("4321").asked.startswith("7: you are hit")


@pytest.mark.parametrize(
    "likeliest_first",
    [
        [
            ("192.168.1.7", "wlp3s0"),
            ("192.168.2.9", "enp0s31f6"),
            ("10.8.0.2", "tun0"),
            ("127.0.0.1", "lo"),
        ],
        [
            ("10.0.0.4", "Realtek PCIe GbE"),
            ("192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
        ],
        [("172.20.10.2", "en0"), ("100.101.3.4", "utun3"), ("169.254.3.3", "en5")],
        [("192.168.0.3", "eth0"), ("172.17.0.1", "docker0"), ("169.254.3.3", "wlan0")],
    ],
)
def test_the_likeliest_address_comes_first(likeliest_first):
    assert ranked(Address(*each) for each in reversed(likeliest_first)) == likeliest_first
