// All that a shader needs to read the ground.

#include "map.gdshaderinc"
#include "colour.gdshaderinc"
#include "noise.gdshaderinc"
#include "clipmap.gdshaderinc"
#include "materials.gdshaderinc"
