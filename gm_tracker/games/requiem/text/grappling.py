"""Holds in words."""

from gm_tracker.games.requiem.rules.actions import Attack
from gm_tracker.games.requiem.rules.grappling import FANGS, Move, Wrestled
from gm_tracker.games.requiem.rules.sheets import UNARMED
from gm_tracker.games.requiem.text import rolls
from gm_tracker.text.language import _, pgettext
from gm_tracker.text.phrases import Told, name, quoted
from gm_tracker.text.rich import fill


def move_name(move: Move) -> str:
    return {
        Move.CRUSH: _("Hurt, for bashing damage"),
        Move.BITE: _("Bite, for lethal damage"),
        Move.FEED: _("Feed"),
        Move.PIN: pgettext("in a hold", "Pin"),
        Move.BREAK_FREE: _("Break free"),
    }[move]


def tell_grab(attack: Attack) -> Told:
    template = _("{name} grabs {target}") if attack.hits else _("{name} fails to grab {target}")
    headline = fill(template, name=name(attack.attacker), target=name(attack.targets[0]))
    return Told(headline, quoted(attack.description))


def tell_contest(event: Wrestled) -> Told:
    template = {
        None: _("Neither {name} nor {target} gains the upper hand"),
        Move.CRUSH: _("{name} crushes {target}"),
        Move.BITE: _("{name} bites {target}"),
        Move.FEED: _("{name} sinks fangs into {target}"),
        Move.PIN: _("{name} pins {target}"),
        Move.BREAK_FREE: _("{name} breaks free of {target}"),
    }[event.move]
    weapon = FANGS if event.move is Move.BITE else UNARMED
    working = rolls.hit_working(event.hit, weapon, overruled=False) if event.hit else ""
    return Told(fill(template, name=name(event.winner), target=name(event.loser)), working)
