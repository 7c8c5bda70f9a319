#include "nvcc_shim/toolkits/other_packages.hpp"

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/runtime_dirs.hpp"

namespace shim {
namespace {

constexpr OtherPackage kOtherPackages[] = {
    {"opencv", 300, "libopencv=4[build=headless*]", "opencv2/core.hpp opencv2/* opencv/* opencv4/*",
     "opencv_core opencv_*", "opencv opencv4", "", "opencv4"},
    // Later releases have no libboost_system, and lack parts of Asio and Filesystem that old source uses.
    {"boost", 50, "libboost-devel<1.85 libboost-headers libboost", "boost/version.hpp boost/*", "boost_system boost_*",
     "boost boost_*"},
    {"eigen", 15, "eigen=3.4", "Eigen/Core Eigen/* eigen3/* unsupported/Eigen/*", "", "eigen eigen3", "", "eigen3"},
    {"glfw", 30, "glfw", "GLFW/glfw3.h GLFW/*", "glfw glfw3", "glfw glfw3", "", "", "opengl", "glfw[A-Z]*"},
    // Later releases are built for EGL, and fail in the GLX windows that most programs open.
    {"glew", 15, "glew=2.1", "GL/glew.h GL/glxew.h", "GLEW", "glew", "", "", "opengl glu", "glew[A-Z]* __glew*"},
    {"glut", 15, "freeglut", "GL/glut.h GL/freeglut*", "glut", "glut freeglut", "", "", "opengl glu", "glut[A-Z]*"},
    {"glu", 15, "libglu", "GL/glu.h", "GLU", "glu", "", "", "opengl", "glu[A-Z]*"},
    {"opengl", 10, "libgl-devel libglx-devel libegl-devel libopengl-devel",
     "GL/gl.h GL/glext.h GL/glx.h GL/glxext.h GL/glcorearb.h EGL/* KHR/*", "GL GLX EGL OpenGL", "opengl gl egl glx", "",
     "", "x11", "gl[A-Z]*"},
    {"glm", 15, "glm=0.9.9", "glm/glm.hpp glm/*", "glm", "glm"},
    {"x11", 10,
     "xorg-libx11 xorg-xorgproto xorg-libxext xorg-libxi xorg-libxrandr xorg-libxrender xorg-libxinerama "
     "xorg-libxcursor xorg-libxfixes xorg-libxxf86vm xorg-libxmu xorg-libxt xorg-libice xorg-libsm",
     "X11/Xlib.h X11/*", "X11 Xext Xi Xrandr Xrender Xinerama Xcursor Xfixes Xxf86vm Xmu Xt",
     "x11 xext xi xrandr xinerama xcursor"},
    // Later releases are a layer that loads SDL 3.
    {"sdl2", 50, "sdl2<2.32", "SDL2/SDL.h SDL2/SDL_opengl.h SDL.h SDL_opengl.h", "SDL2 SDL2main", "sdl2", "sdl2-config",
     "SDL2", "", "SDL_*"},
    {"sdl2-image", 60, "sdl2_image sdl2<2.32", "SDL2/SDL_image.h SDL_image.h", "SDL2_image", "sdl2_image", "", "SDL2"},
    {"sdl2-ttf", 60, "sdl2_ttf sdl2<2.32", "SDL2/SDL_ttf.h SDL_ttf.h", "SDL2_ttf", "sdl2_ttf", "", "SDL2"},
    {"alsa", 2, "alsa-lib", "alsa/asoundlib.h alsa/*", "asound", "alsa"},
    {"freetype", 3, "freetype libfreetype libfreetype6", "ft2build.h freetype/*", "freetype", "freetype freetype2", "",
     "freetype2"},
    {"sqlite", 3, "libsqlite", "sqlite3.h", "sqlite3", "sqlite3"},
    {"jsoncpp", 8, "jsoncpp", "json/json.h", "jsoncpp", "jsoncpp", "", "jsoncpp"},
    {"sfml", 30, "sfml=2", "SFML/Config.hpp SFML/*", "sfml-system sfml-*", "sfml sfml-*"},
    {"fftw", 10, "fftw[build=nompi*]", "fftw3.h", "fftw3 fftw3*", "fftw fftw3*", "", "", "", "fftw_* fftwf_*"},
    {"blas", 30, "openblas libopenblas libblas libcblas liblapack liblapacke", "cblas.h lapacke.h lapack.h",
     "blas cblas openblas lapack lapacke atlas", "blas cblas openblas lapack lapacke", "", "", "", "cblas_* LAPACKE_*"},
    {"gsl", 20, "gsl", "gsl/gsl_math.h gsl/gsl_*", "gsl gslcblas", "gsl", "gsl-config", "", "", "gsl_*"},
    {"glpk", 5, "glpk", "glpk.h", "glpk", "glpk"},
    {"hdf5", 40, "hdf5=1.14[build=nompi*]", "hdf5.h hdf5_hl.h H5*.h", "hdf5 hdf5_cpp hdf5_hl*", "hdf5", "",
     "hdf5/serial"},
    {"cfitsio", 20, "cfitsio", "fitsio.h fitsio2.h", "cfitsio", "cfitsio"},
    {"gdal", 70, "libgdal-core", "gdal.h gdal_*.h ogr_*.h ogrsf_frmts.h cpl_*.h", "gdal", "gdal", "gdal-config",
     "gdal"},
    {"mpi", 70, "openmpi=4[build=h*]", "mpi.h", "mpi mpi_cxx", "mpi mpi_c mpi_cxx ompi",
     "mpicc mpicxx mpic++ mpiCC mpirun mpiexec", "x86_64-linux-gnu/mpi"},
    {"tbb", 35, "tbb-devel tbb", "tbb/tbb.h tbb/* oneapi/tbb*", "tbb tbbmalloc", "tbb"},
    {"openssl", 10, "openssl=3", "openssl/ssl.h openssl/*", "ssl crypto", "openssl libssl libcrypto"},
    {"curl", 35, "libcurl", "curl/curl.h curl/*", "curl", "curl libcurl", "curl-config"},
    {"gmp", 15, "gmp", "gmp.h gmpxx.h", "gmp gmpxx", "gmp gmpxx"},
    {"zlib", 1, "zlib libzlib", "zlib.h", "z", "zlib"},
    {"png", 8, "libpng", "png.h libpng16/*", "png png16", "png libpng libpng16", "", "", "zlib", "png_*"},
    {"jpeg", 8, "libjpeg-turbo", "jpeglib.h turbojpeg.h", "jpeg turbojpeg", "jpeg libjpeg libturbojpeg", "", "", "",
     "jpeg_*"},
    {"gif", 1, "giflib", "gif_lib.h", "gif", "gif giflib"},
    {"tiff", 15, "libtiff", "tiffio.h tiff.h", "tiff", "tiff libtiff-4"},
    {"freeimage", 25, "freeimage", "FreeImage.h", "freeimage", "freeimage", "", "", "", "FreeImage_*"},
    {"assimp", 20, "assimp=5", "assimp/scene.h assimp/*", "assimp", "assimp"},
    // Later releases need Abseil and a newer C++.
    {"protobuf", 15, "libprotobuf=3", "google/protobuf/message.h google/protobuf/*", "protobuf protobuf-lite",
     "protobuf", "protoc"},
    {"gflags", 15, "gflags", "gflags/gflags.h", "gflags", "gflags"},
    {"glog", 15, "glog<0.7", "glog/logging.h glog/*", "glog", "glog libglog", "", "", "gflags"},
    {"gtest", 15, "gtest<1.15 gmock", "gtest/gtest.h gtest/* gmock/*", "gtest gtest_main gmock gmock_main",
     "gtest gtest_main gmock googletest"},
    {"benchmark", 5, "benchmark", "benchmark/benchmark.h benchmark/export.h", "benchmark benchmark_main",
     "benchmark googlebenchmark"},
    // The package pybind11 keeps its files inside Python's folders.
    {"pybind11", 50, "pybind11-global=2", "pybind11/pybind11.h pybind11/*", "", "pybind11"},
    {"vulkan", 10, "libvulkan-headers libvulkan-loader", "vulkan/vulkan.h vulkan/*", "vulkan", "vulkan"},
    // Later releases renamed the libraries, and moved Imath out.
    {"openexr", 10, "openexr=2 ilmbase", "OpenEXR/ImfHeader.h OpenEXR/* Imf*.h", "IlmImf Half Imath Iex IlmThread",
     "ilmbase", "", "OpenEXR"},
    {"json", 1, "nlohmann_json", "nlohmann/json.hpp nlohmann/*", "", "nlohmann_json"},
    {"cutlass", 10, "cutlass=3", "cutlass/cutlass.h cutlass/* cute/*", "", "cutlass nvidiacutlass"},
    {"cmake", 60, "cmake=3.31", "", "", "", "cmake ctest cpack"},
    {"cmake-4", 60, "cmake=4", "", "", "", "cmake ctest cpack"},
    {"make", 8, "make", "", "", "", "make"},
    {"ninja", 15, "ninja", "", "", "ninja", "ninja"},
    {"meson", 55, "meson", "", "", "", "meson"},
    {"pkg-config", 7, "pkg-config", "", "", "pkgconfig", "pkg-config"},
    {"autotools", 25, "autoconf automake libtool m4", "", "", "",
     "autoreconf autoconf autoheader autom4te automake aclocal libtoolize m4"},
    // These two run the m4 that is on PATH.
    {"flex", 15, "flex m4", "FlexLexer.h", "", "flex", "flex flex++ lex m4"},
    {"bison", 15, "bison m4", "", "", "bison", "bison yacc m4"}};

constexpr OtherPackage kPythonHeaders{"python-3.N", 45, "", "Python.h"};
constexpr OtherPackage kNumberedCompiler{"g++-N", 150};
constexpr OtherPackage kUnlisted{"conda-NAME"};

/// Nothing in such a name can be taken for an option, a channel, a version or a path.
bool is_package_name(std::string_view name) {
  const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || is_digit(c) || c == '_' || c == '-'; };
  return !name.empty() && name.size() < 64 && name.front() != '-' && std::ranges::all_of(name, is_plain);
}

}  // namespace

