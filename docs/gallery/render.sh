#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Draws the gallery and Pitivi's thumbnails: each preset burns a title card into
# a landscape.
#
#     docs/gallery/render.sh [PRESET...]

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/../../examples/setup.sh"

install_packages imagemagick webp fonts-dejavu-core
# shellcheck disable=SC2119 # The build keeps its options.
configure >/dev/null
meson compile -C "$build" gstdissolve

presets=("$@")
(($#)) || mapfile -t presets < <(sed -n 's/^\[\(.*\)\]$/\1/p' "$root/core/look/looks.ini")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

size=1280x720 fps=20

# Takes the ridge's mean row, its height and its phase.
ridge() {
  awk -v row="$1" -v height="$2" -v phase="$3" 'BEGIN {
    printf "polygon 1280,720 0,720"
    for (x = 0; x <= 1280; x += 4) {
      y = row
      for (k = 1; k < 40; k *= 2.17)
        y += height / k * sin(x * k / 130 + phase * k * k)
      printf " %d,%.1f", x, y
    }
  }'
}

draw_landscape() {
  convert xc:'#0b1433' xc:'#1d2f5e' xc:'#56487c' xc:'#d98a74' xc:'#f0b581' -append \
    -filter Cubic -resize "$size!" \
    -fill '#f6ecd4' -draw 'circle 930,190 930,146' \
    -fill '#5d5384' -draw "$(ridge 440 38 1)" \
    -fill '#3a3c69' -draw "$(ridge 505 34 2.4)" \
    -fill '#212750' -draw "$(ridge 575 30 4.1)" \
    -fill '#0e132e' -draw "$(ridge 655 24 5.7)" PNG24:landscape.png
}

# Takes the title, and the colors of the card and of the ink.
draw_card() {
  convert -size $size "xc:$2" -fill none -stroke "$3" \
    -strokewidth 5 -draw 'rectangle 60,60 1219,659' \
    -strokewidth 2 -draw 'rectangle 76,76 1203,643' \
    -stroke none -fill "$3" -gravity center \
    -font DejaVu-Serif-Bold -pointsize 160 -annotate +0-30 "$1" \
    -font DejaVu-Serif -pointsize 48 -annotate +0+130 gst-dissolve PNG24:card.png
}

# At this size a title is clutter, and a look with no glow needs a pale card.
draw_thumbnail() {
  local color='#eadfc6'

  case $1 in
    spirit | hologram | frost | highlight | pixels | burn | ice) color='#17606c' ;;
  esac
  convert -size $size "xc:$color" PNG24:plain.png
  gst-launch-1.0 -q gldissolvetransition name=t "look=$1" amount=0.45 ! \
    gldownload ! identity eos-after=2 ! pngenc ! filesink location=thumbnail.png \
    filesrc location=plain.png ! "${still[@]}" ! t.sink_0 \
    filesrc location=landscape.png ! "${still[@]}" ! t.sink_1
  convert thumbnail.png -resize 160x -strip -quality 90 \
    "$root/tools/pitivi/gst_dissolve/thumbnails/$1.jpg"
}

# Pitivi draws the thumbnails of users' own looks on these two.
draw_inputs() {
  local folder=$root/tools/pitivi/gst_dissolve/thumbnails/inputs

  mkdir -p "$folder"
  draw_card A '#eadfc6' '#2b2a3a'
  convert card.png -resize 320x -strip -quality 90 "$folder/from.jpg"
  convert landscape.png -resize 320x -strip -quality 90 "$folder/to.jpg"
}

draw_landscape
draw_inputs
for preset in "${presets[@]}"; do
  case $preset in
    paper | inferno | film | embers | ash | wildfire | ink | snap | sand) draw_card "$preset" '#eadfc6' '#2b2a3a' ;;
    *) draw_card "$preset" '#17505a' '#e9e2cf' ;;
  esac

  # The README shows paper, so it is larger and slower.
  width=384 seconds=2
  [[ $preset != paper ]] || width=768 seconds=4
  still=(pngdec ! imagefreeze num-buffers=$((seconds * fps + 1)) ! videoconvert !
    "video/x-raw,format=RGBA,framerate=$fps/1" ! glupload)

  gst-launch-1.0 -q gldissolvetransition name=t "@preset=$preset" dissolve-duration=$seconds ! \
    gldownload ! videoscale method=lanczos ! "video/x-raw,width=$width,pixel-aspect-ratio=1/1" ! \
    pngenc compression-level=1 ! multifilesink location=frame-%03d.png \
    filesrc location=card.png ! "${still[@]}" ! t.sink_0 \
    filesrc location=landscape.png ! "${still[@]}" ! t.sink_1

  frames=(frame-*.png)
  # Key frames only: the others leave blocks behind in a slow fade.
  img2webp -kmax 1 -lossy -q 78 -d 600 "${frames[0]}" -d $((1000 / fps)) "${frames[@]:1}" \
    -d 600 "${frames[-1]}" -o "$root/docs/gallery/$preset.webp"
  rm "${frames[@]}"
  draw_thumbnail "$preset"
done
du -ch "$root"/docs/gallery/*.webp | tail -n1
