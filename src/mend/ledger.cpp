#include "nvcc_shim/mend/ledger.hpp"

#include <fstream>

#include "nvcc_shim/os/content_hash.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

std::string line_of(const std::map<Path, std::string>& hashes, const Origin& origin, std::string_view details) {
  Json outputs = Json::object();
  for (const auto& [file, hash] : hashes) outputs[file.native()] = hash;
  const Json head{{"outputs", outputs},
                  {"tools", origin.tools},
                  {"features", origin.features},
                  {"ours", origin.is_ours},
                  {"examined", origin.was_examined}};
  const std::string body = fmt::format("{}\t{}", to_text(head, -1), details);
  return fmt::format("{}\t{}", hash_of_bytes(body), body);
}

Json stored_findings(const Findings& findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    Json remedies = Json::array();
    for (const Remedy& remedy : finding.remedies) {
      remedies.push_back(
          Json::array({remedy.kind, remedy.name, remedy.value, remedy.version.major, remedy.version.minor}));
    }
    list.push_back({{"id", finding.id},
                    {"severity", finding.severity},
                    {"text", finding.text},
                    {"remedies", remedies},
                    {"evidence", finding.evidence}});
  }
  return list;
}

Findings read_findings(const Json& list) {
  Findings findings;
  for (const Json& json : list) {
    findings.push_back({json.at("id"), json.at("severity"), json.at("text"), {}, json.at("evidence")});
    for (const Json& remedy : json.at("remedies")) {
      findings.back().remedies.push_back({remedy.at(0), remedy.at(1), remedy.at(2), {remedy.at(3), remedy.at(4)}});
    }
  }
  return findings;
}

Json details_json(const CallRecord& record) {
  const BuildCall& call = record.call;
  const auto words = [](const Paths& paths) { return Words(paths.begin(), paths.end()); };
  return {{"role", call.role},
          {"program", call.program},
          {"arguments", call.arguments},
          {"directory", call.directory.native()},
          {"links", call.links},
          {"of_build_tool", call.is_of_build_tool},
          {"sources", words(call.sources)},
          {"inputs", words(call.inputs)},
          {"outputs", words(call.outputs)},
          {"include_dirs", words(call.include_dirs)},
          {"succeeded", record.succeeded},
          {"mended", stored_findings(record.mended)},
          {"remaining", stored_findings(record.remaining)},
          {"first_error", record.first_error},
          {"telling_lines", record.telling_lines},
          {"real_toolkit", record.real_toolkit.native()}};
}

CallRecord read_details(const Json& json) {
  const auto paths = [&](const char* key) {
    const Words words = json.at(key);
    return Paths(words.begin(), words.end());
  };
  BuildCall call{{paths("sources"), paths("inputs"), paths("outputs"), paths("include_dirs")}, json.at("role")};
  call.links = json.at("links");
  call.program = json.at("program");
  call.directory = json.value("directory", "");
  call.is_of_build_tool = json.at("of_build_tool");
  CallRecord record{call, json.at("succeeded"), read_findings(json.at("mended")), read_findings(json.at("remaining")),
                    json.at("first_error")};
  record.telling_lines = json.value("telling_lines", "");
  record.real_toolkit = json.value("real_toolkit", "");
  return record;
}

}  // namespace

void Ledger::append(const Path& file, const CallRecord& record) {
  if (append_line(file, line_of(record.hashes, record.origin, to_text(details_json(record), -1)), false)) return;
  std::error_code ignored;
  std::filesystem::remove(file, ignored);
}

Ledger::Ledger(Path file) : file_(std::move(file)) {
  constexpr size_t kLinesWorthARewrite = 1000;
  const auto lines = read(nullptr);
  if (!lines) origins_.clear();
  if (!lines || *lines > 2 * origins_.size() + kLinesWorthARewrite) rewrite();
}

std::optional<std::vector<CallRecord>> Ledger::read_new_calls() {
  std::vector<CallRecord> calls;
  if (read(&calls)) return calls;
  origins_.clear();
  rewrite();
  return std::nullopt;
}

std::optional<size_t> Ledger::read(std::vector<CallRecord>* calls) {
  const auto info = file_info(file_);
  if (!info || !info->is_private() || info->size < offset_) return std::nullopt;
  std::ifstream stream(file_);
  stream.seekg(offset_);
  size_t count = 0;
  for (std::string line; std::getline(stream, line); ++count) {
    const std::string_view body = after(line, "\t");
    if (stream.eof() || before(line, "\t") != hash_of_bytes(body)) return std::nullopt;
    offset_ += static_cast<std::streamoff>(line.size() + 1);
    try {
      const Json head = Json::parse(before(body, "\t"));
      CallRecord record =
          calls != nullptr && !after(body, "\t").empty() ? read_details(Json::parse(after(body, "\t"))) : CallRecord();
      record.origin = {"", head.at("tools"), head.at("features"), head.at("ours"), head.at("examined")};
      for (const auto& output : head.at("outputs").items()) {
        const auto [entry, is_new] = origins_.insert_or_assign(output.key(), record.origin);
        entry->second.hash = output.value();
        if (is_new) by_name_.emplace(base_name(output.key()), output.key());
        if (calls != nullptr) record.hashes[output.key()] = entry->second.hash;
      }
      if (calls != nullptr && !record.call.program.empty()) calls->push_back(std::move(record));
    } catch (const Json::exception&) {
      return std::nullopt;
    }
  }
  return count;
}

void Ledger::rewrite() {
  std::string text;
  for (const auto& [file, origin] : origins_) {
    if (path_exists(file)) text += line_of({{file, origin.hash}}, origin, "") + "\n";
  }
  if (!replace_file(file_, text, 0600)) {
    throw Error(
        fmt::format("cannot write {}: {}\nhelp: free some space there, or set XDG_STATE_HOME to another directory",
                    in_quotes(file_), last_system_error()));
  }
  offset_ = static_cast<std::streamoff>(text.size());
}

std::optional<Origin> Ledger::origin_of(const Path& file) const {
  const auto entry = origins_.find(file);
  if (entry == origins_.end() || entry->second.hash != hash_of_file(file)) return std::nullopt;
  return entry->second;
}

Paths Ledger::files_called(const std::string& name) const {
  Paths files;
  for (auto [entry, end] = by_name_.equal_range(name); entry != end; ++entry) files.push_back(entry->second);
  return files;
}

void Ledger::witness(const Path& file, const Origin& origin) {
  origins_[file] = origin;
  append_line(file_, line_of({{file, origin.hash}}, origin, ""), false);
}

}  // namespace shim
