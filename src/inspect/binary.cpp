#include "nvcc_shim/inspect/binary.hpp"
