# SPDX-License-Identifier: LGPL-2.1-or-later

"""Pitivi's way in: starts the GES library, and adds each part of the interface."""

import contextlib
import importlib
import logging
from typing import Any

import gi

gi.require_version("GIRepository", "2.0")
from gi.repository import GIRepository, GObject, Gst, Peas  # noqa: E402

log = logging.getLogger(__name__)

# Each has `install(app, cleanup)`. They use Pitivi's internals, so each may fail alone.
PARTS = (
    "effect_entry",
    "effect_panel",
    "new_effect",
    "history",
    "transition_tab",
    "timeline_marks",
    "patience",
)


def start_library(plugin_info: Peas.PluginInfo, open_project: Any) -> None:
    """Uses the files that were installed with the plugin, whatever their prefix."""
    GIRepository.Repository.prepend_search_path(plugin_info.get_external_data("Typelib-Folder"))
    GIRepository.Repository.prepend_library_path(plugin_info.get_external_data("Library-Folder"))
    Gst.Plugin.load_file(plugin_info.get_external_data("Element-File"))
    gi.require_version("GstDissolve", "1.0")
    from gi.repository import GstDissolve

    GstDissolve.ges_init()
    if open_project:
        GstDissolve.ges_adopt(open_project.ges_timeline)


class DissolvePlugin(GObject.Object, Peas.Activatable):
    object = GObject.Property(type=GObject.Object)

    def __init__(self) -> None:
        super().__init__()
        self._cleanup = contextlib.ExitStack()

    def do_activate(self) -> None:
        app = self.object.app
        project = app.project_manager.current_project
        start_library(self.plugin_info, project)
        for part in PARTS:
            self._install(part, app)
        if project:
            project.pipeline.commit_timeline()

    def do_deactivate(self) -> None:
        self._cleanup.close()

    def _install(self, part: str, app: Any) -> None:
        try:
            with contextlib.ExitStack() as cleanup:
                importlib.import_module(f".{part}", __name__).install(app, cleanup)
                self._cleanup.push(cleanup.pop_all())
        except Exception:
            log.warning("gst-dissolve: this Pitivi goes without %s", part, exc_info=True)
