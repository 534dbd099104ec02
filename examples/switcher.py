#!/usr/bin/python3
# SPDX-License-Identifier: LGPL-2.1-or-later

"""Switches among two cameras and a clip, under a lower third. The audio follows each take.

switcher.py CLIP [OUTPUT.webm]

Type a line and press Enter:
  1, 2 or 3   takes a camera or the clip
  any text    burns the lower third in with that text
  nothing     burns it away
Ctrl-D quits. With no OUTPUT, it plays in a window.
"""

import signal
import sys
import threading
from pathlib import Path

import gi

gi.require_version("Gst", "1.0")
from gi.repository import GLib, Gst  # noqa: E402

# For real cameras, put v4l2src and autoaudiosrc in place of the test sources.
# The mixer drops late frames. So the leaky queue keeps a backlog from building up while
# the title's shaders compile, and the mixer's latency allows for a slow frame.
SOURCES = """
  dissolvetransition name=switcher look=paper
    videotestsrc is-live=true pattern=smpte ! video/x-raw,width=640,height=360 ! switcher.sink_0
    audiotestsrc is-live=true freq=440 volume=0.2 ! switcher.audio_0
    videotestsrc is-live=true pattern=ball ! video/x-raw,width=640,height=360 ! switcher.sink_1
    audiotestsrc is-live=true freq=660 volume=0.2 ! switcher.audio_1
    filesrc name=clip ! switcher.sink_2
  switcher.video ! video/x-raw,width=640,height=360,framerate=30/1 ! mixer.sink_0
  videotestsrc is-live=true pattern=solid-color foreground-color=0 !
    video/x-raw,format=BGRA,width=640,height=140 !
    textoverlay name=title font-desc="Sans Bold 28" ypad=10 !
    queue leaky=downstream max-size-buffers=1 !
    dissolve name=third look=embers target-amount=1 ! mixer.sink_1
  compositor name=mixer start-time-selection=first background=black latency=200000000
    sink_1::ypos=220 !
    video/x-raw,format=BGRA,width=640,height=360,framerate=30/1 ! videoconvert ! queue !
"""
TO_WINDOW = "autovideosink  switcher.audio ! autoaudiosink"
TO_FILE = """video/x-raw,format=I420 ! vp8enc deadline=1 target-bitrate=2000000 !
  webmmux name=muxer ! filesink name=file  switcher.audio ! opusenc ! muxer."""


class Switcher:
    def __init__(self, clip: str, output: str | None) -> None:
        self.pipeline = Gst.parse_launch(SOURCES + (TO_FILE if output else TO_WINDOW))
        self.third = self.pipeline.get_by_name("third")
        self.next_text = ""
        self.set("clip", "location", clip)
        if output:
            self.set("file", "location", output)

    def set(self, element: str, name: str, value: object) -> None:
        self.pipeline.get_by_name(element).set_property(name, value)

    def obey(self, line: str) -> None:
        if line in ("1", "2", "3"):
            self.set("switcher", "active-input", int(line) - 1)
            return
        # The old text burns away first.
        self.next_text = line
        if self.third.get_property("amount") == 1:
            self.show_next_text()
        else:
            self.set("third", "target-amount", 1)

    def show_next_text(self) -> None:
        if self.next_text:
            self.set("title", "text", GLib.markup_escape_text(self.next_text))
        self.set("third", "target-amount", 0 if self.next_text else 1)
        self.next_text = ""

    def on_done(self, source: Gst.Object, fields: Gst.Structure) -> None:
        if source != self.third:
            print("On air:", fields.get_value("input") + 1, flush=True)
        elif self.next_text:
            self.show_next_text()
        else:
            print("Hidden" if fields.get_value("amount") else "Shown", flush=True)

    def read_lines(self) -> None:
        self.pipeline.get_state(Gst.CLOCK_TIME_NONE)  # Waits for the first frame.
        for line in sys.stdin:
            GLib.idle_add(self.obey, line.strip())
        self.end()

    def end(self) -> None:
        self.pipeline.send_event(Gst.Event.new_eos())

    def run(self) -> str | None:
        """Returns an error, if there was one."""
        loop = GLib.MainLoop()
        errors = []

        def on_message(bus: Gst.Bus, message: Gst.Message) -> bool:
            if message.has_name("dissolve-done"):
                self.on_done(message.src, message.get_structure())
            elif message.type == Gst.MessageType.LATENCY:
                self.pipeline.recalculate_latency()
            elif message.type == Gst.MessageType.ERROR:
                errors.append(message.parse_error()[0].message)
            if errors or message.type == Gst.MessageType.EOS:
                loop.quit()
            return True

        self.pipeline.get_bus().add_watch(GLib.PRIORITY_DEFAULT, on_message)
        GLib.unix_signal_add(GLib.PRIORITY_DEFAULT, signal.SIGINT, self.end)
        self.pipeline.set_state(Gst.State.PLAYING)
        threading.Thread(target=self.read_lines, daemon=True).start()
        loop.run()
        self.pipeline.set_state(Gst.State.NULL)
        return errors[0] if errors else None


def main() -> str | None:
    if len(sys.argv) not in (2, 3):
        return __doc__
    clip, output = sys.argv[1], sys.argv[2] if len(sys.argv) == 3 else None
    if not Path(clip).is_file():
        return f"There is no file {clip}"
    if output and Path(output).exists():
        return f"{output} exists already"
    Gst.init(None)
    return Switcher(clip, output).run()


if __name__ == "__main__":
    sys.exit(main())
