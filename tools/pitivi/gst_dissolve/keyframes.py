# SPDX-License-Identifier: LGPL-2.1-or-later

"""The buttons that put an effect's setting on Pitivi's keyframe curve."""

from gi.repository import GES, GObject, Gtk

from .subject import Subject


class KeyframeButtons(Gtk.Box):
    def __init__(self, subject: Subject, spec: GObject.ParamSpec) -> None:
        super().__init__()
        self._subject = subject
        self._spec = spec
        self._show = Gtk.Button(relief=Gtk.ReliefStyle.NONE, name=f"keyframe-{spec.name}")
        self._show.set_tooltip_text("Show keyframes for this value on the clip")
        self._show.connect("clicked", self._on_show)
        self._remove = Gtk.Button.new_from_icon_name("edit-clear-all-symbolic", Gtk.IconSize.MENU)
        self._remove.set_properties(
            relief=Gtk.ReliefStyle.NONE, no_show_all=True, name=f"unkeyframe-{spec.name}"
        )
        self._remove.set_tooltip_text("Remove the keyframes")
        self._remove.connect("clicked", self._on_remove)
        self.add(self._show)
        self.add(self._remove)

    def show_state(self, has_keyframes: bool) -> None:
        self._show.set_label("◆" if has_keyframes else "◇")
        self._remove.set_visible(has_keyframes)

    def _on_show(self, _button: Gtk.Button) -> None:
        with self._subject.change("keyframes"):
            picture_on_timeline(self._subject).show_keyframes(self._subject.element, self._spec)

    def _on_remove(self, _button: Gtk.Button) -> None:
        with self._subject.change("keyframes"):
            self._subject.element.remove_control_binding(self._spec.name)


def picture_on_timeline(subject: Subject) -> Gtk.Widget:
    return subject.element.get_parent().find_track_element(None, GES.VideoSource).ui
