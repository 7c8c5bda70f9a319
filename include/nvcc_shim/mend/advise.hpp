#pragma once

#include "nvcc_shim/mend/findings.hpp"
#include "nvcc_shim/mend/log/scan.hpp"
#include "nvcc_shim/mend/product.hpp"
#include "nvcc_shim/mend/situation.hpp"

namespace shim {

/// The problems that a log shows. Each has the first of its options that the build did not have already.
Findings advise(const LogEvidence& log, Situation situation);

/// Whether a remedy can act inside one call, without the build's command starting again.
bool acts_in_call(const Remedy& remedy);

/// The problems that `products` have although they were built without complaint. `paths` are the toolkits that the
/// build reached without the shim.
Findings examine(const Products& products, const ToolkitPaths& paths, const Situation& situation);

/// Whether a build in this situation would be any different with `remedy`.
bool is_new(const Remedy& remedy, const Situation& situation);

/// The mounts without which `remedies` would miss a part of the build, since that part names a toolkit by its path.
/// The project's files are searched for such paths only if `looks_in_project` or the toolkit changes.
Remedies mounts_for(const Remedies& remedies, const ToolkitPaths& paths, const Situation& situation,
                    bool looks_in_project);

}  // namespace shim
