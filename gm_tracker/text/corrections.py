"""What a correction cannot settle or cannot carry over, in words."""

from gm_tracker.core.comparison import Comparison
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names
from gm_tracker.text.rich import Rich, Tone, toned


def cautions(found: Comparison) -> list[Rich]:
    about = (
        (
            found.unclear,
            _("Later events make this unclear for {names}. Check it, or set the result yourself."),
        ),
        (found.out_of_turn, _("Turns taken or missed since then stand: {names}.")),
        (found.respent, _("What is left to spend in this round changes: {names}.")),
        (found.removed, _("Removed since then, and left as they are: {names}.")),
        (found.elsewhere, _("That fight is not on screen, so nobody joins or leaves it: {names}.")),
    )
    lines = [template.format(names=names(who)) for who, template in about if who]
    if found.is_round_over:
        lines.append(_("That round is over, so what was spent in it stays as it was."))
    return [toned(line, Tone.ACCENT) for line in lines]
