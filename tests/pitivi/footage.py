# SPDX-License-Identifier: LGPL-2.1-or-later

"""Makes clips, and reads frames."""

import numpy
from gi.repository import GES, Gst, GstPbutils, GstVideo

SIZE = "width=320,height=180,pixel-aspect-ratio=1/1"
FPS = 10
RED, BLUE, GREEN, BLACK = (200, 40, 40), (40, 40, 200), (0, 255, 0), (0, 0, 0)


def write_clip(path, color):
    """Four seconds of one color, with sound."""
    argb = int.from_bytes(bytes((255, *color)), "big")
    pipeline = Gst.parse_launch(
        f"videotestsrc pattern=solid-color foreground-color={argb} num-buffers={4 * FPS} ! "
        f"video/x-raw,format=I420,{SIZE},framerate={FPS}/1 ! x264enc tune=zerolatency ! "
        "qtmux name=mux ! filesink name=file "
        "audiotestsrc num-buffers=40 samplesperbuffer=4800 ! "
        "audio/x-raw,format=S16LE,rate=48000,channels=2 ! mux."
    )
    pipeline.get_by_name("file").props.location = str(path)
    pipeline.set_state(Gst.State.PLAYING)
    ends = Gst.MessageType.EOS | Gst.MessageType.ERROR
    end = pipeline.get_bus().timed_pop_filtered(Gst.CLOCK_TIME_NONE, ends)
    pipeline.set_state(Gst.State.NULL)
    assert end.type == Gst.MessageType.EOS


def write_project(folder):
    """Importing into a blank project changes its format, which Pitivi's pipeline may fail at."""
    timeline = GES.Timeline.new_audio_video()
    profile = GstPbutils.EncodingContainerProfile.new("p", None, Gst.Caps("video/webm"), None)
    for kind, codec, raw in (
        (GstPbutils.EncodingVideoProfile, "video/x-vp8", f"video/x-raw,{SIZE},framerate={FPS}/1"),
        (GstPbutils.EncodingAudioProfile, "audio/x-vorbis", "audio/x-raw,rate=48000,channels=2"),
    ):
        profile.add_profile(kind.new(Gst.Caps(codec), None, Gst.Caps(raw), 0))
        track = next(t for t in timeline.get_tracks() if t.props.caps.to_string()[:5] == raw[:5])
        track.update_restriction_caps(Gst.Caps(raw))
    timeline.get_asset().add_encoding_profile(profile)

    layer = timeline.append_layer()
    for i, (name, color) in enumerate({"red.mov": RED, "blue.mov": BLUE}.items()):
        write_clip(folder / name, color)
        asset = GES.UriClipAsset.request_sync((folder / name).as_uri())
        layer.add_asset(asset, 4 * i * Gst.SECOND, 0, 4 * Gst.SECOND, GES.TrackType.UNKNOWN)
    path = folder / "two-clips.xges"
    assert timeline.save_to_uri(path.as_uri(), None, True)
    return path


def to_rgb(sample):
    caps = Gst.Caps(f"video/x-raw,format=RGBA,{SIZE}")
    buffer = GstVideo.video_convert_sample(sample, caps, Gst.CLOCK_TIME_NONE).get_buffer()
    pixels = numpy.frombuffer(buffer.extract_dup(0, buffer.get_size()), numpy.uint8)
    return pixels.reshape(180, 320, 4)[..., :3].astype(int)


def read_frames(path):
    pipeline = Gst.parse_launch(
        "filesrc name=file ! decodebin ! video/x-raw ! appsink name=sink sync=false"
    )
    pipeline.get_by_name("file").props.location = str(path)
    pipeline.set_state(Gst.State.PLAYING)
    sink = pipeline.get_by_name("sink")
    frames = [to_rgb(sample) for sample in iter(lambda: sink.emit("pull-sample"), None)]
    pipeline.set_state(Gst.State.NULL)
    return frames


def share(frame, color):
    """Of the pixels that have about that color."""
    return (abs(frame - color).max(axis=2) < 24).mean()


def green_share(frame):
    """Neither clip has more green than red and blue, so only a green burn does."""
    return (frame[..., 1] > frame[..., ::2].max(axis=2) + 30).mean()


def is_burning(frame):
    return share(frame, RED) > 0.1 and share(frame, BLUE) > 0.1


def is_fading(frame):
    return share(frame, frame[0, 0]) == 1 and share(frame, RED) + share(frame, BLUE) == 0
