example_deps = [gst_dep, math_dep]
foreach name : ['gstreamer-controller-1.0', 'gstreamer-pbutils-1.0']
  dep = dependency(name, required: get_option('examples'))
  if not dep.found()
    subdir_done()
  endif
  example_deps += dep
endforeach

common = static_library('common', 'common.c', dependencies: example_deps)

foreach name : ['burn', 'control-source', 'join', 'live-logo']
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
