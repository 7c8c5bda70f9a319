#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/mend/source/header_search.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

/// `code` without what stands in parentheses, or in the braces of anything but a public namespace.
std::string at_namespace_level(std::string_view code) {
  std::string outer;
  for (size_t at = 0; at < code.size(); ++at) {
    outer += code[at];
    if (code[at] != '{' && code[at] != '(') continue;
    const auto lead = trim(code.substr(0, at));
    const auto heading = lead.substr(lead.rfind('\n') + 1);
    const bool is_public_namespace =
        code[at] == '{' && contains(heading, "namespace ") && !contains_any(heading, {"detail", "__"});
    if (!is_public_namespace) at += bracketed(code, at).size();
  }
  return outer;
}

/// How often `code` declares `name` as a type, a function or a variable of a namespace.
size_t count_declarations(std::string_view code, std::string_view name) {
  if (!contains(code, name)) return 0;
  const std::string outer = at_namespace_level(code);
  size_t count = 0;
  for (const size_t at : find_identifier(outer, name)) {
    const auto before_name = std::string_view(outer).substr(0, at);
    const auto lead = before_name.substr(before_name.rfind('\n') + 1);
    const auto next = trim(std::string_view(outer).substr(at + name.size(), 4)).substr(0, 1);
    if (contains_any(lead, {"=", "#", "<", "->"}) && next != "(") continue;
    const bool is_import = contains(lead, "using ") && next == ";";
    if ((lead.ends_with("::") && !is_import) || contains(lead, "#")) continue;
    const bool is_type = contains_any(lead, {"struct ", "class ", "namespace ", "using ", "enum "}) && next != ";";
    if (is_import || is_type || next == "(" || contains_any(lead, {"CONSTANT", "constexpr "})) ++count;
  }
  return count;
}

/// The file under `root` that declares `name` best: its namesake, or else the one that does so most often.
std::optional<Path> declaring_file(const Path& root, std::string_view files, std::string_view name) {
  std::optional<Path> best;
  size_t best_score = 0;
  for (const auto& found : glob(fmt::format("{}/{}", escape_pattern(root.native()), files))) {
    const Path file = found;
    size_t score = count_declarations(read_source(file), name);
    if (score > 0 && replace_all_copy(file.stem().native(), "_", "") ==
                         replace_all_copy(to_lower_copy(std::string(name)), "_", "")) {
      score += 100;
    }
    if (score <= best_score) continue;
    best = file.lexically_relative(root);
    best_score = score;
  }
  return best;
}

/// libcu++ keeps a name in a private header such as cuda/std/__utility/pair.h, behind a public one such as
/// cuda/std/utility.
std::optional<std::string> libcudacxx_header(const Path& root, const Path& folder, std::string_view name) {
  if (read_source(root / folder / name).size() > 1) return folder / name;
  const auto file =
      declaring_file(root, fmt::format("{}/{{[a-z]*,__*/*.h,detail/libcxx/include/[a-z]*}}", folder), name);
  if (!file) return std::nullopt;
  const std::string parent = file->parent_path().filename();
  const std::string stem =
      parent.starts_with("__") ? replace_all_copy(parent.substr(2), "_dir", "") : file->filename().string();
  if (!path_exists(root / folder / stem)) return std::nullopt;
  return folder / stem;
}

}  // namespace

std::optional<std::string> toolkit_header_for(const std::string& name, const Toolkit& toolkit) {
  const Path& root = toolkit.cccl_dir.empty() ? toolkit.include_dir : toolkit.cccl_dir;
  const auto parts = split(name, ":");
  if (parts.size() < 2) return std::nullopt;
  if (name.starts_with("cuda::std::")) return libcudacxx_header(root, "cuda/std", parts[2]);
  if (parts[0] == "cuda") return libcudacxx_header(root, "cuda", parts[1]);
  if (parts[0] == "cub") return declaring_file(root, "cub/{,block/,warp/,device/,thread/,iterator/}*.cuh", parts[1]);
  if (parts[0] != "thrust") return std::nullopt;

  // These are namespaces, or names that no header at the top declares.
  static constexpr std::pair<std::string_view, std::string_view> kElsewhere[] = {
      {"cuda", "thrust/system/cuda/execution_policy.h"},
      {"seq", "thrust/execution_policy.h"},
      {"system_error", "thrust/system_error.h"},
      {"cuda_category", "thrust/system/cuda/error.h"}};
  for (const auto& [member, header] : kElsewhere) {
    if (parts[1] == member) return std::string(header);
  }
  const auto file = declaring_file(root, "thrust/{,iterator/,random/}*.h", parts[1]);
  if (file && file->parent_path() == "thrust/random") return "thrust/random.h";
  return file;
}

}  // namespace shim
