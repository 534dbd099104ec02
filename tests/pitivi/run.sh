#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Runs tests of this folder on a screen of their own, with Pitivi's Python.

cd "$(dirname "$0")" || exit
# xvfb-run can give two servers that start together one number, so each search
# for a free one starts elsewhere.
exec xvfb-run -n $$ -a -s '-screen 0 1440x900x24 -noreset' \
  /usr/bin/python3 -B -X faulthandler -W ignore -m unittest --verbose "$@"
