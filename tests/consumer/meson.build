# A program that links the plugin in, as docs/building.md describes.
project('consumer', 'c', default_options: ['werror=true'])

dissolve = dependency('gstdissolve', fallback: 'gst-dissolve',
  default_options: ['default_library=static', 'tests=disabled', 'examples=disabled'])

executable('consumer', 'consumer.c', dependencies: dissolve)
