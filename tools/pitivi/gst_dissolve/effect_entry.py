# SPDX-License-Identifier: LGPL-2.1-or-later

"""Files the effect under Compositing in the effect library, with a thumbnail."""

from contextlib import ExitStack
from gettext import dgettext
from typing import Any

from gi.repository import GdkPixbuf, GLib, Gst
from pitivi.effects import VIDEO_EFFECT, EffectInfo

from .thumbnailer import load_shipped

ELEMENT = "gldissolve"


class DissolveInfo(EffectInfo):
    @property
    def icon(self) -> GdkPixbuf.Pixbuf:
        return load_shipped("paper")


def _list_effects_anew(editor: Any) -> None:
    library = editor.effectlist
    menu = editor.clipconfig.effect_expander.effect_popover.listbox
    for view in (library.category_view, library.search_view, menu):
        view.foreach(lambda child: child.destroy())
    library._load_available_effects_cb()
    library.add_effects_to_listbox(menu, only_text=True)


def install(app: Any, _cleanup: ExitStack) -> None:
    """The entry stays until Pitivi quits, as clips may have the effect."""
    factory = Gst.ElementFactory.find(ELEMENT)
    category = dgettext("pitivi", "Compositing")

    # Pitivi has not seen the element if its prefix is not on GStreamer's path.
    if not app.effects.get_info(ELEMENT):
        app.effects.video_effects.append(factory)
    app.effects._effects[ELEMENT] = DissolveInfo(
        ELEMENT, VIDEO_EFFECT, [category], "Dissolve and Burn", factory.get_description()
    )
    # After Pitivi's own first listing, which waits for it to be idle.
    GLib.idle_add(_list_effects_anew, app.gui.editor, priority=GLib.PRIORITY_DEFAULT_IDLE + 1)
