#include "nvcc_shim/cmdline/host_flags.hpp"

#include "nvcc_shim/text/strings.hpp"

namespace shim {

bool host_flag_takes_value(std::string_view word) {
  return is_one_of(word, {"-I",        "-D",           "-U",
                          "-L",        "-l",           "-B",
                          "-T",        "-u",           "-z",
                          "-e",        "-x",           "-o",
                          "-MF",       "-MT",          "-MQ",
                          "-isystem",  "-include",     "-imacros",
                          "-iquote",   "-idirafter",   "-isysroot",
                          "-iprefix",  "-iwithprefix", "-Xassembler",
                          "-Xlinker",  "-Xclang",      "-Xpreprocessor",
                          "--param",   "--sysroot",    "-target",
                          "-mllvm",    "-rpath",       "-soname",
                          "-specs",    "-include-pch", "-dumpdir",
                          "-dumpbase", "-wrapper"});
}

bool is_host_flag(std::string_view word) {
  if (word.size() < 2 || word.front() != '-') return false;
  // nvcc's own -f options begin like this, whichever release adds the next one.
  if (word.starts_with("-fdevice-")) return false;
  if (word.size() > 2 && has(std::string_view("fWm"), word[1])) return true;
  return host_flag_takes_value(word) ||
         is_one_of(word, {"-W",
                          "-s",
                          "-p",
                          "-P",
                          "-H",
                          "-MG",
                          "-g0",
                          "-g1",
                          "-g2",
                          "-g3",
                          "-gz",
                          "-dM",
                          "-pie",
                          "-no-pie",
                          "-pipe",
                          "-ansi",
                          "-openmp",
                          "-qopenmp",
                          "-rdynamic",
                          "-coverage",
                          "--coverage",
                          "-undef",
                          "-no-canonical-prefixes"}) ||
         starts_with_any(word, {"-pthread",         "-pedantic",  "--pedantic",     "-static-lib",   "-static-pie",
                                "-shared-lib",      "-nostd",     "-nodefaultlibs", "-nostartfiles", "-stdlib=",
                                "-rtlib=",          "-specs=",    "--param=",       "--sysroot=",    "--target=",
                                "--gcc-toolchain=", "-ggdb",      "-gdwarf",        "-gsplit-dwarf", "-gz=",
                                "-gline-",          "-gno-",      "-grecord-",      "-gstrict-",     "-gcolumn-",
                                "-iquote",          "-idirafter", "-imacros",       "-isysroot",     "-save-temps=",
                                "-Qunused-",        "-B",         "-print-",        "-rpath="}) ||
         word == "-static";
}

bool is_shared_with_host(std::string_view word) {
  // gcc reads -dlto as -d with a value, -use_fast_math as -u, and so on.
  if (word.size() > 1 && word[0] == '-' && has(std::string_view("DUILOMWdeluoh"), word[1])) return true;
  return is_one_of(before(word, "="), {"-g",
                                       "-w",
                                       "-v",
                                       "-c",
                                       "-x",
                                       "-E",
                                       "-r",
                                       "-t",
                                       "-m",
                                       "-V",
                                       "-G",
                                       "-m32",
                                       "-m64",
                                       "-pg",
                                       "-std",
                                       "--std",
                                       "-isystem",
                                       "-include",
                                       "-shared",
                                       "--shared",
                                       "-time",
                                       "--time",
                                       "-save-temps",
                                       "--save-temps",
                                       "-Xlinker",
                                       "-frandom-seed",
                                       "-ftemplate-depth",
                                       "-ftemplate-backtrace-limit",
                                       "-fassociative-math",
                                       "--compile",
                                       "--debug",
                                       "--help",
                                       "--library",
                                       "--lto",
                                       "--no-exceptions",
                                       "--optimize",
                                       "--pre-include",
                                       "--preprocess",
                                       "--profile",
                                       "--verbose",
                                       "--version",
                                       "--define-macro",
                                       "--undefine-macro"});
}

bool linker_flag_takes_value(std::string_view word) {
  return word.starts_with('-') &&
         is_one_of(trim(word, "-"), {"rpath", "rpath-link", "soname", "z", "T", "L", "version-script", "Map"});
}

bool is_linker_flag(std::string_view word) {
  return is_positional_linker_flag(word) ||
         is_one_of(before(word, "="), {"-rpath", "--rpath", "-rpath-link", "-soname", "--no-undefined", "--gc-sections",
                                       "--export-dynamic", "--build-id", "--version-script", "--enable-new-dtags",
                                       "--disable-new-dtags", "--exclude-libs", "--allow-shlib-undefined",
                                       "--allow-multiple-definition", "--hash-style", "--strip-all", "--wrap"});
}

bool is_driver_only_flag(std::string_view word) {
  if (starts_with_any(word, {"-fuse-ld", "-flto", "-fini", "-fatal", "-fix-", "-melf"})) return false;
  return (word.size() > 3 && starts_with_any(word, {"-f", "-W", "-march", "-mtune"})) ||
         starts_with_any(word, {"-pthread", "-static-lib", "--coverage"});
}

bool is_positional_linker_flag(std::string_view word) {
  return word.starts_with('-') &&
         is_one_of(trim(word, "-"), {"whole-archive", "no-whole-archive", "Bstatic", "Bdynamic", "dn", "dy",
                                     "as-needed", "no-as-needed", "push-state", "pop-state"});
}

bool is_msvc_flag(std::string_view word) {
  if (!word.starts_with('/') || contains(word.substr(1), "/")) return false;
  return is_one_of(word, {"/MD", "/MDd", "/MT", "/MTd", "/MP",     "/FS",     "/GR",    "/GS",         "/Gy",
                          "/Zi", "/Z7",  "/Od", "/O1",  "/O2",     "/Ox",     "/Ob2",   "/W0",         "/W1",
                          "/W2", "/W3",  "/W4", "/WX",  "/bigobj", "/nologo", "/utf-8", "/permissive-"}) ||
         starts_with_any(word, {"/EH", "/wd4", "/Zc:", "/RTC"});
}

}  // namespace shim
