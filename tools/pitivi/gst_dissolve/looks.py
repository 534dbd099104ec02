# SPDX-License-Identifier: LGPL-2.1-or-later

"""The looks that can be picked, shipped and saved."""

from dataclasses import dataclass
from pathlib import Path

from gi.repository import GdkPixbuf, Gst

THUMBNAILS = Path(__file__).with_name("thumbnails")
THUMBNAIL_WIDTH = 80  # as Pitivi's own


@dataclass(frozen=True)
class Look:
    name: str
    description: str


def list_looks() -> list[Look]:
    """The shipped ones come first, fire before the rest."""
    element = Gst.ElementFactory.make("gldissolve")
    shipped = [value.value_nick for value in type(element.props.look).__enum_values__.values()]

    def rank(name: str) -> tuple[bool, bool, int]:
        if name not in shipped:
            return (True, True, 0)
        Gst.util_set_object_arg(element, "look", name)
        return (False, element.props.burn_style.value_nick != "fire", shipped.index(name))

    names = sorted(element.get_preset_names(), key=rank)
    return [Look(name, element.get_meta(name, "comment")[1] or "") for name in names]


def load_thumbnail(name: str) -> GdkPixbuf.Pixbuf | None:
    """A saved look has none."""
    paths = {path.stem: path for path in THUMBNAILS.iterdir()}
    if name not in paths:
        return None
    return GdkPixbuf.Pixbuf.new_from_file_at_size(str(paths[name]), THUMBNAIL_WIDTH, -1)
