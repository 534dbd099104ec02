# SPDX-License-Identifier: LGPL-2.1-or-later

"""Thumbnails to pick a look from."""

from contextlib import ExitStack
from typing import Callable

from gi.repository import GdkPixbuf, GLib, Gtk, Pango

from .looks import Look, list_looks, title_of
from .signals import connect
from .thumbnailer import HEIGHT, WIDTH, thumbnailer

NO_BURN = None

# It takes half of the tab, so that it never pushes the color out of view. The limits are one
# row and three, and a part of the next, which shows that it scrolls.
HEIGHT_RANGE = (90, 255)

# A flat button that is pressed in is hard to see in the dark theme.
STYLE = b"""
flowboxchild { padding: 0; }
button { padding: 4px; }
button:checked { background: @theme_selected_bg_color; color: @theme_selected_fg_color; }
"""


class Tile(Gtk.ToggleButton):
    def __init__(self, name: str | None, title: str, description: str, icon: str) -> None:
        super().__init__(relief=Gtk.ReliefStyle.NONE, name=f"look-{name}")
        self._image = Gtk.Image(icon_name=icon, pixel_size=HEIGHT)
        self._image.set_size_request(WIDTH, HEIGHT)
        box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=2)
        box.add(self._image)
        box.add(Gtk.Label(label=title, ellipsize=Pango.EllipsizeMode.END, max_width_chars=9))
        self.add(box)
        self.set_tooltip_text(description or title)

    def show_thumbnail(self, thumbnail: GdkPixbuf.Pixbuf | str) -> None:
        if isinstance(thumbnail, str):
            self._image.props.icon_name = "dialog-warning-symbolic"
            self.set_tooltip_text(thumbnail)
        else:
            self._image.set_from_pixbuf(thumbnail)


class LookGrid(Gtk.ScrolledWindow):
    def __init__(self, pick: Callable[[Look | None], None], *, offers_no_burn: bool) -> None:
        super().__init__(
            hscrollbar_policy=Gtk.PolicyType.NEVER,
            min_content_height=HEIGHT_RANGE[0],
            overlay_scrolling=False,
            shadow_type=Gtk.ShadowType.IN,
        )
        self._pick = pick
        self._offers_no_burn = offers_no_burn
        self._tiles: dict[str | None, Tile] = {}
        self._unseen: Tile | None = None  # marked, but not yet scrolled to
        self._is_marking = False
        self._style = Gtk.CssProvider()
        self._style.load_from_data(STYLE)
        self._flow = Gtk.FlowBox(
            selection_mode=Gtk.SelectionMode.NONE,
            homogeneous=True,
            min_children_per_line=3,
            max_children_per_line=12,
            valign=Gtk.Align.START,
        )
        self.add(self._flow)
        self._flow.connect_after("size-allocate", self._scroll_to_mark)

    def follow_tab_height(self, cleanup: ExitStack) -> None:
        tab = self.get_ancestor(Gtk.Viewport)

        def resize() -> None:
            least, most = HEIGHT_RANGE
            self.set_min_content_height(min(max(tab.get_allocated_height() // 2, least), most))

        # GTK drops a change of size that is asked for during a layout.
        connect(cleanup, tab, "size-allocate", lambda *_: GLib.idle_add(resize))
        resize()

    def reload(self) -> None:
        self._flow.foreach(lambda cell: cell.destroy())
        self._tiles.clear()
        if self._offers_no_burn:
            self._add(Tile(NO_BURN, "No burn", "Leave it to a fade or a wipe", "crossfade"), None)
        for look in list_looks():
            tile = Tile(look.name, title_of(look.name), look.description, "image-loading-symbolic")
            self._add(tile, look)
            thumbnailer.request(look, tile.show_thumbnail)
        self._flow.show_all()

    def mark(self, chosen: str | None) -> None:
        self._is_marking = True
        for name, tile in self._tiles.items():
            if name == chosen and not tile.get_active():
                self._unseen = tile
                self._flow.queue_resize()
            tile.set_active(name == chosen)
        self._is_marking = False

    def _scroll_to_mark(self, *_: object) -> None:
        if self._unseen and self._unseen.get_parent():
            cell = self._unseen.get_parent().get_allocation()
            self.get_vadjustment().clamp_page(cell.y, cell.y + cell.height)
        self._unseen = None

    def _add(self, tile: Tile, look: Look | None) -> None:
        tile.connect("clicked", self._on_clicked, look)
        self._tiles[look.name if look else NO_BURN] = tile
        cell = Gtk.FlowBoxChild(child=tile, can_focus=False)
        for widget in (tile, cell):
            context = widget.get_style_context()
            context.add_provider(self._style, Gtk.STYLE_PROVIDER_PRIORITY_APPLICATION)
        self._flow.add(cell)

    def _on_clicked(self, _tile: Tile, look: Look | None) -> None:
        if not self._is_marking:
            self._pick(look)
