reader_sources = files(
  'file.c',
  'image.c',
  'read-pgm.c',
  'read-pixbuf.c',
  'read-png.c',
  'truncation.c',
)
