#include "nvcc_shim/mend/loop/survey.hpp"

#include "nvcc_shim/driver/probes.hpp"
#include "nvcc_shim/mend/loop/set_aside.hpp"
#include "nvcc_shim/os/content_hash.hpp"

namespace shim {

void Survey::add(const Attempt& attempt, const Origin& origin) {
  project_.forget_files();
  for (const CallRecord& record : attempt.calls) {
    const BuildCall& call = record.call;
    if (call.role == BuildCall::Role::probe || (call.role == BuildCall::Role::silenced && !record.succeeded)) continue;
    has_compiled_ = has_compiled_ || record.succeeded;
    has_build_tool_ = has_build_tool_ || call.is_of_build_tool;
    inputs_.insert(call.inputs.begin(), call.inputs.end());
    for (const auto& [file, hash] : record.hashes) outputs_[file] = call;
    for (const Path& source : call.role == BuildCall::Role::builds ? call.sources : Paths()) {
      project_.add_directory(source.parent_path());
    }
  }
  if (attempt.went_round_the_shim()) return;

  // `ar`, `cp` and a compiler cache write files of which the ledger hears nothing.
  Paths files(inputs_.begin(), inputs_.end());
  append(files, files_of_project());
  for (const Path& file : files) {
    const bool is_new = file_info(file).value_or(FileInfo()).modified_ns >= attempt.started_ns;
    if (!is_new || outputs_.contains(file)) continue;
    Origin witnessed = origin;
    witnessed.hash = hash_of_file(file);
    if (!witnessed.hash.empty()) ledger_.witness(file, witnessed);
  }
}

Paths Survey::files_of_project() const {
  // A script that calls the compilers itself makes everything anew, and a home directory holds many projects.
  if ((has_compiled_ && !has_build_tool_) || is_within(real_path(env("HOME")), project_.directory())) return {};
  Paths files;
  for (const Path file : project_.files()) {
    const bool has_its_name =
        is_one_of(file.extension().native(), {".o", ".a", ".so", ".ptx", ".cubin", ".fatbin", ".out"}) ||
        contains(file.filename().native(), ".so.") || (!file.has_extension() && is_program(file));
    std::error_code missing;
    if (has_its_name && !file.native().ends_with(SetAside::kSuffix) && !belongs_to_probe(file) &&
        !std::filesystem::is_symlink(file, missing)) {
      files.push_back(file);
    }
  }
  return files;
}

Paths Survey::members_of(const Binary& archive) const {
  Paths objects;
  for (const auto& name : archive.members) {
    append(objects, ledger_.files_called(name));
    append(objects, project_.objects_called(name));
  }
  return objects;
}

std::optional<Product> Survey::describe(const Path& file, bool is_used) const {
  auto binary = read_binary(file);
  if (!binary) return std::nullopt;
  Product product{.file = file, .binary = std::move(*binary), .origin = ledger_.origin_of(file), .is_used = is_used};
  const auto call = outputs_.find(file);
  if (call != outputs_.end() && product.origin && product.origin->was_examined) {
    product.sources = call->second.sources;
    product.include_dirs = call->second.include_dirs;
  } else {
    product.sources = project_.sources_of(file, product.binary);
  }
  // With no source in sight, it came with the project, and the rule that seems to make it may only destroy it.
  product.can_be_remade = (product.origin && product.origin->is_ours) || !product.sources.empty();
  return product;
}

Products Survey::products() const {
  Products products;
  std::set<Path> seen;
  const auto add_file = [&](const Path& file, bool is_used) {
    auto product = seen.insert(file).second ? describe(file, is_used) : std::nullopt;
    if (product && (is_used || product->can_be_remade)) products.push_back(std::move(*product));
  };
  for (const auto& [file, call] : outputs_) add_file(file, true);
  for (const Path& file : inputs_) add_file(file, true);
  for (size_t i = 0; i < products.size(); ++i) {
    for (const Path& member : members_of(products[i].binary)) add_file(member, false);
  }
  for (const Path& file : files_of_project()) add_file(file, false);
  return products;
}

}  // namespace shim