std::span<const OtherPackage> other_package_table() { return kOtherPackages; }

std::optional<int> gcc_release_of(std::string_view name) {
  return name.starts_with("g++-") ? parse_number(after(name, "-")) : std::nullopt;
}

const OtherPackage* find_other_package(std::string_view name) {
  if (name.starts_with("python-3.") && parse_number(after(name, "."))) return &kPythonHeaders;
  if (gcc_release_of(name)) return &kNumberedCompiler;
  if (name.starts_with(kUnlistedPrefix) && is_package_name(after(name, "-"))) return &kUnlisted;
  const auto* found = std::ranges::find(kOtherPackages, name, &OtherPackage::name);
  return found == std::end(kOtherPackages) ? nullptr : found;
}

std::vector<Words> conda_specs_of(std::string_view name) {
  const OtherPackage* package = find_other_package(name);
  const std::string suffix(after(name, "-"));
  if (package == &kPythonHeaders) return {{"python=" + suffix}};
  if (package == &kUnlisted) {
    // Where the plain name is that of a Python package, the one for C++ has a suffix.
    return {{suffix}, {suffix.starts_with("lib") ? suffix.substr(3) : "lib" + suffix}, {suffix + "-cpp"}};
  }
  Words specs;
  append(specs, split(package->conda, " "));
  return {specs};
}

