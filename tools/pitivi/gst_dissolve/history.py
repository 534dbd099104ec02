# SPDX-License-Identifier: LGPL-2.1-or-later

"""Undo and redo of burns.

GES makes a transition anew whenever two clips come to overlap, so the history cannot hold on to
one. It knows a burn by the clip that the burn brings in.
"""

from contextlib import ExitStack
from typing import Any, Callable

from gi.repository import GES, GLib, GstDissolve
from pitivi.undo.base import UndoableAction

from .projects import follow_transitions, has_picture
from .signals import connect


def _starting_with(clip: GES.Clip, kind: type[GES.Clip]) -> GES.Clip | None:
    """The picture of that kind that starts where the clip does, on its layer."""
    layer = clip.get_layer()
    others = layer.get_clips() if layer else []
    return next(
        (
            other
            for other in others
            if isinstance(other, kind) and other.start == clip.start and has_picture(other)
        ),
        None,
    )


class History:
    """Of one project."""

    def __init__(self, app: Any, cleanup: ExitStack) -> None:
        self._app = app
        self._cleanup = cleanup
        self._burns: dict[GES.Clip, str | None] = {}

    def follow(self, transition: GES.TransitionClip) -> None:
        incoming = _starting_with(transition, GES.SourceClip)
        if settings := self._burns.get(incoming):
            GstDissolve.ges_set_settings(transition, settings)
        elif incoming:
            self._burns[incoming] = GstDissolve.ges_get_settings(transition)
        connect(self._cleanup, transition, "notify-meta", self._record)
        for element in transition.find_track_elements(None, GES.TrackType.VIDEO, GES.Transition):
            connect(self._cleanup, element, "notify::transition-type", self._on_wipe, after=True)

    def restore(self, incoming: GES.Clip, settings: str | None) -> None:
        self._burns[incoming] = settings
        if transition := _starting_with(incoming, GES.TransitionClip):
            GstDissolve.ges_set_settings(transition, settings)
            self._commit()

    def _commit(self) -> None:
        """Pitivi only seeks after a change of wipe, but a burn comes and goes on a commit.

        That waits for the whole step: half way through an undo, the timeline may not be playable.
        """
        pipeline = self._app.project_manager.current_project.pipeline
        GLib.idle_add(pipeline.commit_timeline, priority=GLib.PRIORITY_HIGH)

    def _on_wipe(self, element: GES.VideoTransition, *_: Any) -> None:
        """Pitivi's history sets the element's type, but it is the clip's that is saved."""
        clip = element.get_parent()
        if clip and clip.props.vtype != element.props.transition_type:
            clip.props.vtype = element.props.transition_type
        self._commit()

    def _record(self, transition: GES.TransitionClip, *_: Any) -> None:
        incoming = _starting_with(transition, GES.SourceClip)
        old, new = self._burns.get(incoming), GstDissolve.ges_get_settings(transition)
        if incoming and old != new:
            self._burns[incoming] = new
            self._app.action_log.push(BurnChanged(self, incoming, old, new))


class BurnChanged(UndoableAction):
    def __init__(
        self, history: History, incoming: GES.Clip, old: str | None, new: str | None
    ) -> None:
        super().__init__()
        self.history, self.incoming, self.old, self.new = history, incoming, old, new

    def do(self) -> None:
        self.history.restore(self.incoming, self.new)

    def undo(self) -> None:
        self.history.restore(self.incoming, self.old)

    def expand(self, action: UndoableAction) -> bool:
        if not isinstance(action, BurnChanged) or action.incoming != self.incoming:
            return False
        self.new = action.new
        return True


def install(app: Any, cleanup: ExitStack) -> None:
    def start(project_cleanup: ExitStack) -> Callable[[GES.TransitionClip], None]:
        return History(app, project_cleanup).follow

    follow_transitions(app, cleanup, start)
