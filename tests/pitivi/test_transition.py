# SPDX-License-Identifier: LGPL-2.1-or-later

"""Burning one clip into another by overlap."""

import time
from unittest import mock

import launch  # noqa: F401
from desktop import click, drag, screenshot, tooltip_of
from editor import EditorCase
from footage import BLUE, FPS, GREEN, RED, green_share, is_burning, is_fading, share
from gi.repository import GES, Gst, Gtk
from pitivi.utils.pipeline import WATCHDOG_TIMEOUT


def is_wiping(frame):
    return (frame.std(axis=0) < 2).all() and is_burning(frame)


class Transition(EditorCase):
    def test_whole_job(self):
        self.overlap()
        screenshot("transition-plain")
        self.pick_look("paper")
        self.see(is_burning)
        self.assertTrue(self.shows("fire-flames"))
        screenshot("transition-paper")

        self.pick_look("burn")
        self.assertFalse(self.shows("fire-flames"))
        self.pick_color("burn-color", GREEN)
        self.see(lambda frame: green_share(frame) > 0.01)
        self.drag_clip(self.clips()[1], -1)
        self.open(self.save())

        overlap = self.transition()
        first, end = (
            round(t * FPS / Gst.SECOND) for t in (overlap.start, overlap.start + overlap.duration)
        )
        self.assertAlmostEqual(end - first, 2 * FPS, delta=2)
        self.select(overlap)
        self.assertEqual(self.control("burn-color", Gtk.ColorButton).get_rgba().green, 1)
        self.move_playhead(3)
        self.see(lambda frame: green_share(frame) > 0.01)
        screenshot("transition-reopened")

        frames = self.render()
        self.assertAlmostEqual(len(frames), first + 4 * FPS, delta=1)
        self.assertEqual({share(frame, RED) for frame in frames[:first]}, {1})
        self.assertEqual({share(frame, BLUE) for frame in frames[end:]}, {1})
        for i in range(first + 3, end - 2):
            self.assertAlmostEqual(share(frames[i], BLUE), (i - first) / (end - first), delta=0.12)
            self.assertGreater(green_share(frames[i]), 0.005)

    def test_each_step_is_undone_and_redone(self):
        self.overlap()
        self.pick_look("paper")
        self.pick_look("burn")
        self.pick_color("burn-color", GREEN)
        drag(self.control("burn-size", Gtk.Scale), 30, across=0.15)
        self.wait_for_viewer()
        size = self.transition().get_child_property("burn-size")[1]
        self.assertGreater(size, 0.2)

        for look in ("custom", "burn", "paper", None):
            self.undo()
            self.assertEqual(self.look(), look)
            self.assertEqual(
                self.marked_looks(), ["look-burn" if look == "custom" else f"look-{look}"]
            )
        self.see(is_fading)
        self.undo()
        self.assertIsNone(self.transition())

        for look in (None, "paper", "burn", "custom", "custom"):
            self.redo()
            self.assertEqual(self.look(), look)
        self.assertEqual(self.transition().get_child_property("burn-size")[1], size)
        self.move_playhead(3.5)
        self.see(lambda frame: green_share(frame) > 0.01)

    def test_burn_comes_back_with_its_overlap(self):
        self.overlap()
        self.pick_look("pixels")
        # In one move, as Pitivi cannot undo a drag that shrinks any transition and then ends it.
        self.drag_clip(self.clips()[1], 1.5, steps=1)
        self.assertIsNone(self.transition())
        self.undo()
        self.assertEqual(self.look(), "pixels")
        self.move_playhead(3.5)
        self.see(is_burning)

    def test_timeline_tells_a_burn_from_a_crossfade(self):
        self.overlap()
        for look, name in (("dust", "burn"), (None, "crossfade")):
            self.pick_look(look)
            self.assertEqual(tooltip_of(self.transition().ui), name)

    def test_slow_first_frame_does_not_reset_the_viewer(self):
        def stall(*_):
            time.sleep(WATCHDOG_TIMEOUT + 1.5)
            return Gst.PadProbeReturn.REMOVE

        self.overlap()
        pipeline = self.project.pipeline
        pipeline.props.video_sink.sinkpads[0].add_probe(Gst.PadProbeType.BUFFER, stall)
        with mock.patch.object(pipeline, "_recover", wraps=pipeline._recover) as reset:
            self.pick_look("paper")
            self.see(is_burning)
        reset.assert_not_called()

    def pick_wipe(self):
        click(self.widget(Gtk.Label, label="Fades and wipes"))
        click(self.editor.trans_list.iconview, across=0.1, down=0.05)
        self.wait_for_viewer()
        self.see(is_wiping)

    def leave_the_wipes(self):
        """Pitivi makes one step of all that is done while they have the focus."""
        self.select(self.transition())

    def assert_wipe_is_saved(self):
        self.open(self.save())
        self.move_playhead(3.5)
        self.see(is_wiping)

    def test_wipes_and_burns_replace_each_other(self):
        self.overlap()
        self.pick_look("dust")
        self.pick_wipe()
        screenshot("transition-wipes")
        self.assertIsNone(self.look())
        self.assertNotEqual(
            self.transition().props.vtype, GES.VideoStandardTransitionType.CROSSFADE
        )

        click(self.widget(Gtk.Label, label="Burns"))
        self.pick_look("fade")
        self.assertEqual(self.look(), "fade")
        self.pick_look(None)
        self.see(is_fading)

    def test_wipe_over_a_burn_is_undone_and_redone(self):
        self.overlap()
        self.pick_look("dust")
        self.pick_wipe()
        self.leave_the_wipes()
        self.undo()
        self.see(lambda frame: is_burning(frame) and not is_wiping(frame))
        self.redo()
        self.see(is_wiping)
        self.assert_wipe_is_saved()

    def test_burn_over_a_wipe_is_undone(self):
        self.overlap()
        self.pick_wipe()
        click(self.widget(Gtk.Label, label="Burns"))
        self.pick_look("dust")
        self.select(self.clips()[0])
        self.undo()
        self.see(is_wiping)
        self.assert_wipe_is_saved()

    def test_looking_at_the_wipes_leaves_undo_working(self):
        self.overlap()
        self.pick_look("dust")
        click(self.widget(Gtk.Label, label="Fades and wipes"))
        self.undo()
        self.assertIsNone(self.look())
