example_deps = [gst_dep, dependency('gstreamer-controller-1.0')]

common = static_library('common', 'common.c', dependencies: example_deps)

examples += executable('control-source', 'control-source.c', link_with: common, dependencies: example_deps)

if ges_dep.found()
  examples += executable(
    'ges-keyframes',
    'ges-keyframes.c',
    link_with: common,
    dependencies: [example_deps, ges_dep],
  )
endif

# The tests run these from the build folder.
foreach name : ges_typelib.length() > 0 ? ['ges-reel.py', 'switcher.py'] : []
  examples += custom_target(
    input: name,
    output: name,
    command: ['cp', '@INPUT@', '@OUTPUT@'],
    depends: ges_typelib,
    build_by_default: true,
  )
endforeach
