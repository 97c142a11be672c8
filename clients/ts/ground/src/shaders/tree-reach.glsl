// Where scatter stands as instances. Beyond that, the ground's shading has the forest.

uniform vec4 treeWindow;  // its west, north, east and south edges, in metres
uniform float treeReach;  // from the eye

// How many of the trees at a place stand as instances, from 0 to 1.
float standingShare(vec3 at, vec3 eye) {
  vec2 inset = min(at.xz - treeWindow.xy, treeWindow.zw - at.xz);
  return (1.0 - smoothstep(0.55 * treeReach, treeReach, distance(at, eye))) * smoothstep(0.0, 0.15 * treeReach, min(inset.x, inset.y));
}
