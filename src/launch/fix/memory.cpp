#include "nvcc_shim/launch/fix/memory.hpp"

#include <fcntl.h>

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/text/json.hpp"

namespace shim {
namespace {

constexpr size_t kMaxLogFileBytes = size_t{32} << 20;
constexpr std::string_view kMemoryFile = "remedies.json";

using Strings = std::map<std::string, std::string>;

}  // namespace

Path memory_directory() {
  const Path state = xdg_directory("XDG_STATE_HOME", ".local/state");
  if (state.empty()) return {};
  return state / "builds" / stable_hash(real_path(".").native());
}

Memory load_memory() {
  const Path directory = memory_directory();
  const auto file = directory.empty() ? std::nullopt : read_file(directory / kMemoryFile, size_t{64} << 20);
  // It decides what programs run, so it counts only if no other user could have written it.
  if (!file || !file->info.is_private()) return {};
  try {
    const Json stored = Json::parse(file->text);
    return {
        {stored.at("settings").get<Strings>(), stored.at("mounts").get<Words>(), stored.at("variables").get<Strings>()},
        stored.at("built_with").get<std::string>(),
        stored.at("stale_files").get<FileTimes>()};
  } catch (const Json::exception&) {
    return {};
  }
}

void save_memory(const Memory& memory) {
  const Path directory = memory_directory();
  if (directory.empty() || !make_directories(directory, 0700)) return;
  const Json stored{{"format", 1},
                    {"directory", real_path(".").native()},
                    {"settings", memory.recipe.settings},
                    {"mounts", memory.recipe.mounts},
                    {"variables", memory.recipe.variables},
                    {"built_with", memory.built_with},
                    {"stale_files", memory.stale_files}};
  replace_file(directory / kMemoryFile, to_text(stored) + "\n", 0600);
}

KeptLog::KeptLog() {
  const Path directory = memory_directory();
  if (directory.empty() || !make_directories(directory, 0700)) return;
  path_ = directory / "log";
  std::error_code ignored;
  std::filesystem::remove(directory / "log.1", ignored);
  start_file();
}

void KeptLog::start_file() {
  file_.emplace(::open(path_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  bytes_ = 0;
  if (!*file_) path_.clear();
}

void KeptLog::write(std::string_view piece) {
  if (path_.empty()) return;
  if (bytes_ + piece.size() > kMaxLogFileBytes) {
    std::error_code ignored;
    std::filesystem::rename(path_, path_.string() + ".1", ignored);
    start_file();
  }
  bytes_ += piece.size();
  if (file_) write_all(file_->number(), piece);
}

}  // namespace shim
