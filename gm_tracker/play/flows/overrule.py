"""What the rules would refuse, and the GM may allow."""

from collections.abc import Sequence
from typing import Any, TypeVar

from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.choices import ChoiceQuestion, Navigation
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _

T = TypeVar("T")


def overrule(ask: Asker, key: str, why: str, ways: Sequence[Option[T]], back: str = "") -> T:
    """Going back comes first, so that an Enter typed ahead overrules nothing."""
    options: list[Option[Any]] = [Option(back or _("Go back"), Navigation.BACK), *ways]
    chosen: T = ask(ChoiceQuestion(key=key, caption=_("Not allowed"), offer=options, note=why))
    return chosen
