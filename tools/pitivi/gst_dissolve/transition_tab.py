# SPDX-License-Identifier: LGPL-2.1-or-later

"""Puts the burns beside Pitivi's fades and wipes, in its Transition tab."""

from contextlib import ExitStack
from typing import Any

from gi.repository import GES, Gtk

from .panel import Panel
from .projects import has_picture
from .signals import connect
from .subject import Subject


class TransitionTab(Gtk.Box):
    def __init__(self, app: Any, cleanup: ExitStack) -> None:
        super().__init__(orientation=Gtk.Orientation.VERTICAL, spacing=4)
        self._app = app
        self._following = cleanup.enter_context(ExitStack())
        self._transition: GES.TransitionClip | None = None
        self._burns = Gtk.ScrolledWindow(hscrollbar_policy=Gtk.PolicyType.NEVER)
        self.stock_page = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
        self._pages = Gtk.Stack(vexpand=True)
        self._pages.add_titled(self._burns, "burns", "Burns")
        self._pages.add_titled(self.stock_page, "stock", "Fades and wipes")
        self._pages.connect("notify::visible-child", self._keep_focus_out)
        self._switcher = Gtk.StackSwitcher(stack=self._pages, halign=Gtk.Align.CENTER, margin_top=6)
        self.add(self._switcher)
        self.add(self._pages)
        self.show_all()
        self._switcher.set_no_show_all(True)

    def show_selection(self, selection: Any) -> None:
        self._following.close()
        clip = selection.get_single_clip(GES.TransitionClip)
        if clip:
            # It stays selected when its overlap ends.
            connect(self._following, clip, "notify::timeline", lambda *_: self.show_clip(clip))
        self.show_clip(clip)

    def _keep_focus_out(self, *_: Any) -> None:
        """The stack hands the focus on, and Pitivi cannot undo while its wipes have it."""
        if self.stock_page.get_focus_child():
            self.get_toplevel().set_focus(None)

    def show_clip(self, clip: GES.TransitionClip | None) -> None:
        project = self._app.project_manager.current_project
        is_usable = clip and project and clip.timeline == project.ges_timeline and has_picture(clip)
        transition = clip if is_usable else None
        self._switcher.set_visible(transition is not None)
        if transition and transition == self._transition:
            return

        self._transition = transition
        if old := self._burns.get_child():
            old.destroy()
        if transition:
            self._burns.add(Panel(Subject(self._app, transition)))
        crossfade = GES.VideoStandardTransitionType.CROSSFADE
        shows_burns = transition and transition.props.vtype == crossfade
        self._pages.set_visible_child(self._burns if shows_burns else self.stock_page)


def _swap_page(tabs: Gtk.Notebook, old: Gtk.Widget, new: Gtk.Widget) -> None:
    # The window of a tab that was dragged out holds on to its page. Closing it docks the tab.
    if old.get_parent() != tabs:
        old.get_toplevel().destroy()

    current, title = tabs.get_current_page(), Gtk.Label(label=tabs.get_tab_label_text(old))
    tabs.insert_page(new, title, tabs.page_num(old))
    tabs.child_set(new, detachable=True)
    tabs.remove(old)
    tabs.set_current_page(current)


def install(app: Any, cleanup: ExitStack) -> None:
    tabs, stock = app.gui.editor.context_tabs, app.gui.editor.trans_list
    selection = app.gui.editor.timeline_ui.timeline.selection
    tab = TransitionTab(app, cleanup)

    def put_back() -> None:
        tab.stock_page.remove(stock)
        _swap_page(tabs, tab, stock)

    connect(cleanup, selection, "selection-changed", tab.show_selection)
    connect(cleanup, app.project_manager, "project-closed", lambda *_: tab.show_clip(None))
    tab.show_selection(selection)
    _swap_page(tabs, stock, tab)
    tab.stock_page.pack_start(stock, True, True, 0)
    cleanup.callback(put_back)
