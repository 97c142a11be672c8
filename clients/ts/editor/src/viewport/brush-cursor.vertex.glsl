uniform vec2 centre;
uniform float radius;
varying vec2 vOffset;  // from the centre, in radii

void main() {
  vOffset = position.xz;
  vec2 spot = centre + vOffset * radius;
  gl_Position = projectionMatrix * viewMatrix * vec4(spot.x, groundHeight(spot), spot.y, 1.0);
}
