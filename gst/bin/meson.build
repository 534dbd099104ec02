# Each folder is a layer, and they are listed from the lowest up.
bin_sources = files(
  'video/download.c',
  'video/downstream.c',
  'video/import.c',
  'video/input-caps.c',
  'video/output-caps.c',
  'video/private-element.c',
  'video/upload.c',
  'base/bin.c',
  'base/display.c',
  'input/decoder.c',
  'input/image-decoder.c',
  'input/session.c',
  'input/sink-pad.c',
  'input/streams.c',
  'input/upstream-lock.c',
)
