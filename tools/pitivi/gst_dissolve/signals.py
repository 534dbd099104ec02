# SPDX-License-Identifier: LGPL-2.1-or-later

from contextlib import ExitStack
from typing import Any, Callable

from gi.repository import GObject


def connect(
    cleanup: ExitStack,
    source: GObject.Object,
    signal: str,
    handler: Callable[..., Any],
    *,
    after: bool = False,
) -> None:
    """Connects the handler until the clean-up."""
    handler_id = (source.connect_after if after else source.connect)(signal, handler)
    cleanup.callback(_disconnect, source, handler_id)


def _disconnect(source: GObject.Object, handler_id: int) -> None:
    # A widget that is destroyed drops its handlers.
    if source.handler_is_connected(handler_id):
        source.disconnect(handler_id)
