# SPDX-License-Identifier: LGPL-2.1-or-later

"""The user's own looks and shaders, and the top of the panel."""

import shutil
from pathlib import Path

import launch  # noqa: F401
from desktop import click, find, find_window, is_in_view, screenshot, type_into, wait_until
from editor import EditorCase
from footage import BLACK, BLUE, GREEN, RED, green_share, is_burning, is_fading, share
from gi.repository import GES, GLib, Gst, Gtk

LOOKS = Path(GLib.get_user_data_dir(), "gst-dissolve/looks")

RAMP = b"P5 64 1 255 " + bytes(range(0, 256, 4))
FROM_THE_TOP = """uniform vec3 color; // = vec3 (0, 1, 0)
vec4 transition (vec2 uv) { return uv.y > 1.0 - progress ? vec4 (color, 1) : getFromColor (uv); }
"""


def is_wiped_from_the_left(frame):
    return share(frame[:, :130], BLUE) == share(frame[:, 220:], RED) == 1


def has_green_top(frame):
    return share(frame[:70], GREEN) == share(frame[110:], RED) == 1


class Looks(EditorCase):
    # As for a new user, whose tabs are small.
    has_large_tabs = False

    def setUp(self):
        super().setUp()
        LOOKS.mkdir(parents=True)
        self.addCleanup(shutil.rmtree, LOOKS)

    def title(self):
        return self.widget(name="chosen-look").get_text()

    def thumbnail(self, name):
        return find(self.widget(name=f"look-{name}"), Gtk.Image)

    def playhead(self):
        self.wait_for_viewer()
        return self.project.pipeline.get_position() / Gst.SECOND

    def test_look_file_gets_a_thumbnail_and_the_project_outlives_it(self):
        (self.folder / "ramp.pgm").write_bytes(RAMP)
        (LOOKS / "l'acide.look").write_text(
            f"[look]\nburn-color=#00ff00\nnoise-location={self.folder}/ramp.pgm\n"
        )
        self.overlap()
        pixbuf = wait_until(self.thumbnail("l'acide").get_pixbuf)
        row = pixbuf.get_pixels()[40 * pixbuf.get_rowstride() :]
        # The dark landscape has come in from the left, and the pale card is left on the right.
        self.assertLess(row[10 * pixbuf.get_n_channels()], 100)
        self.assertGreater(row[70 * pixbuf.get_n_channels()], 180)

        self.pick_look("l'acide")
        self.see(is_wiped_from_the_left)
        self.assertEqual(self.title(), "L'acide")
        screenshot("looks-own")

        self.open(self.save())
        self.select(self.transition())
        self.pick_look("burn")
        self.assertIsNone(self.transition().get_child_property("noise-location")[1])
        self.undo()

        project = self.save()
        (LOOKS / "l'acide.look").unlink()
        self.open(project)
        self.move_playhead(3.5)
        self.see(lambda frame: is_wiped_from_the_left(frame) and green_share(frame) > 0.01)

    def test_shader_takes_uniforms_and_may_go_missing(self):
        (LOOKS / "top.glsl").write_text(FROM_THE_TOP)
        self.overlap()
        self.pick_look("top")
        self.see(has_green_top)
        self.assertFalse(self.shows("burn-style") or self.shows("burn-size"))

        entry = self.control("shader-uniforms", Gtk.Entry)
        self.assertEqual(entry.get_placeholder_text(), "color=0,1,0")
        type_into(entry, "colour=0,0,0")
        self.assertIn('Did you mean "color"?', wait_until(self.problem))
        type_into(entry, "color=0,0,0")
        self.see(lambda frame: share(frame[:70], BLACK) == 1)
        self.assertEqual(self.title(), "Top, modified")
        screenshot("looks-shader")

        project = self.save()
        (LOOKS / "top.glsl").unlink()
        self.open(project)
        self.move_playhead(3.5)
        self.see(is_fading)
        self.select(self.transition())
        self.assertRegex(wait_until(self.problem), "top.glsl.*A crossfade is drawn")
        self.assertEqual((self.title(), self.marked_looks()), ("top.glsl", []))

        (self.folder / "found.glsl").write_text(FROM_THE_TOP)
        self.choose_file("shader-location", self.folder / "found.glsl")
        self.see(has_green_top)
        self.assertEqual(self.problem(), "")

    def test_bad_files_say_what_is_wrong(self):
        (LOOKS / "typo.look").write_text("[look]\nburn-colour=#00ff00\n")
        (LOOKS / "broken.glsl").write_text(FROM_THE_TOP.replace("uv.y", "vu.y"))
        self.overlap()
        self.pick_look("dust")
        self.pick_look("typo")
        self.assertIn("typo.look:2: ", self.problem())
        self.assertEqual(self.marked_looks(), ["look-dust"])

        wait_until(lambda: "broken.glsl:2: " in self.widget(name="look-broken").get_tooltip_text())
        self.pick_look("broken")
        self.see(is_fading)
        self.assertRegex(wait_until(self.problem), "broken.glsl:2: .*vu")
        screenshot("looks-broken")

    def save_look(self, name):
        click(self.widget(name="save-look"))
        dialog = find_window(Gtk.Dialog)
        find(dialog, Gtk.Entry).set_text(name)
        dialog.response(Gtk.ResponseType.ACCEPT)
        self.wait_for_viewer()
        return dialog

    def test_varied_look_stays_marked_and_is_saved(self):
        self.overlap()
        self.pick_look("pixels")
        self.assertTrue(is_in_view(self.widget(name="burn-color")))
        self.pick_color("burn-color", GREEN)
        self.assertEqual((self.title(), self.marked_looks()), ("Pixels, modified", ["look-pixels"]))
        screenshot("looks-modified")

        self.save_look("Lime")
        saved = "[look]\nlook=pixels\nburn-color=#00ff00\n"
        self.assertEqual((LOOKS / "Lime.look").read_text(), saved)
        self.assertEqual((self.title(), self.marked_looks()), ("Lime", ["look-Lime"]))

        # It is now as near to Pixels as to Lime.
        self.pick_color("burn-color", BLUE)
        self.open(self.save())
        self.select(self.transition())
        self.assertEqual(self.title(), "Lime, modified")

        dialog = self.save_look("Lime")
        screenshot("looks-replace")
        self.assertEqual((LOOKS / "Lime.look").read_text(), saved)
        dialog.response(Gtk.ResponseType.ACCEPT)
        self.assertIn("#2828c8", (LOOKS / "Lime.look").read_text())

    def test_apply_to_all_cuts_is_one_step(self):
        self.start_project()
        red, blue = self.clips()
        with self.app.action_log.started("add a clip"):
            third = red.get_layer().add_asset(
                red.get_asset(), 7 * Gst.SECOND, 0, 4 * Gst.SECOND, GES.TrackType.UNKNOWN
            )
            blue.set_start(3 * Gst.SECOND)
            third.set_start(6 * Gst.SECOND)
        self.project.pipeline.commit_timeline()
        self.editor.timeline_ui.timeline.set_best_zoom_ratio()
        self.select(self.transition())
        self.pick_look("dust")
        self.press(self.widget(name="apply-to-all"))
        self.move_playhead(6.5)
        self.see(is_burning)
        self.undo()
        self.see(is_fading)
        self.assertEqual(self.look(), "dust")

    def test_picking_moves_the_playhead_into_the_burn(self):
        self.overlap()
        self.move_playhead(1)
        self.pick_look("dust")
        self.see(is_burning)
        self.assertAlmostEqual(self.playhead(), 3.5, delta=0.15)
        self.move_playhead(3.3)
        self.pick_look("pixels")
        self.assertAlmostEqual(self.playhead(), 3.3)

    def test_new_effect_burns_at_once(self):
        self.start_project()
        self.select(self.clips()[0])
        self.editor.effectlist.apply_effect("gldissolve")
        self.see(lambda frame: share(frame, BLACK) > 0.1 and share(frame, RED) > 0.1)
        wait_until(lambda: is_in_view(self.widget(name="burn-color")))
        self.assertEqual(self.title(), "Paper")
        self.wait_for_viewer()
        screenshot("looks-new-effect")

        self.undo()
        self.assertEqual(self.clips()[0].get_top_effects(), [])
        self.redo()
        self.assertEqual(
            self.clips()[0].get_top_effects()[0].get_child_property("dissolve-in")[1], 1
        )

    def test_undo_on_an_effect_keeps_the_map_of_its_look(self):
        (LOOKS / "ramp.pgm").write_bytes(RAMP)
        (LOOKS / "mine.look").write_text(
            "look=pixels\nnoise-location=ramp.pgm\nblend-space=linear\n"
        )
        self.start_project()
        self.select(self.clips()[0])
        self.editor.effectlist.apply_effect("gldissolve")
        wait_until(lambda: is_in_view(self.widget(name="burn-color")))
        self.pick_look("mine")
        self.pick_color("burn-color", GREEN)
        self.undo()
        dissolve = self.clips()[0].get_top_effects()[0].lookup_child("look")[1]
        self.assertEqual(dissolve.props.noise_location, str(LOOKS / "ramp.pgm"))
        self.assertEqual(self.title(), "Mine")

        self.pick_look("dust")
        self.assertIsNone(dissolve.props.noise_location)
        self.assertEqual(dissolve.props.blend_space.value_nick, "stored")

    def test_on_a_title_the_burn_takes_its_whole_time(self):
        self.start_project()
        title = GES.TitleClip(start=8 * Gst.SECOND, duration=3 * Gst.SECOND)
        with self.app.action_log.started("add a title"):
            self.clips()[0].get_layer().add_clip(title)
            title.set_child_property("text", "TITLE")
            title.set_child_property("font-desc", "Sans Bold 40")
            title.set_child_property("foreground-color", 0)
        self.project.pipeline.commit_timeline()
        self.editor.timeline_ui.timeline.selection.select([title])
        self.editor.effectlist.apply_effect("gldissolve")
        self.pick_look("directional")
        self.type_number("sweep", 1)
        self.type_number("softness", 0)

        def count_text(frame):
            return share(frame, (255, 255, 255))

        self.move_playhead(9.5)
        whole = count_text(self.see(lambda frame: count_text(frame) > 0.01))
        # Across the whole frame, the front would not have reached the text by then.
        self.move_playhead(10.2)
        self.see(lambda frame: 0.4 < count_text(frame) / whole < 0.9)
