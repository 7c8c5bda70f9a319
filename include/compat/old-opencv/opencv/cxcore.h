// A header that OpenCV 4 dropped.
#pragma once

#include <opencv2/old_names.hpp>
#include <opencv2/opencv.hpp>
