#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Runs a command on an X display of its own.

# xvfb-run can give two servers that start together one number, so each search
# for a free one starts elsewhere.
exec xvfb-run -n $$ -a -s '-screen 0 1440x900x24 -noreset' "$@"
