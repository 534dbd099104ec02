#!/usr/bin/python3
# SPDX-License-Identifier: LGPL-2.1-or-later

"""Lays three clips on a GES timeline, burns each into the next, and renders it.

ges-reel.py A B C OUTPUT.webm
"""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gst": "1.0", "GES": "1.0", "GstDissolve": "1.0"})
from gi.repository import GLib, Gst  # noqa: E402

Gst.init(None)  # GES's Python overrides need this before they load.
from gi.repository import GES, GstDissolve, GstPbutils  # noqa: E402


def build(paths: list[Path]) -> GES.Timeline:
    timeline = GES.Timeline.new_audio_video()
    layer = timeline.append_layer()
    GstDissolve.ges_burn_all(timeline, "paper")

    for path in paths:
        asset = GES.UriClipAsset.request_sync(path.absolute().as_uri())
        length = 3 * Gst.SECOND if asset.is_image() else asset.get_duration()
        start = max(timeline.get_duration() - Gst.SECOND, 0)
        if not layer.add_asset(asset, start, 0, length, GES.TrackType.UNKNOWN):
            sys.exit(f"{path} does not fit: a clip must outlast its burns")

    # The last burn gets a look of its own, in another color.
    overlaps = [clip for clip in layer.get_clips() if isinstance(clip, GES.TransitionClip)]
    burn = GstDissolve.ges_burn(overlaps[-1], "spirit")
    burn.set_child_property("burn-color", 0xFF30FF50)
    return timeline


def render(timeline: GES.Timeline, output: Path) -> None:
    webm = GstPbutils.EncodingContainerProfile.new(None, None, Gst.Caps("video/webm"), None)
    video = GstPbutils.EncodingVideoProfile.new(Gst.Caps("video/x-vp8"), None, None, 0)
    video.set_element_properties(Gst.Structure("vp8enc,deadline=1,target-bitrate=6000000"))
    webm.add_profile(video)
    webm.add_profile(GstPbutils.EncodingAudioProfile.new(Gst.Caps("audio/x-opus"), None, None, 0))

    pipeline = GES.Pipeline()
    pipeline.set_timeline(timeline)
    pipeline.set_render_settings(output.absolute().as_uri(), webm)
    pipeline.set_mode(GES.PipelineFlags.RENDER)
    timeline.commit()
    pipeline.set_state(Gst.State.PLAYING)
    end = pipeline.get_bus().poll(Gst.MessageType.EOS | Gst.MessageType.ERROR, Gst.CLOCK_TIME_NONE)
    pipeline.set_state(Gst.State.NULL)
    if end.type == Gst.MessageType.ERROR:
        raise end.parse_error().gerror


def main() -> None:
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    *inputs, output = map(Path, sys.argv[1:])
    if output.exists():
        sys.exit(f"{output} exists already")
    if not GstDissolve.ges_init():
        sys.exit("The dissolve plugin is not on GST_PLUGIN_PATH")
    try:
        render(build(inputs), output)
    except GLib.Error as error:
        sys.exit(error.message)
    print(f"Wrote {output}")


if __name__ == "__main__":
    main()