bool belongs_to(const OtherPackage& package, std::string_view file) {
  if (file.starts_with("bin/")) return has(split(package.programs, " "), file.substr(4));
  for (const std::string_view ending : {".pc", "Config.cmake"}) {
    if (file.ends_with(ending)) {
      return matches_name(package.modules, to_lower_copy(std::string(before(file, ending))));
    }
  }
  if (file.starts_with("lib") && file.ends_with(".so")) {
    return matches_name(package.libraries, before(file.substr(3), ".so"));
  }
  return matches_name(package.headers, file);
}

const OtherPackage* other_package_with(std::string_view file) {
  for (const OtherPackage& package : kOtherPackages) {
    if (belongs_to(package, file)) return &package;
  }
  return nullptr;
}

std::optional<Path> system_headers_of(const OtherPackage& package) {
  if (package.headers.empty()) return std::nullopt;
  Words directories = system_include_dirs();
  directories.push_back(fmt::format("/usr/include/{}-linux-gnu", host_processor()));
  for (const char* variable : {"CPATH", "CPLUS_INCLUDE_PATH"}) append(directories, split(env(variable), ":"));
  for (const Path directory : directories) {
    for (const Path& place : {directory, directory / package.subfolder}) {
      if (path_exists(place / before(package.headers, " "))) return place;
    }
  }
  return std::nullopt;
}

Words with_lacking_needs(const std::string& name) {
  Words names;
  for (const auto needed : split(find_other_package(name)->needs, " ")) {
    if (system_headers_of(*find_other_package(needed))) continue;
    for (const auto& other : with_lacking_needs(std::string(needed))) append_once(names, other);
  }
  names.push_back(name);
  return names;
}

}  // namespace shim
