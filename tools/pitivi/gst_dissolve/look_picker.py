# SPDX-License-Identifier: LGPL-2.1-or-later

"""The top of the panel: the look's name and color, its buttons, and the thumbnails."""

from contextlib import ExitStack
from pathlib import Path

from gi.repository import GLib, Gst, GstDissolve, Gtk, Pango

from .controls import make_control
from .layout import Setting
from .look_grid import NO_BURN, LookGrid
from .looks import Look, title_of
from .notice import Notice
from .playhead import move_into_burn
from .save_dialog import SaveDialog
from .signals import connect
from .subject import Subject

# It is the setting that people change most, so it is always in view.
COLOR = Setting("burn-color", "Color", "rgb")

NO_TILE = ""


class LookPicker(Gtk.Box):
    def __init__(self, subject: Subject) -> None:
        super().__init__(orientation=Gtk.Orientation.VERTICAL, spacing=4)
        self._subject = subject
        self._shader: tuple[str | None, str | None] = (None, None)  # with its uniforms
        self._title = Gtk.Label(xalign=0, hexpand=True, name="chosen-look")
        self._title.set_ellipsize(Pango.EllipsizeMode.MIDDLE)
        self._color, self._show_color = make_control(subject, COLOR)
        self._color.set_properties(name=COLOR.name, no_show_all=True, tooltip_text="Burn color")
        self._notice = Notice()
        self._notice.props.max_width_chars = 40
        self._grid = LookGrid(self._pick, offers_no_burn=not subject.is_effect)

        self._save = Gtk.Button(label="Save look…", name="save-look")
        self._save.connect("clicked", lambda _: SaveDialog(self, subject, self._on_saved).show())
        self._apply = Gtk.Button(label="Apply to all cuts", name="apply-to-all")
        self._apply.set_tooltip_text("Give this burn to every overlap in the project")
        self._apply.connect("clicked", lambda _: subject.apply_to_all())

        heading, buttons = Gtk.Box(spacing=6), Gtk.Box(spacing=6, halign=Gtk.Align.END)
        heading.add(self._title)
        heading.add(self._color)
        buttons.add(self._save)
        if not subject.is_effect:
            buttons.add(self._apply)
        for widget in (heading, self._notice, self._grid, buttons):
            self.add(widget)

    def listen(self, cleanup: ExitStack) -> None:
        connect(cleanup, self._subject.pipeline.get_bus(), "message::warning", self._on_warning)
        self._grid.follow_tab_height(cleanup)
        self._grid.reload()
        try:
            GstDissolve.ges_check_presets()
        except GLib.Error as error:
            self._notice.say(error.message)

    def refresh(self, applicable: list[str]) -> None:
        is_burn = self._subject.dissolve is not None
        self._color.set_visible(COLOR.name in applicable)
        self._save.set_sensitive(is_burn)
        self._apply.set_sensitive(is_burn)
        if not is_burn:
            self._show_title("No burn")
            self._grid.mark(NO_BURN)
            self._check_shader(None, None)
            return

        shader = self._subject.read("shader-location")
        name, is_modified = self._subject.find_look()
        if name:
            self._show_title(title_of(name) + (", modified" if is_modified else ""))
        else:
            self._show_title(Path(shader).name)
        self._grid.mark(name or NO_TILE)
        self._show_color(self._subject.read(COLOR.name))
        self._check_shader(shader, self._subject.read("shader-uniforms"))

    def _show_title(self, title: str) -> None:
        self._title.set_markup(f"<b>{GLib.markup_escape_text(title)}</b>")

    def _pick(self, look: Look | None) -> None:
        problem = look.problem if look else None
        self._notice.say(None)
        self._shader = (None, None)
        if look and not problem:
            move_into_burn(self._subject)
        if not problem:
            self._subject.pick(look.name if look else None)
        self.refresh(self._subject.list_applicable())
        if problem:
            self._notice.say(problem)

    def _on_saved(self, name: str) -> None:
        self._grid.reload()
        # The project then uses the look's own copies of the map and the shader.
        self._subject.pick(name)
        self.refresh(self._subject.list_applicable())

    def _check_shader(self, path: str | None, uniforms: str | None) -> None:
        if (path, uniforms) == self._shader:
            return
        self._shader = (path, uniforms)
        self._notice.say(None)
        if path:
            try:
                GstDissolve.ges_describe_uniforms(path, uniforms)
            except GLib.Error as error:
                self._warn_of_shader(error.message)

    def _on_warning(self, _bus: Gst.Bus, message: Gst.Message) -> None:
        if message.src == self._subject.dissolve:
            # The warning may come before the panel has been refreshed.
            self.refresh(self._subject.list_applicable())
            self._warn_of_shader(message.parse_warning().gerror.message)

    def _warn_of_shader(self, text: str) -> None:
        if (path := self._shader[0]) and path in text:
            text = text.replace(path, Path(path).name).rstrip(".")
            self._notice.say(f"{text}. A crossfade is drawn.")
