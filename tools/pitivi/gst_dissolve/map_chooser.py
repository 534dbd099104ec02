# SPDX-License-Identifier: LGPL-2.1-or-later

"""Chooses the map's file, and says when it cannot be used."""

import re
from contextlib import ExitStack
from pathlib import Path

from gi.repository import Gst, Gtk

from .file_chooser import FileChooser
from .signals import connect
from .subject import Subject

CHANNEL = "noise-channel"


class MapChooser(FileChooser):
    prompt = "Choose a picture…"
    clear_tooltip = "Go back to the built-in pattern"
    dialog_title = "Choose a map: its dark parts go first"

    def __init__(self, subject: Subject, name: str) -> None:
        super().__init__(subject, name)
        self._flat_channel: str | None = None  # that the notice is about

        listening = ExitStack()
        bus = subject.pipeline.get_bus()
        self.connect("map", lambda _: connect(listening, bus, "message::warning", self._on_warning))
        self.connect("unmap", lambda _: listening.close())

    def fill_filter(self, files: Gtk.FileFilter) -> None:
        files.add_mime_type("image/*")

    def show_path(self, path: str | None) -> None:
        is_new = path != self._path
        super().show_path(path)
        if is_new:
            self._report("The file is missing" if path and not Path(path).exists() else None)
        elif self._flat_channel and self._flat_channel != self._subject.read(CHANNEL):
            self._say(None)

    def _report(self, problem: str | None) -> None:
        self._say(problem and f"{problem}. The built-in pattern is used.")

    def _say(self, warning: str | None) -> None:
        self._flat_channel = None
        self._notice.say(warning)

    def _on_warning(self, _bus: Gst.Bus, message: Gst.Message) -> None:
        text = message.parse_warning().gerror.message
        if message.src != self._subject.dissolve:
            return
        # The warning may come before the panel has been refreshed.
        self.show_path(self._subject.read(self._property))
        if not self._path or self._path not in text:
            return
        if cure := re.search(r"noise-channel=(\w+)( and noise-equalize=true)?$", text):
            self._suggest(cure[1], needs_even_pace=bool(cure[2]))
        else:
            self._report(text.replace(self._path, Path(self._path).name).rstrip("."))

    def _suggest(self, channel: str, *, needs_even_pace: bool) -> None:
        choices = self._subject.find(CHANNEL).enum_class.__enum_values__
        name = next(value.value_name for value in choices.values() if value.value_nick == channel)
        self._say(
            f"The map is flat in this channel. Choose {name}"
            + (" and Even pace." if needs_even_pace else ".")
        )
        self._flat_channel = self._subject.read(CHANNEL)
