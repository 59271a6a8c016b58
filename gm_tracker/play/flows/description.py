"""What the player says that their character does."""

from gm_tracker.core.fight.true_names import true_names
from gm_tracker.core.log.events import Described, GroupCheck, Roll
from gm_tracker.core.records import Who
from gm_tracker.core.state import Action, Draft
from gm_tracker.core.value import parts_of
from gm_tracker.play.flows.asker import Answers, Asker, Flow
from gm_tracker.play.questions.base import TextQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.text.language import _

_DESCRIPTION, _PLAYERS_WORDS = Key("description", str), Key("players_words", str)


def as_declared(words: str) -> Answers:
    """Give the remark that a player's own description makes."""
    return {_DESCRIPTION: words, _PLAYERS_WORDS: words} if words else {}


def describe(ask: Asker, caption: str = "") -> str:
    caption = caption or _("Describe it, for the players too")
    text = ask.remark(TextQuestion(key=_DESCRIPTION, caption=caption, button=_("Describe")))
    ask.progress.players_words = own = ask.setting(_PLAYERS_WORDS, "")
    unknown = true_names(ask.state, ask.state.campaign.fight).given_away(text, own) if text else ()
    for name in unknown:
        warning = _("Players will not read this description, since they do not know “{name}”.")
        ask.warn(warning.format(name=name))
    return text


def tell_how_they_read(ask: Asker, *labels: str) -> None:
    """This is for names that the GM is about to say aloud."""
    secret = true_names(ask.state, ask.state.campaign.fight)
    template = _("Players will read “{label}” as “{seen}”.")
    for label in labels:
        if (seen := secret.covered(label)) != label:
            ask.warn(template.format(label=label, seen=seen))


def described(ask: Asker, flow: Flow[Action], is_check: bool = False) -> Action:
    """This is for a flow whose own event holds no description."""
    text = describe(ask, _("Players read it: searches the desk") if is_check else "").strip()
    action = flow(ask)

    def with_description(draft: Draft) -> None:
        action(draft)
        draft.log(Described(text, _rollers(draft) if is_check else ()))

    return with_description if text else action


def _rollers(draft: Draft) -> tuple[Who, ...]:
    for group in parts_of(tuple(draft.logged), GroupCheck):
        return group.succeeded + group.failed
    first = next(parts_of(tuple(draft.logged), Roll), None)
    return (first.roller,) if first and first.roller else ()
