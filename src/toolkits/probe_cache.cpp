#include "nvcc_shim/toolkits/probe_cache.hpp"

#include <cstdio>
#include <ctime>

#include "nvcc_shim/cmdline/option.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

constexpr size_t kMaxRecordBytes = size_t{1} << 20;
constexpr int64_t kDay = int64_t{24} * 60 * 60;

std::string state_of(const std::string& dependency) {
  if (dependency.starts_with('$')) return std::string(env(dependency.c_str() + 1));
  if (!dependency.starts_with('<')) return stamp_of(file_info(dependency));
  const auto file = read_file(dependency.substr(1), 511);
  return file ? file->text : "-";
}

bool still_holds(const CacheRecord& record) {
  return (record.expires == 0 || std::time(nullptr) < record.expires) &&
         std::ranges::all_of(record.dependencies, [](const auto& pair) { return state_of(pair.first) == pair.second; });
}

/// Records of toolkits that are long gone, and the half-written files of killed calls.
void remove_old_files(const std::string& directory) {
  for (const auto& name : names_in(directory)) {
    const auto path = fmt::format("{}/{}", directory, name);
    const auto info = file_info(path);
    const int64_t age = info ? std::time(nullptr) - info->modified_ns / 1'000'000'000 : 0;
    if (age > (name.ends_with(".tmp") ? kDay : 90 * kDay)) std::remove(path.c_str());
  }
}

}  // namespace

void Probed::depends_on(const std::string& dependency) {
  append_once(record.dependencies, CacheRecord::Dependency(dependency, state_of(dependency)));
}

void Probed::expires_in(int seconds) { record.expires = std::time(nullptr) + seconds; }

std::string ProbeCache::path_for(const std::string& key) const {
  // Answers hold option numbers of this build of the shim.
  return fmt::format("{}/{}", directory_,
                     stable_hash(fmt::format("{}{}{}", NVCC_SHIM_VERSION " ", static_cast<int>(Id::count), key)));
}

std::optional<CacheRecord> ProbeCache::load(const std::string& key) const {
  if (directory_.empty()) return std::nullopt;
  const auto file = read_file(path_for(key), kMaxRecordBytes);
  // An answer can decide which program runs, so it counts only if no other user could have written it.
  if (!file || !file->info.is_regular() || !file->info.is_private()) return std::nullopt;
  auto record = decode_cache_record(file->text);
  return record && record->key == key ? std::move(record) : std::nullopt;
}

void ProbeCache::store(const CacheRecord& record) const {
  if (directory_.empty() || !make_directories(directory_, 0700)) return;
  if (replace_file(path_for(record.key), encode(record), 0600)) remove_old_files(directory_);
}

Words ProbeCache::get(const std::string& key, const std::function<Words(Probed&)>& probe) const {
  if (auto record = load(key); record && still_holds(*record)) return std::move(record->answer);
  Probed probed{{key}};
  probed.record.answer = probe(probed);
  store(probed.record);
  return std::move(probed.record.answer);
}

std::optional<Words> ProbeCache::last_answer(const std::string& key) const {
  const auto record = load(key);
  return record ? std::optional(record->answer) : std::nullopt;
}

}  // namespace shim
