"""A forecast's figures, and what it takes for granted."""

from collections.abc import Sequence

from gm_tracker.core.records import Character, Who
from gm_tracker.games.vault.rules.forecast import FIGHTS, Forecast
from gm_tracker.games.vault.rules.simulation import MOST_ROUNDS, Ending
from gm_tracker.games.vault.text import terms
from gm_tracker.text import phrases
from gm_tracker.text.figures import percent, tenths
from gm_tracker.text.language import _
from gm_tracker.text.rich import Rich, Tone, fill, toned


def verdict(forecast: Forecast) -> Rich:
    return fill(
        _("The party wins {chance} of the time, give or take {margin} points."),
        chance=toned(percent(forecast.share(Ending.WON)), Tone.ACCENT),
        margin=tenths(forecast.margin * 100),
    )


def undecided(forecast: Forecast) -> str:
    if not (share := forecast.share(Ending.UNDECIDED)):
        return ""
    return _(
        "{chance} of the fights have no winner: nobody left standing can be hurt, "
        "or {rounds} rounds have passed."
    ).format(chance=percent(share), rounds=MOST_ROUNDS)


def progress(forecast: Forecast) -> str:
    return _("Fights played: {played} of {total}").format(played=forecast.played, total=FIGHTS)


def fate(forecast: Forecast, who: Who) -> Rich:
    return fill(
        _("{name}: {chance} to fall, {karma} Karma spent on average"),
        name=phrases.name(who),
        chance=percent(forecast.falls(who)),
        karma=tenths(forecast.karma_spent(who)),
    )


def caveat() -> str:
    return _(
        "This counts attacks, and the effects now in force until they end. It leaves out every "
        "power that has yet to be used, Servitors not yet evoked, and cunning."
    )


def tactics() -> str:
    return _(
        "Everyone attacks once a round, with the first of their attacks that can wound. The party "
        "and its allies go for the enemy with the least Vitality, and enemies choose at random. A "
        "Stalker spends Karma when the best reroll has at least one chance in four. Masks stay as "
        "they are, and nobody flees or heals."
    )


def lacks(character: Character, traits: Sequence[str]) -> str:
    return _("The forecast needs more on the sheet of {name}: {traits}.").format(
        name=character.name, traits=", ".join(map(terms.trait, traits))
    )
