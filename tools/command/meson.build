command_deps = [core_dep, gstdissolve_dep, gst_base_dep, gst_video_dep, gst_gl_deps, image_deps, math_dep]
foreach name : ['gstreamer-app-1.0', 'gstreamer-audio-1.0', 'gstreamer-pbutils-1.0', 'gio-2.0']
  dep = dependency(name, required: tools_option)
  if not dep.found()
    subdir_done()
  endif
  command_deps += dep
endforeach

# Relative to the command, so that a prefix may be moved.
prefix_from_command = '$ORIGIN'
foreach folder : get_option('bindir').split('/')
  prefix_from_command = prefix_from_command / '..'
endforeach

dissolve_command += executable(
  'gst-dissolve',
  'alpha-webm.c',
  'chain.c',
  'clip.c',
  'container.c',
  'cut-short.c',
  'decoder.c',
  'ebml.c',
  'encoder.c',
  'feed.c',
  'frame-watch.c',
  'graphics.c',
  'looks.c',
  'main.c',
  'matte.c',
  'mixer.c',
  'movie.c',
  'mp4.c',
  'options.c',
  'output-file.c',
  'packets.c',
  'picture.c',
  'plan.c',
  'reel.c',
  'report.c',
  'sinks.c',
  'target.c',
  'track.c',
  'webm.c',
  c_args: '-D_GNU_SOURCE',
  include_directories: config_include,
  dependencies: command_deps,
  install: true,
  install_rpath: prefix_from_command / plugin_dir,
)
install_man('gst-dissolve.1')
