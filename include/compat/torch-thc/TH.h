// PyTorch once had include/TH on the include path.
#pragma once

#include <TH/TH.h>
