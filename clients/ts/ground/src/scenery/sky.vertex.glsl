// A quad over the whole view, at the far plane.

varying vec3 vHeading;

void main() {
  vec3 inView = vec3(position.x / projectionMatrix[0][0], position.y / projectionMatrix[1][1], -1.0);
  vHeading = inView * mat3(viewMatrix);
  gl_Position = vec4(position.xy, 1.0, 1.0);
}
