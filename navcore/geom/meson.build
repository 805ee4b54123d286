navcore_sources += files(
  'shape.c',
  'collider.c',
  'convex.c',
  'geometry.c',
  'gjk.c',
  'merge-polygons.c',
  'placement.c',
  'quads.c',
  'solids.c',
  'triangle-grid.c',
  'triangulate.c',
  'triangulation.c',
)
