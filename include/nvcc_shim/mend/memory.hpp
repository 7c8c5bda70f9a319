// What `fix` keeps about a project, under $XDG_STATE_HOME/nvcc-shim/builds. Nothing is kept in the project.
#pragma once

#include "nvcc_shim/mend/findings.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/toolkit_finder.hpp"

namespace shim {

class Memory {
 public:
  explicit Memory(Path project);
  static Memory of_working_directory() { return Memory(real_path(".")); }

  /// Makes the place. Throws Error.
  void create() const;
  Path file(std::string_view name) const { return directory_ / name; }

  /// The remedies that were found. A file that is missing or damaged gives none.
  Recipe recipe() const;
  /// The same without what a later release wrote, and without the programs and toolkits that are gone.
  Recipe usable_recipe(const ToolkitFinder& finder) const;
  void save(const Recipe& recipe) const;
  /// Adds to what is stored, even while other calls do the same.
  void add(const Findings& mended) const;

  /// Release 0.2 dated files back to 1982 while it built, and a kill left them so. Gives them their dates again.
  void restore_dates() const;

 private:
  Json stored() const;

  Path project_;
  /// Empty if there is no home directory.
  Path directory_;
};

/// The settings of a build: what `fix` found, under what the user gave.
Recipe recipe_in_force(const Recipe& found, const Recipe& given);

}  // namespace shim
