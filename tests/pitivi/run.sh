#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Runs tests of this folder on a screen of their own, with Pitivi's Python.

cd "$(dirname "$0")" || exit
# The tests share one Pitivi. If it is stuck, each would wait in turn, and none would report.
exec ../with-display.sh /usr/bin/python3 -B -X faulthandler -W ignore \
  -m unittest --verbose --failfast "$@"
