# SPDX-License-Identifier: LGPL-2.1-or-later

"""What a panel edits: an effect, or a transition. Each change is one step of undo."""

from contextlib import AbstractContextManager
from typing import Any, cast

from gi.repository import GES, GObject, Gst, GstDissolve
from pitivi.undo.timeline import CommitTimelineFinalizingAction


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
        return bool(project and self.dissolve and self.element.timeline == project.ges_timeline)

    def find(self, name: str) -> GObject.ParamSpec:
        return self.element.lookup_child(name)[2]

    def read(self, name: str) -> Any:
        value = cast(Gst.Element, self.dissolve).get_property(name)
        return value.value_nick if isinstance(value, GObject.GEnum) else value

    def write(self, name: str, value: Any, *, is_gradual: bool = False) -> None:
        """The steps of a gradual change, as from a slider, are undone together."""
        with self.change(name, is_gradual=is_gradual):
            cast(Gst.Element, self.dissolve).set_property(name, value)

    def pick(self, look: str | None) -> None:
        with self.change("look"):
            if look is None:
                GstDissolve.ges_unburn(self.element)
            elif self.dissolve:
                self.dissolve.load_preset(look)  # which keeps the map and the easing
            else:
                GstDissolve.ges_burn(self.element, look)

    def change(self, name: str, *, is_gradual: bool = False) -> AbstractContextManager[None]:
        step: AbstractContextManager[None] = self._app.action_log.started(
            f"Change the burn's {name}",
            finalizing_action=CommitTimelineFinalizingAction(self.pipeline),
            mergeable=is_gradual,
        )
        return step
