# SPDX-License-Identifier: LGPL-2.1-or-later

"""What a panel edits: an effect, or a transition. Each change is one step of undo."""

from contextlib import AbstractContextManager
from typing import Any, cast

from gi.repository import GES, GObject, Gst, GstDissolve
from pitivi.undo.timeline import CommitTimelineFinalizingAction

from .projects import has_picture

# The look that was picked last. It only says which name to show if two looks are as near.
PICKED_META = "gst-dissolve-look"


class Subject:
    def __init__(self, app: Any, element: GES.Effect | GES.TransitionClip) -> None:
        self.element = element
        self.is_effect = isinstance(element, GES.Effect)
        self._app = app

    @property
    def dissolve(self) -> Gst.Element | None:
        """A transition has none until it burns."""
        return self.element.lookup_child("look")[1]

    @property
    def pipeline(self) -> GES.Pipeline:
        return self._app.project_manager.current_project.pipeline

    @property
    def is_in_project(self) -> bool:
        project = self._app.project_manager.current_project
        return bool(project and self.element.timeline == project.ges_timeline)

    def find(self, name: str) -> GObject.ParamSpec:
        return self.element.lookup_child(name)[2]

    def read(self, name: str) -> Any:
        value = cast(Gst.Element, self.dissolve).get_property(name)
        return value.value_nick if isinstance(value, GObject.GEnum) else value

    def write(self, name: str, value: Any, *, is_gradual: bool = False) -> None:
        """The steps of a gradual change, as from a slider, are undone together."""
        with self.change(name, is_gradual=is_gradual):
            cast(Gst.Element, self.dissolve).set_property(name, value)

    def list_applicable(self) -> list[str]:
        return list(GstDissolve.ges_list_applicable(self.dissolve)) if self.dissolve else []

    def find_look(self) -> tuple[str | None, bool]:
        """The look that it was varied from, and whether it differs from that now."""
        name, is_modified = GstDissolve.ges_find_look(
            self.dissolve, self.element.get_string(PICKED_META)
        )
        return name, is_modified

    def pick(self, look: str | None) -> None:
        with self.change("look"):
            if look is None:
                GstDissolve.ges_unburn(self.element)
            elif self.dissolve:
                GstDissolve.ges_pick_look(self.dissolve, look, self.element.get_string(PICKED_META))
            else:
                GstDissolve.ges_burn(self.element, look)
        if look:
            self.element.set_string(PICKED_META, look)

    def apply_to_all(self) -> None:
        """Copies a transition's burn to every other overlap."""
        settings = GstDissolve.ges_get_settings(self.element)
        picked = self.element.get_string(PICKED_META)
        with self.change("look everywhere"):
            for layer in self.element.timeline.get_layers():
                for clip in layer.get_clips():
                    if isinstance(clip, GES.TransitionClip) and has_picture(clip):
                        GstDissolve.ges_set_settings(clip, settings)
                        clip.set_string(PICKED_META, picked or "")

    def change(self, name: str, *, is_gradual: bool = False) -> AbstractContextManager[None]:
        step: AbstractContextManager[None] = self._app.action_log.started(
            f"Change the burn's {name}",
            finalizing_action=CommitTimelineFinalizingAction(self.pipeline),
            mergeable=is_gradual,
        )
        return step
