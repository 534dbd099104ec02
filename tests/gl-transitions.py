#!/usr/bin/python3
# SPDX-License-Identifier: LGPL-2.1-or-later

"""Compares every shader of the gl-transitions package with a run of it in glshader.

    tests/gl-transitions.py reference PACKAGE FOLDER   # on desktop GL: saves glshader's frames
    tests/gl-transitions.py compare PACKAGE FOLDER     # on any GL

The reference shares no code with the project. Its defaults come from the package's JSON.
"""

import json
import re
import sys
from pathlib import Path

import gi
import numpy as np

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402

# With powers of two, both runs get exactly the same uv and progress. Many shaders hash those.
WIDTH, HEIGHT = 256, 128
STEPS = 8

# Both runs filter and round at 8 bits. A hard edge may fall on either side of a pixel's center.
TOLERANCE = 3
MOST_DIFFERENT_SHARE = 0.01

VERTEX = """#version 120
attribute vec4 a_position;
void main () { gl_Position = a_position; }
"""

# glshader has one input, so that holds A, B and the map side by side.
FRAGMENT = """#version 120
uniform sampler2D tex;
uniform float time;
uniform vec2 SIZE = vec2 (%d, %d);
uniform float ratio = %f;
float progress = time;
vec4 readPart (float part, vec2 uv) {
  vec2 inside = clamp (vec2 (uv.x, 1.0 - uv.y), 0.5 / SIZE, 1.0 - 0.5 / SIZE);
  return texture2D (tex, vec2 ((part + inside.x) / 4.0, inside.y));
}
vec4 getFromColor (vec2 uv) { return readPart (0.0, uv); }
vec4 getToColor (vec2 uv) { return readPart (1.0, uv); }
#define texture2D(image, uv) readPart (2.0, uv)
#define highp
%s
void main () {
  gl_FragColor = vec4 (transition (vec2 (gl_FragCoord.x, SIZE.y - gl_FragCoord.y) / SIZE).rgb, 1.0);
}
"""


def make_picture(seed):
    """Smooth, and different in every direction, so that a flip or a shift shows."""
    random = np.random.default_rng(seed)
    y, x = np.mgrid[:HEIGHT, :WIDTH] / HEIGHT
    waves = [np.sin(a * x + b * y + c) for a, b, c in random.uniform(2, 12, (3, 3))]
    return np.uint8(np.dstack([127.5 + 120 * wave for wave in waves] + [np.full_like(x, 255)]))


A, B = make_picture(1), make_picture(2)
MAP = make_picture(3)[:, :, [0, 0, 0, 3]]


def source(name, picture):
    caps = f"video/x-raw,format=RGBA,width={picture.shape[1]},height={HEIGHT},framerate={STEPS}/1"
    return f"appsrc name={name} format=time caps={caps},pixel-aspect-ratio=1/1 ! glupload"


def play(pipeline, **pictures):
    """Returns the frames between the two ends."""
    for name, picture in pictures.items():
        for step in range(STEPS + 1):
            buffer = Gst.Buffer.new_wrapped(picture.tobytes())
            buffer.pts, buffer.duration = step * Gst.SECOND // STEPS, Gst.SECOND // STEPS
            pipeline.get_by_name(name).emit("push-buffer", buffer)
    pipeline.set_state(Gst.State.PLAYING)

    frames = []
    try:
        while len(frames) < STEPS:
            if sample := pipeline.get_by_name("sink").emit("try-pull-sample", Gst.SECOND // 10):
                data = sample.get_buffer().extract_dup(0, WIDTH * HEIGHT * 4)
                frames.append(np.frombuffer(data, np.uint8).reshape(HEIGHT, WIDTH, 4))
            elif message := pipeline.get_bus().pop_filtered(Gst.MessageType.ERROR):
                raise RuntimeError(message.parse_error())
    finally:
        pipeline.set_state(Gst.State.NULL)
    return np.int16(frames[1:])


SINK = (
    f"gldownload ! video/x-raw,format=RGBA,width={WIDTH},height={HEIGHT} !"
    " appsink name=sink sync=false"
)


def run_reference(transition):
    # The JSON lacks the one default that is in a block comment, and takes a bool's 1 for false.
    code = re.sub(r"/\* (= vec3\(.*\)) \*/;", r"\1;", transition["glsl"])
    ones = dict.fromkeys(re.findall(r"uniform bool (\w+); // = 1\b", code), True)
    defaults = transition["defaultParams"] | ones
    for name, kind in transition["paramsTypes"].items():
        if kind != "sampler2D":
            value = json.dumps(defaults[name]).strip("[]")
            declaration = rf"(uniform\s+{kind}\s+{name})\b"
            code = re.sub(declaration, rf"\1 = {kind} ({value})", code)

    atlas = np.hstack([A, B, MAP, MAP])
    pipeline = Gst.parse_launch(f"{source('a', atlas)} ! glshader name=shader ! {SINK}")
    pipeline.get_by_name("shader").set_properties(
        vertex=VERTEX, fragment=FRAGMENT % (WIDTH, HEIGHT, WIDTH / HEIGHT, code)
    )
    return play(pipeline, a=atlas)


def run_element(shader, map_path):
    pipeline = Gst.parse_launch(
        f"gldissolvetransition name=t dissolve-duration=1 background-color=0xff000000 ! {SINK} "
        f"{source('a', A)} ! t.sink_0 {source('b', B)} ! t.sink_1"
    )
    pipeline.get_by_name("t").set_properties(
        shader_location=str(shader), noise_location=str(map_path)
    )
    return play(pipeline, a=A, b=B)


def compare(package, folder, names):
    map_path = folder / "map.pgm"
    n_good = 0
    for name in names:
        try:
            frames = run_element(package / "transitions" / f"{name}.glsl", map_path)
        except RuntimeError as error:
            print(f"{name}: {error}")
            continue
        differences = abs(frames - np.load(folder / f"{name}.npy")).max(axis=3)
        share = (differences > TOLERANCE).mean(axis=(1, 2)).max()
        if share > 0:
            print(f"{name}: up to {share:.2%} of a frame differs")
        n_good += share <= MOST_DIFFERENT_SHARE
    print(f"{n_good} of {len(names)} shaders match")
    return n_good == len(names) > 0


def main(step, package, folder):
    Gst.init(None)
    transitions = json.loads(Path(package, "gl-transitions.json").read_text())
    if step == "compare":
        return compare(Path(package), Path(folder), [each["name"] for each in transitions])
    header = f"P5 {WIDTH} {HEIGHT} 255\n".encode()
    Path(folder, "map.pgm").write_bytes(header + MAP[:, :, 0].tobytes())
    for transition in transitions:
        np.save(Path(folder, f"{transition['name']}.npy"), run_reference(transition))
    return True


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
