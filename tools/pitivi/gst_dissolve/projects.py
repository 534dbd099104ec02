# SPDX-License-Identifier: LGPL-2.1-or-later

"""Follows the open project's video transitions."""

from contextlib import ExitStack
from typing import Any, Callable

from gi.repository import GES

from .signals import connect

# It gets the project's clean-up, and gives what to call with each transition.
Follower = Callable[[ExitStack], Callable[[GES.TransitionClip], None]]


def has_picture(clip: GES.Clip) -> bool:
    return bool(clip.get_track_types() & GES.TrackType.VIDEO)


def follow_transitions(app: Any, cleanup: ExitStack, follower: Follower) -> None:
    """Tells of each once, be it in the project that is open now or in a later one."""
    project_cleanup = cleanup.enter_context(ExitStack())

    def on_loaded(_manager: Any, project: Any) -> None:
        project_cleanup.close()
        _follow_timeline(project.ges_timeline, project_cleanup, follower(project_cleanup))

    manager = app.project_manager
    connect(cleanup, manager, "new-project-loaded", on_loaded, after=True)
    connect(cleanup, manager, "project-closed", lambda *_: project_cleanup.close())
    if manager.current_project and manager.current_project.loaded:
        on_loaded(manager, manager.current_project)


def _follow_timeline(
    timeline: GES.Timeline, cleanup: ExitStack, tell: Callable[[GES.TransitionClip], None]
) -> None:
    def on_element(_track: GES.Track, element: GES.TrackElement) -> None:
        if isinstance(element, GES.VideoTransition):
            tell(element.get_parent())

    for track in timeline.get_tracks():
        connect(cleanup, track, "track-element-added", on_element)
        for element in track.get_elements():
            on_element(track, element)
