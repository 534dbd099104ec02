example_deps = [gst_dep, dependency('gstreamer-controller-1.0')]

common = static_library('common', 'common.c', dependencies: example_deps)

foreach name : ['control-source', 'live-logo']
  examples += executable(name, name + '.c', link_with: common, dependencies: example_deps)
endforeach

if ges_dep.found()
  examples += executable(
    'ges-keyframes',
    'ges-keyframes.c',
    link_with: common,
    dependencies: [example_deps, ges_dep],
  )
endif

foreach typelib : ges_typelib
  examples += custom_target(
    input: 'ges-reel.py',
    output: 'ges-reel.py',
    command: ['cp', '@INPUT@', '@OUTPUT@'],
    depends: typelib,
    build_by_default: true,
  )
endforeach
