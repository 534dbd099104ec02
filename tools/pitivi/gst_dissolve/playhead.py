# SPDX-License-Identifier: LGPL-2.1-or-later

"""Moves the playhead to where a burn shows.

Call these before the change that is to be shown. Pitivi holds a commit back until a seek is done.
The other order is not safe: Pitivi takes the end of one track's commit for the end of all, and a
seek at that moment can leave the viewer stuck.
"""

from typing import Any

from gi.repository import GES, GLib, Gst

from .subject import Subject

# Near its ends, a burn shows too little to judge a look by.
MARGIN = 0.2
RETRY_MILLISECONDS = 500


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


def move_into(pipeline: Any, clip: GES.Clip, burns: list[tuple[float, float]]) -> None:
    """Leaves it alone if it is in one of those burns already, or if the project is playing."""
    if (
        not clip.timeline
        or clip.timeline != pipeline.props.timeline
        or pipeline.get_simple_state() != Gst.State.PAUSED
    ):
        return
    now: float = (pipeline.get_position(fails=False) - clip.start) / Gst.SECOND
    if any(MARGIN * span <= now - first <= (1 - MARGIN) * span for first, span in burns):
        return
    if pipeline._busy_async:
        GLib.timeout_add(RETRY_MILLISECONDS, move_into, pipeline, clip, burns)
        return
    middle = min((first + span / 2 for first, span in burns), key=lambda time: abs(time - now))
    pipeline.simple_seek(clip.start + round(middle * Gst.SECOND))


def move_into_burn(subject: Subject) -> None:
    clip = subject.element.get_parent() if subject.is_effect else subject.element
    move_into(subject.pipeline, clip, _list_burns(subject, clip))
