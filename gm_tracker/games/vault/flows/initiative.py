"""A Stalker's initiative (V6)."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.games.vault.flows.rolling import as_adjusted, check_question
from gm_tracker.games.vault.flows.traits import require
from gm_tracker.games.vault.rules import checks, combat
from gm_tracker.games.vault.text import rolls
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.effects import effect_switches
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, toned


def prepare_initiative(ask: Asker, rollers: Sequence[int]) -> None:
    require(ask, rollers, combat.INITIATIVE_TRAITS)


def initiative(ask: Asker, line: str, member: int, name: str) -> int:
    check = as_adjusted(ask, line, combat.initiative_check(ask.state, ask.state.character(member)))
    question = check_question(line, check, partial(checks.roll_check, check))
    return ask.dice(
        replace(
            question,
            name=name,
            label=toned(name, Tone.NAME),
            reasons=(
                *rolls.effect_reasons(check.figures, check.who),
                *phrases.extra_dice(check.extra),
            ),
            switches=tuple(effect_switches(ask, line, check.figures)),
            total_means=_("The total"),
        )
    ).total
