"""What the rules would refuse, and the GM may allow."""

from collections.abc import Sequence
from typing import Any, TypeVar

from gm_tracker.core.errors import Refusal
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.choices import ChoiceQuestion, Navigation
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _

T = TypeVar("T")


def overrule(
    ask: Asker,
    key: Key[T],
    why: str,
    ways: Sequence[Option[T]],
    back: str = "",
    forbids: Refusal | None = None,
) -> T:
    """Going back comes first, so that an Enter typed ahead overrules nothing.

    If the rule `forbids` the whole step, a replay drops one that the GM never had to overrule.
    """
    if forbids and ask.is_replay and ask.stored(key) is None:
        raise forbids
    options: list[Option[Any]] = [Option(back or _("Go back"), Navigation.BACK), *ways]
    return ask(ChoiceQuestion(key=key, caption=_("Not allowed"), offer=options, note=why))
