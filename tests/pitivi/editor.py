# SPDX-License-Identifier: LGPL-2.1-or-later

"""What the tests do in Pitivi, in a user's terms."""

import gc
import logging
import shutil
import unittest
from pathlib import Path

import launch
from desktop import click, descendants, drag, find, find_window, settle, wait_until
from footage import FPS, is_fading, read_frames, to_rgb, write_project
from gi.repository import GES, Gdk, Gst, Gtk
from pitivi.utils.timeline import Zoomable


class EditorCase(unittest.TestCase):
    """One Pitivi serves a file's tests, and each test has a project of its own."""

    with_plugin = True
    has_large_tabs = True

    @classmethod
    def setUpClass(cls):
        cls.app = launch.start_pitivi(
            with_plugin=cls.with_plugin, has_large_tabs=cls.has_large_tabs
        )
        cls.editor = cls.app.gui.editor
        cls.two_clips = write_project(launch.HOME)

    def setUp(self):
        self.folder = launch.HOME / self.id()
        self.folder.mkdir()
        self.enterContext(self.assertNoLogs("gst_dissolve", logging.WARNING))

    def tearDown(self):
        self.close()
        gc.collect()
        exceptions, launch.exceptions[:] = launch.exceptions[:], []
        self.assertEqual(exceptions, [])

    @property
    def project(self):
        return self.app.project_manager.current_project

    def close(self):
        if self.project:
            self.wait_for_viewer()
            self.project.set_modification_state(False)
            self.assertTrue(self.app.project_manager.close_running_project())

    def start_project(self):
        """Red from second 0 to 4, and then blue to 8."""
        self.open(Path(shutil.copy(self.two_clips, self.folder)))

    def save(self):
        path = self.folder / "l'été & co.xges"
        self.assertTrue(self.app.project_manager.save_project(path.as_uri()))
        return path

    def open(self, path):
        self.close()
        self.app.project_manager.load_project(path.as_uri())
        wait_until(lambda: self.project and self.project.loaded and self.app.action_log)
        wait_until(self.editor.timeline_ui.get_mapped)
        settle()
        self.editor.timeline_ui.timeline.set_best_zoom_ratio(allow_zoom_in=True)
        self.editor.timeline_ui.timeline.hadj.set_value(0)
        self.project.pipeline.get_bus().connect("message::error", self._on_error)
        self.wait_for_viewer()

    def _on_error(self, _bus, message):
        launch.exceptions.append(message.parse_error())

    def clips(self, kind=GES.SourceClip):
        layers = self.project.ges_timeline.get_layers()
        clips = [clip for layer in layers for clip in layer.get_clips() if isinstance(clip, kind)]
        return [clip for clip in clips if clip.get_track_types() & GES.TrackType.VIDEO]

    def transition(self):
        return next(iter(self.clips(GES.TransitionClip)), None)

    def drag_clip(self, clip, seconds, steps=4):
        start = clip.start
        drag(
            clip.ui,
            round(Zoomable.ns_to_pixel(Gst.SECOND) * seconds),
            across=0.8,
            down=0.4,
            steps=steps,
        )
        wait_until(lambda: clip.start != start and not self.app.action_log.is_in_transaction())
        self.assertAlmostEqual((clip.start - start) / Gst.SECOND, seconds, delta=0.15)
        self.wait_for_viewer()

    def select(self, clip):
        click(clip.ui, down=0.25)
        wait_until(lambda: clip in self.editor.timeline_ui.timeline.selection)

    def overlap(self):
        """From second 3 to 4, with the playhead in the middle."""
        self.start_project()
        self.drag_clip(self.clips()[1], -1)
        self.select(self.transition())
        self.move_playhead(3.5)
        self.see(is_fading)

    def look(self):
        dissolve = self.transition().lookup_child("look")[1]
        return dissolve.props.look.value_nick if dissolve else None

    def widget(self, kind=Gtk.Widget, **properties):
        return wait_until(lambda: find(self.app.gui, kind, **properties))

    def control(self, name, kind):
        return find(self.widget(name=name), kind)

    def shows(self, name):
        settle()
        return find(self.app.gui, name=name) is not None

    def problem(self):
        labels = (w for w in descendants(self.app.gui) if isinstance(w, Gtk.Label))
        return next((w.get_text() for w in labels if w.get_mapped() and "⚠" in w.get_text()), "")

    def press(self, widget):
        click(widget)
        self.wait_for_viewer()

    def pick_look(self, name):
        self.press(self.widget(name=f"look-{name}"))

    def marked_looks(self):
        tiles = [w for w in descendants(self.app.gui) if w.get_name().startswith("look-")]
        return [tile.get_name() for tile in tiles if tile.get_mapped() and tile.get_active()]

    def type_number(self, name, value):
        spin = self.control(name, Gtk.SpinButton)
        spin.set_text(str(value))
        spin.activate()
        self.wait_for_viewer()

    def pick_color(self, name, color):
        click(self.widget(name=name))
        dialog = find_window(Gtk.ColorChooserDialog)
        dialog.set_rgba(Gdk.RGBA(*(channel / 255 for channel in color)))
        dialog.response(Gtk.ResponseType.OK)
        self.wait_for_viewer()

    def choose_file(self, name, path):
        click(self.control(name, Gtk.Button).get_parent().get_child_at(0, 0))
        dialog = find_window(Gtk.FileChooserDialog)
        dialog.set_filename(str(path))
        wait_until(lambda: dialog.get_filename() == str(path))
        dialog.response(Gtk.ResponseType.ACCEPT)
        self.wait_for_viewer()

    def open_section(self, title):
        section = self.widget(Gtk.Expander, name=title)
        if not section.get_expanded():
            click(section.get_label_widget())

    def undo(self):
        self.app.undo_action.activate()
        self.wait_for_viewer()

    def redo(self):
        self.app.redo_action.activate()
        self.wait_for_viewer()

    def wait_for_viewer(self):
        pipeline = self.project.pipeline
        settle()
        wait_until(
            lambda: not pipeline._busy_async
            and not pipeline._commit_wanted
            and pipeline._next_seek is None
            and pipeline.get_state(0)[0] != Gst.StateChangeReturn.ASYNC
        )

    def move_playhead(self, seconds):
        pipeline, target = self.project.pipeline, round(seconds * FPS) * Gst.SECOND // FPS

        def seek():
            self.wait_for_viewer()
            pipeline.simple_seek(target)
            self.wait_for_viewer()
            return pipeline.query_position(Gst.Format.TIME) == (True, target)

        # GES refuses a seek while a track still commits, and Pitivi may take it for done.
        wait_until(seek)

    def see(self, condition):
        """Waits for the viewer to show such a frame, and returns it."""
        sink = self.project.pipeline.props.video_sink

        def shows_it():
            sample = sink.props.last_sample
            return sample is not None and condition(frame := to_rgb(sample)) and [frame]

        return wait_until(shows_it)[0]

    def render(self):
        path = self.folder / "render.webm"
        self.wait_for_viewer()
        click(self.editor.render_button)
        dialog = find_window(Gtk.Dialog)
        find(dialog, Gtk.Entry).set_text(str(path))
        click(find(dialog, Gtk.Button, label="Render"))
        done = wait_until(
            lambda: next(
                (
                    top
                    for top in Gtk.Window.list_toplevels()
                    if top.get_title() == "Render complete"
                ),
                None,
            )
        )
        click(find(done, Gtk.Button, label="Close"))
        wait_until(dialog.get_mapped)
        # Pitivi leaves it connected to the project, so it is not safe to destroy.
        dialog.hide()
        self.wait_for_viewer()
        return read_frames(path)
