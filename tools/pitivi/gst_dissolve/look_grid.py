# SPDX-License-Identifier: LGPL-2.1-or-later

"""Thumbnails to pick a look from."""

from typing import Callable

from gi.repository import Gtk, Pango

from .looks import THUMBNAIL_WIDTH, list_looks, load_thumbnail

NO_BURN = None

# A flat button that is pressed in is hard to see in the dark theme.
STYLE = b"""
flowboxchild { padding: 0; }
button { padding: 4px; }
button:checked { background: @theme_selected_bg_color; color: @theme_selected_fg_color; }
"""


class LookGrid(Gtk.FlowBox):
    def __init__(self, pick: Callable[[str | None], None], *, offers_no_burn: bool) -> None:
        super().__init__(
            selection_mode=Gtk.SelectionMode.NONE,
            homogeneous=True,
            min_children_per_line=3,
            max_children_per_line=12,
        )
        self._pick = pick
        self._tiles: dict[str | None, Gtk.ToggleButton] = {}
        self._is_marking = False
        self._style = Gtk.CssProvider()
        self._style.load_from_data(STYLE)

        if offers_no_burn:
            self._add_tile(NO_BURN, "No burn", "Leave it to a fade or a wipe", "crossfade")
        for look in list_looks():
            self._add_tile(look.name, look.name.capitalize(), look.description, "document-save")

    def mark(self, chosen: str | None) -> None:
        self._is_marking = True
        for name, tile in self._tiles.items():
            tile.set_active(name == chosen)
        self._is_marking = False

    def _add_tile(self, name: str | None, title: str, description: str, icon: str) -> None:
        thumbnail = load_thumbnail(name) if name else None
        height = THUMBNAIL_WIDTH * 9 // 16
        image = Gtk.Image(pixbuf=thumbnail) if thumbnail else Gtk.Image(icon_name=icon)
        image.props.pixel_size = height
        image.set_size_request(THUMBNAIL_WIDTH, height)

        box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=2)
        box.add(image)
        box.add(Gtk.Label(label=title, ellipsize=Pango.EllipsizeMode.END, max_width_chars=9))
        tile = Gtk.ToggleButton(child=box, relief=Gtk.ReliefStyle.NONE, name=f"look-{name}")
        tile.set_tooltip_text(description or title)
        tile.connect("clicked", self._on_clicked, name)
        self._tiles[name] = tile
        cell = Gtk.FlowBoxChild(child=tile, can_focus=False)
        for widget in (tile, cell):
            context = widget.get_style_context()
            context.add_provider(self._style, Gtk.STYLE_PROVIDER_PRIORITY_APPLICATION)
        self.add(cell)

    def _on_clicked(self, _tile: Gtk.ToggleButton, name: str | None) -> None:
        if not self._is_marking:
            self._pick(name)
