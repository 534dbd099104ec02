# SPDX-License-Identifier: LGPL-2.1-or-later

"""A warning under a control."""

from gi.repository import Gtk, Pango


class Notice(Gtk.Label):
    def __init__(self) -> None:
        super().__init__(wrap=True, xalign=0, max_width_chars=24, no_show_all=True)
        self.props.wrap_mode = Pango.WrapMode.WORD_CHAR

    def say(self, warning: str | None) -> None:
        self.set_text(f"⚠ {warning}")
        self.set_visible(warning is not None)
