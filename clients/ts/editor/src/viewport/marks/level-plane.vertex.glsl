uniform vec4 edges;  // the map's west, north, east and south, in cells from where the mesh stands
varying vec2 vPoint;

void main() {
  // The vertices crowd toward the eye, since a huge triangle is interpolated too coarsely up close.
  vec2 reach = position.xz * position.xz * position.xz * position.xz;
  vPoint = reach * mix(edges.xy, edges.zw, step(0.0, position.xz));
  gl_Position = projectionMatrix * modelViewMatrix * vec4(vPoint.x, 0.0, vPoint.y, 1.0);
}
