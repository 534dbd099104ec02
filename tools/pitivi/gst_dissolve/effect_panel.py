# SPDX-License-Identifier: LGPL-2.1-or-later

"""Gives the effect its panel, through Pitivi's `create_widget` signal."""

from contextlib import ExitStack
from typing import Any

from gi.repository import GES, Gtk

from .panel import Panel
from .signals import connect
from .subject import Subject


def install(app: Any, cleanup: ExitStack) -> None:
    def create_widget(_manager: Any, _holder: Gtk.Widget, effect: GES.Effect) -> Panel | None:
        is_ours = effect.lookup_child("GstGLDissolve::look")[0]
        return Panel(Subject(app, effect)) if is_ours else None

    manager = app.gui.editor.clipconfig.effect_expander.effects_properties_manager
    connect(cleanup, manager, "create_widget", create_widget)
