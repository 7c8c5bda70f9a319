#pragma once

#include <cstdint>
#include <functional>
#include <map>

#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

// These are in cache_record.hpp, which only probes need.
struct Answer;
struct CacheRecord;

/// How long a probe that hung or crashed is not tried again.
inline constexpr int kRetrySeconds = 20;

/// A failure may come from a full disk or a missing package, so it is not believed for ever.
inline constexpr int kDoubtFailureSeconds = 10 * 60;

/// What would make a probe ask again. A probe names each thing before it reads from it.
struct Validity {
  /// The state of each file or variable when it was named.
  using States = std::map<std::string, std::string>;

  /// Seconds since the epoch; 0 for never.
  int64_t expires = 0;
  States files{};
  States contents{};
  States variables{};

  void depends_on_file(const Path& path);
  /// For a short file under /proc, whose time says nothing.
  void depends_on_content(const Path& path);
  void depends_on_variables(Names names);
  /// For an answer that came from a hang or a crash.
  void expires_in(int seconds);

  bool still_holds() const;
};

/// Remembers what other programs answered. Any fault in it only makes the shim ask again.
class ProbeCache {
 public:
  /// An empty `directory` stores nothing.
  explicit ProbeCache(Path directory) : directory_(std::move(directory)) {}

  /// The stored answer for `key` if it still holds, or else what `probe` returns.
  Answer get(const std::string& key, const std::function<Answer(Validity&)>& probe) const;

  /// The stored answer for `key`, whether or not it still holds. It is empty if there is none.
  Answer last_answer(const std::string& key) const;

 private:
  Path path_for(const std::string& key) const;
  std::optional<CacheRecord> load(const std::string& key) const;
  void store(const std::string& key, const CacheRecord& record) const;

  Path directory_;
};

}  // namespace shim
