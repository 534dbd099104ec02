# SPDX-License-Identifier: LGPL-2.1-or-later

"""Gives the viewer time for a look's first frame.

Pitivi resets a pipeline that takes three seconds over a frame, and gives up at the third reset.
With no GPU, compiling fire's shaders can take longer than that.
"""

from contextlib import ExitStack
from typing import Any

from pitivi.utils.pipeline import Pipeline

SECONDS = 30


def install(_app: Any, cleanup: ExitStack) -> None:
    start_watchdog = Pipeline._add_waiting_for_async_done_timeout

    def start_patient_watchdog(pipeline: Pipeline, reason: str, timeout: int = 0) -> None:
        start_watchdog(pipeline, reason, max(timeout, SECONDS))

    Pipeline._add_waiting_for_async_done_timeout = start_patient_watchdog
    cleanup.callback(setattr, Pipeline, "_add_waiting_for_async_done_timeout", start_watchdog)
