// The constants, types and functions of OpenCV 2 and 3 that OpenCV 4 keeps in headers of their own.
#pragma once

#include <opencv2/core/core_c.h>
#include <opencv2/highgui/highgui_c.h>
#include <opencv2/imgcodecs/legacy/constants_c.h>
#include <opencv2/imgproc/imgproc_c.h>
#include <opencv2/videoio/legacy/constants_c.h>
