# SPDX-License-Identifier: LGPL-2.1-or-later

"""A Pitivi in which the plugin is turned on and off, and may not fit."""

import logging
from unittest import mock

import launch
from desktop import screenshot
from editor import EditorCase
from footage import share
from gi.repository import Gtk

RELEASED = launch.SOURCE / "tests/released/burn.xges"


class Lifecycle(EditorCase):
    """The library stays once it is loaded, so the tests run in the order of their names."""

    with_plugin = False

    def turn_on(self):
        manager = self.app.plugin_manager
        self.assertTrue(manager.engine.load_plugin(manager.get_plugin_info("gst_dissolve")))
        self.addCleanup(self.turn_off)

    def turn_off(self):
        manager = self.app.plugin_manager
        manager.engine.unload_plugin(manager.get_plugin_info("gst_dissolve"))

    def test_1_project_opens_without_it_and_burns_once_it_is_on(self):
        self.open(RELEASED)
        self.assertEqual(len(self.clips()), 2)
        self.move_playhead(1.5)
        self.see(
            lambda frame: share(frame[20:160], frame[90, 160]) > 0.8 and frame[90, 160, 1] > 50
        )

        self.turn_on()
        self.see(lambda frame: share(frame, (255, 0, 0)) > 0.3 and share(frame, (0, 255, 0)) > 0.3)
        self.select(self.transition())
        self.assertTrue(self.shows("burn-style"))

    def test_2_turning_it_off_gives_the_tab_back(self):
        self.turn_on()
        self.overlap()
        self.turn_off()
        self.assertFalse(self.shows("look-paper"))
        self.assertEqual(self.editor.context_tabs.get_nth_page(1), self.editor.trans_list)
        self.assertTrue(self.editor.trans_list.iconview.get_mapped())

        self.turn_on()
        self.pick_look("paper")
        self.undo()
        self.assertIsNone(self.look())

    def test_3_tab_that_was_dragged_out_gets_the_burns(self):
        tabs, stock = self.editor.context_tabs, self.editor.trans_list
        window = tabs._create_window(stock)
        tabs.remove(stock)
        window.append_page(stock, Gtk.Label(label="Transition"))

        self.turn_on()
        self.overlap()
        self.pick_look("paper")
        self.assertEqual(self.look(), "paper")

    def test_4_part_that_does_not_fit_this_pitivi_is_left_out(self):
        with mock.patch.object(self.editor, "clipconfig", None):
            with self.assertLogs("gst_dissolve", logging.WARNING) as logs:
                self.turn_on()
        self.assertEqual([record.args for record in logs.records], [("effect_panel",)])

        self.overlap()
        self.pick_look("paper")
        self.assertEqual(self.look(), "paper")
        screenshot("without-a-part")
