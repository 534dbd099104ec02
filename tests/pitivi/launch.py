# SPDX-License-Identifier: LGPL-2.1-or-later

"""Starts the installed Pitivi in this process, for a user who has never run it.

Import this before anything of Pitivi's or GStreamer's.
"""

import atexit
import gc
import os
import runpy
import shutil
import sys
import tempfile
import traceback
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
HOME = Path(tempfile.mkdtemp(prefix="pitivi-"))
atexit.register(shutil.rmtree, HOME)

# Gtk.Window.list_toplevels() takes no references, so the garbage collector could free a window
# during the call. EditorCase.tearDown() collects instead.
gc.disable()

for kind in ("DATA", "CONFIG"):
    os.environ[f"XDG_{kind}_HOME"] = str(HOME / kind.lower())
os.environ.setdefault("MESA_SHADER_CACHE_DIR", str(Path.home() / ".cache"))
os.environ.update(
    HOME=str(HOME),
    XDG_CACHE_HOME=str(HOME / "cache"),
    GSETTINGS_BACKEND="memory",
    NO_AT_BRIDGE="1",
    LANGUAGE="en",
    GST_GL_WINDOW="x11",
    GST_PLUGIN_FEATURE_RANK="fakeaudiosink:MAX",
    GST_REGISTRY=str(HOME / "registry.bin"),
    # With frei0r's effects listed too, each search for a widget would starve the main loop.
    FREI0R_PATH=str(HOME),
)
# The plugin must find the element and the library by itself.
for name in ("GST_PLUGIN_PATH", "GI_TYPELIB_PATH", "WAYLAND_DISPLAY"):
    os.environ.pop(name, None)

if installed := os.environ.get("DISSOLVE_TEST_DATA_HOME"):
    os.environ["XDG_DATA_HOME"] = installed
else:
    plugin = HOME / "data/pitivi/plugins/gst-dissolve"
    plugin.mkdir(parents=True)
    (plugin / "gst_dissolve").symlink_to(SOURCE / "tools/pitivi/gst_dissolve")
    shutil.copy(os.environ["DISSOLVE_TEST_PLUGIN"], plugin)

launcher = runpy.run_path(shutil.which("pitivi"))
for step in ("_add_pitivi_path", "_initialize_modules", "_check_requirements"):
    launcher[step]()

# What a signal's handler raises is otherwise only printed.
exceptions = []


def record_exception(kind, exception, trace):
    # Pitivi has a few of its own, in its meters and thumbnails.
    if any("gst_dissolve" in call or "/undo/" in call for call in traceback.format_tb(trace)):
        exceptions.append(exception)
    sys.__excepthook__(kind, exception, trace)


sys.excepthook = record_exception


def start_pitivi(*, with_plugin, has_large_tabs):
    from gi.repository import GLib, Gtk
    from pitivi import application

    # Own the main context, as Application.run() does. Otherwise GES emits deep-notify on
    # streaming threads, and Pitivi's handlers call GTK from there.
    GLib.MainContext.default().acquire()

    # It would ask the internet for its latest version.
    application.Pitivi._check_version = lambda app: None
    Gtk.Settings.get_default().props.gtk_enable_animations = False

    app = application.Pitivi()
    app.register()
    app.settings.ActivePlugins = ["gst_dissolve"] if with_plugin else []
    app.settings.proxying_strategy = "nothing"
    app.settings.mainWindowWidth, app.settings.mainWindowHeight = 1440, 900
    if has_large_tabs:
        app.settings.mainWindowHPanePosition, app.settings.mainWindowMainHPanePosition = 330, 850
        app.settings.mainWindowVPanePosition = 630
    app.activate()
    return app
