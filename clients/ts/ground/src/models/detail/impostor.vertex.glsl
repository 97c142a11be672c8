// Turns an impostor's square to the eye, and finds the four views of the atlas that are nearest that way.

const float VIEWS = 8.0;

uniform vec4 impostorBall;  // its centre and radius, on the model's own axes

varying vec4 vNearViews;        // where this point lies in two of the views
varying vec4 vFarViews;         // and in the other two
flat varying vec4 vFirstView;   // the first view's column and row, and how far the eye is toward the next of each
flat varying mat3 vOwnToView;

// In a shadow pass the eye is the light.
vec3 towardTheEye() {
  bool isParallel = projectionMatrix[2][3] == 0.0;
  vec3 back = vec3(modelViewMatrix[0][2], modelViewMatrix[1][2], modelViewMatrix[2][2]);
  return isParallel ? back : cameraPosition - viewOrigin - stood(impostorBall.xyz);
}

// Right and up, for an eye that lies this way.
mat2x3 sidesFrom(vec3 toward) {
  vec3 right = normalize(vec3(toward.z + 1e-6, 0.0, -toward.x));
  return mat2x3(right, cross(toward, right));
}

vec2 placeInView(vec2 view, vec3 offset) {
  vec2 square = 2.0 * view / (VIEWS - 1.0) - 1.0;
  vec2 level = 0.5 * vec2(square.x + square.y, square.x - square.y);
  vec3 toward = normalize(vec3(level.x, 1.0 - abs(level.x) - abs(level.y), level.y));
  return 0.5 + 0.5 * (offset * sidesFrom(toward));
}

// A corner of the square on the model's own axes, `forward` radii nearer than its centre.
vec3 facingTheEye(vec2 corner, float forward) {
  mat3 turn = mat3(turned(vec3(1.0, 0.0, 0.0)), turned(vec3(0.0, 1.0, 0.0)), turned(vec3(0.0, 0.0, 1.0)));
  vec3 scales = copyScales();
  vOwnToView = mat3(modelViewMatrix) * mat3(turn[0] / scales.x, turn[1] / scales.y, turn[2] / scales.z);
  vec3 toward = normalize((towardTheEye() * turn) / scales);
  vec3 offset = sidesFrom(toward) * corner;

  // From below, the level views serve.
  vec2 level = toward.xz / (abs(toward.x) + max(toward.y, 0.0) + abs(toward.z) + 1e-6);
  vec2 grid = (0.5 + 0.5 * vec2(level.x + level.y, level.x - level.y)) * (VIEWS - 1.0);
  vec2 first = clamp(floor(grid), 0.0, VIEWS - 2.0);
  vFirstView = vec4(first, grid - first);
  vNearViews = vec4(placeInView(first, offset), placeInView(first + vec2(1.0, 0.0), offset));
  vFarViews = vec4(placeInView(first + vec2(0.0, 1.0), offset), placeInView(first + 1.0, offset));
  return impostorBall.xyz + (offset + toward * forward) * impostorBall.w;
}
