"""A character's Disciplines as deeds."""

from functools import partial

from gm_tracker.core.deeds import DeedKind
from gm_tracker.core.numbers import read_number
from gm_tracker.core.records import Character, Who
from gm_tracker.games.requiem.rules.consequences import spend_vitae
from gm_tracker.games.requiem.rules.sheets import DOTS, sheet_of
from gm_tracker.games.requiem.text import terms
from gm_tracker.games.requiem.text.traits import trait_name
from gm_tracker.play.choices import ChoiceQuestion
from gm_tracker.play.flow import Asker
from gm_tracker.play.game_flows import DeedOutcome, Power
from gm_tracker.play.options import Option
from gm_tracker.text import phrases
from gm_tracker.text.language import _


def powers(character: Character) -> list[Power]:
    disciplines = sheet_of(character).disciplines if character.sheet else {}
    return [
        Power(trait_name(name), DeedKind.DISCIPLINE, "●" * dots, partial(_ask_vitae, character.who))
        for name, dots in disciplines.items()
    ]


def _ask_vitae(who: Who, ask: Asker) -> DeedOutcome:
    held = sheet_of(ask.state.character(who.id)).vitae

    def options(text: str) -> list[Option[int]]:
        return [
            Option(
                _("{count} Vitae").format(count=points),
                points,
                str(phrases.shift(terms.field("vitae"), held, held - points))
                if 0 < points <= held
                else "",
            )
            for points in ([read_number(text, DOTS)] if text.strip() else range(4))
        ]

    points = ask(ChoiceQuestion(key="paid", caption=_("Vitae spent"), offer=options))
    return DeedOutcome(always=partial(spend_vitae, who=who, points=points))
