# SPDX-License-Identifier: LGPL-2.1-or-later

"""Takes the places that catch fire as text, and says what is wrong with it."""

from typing import Any

from gi.repository import GLib, GstDissolve, Gtk

from .notice import Notice
from .subject import Subject


class PointsEntry(Gtk.Box):
    def __init__(self, subject: Subject, name: str) -> None:
        super().__init__(orientation=Gtk.Orientation.VERTICAL)
        self._subject = subject
        self._property = name
        self._points: str | None = None
        self._notice = Notice()
        self._entry = Gtk.Entry(placeholder_text="x,y; x,y,delay", width_chars=10)
        self._entry.connect("activate", self._apply)
        self._entry.connect("focus-out-event", self._apply)
        self.add(self._entry)
        self.add(self._notice)

    def show_points(self, points: str | None) -> None:
        # A change of another setting leaves what is being typed.
        if points != self._points:
            self._points = points
            self._entry.set_text(points or "")
            self._complain(None)

    def _complain(self, complaint: str | None) -> None:
        """The notice may lie below the panel's edge, so the entry has an icon too."""
        self._entry.props.secondary_icon_name = complaint and "dialog-warning-symbolic"
        self._notice.say(complaint)

    def _apply(self, *_: Any) -> None:
        """Bad text never reaches the element, so it is no step of undo."""
        try:
            points = GstDissolve.ges_normalize_points(self._entry.get_text()) or None
        except GLib.Error as error:
            self._complain(f"{self._property} keeps its old value. {error.message}")
            return
        self._complain(None)
        # The entry also loses the focus as its clip or its project goes.
        if points != self._points and self._subject.is_in_project:
            self._subject.write(self._property, points)
