# SPDX-License-Identifier: LGPL-2.1-or-later

"""The looks' thumbnails. Those of the user's looks are drawn on demand, and cached."""

import hashlib
import os
import sys
from collections import deque
from pathlib import Path
from typing import Callable

from gi.repository import GdkPixbuf, Gio, GLib, Gst

from .looks import Look

SHIPPED = Path(__file__).with_name("thumbnails")
SCRIPT = Path(__file__).with_name("draw_thumbnail.py")
WIDTH, HEIGHT = 80, 45  # as Pitivi's own

# It gets the thumbnail, or the reason that there is none.
Receiver = Callable[[GdkPixbuf.Pixbuf | str], None]


def load_shipped(name: str) -> GdkPixbuf.Pixbuf:
    return _load(SHIPPED / f"{name}.jpg")


def _load(path: Path) -> GdkPixbuf.Pixbuf:
    return GdkPixbuf.Pixbuf.new_from_file_at_size(str(path), WIDTH, -1)


def _hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def _cache_path(look: Look) -> Path:
    """It changes whenever one of the look's files does."""
    files = [path for path in (look.file, look.map, look.shader) if os.path.exists(path)]
    state = [(path, os.stat(path).st_mtime_ns, os.stat(path).st_size) for path in files]
    folder = Path(GLib.get_user_cache_dir(), "gst-dissolve", "thumbnails")
    return folder / f"{_hash(look.name)}-{_hash(state)}.png"


class Thumbnailer:
    """Draws one at a time, each in a process of its own, so a bad shader cannot stop Pitivi."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[Look, Path]] = deque()
        self._receivers: dict[Path, Receiver] = {}
        self._problems: dict[Path, str] = {}
        self._is_busy = False

    def request(self, look: Look, receive: Receiver) -> None:
        """A later request for the same look takes this one's place."""
        if look.problem or not look.file:
            receive(look.problem or load_shipped(look.name))
            return

        path = _cache_path(look)
        if path.exists() or path in self._problems:
            receive(self._problems.get(path) or _load(path))
            return
        if path not in self._receivers:
            self._waiting.append((look, path))
        self._receivers[path] = receive
        self._start_next()

    def _start_next(self) -> None:
        if self._is_busy or not self._waiting:
            return
        look, path = self._waiting.popleft()
        plugin = Gst.ElementFactory.find("gldissolve").get_plugin().get_filename()
        process = Gio.Subprocess.new(
            [sys.executable, "-I", str(SCRIPT), plugin, look.name, str(path)],
            Gio.SubprocessFlags.STDOUT_PIPE | Gio.SubprocessFlags.STDERR_SILENCE,
        )
        self._is_busy = True
        process.communicate_utf8_async(None, None, self._on_drawn, path)

    def _on_drawn(self, process: Gio.Subprocess, result: Gio.AsyncResult, path: Path) -> None:
        self._is_busy = False
        self._start_next()
        if path.exists():
            for old in path.parent.glob(f"{path.name.split('-')[0]}-*"):
                if old != path:
                    old.unlink(missing_ok=True)
        else:
            cause = process.communicate_utf8_finish(result)[1].strip()
            self._problems[path] = cause or "It could not be drawn"
        self._receivers.pop(path)(self._problems.get(path) or _load(path))


thumbnailer = Thumbnailer()
