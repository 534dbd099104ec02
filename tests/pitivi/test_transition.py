# SPDX-License-Identifier: LGPL-2.1-or-later

"""Burning one clip into another by overlap."""

import launch  # noqa: F401
from desktop import click, drag, screenshot
from editor import EditorCase
from footage import BLUE, FPS, GREEN, RED, green_share, is_burning, is_fading, share
from gi.repository import GES, Gst, Gtk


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
            self.assertEqual(self.marked_looks(), [] if look == "custom" else [f"look-{look}"])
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

    def test_wipes_and_burns_replace_each_other(self):
        self.overlap()
        self.pick_look("dust")
        click(self.widget(Gtk.Label, label="Fades and wipes"))
        icons = self.editor.trans_list.iconview
        click(icons, across=0.1, down=0.05)
        self.wait_for_viewer()
        self.see(lambda frame: (frame.std(axis=0) < 2).all() and is_burning(frame))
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
