# SPDX-License-Identifier: LGPL-2.1-or-later

"""The looks that can be picked, shipped and saved."""

from dataclasses import dataclass
from pathlib import Path

from gi.repository import GdkPixbuf, GstDissolve

THUMBNAILS = Path(__file__).with_name("thumbnails")
THUMBNAIL_WIDTH = 80  # as Pitivi's own


@dataclass(frozen=True)
class Look:
    name: str
    description: str


def list_looks() -> list[Look]:
    rows = GstDissolve.ges_describe_looks().unpack()
    return [Look(row["name"], row["description"]) for row in rows]


def load_thumbnail(name: str) -> GdkPixbuf.Pixbuf | None:
    """A saved look has none."""
    paths = {path.stem: path for path in THUMBNAILS.iterdir()}
    if name not in paths:
        return None
    return GdkPixbuf.Pixbuf.new_from_file_at_size(str(paths[name]), THUMBNAIL_WIDTH, -1)
