# OpenCV 4 for a project that asks for 2 or 3. The project's list of components stays in force.
find_package(OpenCV 4 CONFIG REQUIRED)
