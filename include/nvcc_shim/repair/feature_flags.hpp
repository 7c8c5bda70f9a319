// Turns rows of the table of features into arguments of nvcc, for the rules `legacy` and `compat`.
#pragma once

#include "nvcc_shim/repair/change.hpp"
#include "nvcc_shim/repair/facts.hpp"

namespace shim {

/// The features that are on for the line's sources.
Features features_of_line(const CommandLine& line, const Facts& facts);

bool compiles_source(const CommandLine& line);

/// Adds to `change` what `features` give a line that compiles source.
void add_feature_flags(const Features& features, const CommandLine& line, const Facts& facts, Change& change);

}  // namespace shim
