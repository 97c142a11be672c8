uniform vec2 cells;
varying vec2 vPoint;

void main() {
  vPoint = uv * cells;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}
