# SPDX-License-Identifier: LGPL-2.1-or-later

"""Tells burns from crossfades on the timeline, by their color and their tooltip."""

from contextlib import ExitStack
from typing import Any, Callable

from gi.repository import GES, Gdk, GstDissolve, Gtk

from .projects import follow_transitions
from .signals import connect

STYLE_CLASS = "gst-dissolve-burn"
STYLE = f"""
.TransitionClip.{STYLE_CLASS} {{ background-color: rgba(255, 102, 25, 0.55); }}
.TransitionClip.{STYLE_CLASS}:selected {{ background-color: rgba(255, 140, 40, 0.8); }}
"""


def _mark(transition: GES.TransitionClip, *_: Any) -> None:
    if not getattr(transition, "ui", None):
        return
    style = transition.ui.get_style_context()
    if GstDissolve.ges_get_settings(transition):
        style.add_class(STYLE_CLASS)
    else:
        style.remove_class(STYLE_CLASS)


def _name_burn(widget: Any, _x: int, _y: int, _by_key: bool, tooltip: Gtk.Tooltip) -> bool:
    tooltip.set_text("burn")
    return bool(widget.get_style_context().has_class(STYLE_CLASS))


def install(app: Any, cleanup: ExitStack) -> None:
    screen, provider = Gdk.Screen.get_default(), Gtk.CssProvider()
    provider.load_from_data(STYLE.encode())
    Gtk.StyleContext.add_provider_for_screen(
        screen, provider, Gtk.STYLE_PROVIDER_PRIORITY_APPLICATION + 1
    )
    cleanup.callback(Gtk.StyleContext.remove_provider_for_screen, screen, provider)

    def start(project_cleanup: ExitStack) -> Callable[[GES.TransitionClip], None]:
        def follow_widget(transition: GES.TransitionClip, *_: Any) -> None:
            if getattr(transition, "ui", None):
                connect(project_cleanup, transition.ui, "query-tooltip", _name_burn)
                _mark(transition)

        def follow(transition: GES.TransitionClip) -> None:
            connect(project_cleanup, transition, "notify-meta", _mark)
            # Each layer makes a widget of its own for the clip.
            connect(project_cleanup, transition, "notify::layer", follow_widget)
            follow_widget(transition)

        return follow

    follow_transitions(app, cleanup, start)
