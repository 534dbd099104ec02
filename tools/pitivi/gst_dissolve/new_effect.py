# SPDX-License-Identifier: LGPL-2.1-or-later

"""Makes an effect that the user has just added burn in and out, and shows its panel."""

from contextlib import ExitStack
from typing import Any

from gi.repository import GES, GLib, Gst, Gtk
from pitivi.timeline.elements import Clip

from .effect_entry import ELEMENT
from .playhead import move_into
from .subject import Subject

LOOK = "paper"
BURN_SECONDS = 1.0


def _set_up(dissolve: Gst.Element, clip: GES.Clip, seconds: float) -> None:
    """As part of Pitivi's own step of undo. A step of ours would commit half way through that."""
    Gst.util_set_object_arg(dissolve, "look", LOOK)
    dissolve.set_properties(dissolve_in=seconds, dissolve_out=seconds)
    # A sweep of the whole frame would cross a line of text in a fraction of that time.
    if isinstance(clip, GES.TitleClip) or (isinstance(clip, GES.UriClip) and clip.is_image()):
        Gst.util_set_object_arg(dissolve, "sweep-fit", "content")


def _scroll_to(row: Gtk.Widget) -> None:
    """It takes a few frames to open, and the page grows meanwhile."""
    viewport = row.get_ancestor(Gtk.Viewport)
    deadline = GLib.get_monotonic_time() + GLib.USEC_PER_SEC // 2

    def on_tick(*_: Any) -> bool:
        viewport.get_vadjustment().set_value(
            row.translate_coordinates(viewport.get_child(), 0, 0)[1]
        )
        return bool(GLib.get_monotonic_time() < deadline)

    row.add_tick_callback(on_tick)


def _expand(widget: Gtk.Widget) -> None:
    if isinstance(widget, Gtk.Expander):
        widget.set_expanded(True)
    elif isinstance(widget, Gtk.Container) and not isinstance(widget, Gtk.Revealer):
        widget.foreach(_expand)


def _show(app: Any, subject: Subject) -> None:
    if not subject.is_in_project:
        return
    if row := app.gui.editor.clipconfig.effect_expander._get_effect_row(subject.element):
        _expand(row)
        _scroll_to(row)


def install(app: Any, cleanup: ExitStack) -> None:
    """Loading, pasting and undo add effects too, but not through this method."""
    stock = Clip.add_effect

    def add_effect(widget: Clip, info: Any) -> GES.Effect | None:
        if info.effect_name != ELEMENT:
            return stock(widget, info)

        clip = widget.ges_clip
        length = clip.duration / Gst.SECOND
        seconds = round(min(BURN_SECONDS, length / 3), 2)
        burns = [(0, seconds), (length - seconds, seconds)]
        move_into(app.project_manager.current_project.pipeline, clip, burns)
        if effect := stock(widget, info):
            subject = Subject(app, effect)
            _set_up(subject.dissolve, clip, seconds)
            GLib.idle_add(_show, app, subject)
        return effect

    Clip.add_effect = add_effect
    cleanup.callback(setattr, Clip, "add_effect", stock)
