# SPDX-License-Identifier: LGPL-2.1-or-later

"""Asks for a name, and saves the look in the user's looks folder."""

from typing import Callable

from gi.repository import GLib, GstDissolve, Gtk

from .notice import Notice
from .subject import Subject


class SaveDialog(Gtk.Dialog):
    def __init__(self, panel: Gtk.Widget, subject: Subject, done: Callable[[str], None]) -> None:
        super().__init__(title="Save look", transient_for=panel.get_toplevel(), modal=True)
        self._subject = subject
        self._done = done
        self._may_replace = False
        self._name = Gtk.Entry(placeholder_text="Name", activates_default=True, width_chars=28)
        self._name.connect("changed", lambda _: self._complain(None, may_replace=False))
        self._notice = Notice()
        self.add_button("_Cancel", Gtk.ResponseType.CANCEL)
        self._save = self.add_button("_Save", Gtk.ResponseType.ACCEPT)
        self.set_default_response(Gtk.ResponseType.ACCEPT)
        self.connect("response", self._on_response)

        content = self.get_content_area()
        content.set_properties(margin=12, spacing=8)
        content.add(self._name)
        content.add(self._notice)
        content.show_all()

    def _complain(self, complaint: str | None, *, may_replace: bool) -> None:
        self._may_replace = may_replace
        self._save.set_label("_Replace" if may_replace else "_Save")
        self._notice.say(complaint)

    def _on_response(self, _dialog: Gtk.Dialog, response: int) -> None:
        name = self._name.get_text().strip()
        if response != Gtk.ResponseType.ACCEPT:
            self.destroy()
            return
        try:
            GstDissolve.ges_save_look(self._subject.dissolve, name, self._may_replace)
        except GLib.Error as error:
            exists = error.matches(GLib.file_error_quark(), GLib.FileError.EXIST)
            complaint = f"You already have a look called “{name}”." if exists else error.message
            self._complain(complaint, may_replace=exists)
            return
        self.destroy()
        self._done(name)
