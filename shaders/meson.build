# Each file uses only those above it.
dissolve_glsl = ''
foreach name : [
  'common.glsl',
  'noise.glsl',
  'field.glsl',
  'edge.glsl',
  'input.glsl',
  'fire-plume.glsl',
  'fire.glsl',
  'picture.glsl',
  'main.glsl',
]
  dissolve_glsl += fs.read(name)
endforeach

embedded_texts += {
  'dissolve_glsl': dissolve_glsl,
  'quad_vert': fs.read('quad.vert'),
}
