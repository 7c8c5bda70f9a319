// PyTorch once had include/THC on the include path.
#pragma once

#include <THC/THCAtomics.cuh>
