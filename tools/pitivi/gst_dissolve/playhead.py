# SPDX-License-Identifier: LGPL-2.1-or-later

"""Moves the playhead to where a burn shows."""

from gi.repository import GES, Gst

from .subject import Subject

# Near its ends, a burn shows too little to judge a look by.
MARGIN = 0.2


def _list_burns(subject: Subject, clip: GES.Clip) -> list[tuple[float, float]]:
    """The start and the length of each, in seconds from the clip's start."""
    length = clip.duration / Gst.SECOND
    if not subject.is_effect:
        return [(0, length)]

    videorate = clip.lookup_child("GstVideoRate::rate")[1]
    speed = videorate.props.rate if videorate else 1
    # The second piece of a split clip counts from the start of the first.
    start = (subject.read("dissolve-start") - subject.element.inpoint / Gst.SECOND) / speed
    burn_in, hold, burn_out, single = (
        subject.read(f"dissolve-{name}") / speed for name in ("in", "hold", "out", "duration")
    )
    out_start = start + burn_in + hold if hold else length - burn_out
    burns = [(start, burn_in), (out_start, burn_out)] if burn_in or burn_out else [(start, single)]
    inside = [(first, span) for first, span in burns if span and 0 <= first + span / 2 < length]
    return inside or [(0, length)]


def move_into_burn(subject: Subject) -> None:
    """Leaves it alone if it is in one already, or if the project is playing."""
    clip = subject.element.get_parent() if subject.is_effect else subject.element
    burns = _list_burns(subject, clip)
    now = (subject.pipeline.get_position(fails=False) - clip.start) / Gst.SECOND
    if subject.pipeline.playing() or any(
        MARGIN <= (now - first) / span <= 1 - MARGIN for first, span in burns
    ):
        return
    middle = min((first + span / 2 for first, span in burns), key=lambda time: abs(time - now))
    subject.pipeline.simple_seek(clip.start + round(middle * Gst.SECOND))
