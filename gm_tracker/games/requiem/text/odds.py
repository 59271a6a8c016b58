"""The odds of a pool."""

from gm_tracker.games.requiem.rules.odds import PoolOdds
from gm_tracker.text.language import _
from gm_tracker.text.odds import percent


def pool_odds(odds: PoolOdds, has_beast: bool) -> str:
    template = (
        _(
            "{success} to succeed, {critical} critical, "
            "{bestial_critical} Bestial critical, {bestial_failure} Bestial failure"
        )
        if has_beast
        else _("{success} to succeed, {critical} critical")
    )
    return template.format(
        success=percent(odds.success),
        critical=percent(odds.critical),
        bestial_critical=percent(odds.bestial_critical),
        bestial_failure=percent(odds.bestial_failure),
    )


def with_willpower(odds: PoolOdds, has_beast: bool) -> str:
    return _("With Willpower: {odds}").format(odds=pool_odds(odds, has_beast))
