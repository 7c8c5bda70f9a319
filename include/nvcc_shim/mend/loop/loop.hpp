#pragma once

#include "nvcc_shim/mend/loop/attempt.hpp"

namespace shim {

inline constexpr size_t kMaxAttempts = 20;

/// A build as the loop sees it. The loop itself knows no problem and no file.
class Mendable {
 public:
  virtual ~Mendable() = default;

  virtual Attempt attempt() = 0;
  /// Why the attempt, or a call in it, failed.
  virtual Findings diagnose(const Attempt& attempt) = 0;
  /// What is wrong with the files that the build has made or uses, under the settings as they are now.
  virtual Findings check_products(const Attempt& attempt) = 0;
  /// Carries out what remedies it can, and moves their findings to the result.
  virtual Findings apply(Findings& findings) = 0;
  /// How many remedies could not be carried out, such as a download. `diagnose` does not offer those again.
  virtual size_t count_failed_remedies() = 0;
  /// Puts back the files that were set aside, if the attempt failed for want of them. Returns whether it did.
  virtual bool put_back_what_is_missed(const Attempt& attempt) = 0;
  /// Returns to the settings of the last attempt that ended well, if they differ. Returns whether it did.
  virtual bool go_back() = 0;
};

struct LoopResult {
  size_t attempts = 0;
  /// Its outcome says that it did not start if there was none.
  Attempt last{};
  /// The problems that were mended, with what was done about each.
  Findings mended{};
  /// Those that are left.
  Findings remaining{};
};

/// Builds, mends what stopped the build or spoils its products, and builds again, until nothing more can be done.
LoopResult run_loop(Mendable& build);

}  // namespace shim
