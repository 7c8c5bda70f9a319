// Texture and surface references.
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"

namespace shim {
namespace {

Options texture_references(const Situation& situation, Clues& /*clues*/) {
  if (!may_be_at_least(kFirstWithoutTextureReferences, situation)) return {{Remedy::use_shim()}};
  return {{Remedy::add_feature("texture-references")}, {toolkit_before(kFirstWithoutTextureReferences, situation)}};
}

}  // namespace

Menders textures_menders() {
  return {{.id = "texture-references",
           .sentence = "The source uses texture or surface references, which CUDA 12 removed.",
           .lines = {"error: texture is not a template", "error: surface is not a template",
                     "error: 'texture' does not name a type", "error: no template named 'texture'$"},
           .unknown_names =
               "textureReference surfaceReference cudaBindTexture* cudaUnbindTexture cudaBindSurfaceToArray "
               "cudaGetTextureReference cudaGetSurfaceReference cudaGetTextureAlignmentOffset",
           .missing_files = "texture_fetch_functions.h cuda_texture_types.h cuda_surface_types.h",
           .options = texture_references}};
}

}  // namespace shim
