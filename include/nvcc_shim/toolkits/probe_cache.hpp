#pragma once

#include <functional>

#include "nvcc_shim/toolkits/cache_record.hpp"

namespace shim {

/// How long a probe that hung or crashed is not tried again.
inline constexpr int kRetrySeconds = 20;

/// A failure may come from a full disk or a missing package, so it is not believed for ever.
inline constexpr int kDoubtFailureSeconds = 10 * 60;

/// What a probe found, and what would make it ask again.
class Probed {
 public:
  /// Notes the present state of a dependency, in the notation of CacheRecord. Call it before reading from it.
  void depends_on(const std::string& dependency);

  /// For an answer that came from a hang or a crash.
  void expires_in(int seconds);

  CacheRecord record;
};

/// Remembers what other programs answered. Any fault in it only makes the shim ask again.
class ProbeCache {
 public:
  /// An empty `directory` stores nothing.
  explicit ProbeCache(std::string directory) : directory_(std::move(directory)) {}

  /// The stored answer for `key` if it still holds, or else what `probe` returns.
  Words get(const std::string& key, const std::function<Words(Probed&)>& probe) const;

  /// The stored answer for `key`, whether or not it still holds.
  std::optional<Words> last_answer(const std::string& key) const;

 private:
  std::string path_for(const std::string& key) const;
  std::optional<CacheRecord> load(const std::string& key) const;
  void store(const CacheRecord& record) const;

  std::string directory_;
};

}  // namespace shim
