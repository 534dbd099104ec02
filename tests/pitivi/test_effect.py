# SPDX-License-Identifier: LGPL-2.1-or-later

"""The effect's entry in the library, and its panel."""

import os

import launch  # noqa: F401
from desktop import (
    click,
    descendants,
    find,
    is_in_view,
    screenshot,
    type_into,
    wait_until,
)
from editor import EditorCase
from footage import BLACK, RED, share
from gi.repository import Gtk


def is_half_gone(frame):
    return 0.25 < share(frame, BLACK) < 0.75 and share(frame, RED) > 0.1


class Effect(EditorCase):
    def add_effect(self):
        """To the red clip, which has black behind it. It has the glow, and no timing."""
        self.start_project()
        self.select(self.clips()[0])
        self.editor.effectlist.apply_effect("gldissolve")
        wait_until(lambda: is_in_view(self.widget(name="burn-color")))
        self.pick_look("burn")
        self.type_number("dissolve-in", 0)
        self.type_number("dissolve-out", 0)
        self.move_playhead(0)

    def effect(self, index=0):
        return self.clips()[index].get_top_effects()[0]

    def read(self, name, index=0):
        return self.effect(index).get_child_property(name)[1]

    def choose_map(self, path):
        self.open_section("Pattern or map")
        self.choose_file("noise-location", path)

    def in_one_commit(self, action):
        """Pitivi's opacity curve commits half way through a split's undo, which races the rest."""
        with self.project.pipeline.commit_timeline_after():
            action.activate()
        self.wait_for_viewer()

    def test_library_has_it_under_compositing_with_a_thumbnail(self):
        self.start_project()
        click(self.widget(Gtk.Label, label="Effect Library"))
        category = self.widget(Gtk.Expander, label="Compositing")
        click(category.get_label_widget())
        entry = wait_until(lambda: find(category, Gtk.Label, label="Dissolve and Burn"))
        self.assertEqual(find(entry.get_parent(), Gtk.Image).get_pixbuf().get_height(), 45)
        screenshot("effect-library")

        labels = [w for w in descendants(category.get_parent()) if isinstance(w, Gtk.Label)]
        self.assertEqual([w.get_text().lower() for w in labels].count("dissolve and burn"), 1)
        click(self.widget(Gtk.Label, label="Media Library"))

    def test_burns_in_and_out_and_a_split_changes_nothing(self):
        self.add_effect()
        self.pick_look("dust")
        self.type_number("dissolve-in", 1)
        self.type_number("dissolve-out", 1)
        self.assertFalse(self.shows("amount"))
        self.move_playhead(0.5)
        self.see(is_half_gone)
        screenshot("effect-panel")

        self.move_playhead(2)
        self.in_one_commit(self.editor.timeline_ui.split_action)
        self.in_one_commit(self.app.undo_action)
        self.assertEqual((self.read("dissolve-in"), self.read("dissolve-out")), (1, 1))
        self.in_one_commit(self.app.redo_action)
        self.open(self.save())

        reds = [share(frame, RED) for frame in self.render()[:40]]
        self.assertEqual(set(reds[10:30]), {1})
        for i in (0, 39):
            self.assertEqual(reds[i], 0)
        for i in (5, 34):
            self.assertAlmostEqual(reds[i], 0.45, delta=0.2)

    def test_look_is_one_step_of_undo_and_shows_its_own_settings(self):
        self.add_effect()
        self.type_number("burn-size", 0.3)
        self.assertFalse(self.shows("Fire"))
        self.pick_look("film")
        self.open_section("Direction")
        self.assertTrue(self.shows("Fire") and self.shows("sweep-center-x"))
        self.assertFalse(self.shows("sweep-angle"))

        self.undo()
        self.assertEqual(self.control("burn-size", Gtk.SpinButton).get_value(), 0.3)
        self.assertEqual((self.read("sweep"), self.marked_looks()), (0, ["look-burn"]))
        self.redo()
        self.assertEqual(self.marked_looks(), ["look-film"])

    def test_saving_in_mid_burn_leaves_no_amount(self):
        self.add_effect()
        self.type_number("dissolve-out", 2)
        self.move_playhead(3)
        self.see(is_half_gone)
        self.open(self.save())

        self.select(self.clips()[0])
        click(self.widget(Gtk.Label, label="Dissolve and Burn"))
        self.move_playhead(3)
        self.type_number("dissolve-out", 0)
        self.see(lambda frame: share(frame, RED) == 1)

    def test_keyframes_come_and_go(self):
        self.add_effect()
        self.press(self.widget(name="keyframe-amount"))
        curve = self.effect().get_control_binding("amount").props.control_source
        curve.set(curve.get_all()[-1].timestamp, 1)
        self.move_playhead(2)
        self.see(is_half_gone)
        self.assertFalse(self.widget(name="amount").get_sensitive())
        screenshot("effect-keyframes")

        self.press(self.widget(name="unkeyframe-amount"))
        self.see(lambda frame: share(frame, RED) == 1)
        self.assertEqual(self.control("amount", Gtk.SpinButton).get_value(), 0)
        self.undo()
        self.see(is_half_gone)

    def test_map_is_chosen_and_may_go_missing(self):
        path = self.folder / "l'été 100%.pgm"
        path.write_bytes(b"P5 64 1 255 " + bytes(range(0, 256, 4)))
        self.add_effect()
        self.type_number("amount", 0.5)
        self.choose_map(path)
        self.see(lambda frame: share(frame[:, :150], BLACK) == share(frame[:, 220:], RED) == 1)

        project = self.save()
        path.unlink()
        self.open(project)
        self.see(lambda frame: is_half_gone(frame) and share(frame[:, :150], BLACK) < 1)
        self.select(self.clips()[0])
        click(self.widget(Gtk.Label, label="Dissolve and Burn"))
        self.assertIn("built-in pattern", wait_until(self.problem))
        click(self.widget(Gtk.Label, label="Variation"))
        screenshot("effect-missing-map")

        damaged = self.folder / "damaged.pgm"
        damaged.write_bytes(b"P5 64 64 255 short")
        self.choose_map(damaged)
        wait_until(lambda: "damaged.pgm" in self.problem())

    def test_flat_channel_is_pointed_out(self):
        path = self.folder / "blue.ppm"
        path.write_bytes(b"P6 64 1 255 " + b"".join(bytes((0, 0, 4 * x)) for x in range(64)))
        self.add_effect()
        self.type_number("amount", 0.5)
        self.choose_map(path)
        self.assertIn("Choose Brightness and Even pace", wait_until(self.problem))
        screenshot("effect-flat-channel")

        self.widget(name="noise-channel").set_active_id("luma")
        self.press(self.widget(name="noise-equalize"))
        self.see(is_half_gone)
        self.assertEqual(self.problem(), "")

    def test_points_are_typed_and_bad_ones_change_nothing(self):
        self.add_effect()
        self.open_section("Direction")
        self.type_number("sweep", 1)
        self.widget(name="sweep-shape").set_active_id("points")
        entry = self.control("sweep-points", Gtk.Entry)
        type_into(entry, "0.2, 0.5; .8,.5,.25", then="Tab")
        wait_until(lambda: self.read("sweep-points") == "0.2,0.5;0.8,0.5,0.25")
        self.wait_for_viewer()

        type_into(entry, "0.2,0.5;<left>,1")
        self.assertIn('"<left>"', wait_until(self.problem))
        self.assertEqual(self.read("sweep-points"), "0.2,0.5;0.8,0.5,0.25")
        screenshot("effect-points")
        self.undo()
        self.assertEqual((self.read("sweep-points"), entry.get_text()), (None, ""))
        self.assertEqual(self.problem(), "")
        self.redo()
        self.assertEqual(entry.get_text(), "0.2,0.5;0.8,0.5,0.25")

    def test_map_whose_name_is_not_utf8_is_refused(self):
        path = self.folder / os.fsdecode(b"\xe9t\xe9.pgm")
        path.write_bytes(b"P5 2 1 255 ab")
        self.add_effect()
        self.choose_map(path)
        self.assertIn("not UTF-8", wait_until(self.problem))
        self.assertIsNone(self.read("noise-location"))

    def test_panel_has_every_look_and_each_setting_where_it_applies(self):
        from gst_dissolve.layout import list_groups
        from gst_dissolve.looks import list_looks
        from gst_dissolve.thumbnailer import load_shipped

        self.add_effect()
        dissolve = self.effect().lookup_child("look")[1]
        own = {p.name for p in dissolve.list_properties() if p.owner_type == dissolve.__gtype__}
        groups = list_groups(is_transition=False)
        shown = {setting.name for group in groups for setting in group.settings}
        # GES turns clips upright, and seeks into them.
        of_live_control = {"target-amount", "animate-duration"}
        self.assertEqual(
            own - shown - of_live_control,
            {"look", "look-location", "auto-orient", "dissolve-origin"},
        )
        self.assertEqual(shown - own, set())
        of_burn = {s.name for group in list_groups(is_transition=True) for s in group.settings}
        timing = {name for name in shown if name.startswith("dissolve-")} - {"dissolve-easing"}
        self.assertEqual(of_burn, shown - timing - {"amount", "background-color"})
        names = [look.name for look in list_looks()]
        self.assertLess(names.index("wildfire"), names.index("burn"))
        self.assertEqual([look for look in list_looks() if not load_shipped(look.name)], [])

        flying = {"wind-angle", "wind-strength", "particle-size", "fire-speed", "burn-size"}
        colored = {"burn-size", "burn-color", "burn-brightness"}
        everything = flying | colored | {"fire-ash"}
        for style, used in (("disintegrate", flying), ("ice", colored), ("ink", colored)):
            self.widget(name="burn-style").set_active_id(style)
            self.assertEqual(set(filter(self.shows, everything)), used)

        self.open_section("Pattern or map")
        self.widget(name="noise-pattern").set_active_id("none")
        self.assertFalse(self.shows("burn-style") or self.shows("noise-scale"))

    def test_saved_look_is_offered(self):
        self.add_effect()
        dissolve = self.effect().lookup_child("look")[1]
        self.type_number("burn-size", 0.77)
        self.assertTrue(dissolve.save_preset("<mine> & more"))
        self.addCleanup(dissolve.delete_preset, "<mine> & more")

        self.drag_clip(self.clips()[1], -1)
        self.select(self.transition())
        self.pick_look("<mine> & more")
        self.assertEqual(self.control("burn-size", Gtk.SpinButton).get_value(), 0.77)
