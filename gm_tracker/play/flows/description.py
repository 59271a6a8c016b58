"""What the player says that their character does."""

from gm_tracker.core.fight.secrets import secret_names_in
from gm_tracker.core.log.events import Described, GroupCheck, Roll
from gm_tracker.core.records import Who
from gm_tracker.core.state import Action, Draft
from gm_tracker.core.value import parts_of
from gm_tracker.play.flows.asker import Asker, Flow
from gm_tracker.play.questions.base import TextQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.text.language import _

DESCRIPTION = Key("description", str)


def describe(ask: Asker, caption: str = "") -> str:
    caption = caption or _("Describe it, for the players too")
    text = ask.remark(TextQuestion(key=DESCRIPTION, caption=caption, button=_("Describe")))
    for name in secret_names_in(ask.state, ask.state.campaign.fight, text):
        ask.warn(
            _("The description has “{name}”, a name that players do not know.").format(name=name)
        )
    return text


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
