// helper_functions.h and helper_image.h. Programs rely on them for these standard headers too.
#pragma once

#include <assert.h>
#include <helper_string.h>
#include <helper_timer.h>
#include <stdint.h>

#include <algorithm>
#include <iostream>
#include <stdexcept>

#include "data_files.h"
#include "min_max.h"
