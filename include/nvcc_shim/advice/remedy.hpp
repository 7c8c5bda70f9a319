#pragma once

#include "nvcc_shim/cuda/version.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// One step that may mend a build. A Recipe adds remedies up and renders them as a command.
struct Remedy {
  /// Cheapest first.
  enum class Kind : char {
    /// Building through the shim is enough.
    use_shim,
    set_variable,
    change_setting,
    add_feature,
    /// The file of this name goes aside, so that the build makes it again.
    remake,
    /// The CMake tree of this name forgets the tools and libraries that it found.
    reconfigure,
    mount,
    use_toolkit,
    /// The empty folder of this name is filled by git.
    fetch_submodule,
    /// A library or tool that is no part of CUDA is fetched, unless the store has it, and turned on.
    add_package,
    add_library,
    install_toolkit,
    by_hand
  };

  Kind kind = Kind::use_shim;
  /// The variable, setting, feature, path or library; or the sentence that says what to do by hand.
  std::string name{};
  std::string value{};
  /// The toolkit to use, to install, or to add the library to.
  Version version{};

  static Remedy use_shim() { return {}; }
  static Remedy set_variable(std::string name, std::string value) {
    return {Kind::set_variable, std::move(name), std::move(value)};
  }
  static Remedy change_setting(std::string name, std::string value) {
    return {Kind::change_setting, std::move(name), std::move(value)};
  }
  static Remedy add_feature(std::string name) { return {Kind::add_feature, std::move(name)}; }
  static Remedy remake(const Path& file) { return {Kind::remake, file}; }
  static Remedy reconfigure(const Path& tree) { return {Kind::reconfigure, tree}; }
  static Remedy mount(const Path& path) { return {Kind::mount, path}; }
  static Remedy use_toolkit(const Path& root, Version version) { return {Kind::use_toolkit, root, "", version}; }
  /// `name` is one that `install --with` takes, so it may also be g++.
  static Remedy add_library(std::string name, Version toolkit) {
    return {Kind::add_library, std::move(name), "", toolkit};
  }
  /// If the name is only a guess, `wanted_file` is what the package must hold.
  static Remedy add_package(std::string name, std::string wanted_file = "") {
    return {Kind::add_package, std::move(name), std::move(wanted_file)};
  }
  static Remedy fetch_submodule(const Path& folder) { return {Kind::fetch_submodule, folder}; }
  static Remedy install_toolkit(Version version) { return {Kind::install_toolkit, "", "", version}; }
  /// `command`, if not empty, does what `sentence` says.
  static Remedy by_hand(std::string sentence, std::string command = "") {
    return {Kind::by_hand, std::move(sentence), std::move(command)};
  }

  bool changes_toolkit() const { return kind == Kind::use_toolkit || kind == Kind::install_toolkit; }
  bool is_by_hand() const { return kind == Kind::by_hand; }
  bool downloads() const { return kind >= Kind::fetch_submodule && kind <= Kind::install_toolkit; }
  bool operator==(const Remedy&) const = default;
};

using Remedies = std::vector<Remedy>;

/// What a remedy does, as a clause such as "use CUDA 12.9 in /usr/local/cuda-12.9".
std::string describe(const Remedy& remedy);

/// What to do, for a message of a single compiler call, where the build's command is not known. It is a command, a
/// variable to set, or a sentence.
std::string help_for(const Remedy& remedy);

}  // namespace shim
