# SPDX-License-Identifier: LGPL-2.1-or-later

"""Draws a look's thumbnail, or prints why it cannot.

    draw_thumbnail.py PLUGIN LOOK OUTPUT
"""

import os
import signal
import sys
from pathlib import Path

import gi

gi.require_version("Gst", "1.0")
from gi.repository import GLib, Gst  # noqa: E402

INPUTS = Path(__file__).with_name("thumbnails") / "inputs"
PATIENCE_SECONDS = 120


def draw(look: str, output: Path) -> None:
    pipeline = Gst.parse_launch(
        "dissolvetransition name=t amount=0.45 ! videoscale method=lanczos ! "
        "video/x-raw,width=160,height=90 ! videoconvert ! pngenc ! appsink name=sink "
        "filesrc name=from ! t.sink_0 filesrc name=to ! t.sink_1"
    )
    pipeline.get_by_name("t").props.look_location = look
    for name in ("from", "to"):
        pipeline.get_by_name(name).props.location = str(INPUTS / f"{name}.jpg")

    pipeline.set_state(Gst.State.PAUSED)
    ends = Gst.MessageType.ASYNC_DONE | Gst.MessageType.ERROR
    end = pipeline.get_bus().timed_pop_filtered(Gst.CLOCK_TIME_NONE, ends)
    if end.type == Gst.MessageType.ERROR:
        print(end.parse_error().gerror.message)
    else:
        png = pipeline.get_by_name("sink").emit("pull-preroll").get_buffer()
        output.parent.mkdir(parents=True, exist_ok=True)
        GLib.file_set_contents(str(output), png.extract_dup(0, png.get_size()))
    pipeline.set_state(Gst.State.NULL)


if __name__ == "__main__":
    os.nice(10)
    # A shader may never finish.
    signal.alarm(PATIENCE_SECONDS)
    Gst.init(None)
    Gst.Plugin.load_file(sys.argv[1])
    draw(sys.argv[2], Path(sys.argv[3]))
