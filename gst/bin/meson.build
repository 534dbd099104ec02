bin_sources = files(
  'video/download.c',
  'video/downstream.c',
  'video/import.c',
  'video/output-caps.c',
  'video/upload.c',
  'bin.c',
  'display.c',
  'input/decoder.c',
  'input/image-decoder.c',
  'input/session.c',
  'input/sink-pad.c',
  'input/streams.c',
)
