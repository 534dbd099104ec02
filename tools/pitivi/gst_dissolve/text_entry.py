# SPDX-License-Identifier: LGPL-2.1-or-later

"""Takes the sweep's points or a shader's uniforms as text, and says what is wrong with it."""

from typing import Any

from gi.repository import GLib, GstDissolve, Gtk

from .notice import Notice
from .subject import Subject


class TextEntry(Gtk.Box):
    def __init__(self, subject: Subject, name: str) -> None:
        super().__init__(orientation=Gtk.Orientation.VERTICAL)
        self._subject = subject
        self._property = name
        self._text: str | None = None
        self._notice = Notice()
        self._entry = Gtk.Entry(width_chars=10)
        self._entry.connect("activate", self._apply)
        self._entry.connect("focus-out-event", self._apply)
        self.add(self._entry)
        self.add(self._notice)

    def check(self, text: str) -> str:
        """Gives the text to store, or raises a GLib.Error."""
        raise NotImplementedError

    def get_example(self) -> str:
        raise NotImplementedError

    def show_text(self, text: str | None) -> None:
        example = self.get_example()
        self._entry.set_properties(placeholder_text=example, tooltip_text=example)
        # A change of another setting leaves what is being typed.
        if text != self._text:
            self._text = text
            self._entry.set_text(text or "")
            self._complain(None)

    def _complain(self, complaint: str | None) -> None:
        """The notice may lie below the panel's edge, so the entry has an icon too."""
        self._entry.props.secondary_icon_name = complaint and "dialog-warning-symbolic"
        self._notice.say(complaint)

    def _apply(self, *_: Any) -> None:
        """Bad text never reaches the element, so it is no step of undo."""
        # The entry also loses the focus as its clip or its project goes.
        if not (self._subject.is_in_project and self._subject.dissolve):
            return
        try:
            text = self.check(self._entry.get_text()) or None
        except GLib.Error as error:
            self._complain(f"{self._property} keeps its old value. {error.message}")
            return
        self._complain(None)
        if text != self._text:
            self._subject.write(self._property, text)


class PointsEntry(TextEntry):
    def check(self, text: str) -> str:
        return str(GstDissolve.ges_normalize_points(text))

    def get_example(self) -> str:
        return "x,y; x,y,delay"


class UniformsEntry(TextEntry):
    def _describe(self, text: str | None) -> str:
        shader = self._subject.read("shader-location")
        return str(GstDissolve.ges_describe_uniforms(shader, text)) if shader else ""

    def check(self, text: str) -> str:
        self._describe(text)
        return text.strip()

    def get_example(self) -> str:
        """The file's own defaults."""
        try:
            return self._describe(None)
        except GLib.Error:
            return ""
