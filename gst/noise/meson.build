reader_sources = files(
  'artwork.c',
  'file.c',
  'flatness.c',
  'icon.c',
  'image.c',
  'read-pgm.c',
  'read-pixbuf.c',
  'read-png.c',
  'read-tiff.c',
  'tiff-samples.c',
  'tiff-stream.c',
  'truncation.c',
)
if rsvg_dep.found()
  reader_sources += files('read-svg.c')
endif
