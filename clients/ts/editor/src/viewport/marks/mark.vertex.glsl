uniform vec2 centre;
uniform vec2 halfSize;
varying vec2 vOffset;  // from the centre, in metres

void main() {
  // Room for the outline's outer half, which is as many pixels wide at any distance.
  float margin = 0.04 * distance(cameraPosition, vec3(centre.x, groundHeight(centre), centre.y));
  vOffset = position.xz * (halfSize + margin);
  // The mesh stands at the centre.
  gl_Position = projectionMatrix * modelViewMatrix * vec4(vOffset.x, groundHeight(centre + vOffset), vOffset.y, 1.0);
}
