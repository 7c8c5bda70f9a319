#include "nvcc_shim/toolkits/probe_cache.hpp"

#include <unistd.h>

#include <ctime>

#include "nvcc_shim/cmdline/option.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/cache_record.hpp"

namespace shim {
namespace {

/// Raise it when the fields of an answer, or the lines that `summarise_help` writes, change their meaning.
constexpr int kRecordFormat = 4;
constexpr size_t kMaxRecordBytes = size_t{1} << 20;
constexpr int64_t kDay = int64_t{24} * 60 * 60;

/// A hash, since a warm call pays for each byte of JSON.
std::string file_state(const std::string& path) { return stable_hash(stamp_of(file_info(path))); }

std::string variable_state(const std::string& name) { return std::string(env(name.c_str())); }

std::string content_state(const std::string& path) {
  const auto file = read_file(path, 511);
  return file ? stable_hash(file->text) : "-";
}

bool are_unchanged(const Validity::States& states, std::string (*state_of)(const std::string&)) {
  return std::ranges::all_of(states, [&](const auto& entry) { return state_of(entry.first) == entry.second; });
}

bool is_hash(std::string_view text) {
  return text.size() == 16 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// How many seconds the cache keeps a file of this name. Nothing if it never makes one: the directory may also be the
/// one for settings or views.
std::optional<int64_t> lifetime_of(std::string_view name) {
  if (is_hash(name)) return 90 * kDay;
  const auto parts = split(name, ".");
  if (name.starts_with('.') && parts.size() == 3 && is_hash(parts[0]) && is_hash(parts[1]) && parts[2] == "tmp") {
    return kDay;
  }
  return std::nullopt;
}

/// Records of toolkits that are long gone, and the half-written files of killed calls.
void remove_old_records(const Path& directory) {
  for (const auto& name : names_in(directory)) {
    const auto lifetime = lifetime_of(name);
    const auto info = lifetime ? file_info(directory / name) : std::nullopt;
    if (!info || !info->is_regular() || !info->is_private()) continue;
    if (std::time(nullptr) - info->modified_ns / 1'000'000'000 > lifetime) ::unlink((directory / name).c_str());
  }
}

}  // namespace

void Validity::depends_on_file(const Path& path) { files.emplace(path, file_state(path)); }

void Validity::depends_on_content(const Path& path) { contents.emplace(path, content_state(path)); }

void Validity::depends_on_variables(Names names) {
  for (const auto name : names) variables.emplace(name, variable_state(std::string(name)));
}

void Validity::expires_in(int seconds) { expires = std::time(nullptr) + seconds; }

bool Validity::still_holds() const {
  return (expires == 0 || std::time(nullptr) < expires) && are_unchanged(variables, variable_state) &&
         are_unchanged(files, file_state) && are_unchanged(contents, content_state);
}

Path ProbeCache::path_for(const std::string& key) const {
  // A summary of nvcc's options depends on the kinds of option that this build knows.
  const auto name = fmt::format("{} {} {} {}", NVCC_SHIM_VERSION, kRecordFormat, static_cast<int>(Id::count), key);
  return directory_ / stable_hash(name);
}

std::optional<CacheRecord> ProbeCache::load(const std::string& key) const {
  if (directory_.empty()) return std::nullopt;
  const auto file = read_file(path_for(key), kMaxRecordBytes);
  // An answer can decide which program runs, so it counts only if no other user could have written it.
  if (!file || !file->info.is_regular() || !file->info.is_private()) return std::nullopt;
  return decode_cache_record(file->text, key);
}

void ProbeCache::store(const std::string& key, const CacheRecord& record) const {
  if (directory_.empty() || !make_directories(directory_, 0700)) return;
  if (replace_file(path_for(key), encode(record, key), 0600)) remove_old_records(directory_);
}

Answer ProbeCache::get(const std::string& key, const std::function<Answer(Validity&)>& probe) const {
  if (auto stored = load(key); stored && stored->validity.still_holds()) return std::move(stored->answer);
  CacheRecord record;
  record.answer = probe(record.validity);
  store(key, record);
  return std::move(record.answer);
}

Answer ProbeCache::last_answer(const std::string& key) const { return load(key).value_or(CacheRecord()).answer; }

}  // namespace shim
