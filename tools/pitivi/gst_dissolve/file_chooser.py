# SPDX-License-Identifier: LGPL-2.1-or-later

"""Chooses the file of a setting."""

import os
from pathlib import Path
from typing import cast

from gi.repository import Gst, Gtk, Pango

from .notice import Notice
from .subject import Subject


class FileChooser(Gtk.Grid):
    prompt: str
    clear_tooltip: str
    dialog_title: str

    def __init__(self, subject: Subject, name: str) -> None:
        super().__init__()
        self._subject = subject
        self._property = name
        self._path: str | None = None
        self._name = Gtk.Label(ellipsize=Pango.EllipsizeMode.MIDDLE, max_width_chars=16)
        self._notice = Notice()
        self._clear = Gtk.Button.new_from_icon_name("edit-clear-symbolic", Gtk.IconSize.MENU)
        self._clear.set_tooltip_text(self.clear_tooltip)
        self._clear.connect("clicked", lambda _: self.choose(None))
        choose = Gtk.Button(child=self._name, hexpand=True)
        choose.connect("clicked", self._open_dialog)

        self.attach(choose, 0, 0, 1, 1)
        self.attach(self._clear, 1, 0, 1, 1)
        self.attach(self._notice, 0, 1, 2, 1)

    def fill_filter(self, files: Gtk.FileFilter) -> None:
        raise NotImplementedError

    def choose(self, path: str | None) -> None:
        self._subject.write(self._property, path)

    def show_path(self, path: str | None) -> None:
        self._name.set_text(Path(path).name if path else self.prompt)
        self._name.set_tooltip_text(path)
        self._clear.set_sensitive(bool(path))
        if path != self._path:
            self._path = path
            self._notice.say(None)

    def _open_dialog(self, _button: Gtk.Button) -> None:
        dialog = Gtk.FileChooserDialog(
            title=self.dialog_title, transient_for=self.get_toplevel(), modal=True
        )
        dialog.add_buttons("_Cancel", Gtk.ResponseType.CANCEL, "_Open", Gtk.ResponseType.ACCEPT)
        dialog.set_default_response(Gtk.ResponseType.ACCEPT)
        files = Gtk.FileFilter()
        self.fill_filter(files)
        dialog.set_filter(files)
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
            self.choose(path)
        else:
            self._notice.say(
                "A project cannot hold this path, as it is not UTF-8. Rename the file."
            )


class ShaderChooser(FileChooser):
    prompt = "Choose a shader…"
    clear_tooltip = "Go back to the style"
    dialog_title = "Choose a shader in the gl-transitions format"

    def fill_filter(self, files: Gtk.FileFilter) -> None:
        files.add_pattern("*.glsl")
        files.add_pattern("*.frag")

    def choose(self, path: str | None) -> None:
        with self._subject.change("shader"):
            # The uniforms were the old file's.
            cast(Gst.Element, self._subject.dissolve).set_properties(
                shader_location=path, shader_uniforms=None
            )
