# SPDX-License-Identifier: LGPL-2.1-or-later

"""The panel of the effect and of the transition: the look first, then its settings."""

from contextlib import ExitStack
from typing import Any

from gi.repository import GLib, GObject, Gst, Gtk
from pitivi.utils.ui import disable_scroll

from .controls import make_control
from .keyframes import KeyframeButtons, picture_on_timeline
from .layout import Group, Setting, list_groups
from .look_picker import COLOR, LookPicker
from .signals import connect
from .subject import Subject


class Row:
    def __init__(self, subject: Subject, setting: Setting) -> None:
        spec = subject.find(setting.name)
        self._subject = subject
        self._setting = setting
        self._control, self._show_value = make_control(subject, setting)
        self._control.set_properties(name=spec.name, hexpand=True)
        self._keyframes: KeyframeButtons | None = None
        self.widgets = [Gtk.Label(label=setting.label, xalign=0), self._control]
        for widget in self.widgets:
            widget.set_tooltip_text(spec.blurb)

        # Pitivi draws curves only on clips with footage, and a color is no point on a curve.
        is_number = spec.value_type == GObject.TYPE_DOUBLE
        if subject.is_effect and is_number and spec.flags & Gst.PARAM_CONTROLLABLE:
            self._keyframes = KeyframeButtons(subject, spec)
            self.widgets.append(self._keyframes)
        for widget in self.widgets:
            widget.show_all()
            widget.set_no_show_all(True)

    def refresh(self, applicable: list[str]) -> bool:
        """Returns whether the setting applies."""
        name, dissolve = self._setting.name, self._subject.dissolve
        has_keyframes = bool(dissolve and dissolve.get_control_binding(name))
        applies = has_keyframes or name in applicable

        self._show_value(self._subject.read(name))
        self._control.set_sensitive(not has_keyframes)
        if self._keyframes:
            self._keyframes.show_state(has_keyframes)
        for widget in self.widgets:
            widget.set_visible(applies)
        return applies


class Section(Gtk.Expander):
    # The user's choice holds for the next clip too.
    opened: dict[str, bool] = {}

    def __init__(self, subject: Subject, group: Group, labels: Gtk.SizeGroup) -> None:
        super().__init__(
            label=f"<b>{group.title}</b>",
            use_markup=True,
            name=group.title,
            expanded=self.opened.get(group.title, group.is_open),
        )
        self._rows = [Row(subject, each) for each in group.settings if each.name != COLOR.name]
        grid = Gtk.Grid(row_spacing=4, column_spacing=8, margin_start=12, margin_top=4)
        for top, row in enumerate(self._rows):
            labels.add_widget(row.widgets[0])
            for left, widget in enumerate(row.widgets):
                grid.attach(widget, left, top, 1, 1)
        self.add(grid)
        self.connect("notify::expanded", self._remember)
        disable_scroll(self)
        self.show_all()
        self.set_no_show_all(True)

    def refresh(self, applicable: list[str]) -> None:
        self.set_visible(sum(row.refresh(applicable) for row in self._rows) > 0)

    def _remember(self, *_: Any) -> None:
        self.opened[self.get_name()] = self.get_expanded()


class Panel(Gtk.Box):
    def __init__(self, subject: Subject) -> None:
        super().__init__(orientation=Gtk.Orientation.VERTICAL, spacing=8, margin=6)
        self._subject = subject
        self._sections: list[Section] = []
        self._listening = ExitStack()
        self._is_stale = False
        self._looks = LookPicker(subject)
        self.add(self._looks)
        self.show_all()
        self.connect("map", self._listen)
        self.connect("unmap", lambda _: self._listening.close())

    def _listen(self, _panel: Gtk.Widget) -> None:
        # Pitivi shows the last clip's effects again while the next project loads.
        if not self._subject.is_in_project:
            return
        element = self._subject.element
        if self._subject.is_effect:
            connect(self._listening, element, "deep-notify", self._on_property)
            connect(self._listening, element, "control-binding-added", self._refresh)
            connect(self._listening, element, "control-binding-removed", self._on_keyframes_gone)
        else:
            connect(self._listening, element, "notify-meta", self._refresh)
        self._looks.listen(self._listening)
        self._refresh()

    def _on_property(self, _effect: Any, child: Gst.Element, spec: GObject.ParamSpec) -> None:
        # Keyframes change their property with every frame.
        # A look changes dozens at once, so wait for the last.
        if not child.get_control_binding(spec.name) and not self._is_stale:
            self._is_stale = True
            GLib.idle_add(self._refresh_if_shown, priority=GLib.PRIORITY_HIGH_IDLE)

    def _refresh_if_shown(self) -> None:
        self._is_stale = False
        if self.get_mapped() and self._subject.is_in_project:
            self._refresh()

    def _on_keyframes_gone(self, *_: Any) -> None:
        picture_on_timeline(self._subject).show_default_keyframes()
        self._refresh()

    def _refresh(self, *_: Any) -> None:
        applicable = self._subject.list_applicable()
        self._looks.refresh(applicable)
        if not self._subject.dissolve:
            for section in self._sections:
                section.hide()
            return

        if not self._sections:
            labels = Gtk.SizeGroup(mode=Gtk.SizeGroupMode.HORIZONTAL)
            groups = list_groups(is_transition=not self._subject.is_effect)
            self._sections = [Section(self._subject, group, labels) for group in groups]
            for section in self._sections:
                self.add(section)
        for section in self._sections:
            section.refresh(applicable)
