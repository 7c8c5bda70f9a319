#include "nvcc_shim/driver/host_line.hpp"

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

using Tool = HostLine::Tool;

Tool tool_called(std::string_view name) {
  if (is_one_of(name, {"cc1", "cc1plus"})) return Tool::compiler_step;
  if (name == "as" || name.ends_with("-as")) return Tool::assembler_step;
  return name == "collect2" ? Tool::linker_step : Tool::driver;
}

Words arguments_of(const Words& command) {
  Words words;
  for (auto word = command.begin() + 1; word != command.end(); ++word) {
    const auto info = word->starts_with('@') ? file_info(word->substr(1)) : std::nullopt;
    const auto file = info && info->is_regular() ? read_file(word->substr(1), size_t{16} << 20) : std::nullopt;
    append(words, file ? shell_split(file->text).words : Words{*word});
  }
  return words;
}

bool takes_next_word(std::string_view option, Tool tool) {
  if (tool == Tool::compiler_step && is_one_of(option, {"-MD", "-MMD"})) return true;
  if (tool == Tool::linker_step && is_one_of(option, {"-m", "-plugin", "-dynamic-linker", "-rpath", "-soname", "-h"})) {
    return true;
  }
  return is_one_of(option, {"-dumpbase",
                            "-dumpbase-ext",
                            "-dumpdir",
                            "-auxbase",
                            "-auxbase-strip",
                            "-o",
                            "-x",
                            "-I",
                            "-L",
                            "-l",
                            "-D",
                            "-U",
                            "-B",
                            "-T",
                            "-u",
                            "-z",
                            "-e",
                            "-MF",
                            "-MT",
                            "-MQ",
                            "-include",
                            "-imacros",
                            "-isystem",
                            "-iquote",
                            "-idirafter",
                            "-iprefix",
                            "-isysroot",
                            "-imultiarch",
                            "-imultilib",
                            "-include-pch",
                            "-Xlinker",
                            "-Xassembler",
                            "-Xclang",
                            "-Xpreprocessor",
                            "-mllvm",
                            "-target",
                            "--param",
                            "--sysroot"});
}

/// `named` is the value of the last -x.
std::optional<Language> language_of(const Path& file, std::string_view named, std::string_view program) {
  if (is_one_of(named, {"c", "c-header"})) return Language::c;
  if (is_one_of(named, {"c++", "c++-header"})) return Language::cxx;
  if (named != "none") return std::nullopt;
  const std::string suffix = file.extension();
  if (program == "cc1plus" || is_one_of(suffix, {".cpp", ".cc", ".cxx", ".c++", ".cp", ".C", ".CPP"})) {
    return Language::cxx;
  }
  // g++ compiles a .c file as C++.
  if (program == "cc1" || suffix == ".c") return contains(program, "++") ? Language::cxx : Language::c;
  return std::nullopt;
}

void add_option(std::string_view option, HostLine& line) {
  if (option.starts_with("-o") && option != "-o-") line.outputs = {option.substr(2)};
  if (option.starts_with("-L")) line.library_dirs.emplace_back(option.substr(2));
  if (option.starts_with("-l")) line.library_names.emplace_back(option.substr(2));
  for (const std::string_view name : {"-I", "-isystem", "-iquote"}) {
    if (option.starts_with(name)) line.include_dirs.emplace_back(option.substr(name.size()));
  }
  if (is_one_of(option, {"-E", "-M", "-MM", "-fsyntax-only"})) line.only_preprocesses = true;
}

}  // namespace

HostLine read_host_line(const Words& command) {
  const std::string_view program = base_name(command.front());
  const Words words = arguments_of(command);
  HostLine line{{}, tool_called(program)};
  std::string named_language = "none";
  for (size_t i = 0; i < words.size(); ++i) {
    std::string word = words[i];
    if (takes_next_word(word, line.tool) && i + 1 < words.size()) word += words[++i];
    if (word.starts_with("-x")) named_language = word.substr(2);
    if (word.starts_with('-') && word != "-") {
      add_option(word, line);
    } else if (const auto language = language_of(word, named_language, program)) {
      line.sources.emplace_back(word);
      line.language = std::max(line.language, language);
    } else {
      line.inputs.emplace_back(word);
    }
  }

  const bool has_files = !line.sources.empty() || !line.inputs.empty();
  const bool stops_early =
      line.only_preprocesses || has(words, "-c") || has(words, "-S") || named_language.ends_with("header");
  line.links = line.tool == Tool::linker_step || (line.tool == Tool::driver && has_files && !stops_early);
  if (line.outputs.empty() && line.links) line.outputs = {"a.out"};
  if (line.outputs.empty() && has(words, "-c") && !line.only_preprocesses) {
    for (const Path& source : line.sources) line.outputs.push_back(source.filename().replace_extension(".o"));
  }
  return line;
}

}  // namespace shim
