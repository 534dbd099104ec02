# SPDX-License-Identifier: LGPL-2.1-or-later

"""A widget for each kind of property."""

from typing import Any, Callable

from gi.repository import Gdk, GObject, Gtk

from .file_chooser import ShaderChooser
from .layout import Setting
from .map_chooser import MapChooser
from .subject import Subject
from .text_entry import PointsEntry, UniformsEntry

# The widget, and what makes it show a value.
Control = tuple[Gtk.Widget, Callable[[Any], None]]


def make_control(subject: Subject, setting: Setting) -> Control:
    if setting.type in ("rgb", "argb"):
        return _color(subject, setting.name, has_alpha=setting.type == "argb")
    if setting.type in ("points", "text"):
        entry = (PointsEntry if setting.type == "points" else UniformsEntry)(subject, setting.name)
        return entry, entry.show_text
    if setting.type == "path":
        kind = ShaderChooser if setting.name == "shader-location" else MapChooser
        chooser = kind(subject, setting.name)
        return chooser, chooser.show_path
    if setting.type == "boolean":
        return _switch(subject, setting.name)
    if setting.type == "choice":
        return _choice(subject, subject.find(setting.name))
    return _number(subject, setting, subject.find(setting.name))


def _show_quietly(
    widget: GObject.Object, handler: int, show: Callable[[Any], Any]
) -> Callable[[Any], None]:
    def show_value(value: Any) -> None:
        with widget.handler_block(handler):
            show(value)

    return show_value


def _color(subject: Subject, name: str, *, has_alpha: bool) -> Control:
    button = Gtk.ColorButton(use_alpha=has_alpha, halign=Gtk.Align.START)

    def on_set(_button: Gtk.ColorButton) -> None:
        color = button.get_rgba()
        channels = (color.alpha, color.red, color.green, color.blue)
        subject.write(name, int.from_bytes(bytes(round(255 * c) for c in channels), "big"))

    def show(argb: int) -> None:
        alpha, red, green, blue = (channel / 255 for channel in argb.to_bytes(4, "big"))
        button.set_rgba(Gdk.RGBA(red, green, blue, alpha if has_alpha else 1))

    button.connect("color-set", on_set)
    return button, show


def _switch(subject: Subject, name: str) -> Control:
    button = Gtk.CheckButton()
    handler = button.connect("toggled", lambda _: subject.write(name, button.get_active()))
    return button, _show_quietly(button, handler, button.set_active)


def _choice(subject: Subject, spec: GObject.ParamSpec) -> Control:
    combo = Gtk.ComboBoxText()
    values = {value.value_nick: value for value in spec.enum_class.__enum_values__.values()}
    for nick, value in values.items():
        combo.append(nick, value.value_name)
    handler = combo.connect(
        "changed", lambda _: subject.write(spec.name, values[combo.get_active_id()])
    )
    return combo, _show_quietly(combo, handler, combo.set_active_id)


def _number(subject: Subject, setting: Setting, spec: GObject.ParamSpec) -> Control:
    is_time = setting.type == "seconds"
    is_whole = setting.type == "integer"
    is_coarse = is_whole or setting.type == "degrees"
    digits = 0 if is_coarse else 2
    step = 1 if is_coarse else 0.1 if is_time else 0.01
    adjustment = Gtk.Adjustment(upper=spec.maximum, step_increment=step, page_increment=10 * step)
    spin = Gtk.SpinButton(adjustment=adjustment, digits=digits, numeric=True, width_chars=5)
    spin.set_max_width_chars(5)

    def on_changed(_adjustment: Gtk.Adjustment) -> None:
        value = round(adjustment.get_value(), digits)
        # Leaving the entry rounds what it shows, which is no change of the user's.
        if f"{value:.{digits}f}" != f"{subject.read(spec.name):.{digits}f}":
            subject.write(spec.name, int(value) if is_whole else value, is_gradual=True)

    box = Gtk.Box(spacing=6)
    if not is_time and not is_whole:
        box.add(Gtk.Scale(adjustment=adjustment, draw_value=False, hexpand=True, width_request=70))
    box.add(spin)
    if is_time:
        box.add(Gtk.Label(label="seconds"))
    handler = adjustment.connect("value-changed", on_changed)
    return box, _show_quietly(adjustment, handler, adjustment.set_value)
