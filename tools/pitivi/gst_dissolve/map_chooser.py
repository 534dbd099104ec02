# SPDX-License-Identifier: LGPL-2.1-or-later

"""Chooses the map's file, and says when it cannot be used."""

import os
import re
from contextlib import ExitStack
from pathlib import Path

from gi.repository import Gst, Gtk, Pango

from .notice import Notice
from .signals import connect
from .subject import Subject

CHANNEL = "noise-channel"


class MapChooser(Gtk.Grid):
    def __init__(self, subject: Subject, name: str) -> None:
        super().__init__()
        self._subject = subject
        self._property = name
        self._path: str | None = None
        self._name = Gtk.Label(ellipsize=Pango.EllipsizeMode.MIDDLE, max_width_chars=16)
        self._notice = Notice()
        self._flat_channel: str | None = None  # that the notice is about
        self._clear = Gtk.Button.new_from_icon_name("edit-clear-symbolic", Gtk.IconSize.MENU)
        self._clear.set_tooltip_text("Go back to the built-in pattern")
        self._clear.connect("clicked", lambda _: subject.write(name, None))
        choose = Gtk.Button(child=self._name, hexpand=True)
        choose.connect("clicked", self._open_dialog)

        self.attach(choose, 0, 0, 1, 1)
        self.attach(self._clear, 1, 0, 1, 1)
        self.attach(self._notice, 0, 1, 2, 1)

        listening = ExitStack()
        bus = subject.pipeline.get_bus()
        self.connect("map", lambda _: connect(listening, bus, "message::warning", self._on_warning))
        self.connect("unmap", lambda _: listening.close())

    def show_path(self, path: str | None) -> None:
        self._name.set_text(Path(path).name if path else "Choose a picture…")
        self._name.set_tooltip_text(path)
        self._clear.set_sensitive(bool(path))
        if path != self._path:
            self._path = path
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
        if message.src != self._subject.dissolve or not self._path or self._path not in text:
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

    def _open_dialog(self, _button: Gtk.Button) -> None:
        dialog = Gtk.FileChooserDialog(
            title="Choose a map: its dark parts go first",
            transient_for=self.get_toplevel(),
            modal=True,
        )
        dialog.add_buttons("_Cancel", Gtk.ResponseType.CANCEL, "_Open", Gtk.ResponseType.ACCEPT)
        dialog.set_default_response(Gtk.ResponseType.ACCEPT)
        pictures = Gtk.FileFilter()
        pictures.add_mime_type("image/*")
        dialog.set_filter(pictures)
        if self._path:
            dialog.set_filename(self._path)
        dialog.connect("response", self._on_response)
        dialog.show()

    def _on_response(self, dialog: Gtk.FileChooserDialog, response: int) -> None:
        path = dialog.get_filename()
        dialog.destroy()
        if response != Gtk.ResponseType.ACCEPT or not path:
            return
        if os.fsencode(path).decode(errors="replace") == path:
            self._subject.write(self._property, path)
        else:
            self._say("A project cannot hold this path, as it is not UTF-8. Rename the file.")
