// AMD's own library has every image function, and a table of samplers. It needs nothing added, as
// an image points at the descriptor that AMD's OpenCL would pass; see platform/amd_textures.cpp of
// the HIP backend.
