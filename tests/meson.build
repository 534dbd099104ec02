check_dep = dependency('gstreamer-check-1.0', version: gst_version, required: get_option('tests'))
if not check_dep.found()
  subdir_done()
endif

support_deps = [
  gst_dep,
  gst_video_dep,
  gst_gl_deps,
  math_dep,
  dependency('gstreamer-app-1.0'),
  dependency('gstreamer-controller-1.0'),
]
support_dep = declare_dependency(
  include_directories: 'support',
  dependencies: support_deps,
  link_with: static_library(
    'support',
    'support/files.c',
    'support/frame.c',
    'support/gl.c',
    'support/looks.c',
    'support/resident.c',
    'support/player.c',
    'support/rig.c',
    dependencies: support_deps,
  ),
)
suite_dep = declare_dependency(
  dependencies: [support_dep, check_dep],
  link_whole: static_library('suite', 'support/suite.c', dependencies: [support_dep, check_dep]),
)

test_env = {
  'GST_PLUGIN_PATH': plugin_build_dir,
  'GST_REGISTRY': meson.current_build_dir() / 'registry.bin',
  'G_DEBUG': 'fatal-criticals',
}

# The pixel suites run again on every GL flavour and backend.
suites = {
  'classics': {'suite': 'pixels'},
  'fire': {'suite': 'pixels'},
  'formats': {'suite': 'pixels'},
  'gl': {'suite': 'pixels'},
  'model': {'suite': 'pixels'},
  'promises': {'suite': 'pixels'},
  'transition': {'suite': 'pixels'},
  'buffers': {},
  'maps': {},
  'patterns': {},
  'readers': {'sources': reader_sources, 'dependencies': image_deps},
  'timeline': {},
  'timing': {},
}

foreach name, extra : suites
  test(
    name,
    executable(
      name,
      'check' / name + '.c',
      extra.get('sources', []),
      c_args: '-D_GNU_SOURCE',
      include_directories: dissolve_include,
      dependencies: [suite_dep, extra.get('dependencies', [])],
    ),
    suite: extra.get('suite', 'behaviour'),
    env: test_env,
    depends: dissolve_plugin,
    timeout: 900,
  )
endforeach

executable(
  'bench',
  'bench/bench.c',
  'bench/trial.c',
  reader_sources,
  include_directories: dissolve_include,
  dependencies: [support_dep, image_deps],
)
