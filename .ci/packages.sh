#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Builds the Debian packages, and checks them with lintian.

set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

DEB_BUILD_OPTIONS=noopt "$(dirname "$0")/../tools/package/debs.sh" "$scratch" >"$scratch/log" 2>&1 || {
  cat "$scratch/log"
  exit 1
}
lintian --fail-on error "$scratch"/*.deb
