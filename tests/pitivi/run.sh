#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Runs tests of this folder on a screen of their own, with Pitivi's Python.

cd "$(dirname "$0")" || exit
# Stop at the first failure: the tests share one Pitivi, so if it hangs, the rest time out too.
exec ../with-display.sh /usr/bin/python3 -B -X faulthandler -W ignore \
  -m unittest --verbose --failfast "$@"
