// What `fix` may delete, and that it loses nothing else.
#include "nvcc_shim/mend/ledger.hpp"

#include <doctest/doctest.h>

#include "nvcc_shim/mend/loop/cmake_trees.hpp"
#include "nvcc_shim/mend/loop/set_aside.hpp"
#include "nvcc_shim/os/content_hash.hpp"
#include "scratch.hpp"

namespace shim::test {
namespace {

CallRecord record_of_writing(const Path& file) {
  CallRecord record{{{}, BuildCall::Role::builds, "nvcc"}, true};
  record.hashes[file] = hash_of_file(file);
  record.origin = {"", "13.0", {"pic"}, true, true};
  return record;
}

}  // namespace

TEST_CASE("a file is ours for as long as it holds what the call wrote") {
  const Scratch scratch;
  const Path object = scratch.write("k.o", "compiled");
  Ledger ledger(scratch.path("ledger"));
  CallRecord record = record_of_writing(object);
  record.remaining = {{"id", Finding::Severity::warning, "text", {Remedy::install_toolkit({12, 9})}, "line"}};
  Ledger::append(scratch.path("ledger"), record);
  const auto calls = ledger.read_new_calls().value_or(std::vector<CallRecord>());
  REQUIRE(calls.size() == 1);
  CHECK(calls.front().remaining.front().remedies == record.remaining.front().remedies);

  CHECK(Ledger(scratch.path("ledger")).origin_of(object).value_or(Origin()).features == Words{"pic"});
  CHECK_FALSE(ledger.origin_of(scratch.write("copy.o", "compiled")));
  CHECK_FALSE(ledger.origin_of(scratch.write("k.o", "the user's")));
}

TEST_CASE("with any damage to the ledger, nothing is ours") {
  const Scratch scratch;
  const Path object = scratch.write("k.o", "compiled");
  const Path file = scratch.write("ledger", "");
  Ledger::append(file, record_of_writing(object));
  Ledger::append(file, record_of_writing(scratch.write("other.o", "other")));
  const std::string whole = scratch.read("ledger");
  REQUIRE(Ledger(file).origin_of(object));
  for (size_t at = 0; at < whole.size(); at += 7) {
    std::string damaged = whole;
    damaged[at] ^= 1;
    CHECK_FALSE(Ledger(scratch.write("ledger", damaged)).origin_of(object));
  }
  CHECK_FALSE(Ledger(scratch.write("ledger", whole.substr(0, whole.size() - 1))).origin_of(object));
}

TEST_CASE("a ledger that cannot be added to is not taken for the whole truth") {
  const Scratch scratch;
  Ledger ledger(scratch.path("ledger"));
  std::filesystem::remove(scratch.path("ledger"));
  Ledger::append(scratch.path("ledger"), record_of_writing(scratch.write("k.o", "compiled")));
  CHECK_FALSE(ledger.read_new_calls());
}

TEST_CASE("a file that goes aside comes back, is kept, or is provably ours") {
  const Scratch scratch;
  const Path ours = scratch.write("ours.o", "old");
  const Path theirs = scratch.write("theirs.o", "old");
  const Path shipped = scratch.write("shipped.o", "old");
  scratch.write("theirs.o.before-fix", "older");
  const int64_t date = file_info(shipped).value_or(FileInfo()).modified_ns;
  {
    SetAside aside(scratch.path("record"));
    CHECK(aside.move({{ours, hash_of_file(ours)}, {theirs}, {shipped}, {scratch.path("")}}) == Paths{scratch.path("")});
    scratch.write("ours.o", "new");
    scratch.write("theirs.o", "new");
    CHECK(aside.waiting() == Paths{shipped});
  }
  CHECK(scratch.read("ours.o.before-fix") == "(missing)");
  CHECK(scratch.read("theirs.o.before-fix") == "older");
  CHECK(scratch.read("theirs.o.2.before-fix") == "old");
  CHECK(file_info(shipped).value_or(FileInfo()).modified_ns == date);
}

TEST_CASE("the next call puts back what a killed one left aside") {
  const Scratch scratch;
  SetAside killed(scratch.path("record"));
  killed.move({{scratch.write("k.o", "object")}, {scratch.write("CMakeCache.txt", "whole"), "", "cleaned"}});
  CHECK(scratch.read("CMakeCache.txt") == "cleaned");
  const SetAside next(scratch.path("record"));
  CHECK(scratch.read("k.o") == "object");
  CHECK(scratch.read("CMakeCache.txt") == "whole");
}

TEST_CASE("nothing goes aside that could not be recorded") {
  const Scratch scratch;
  const Path object = scratch.write("k.o", "object");
  CHECK(SetAside(scratch.path("no/such/place")).move({{object}}) == Paths{object});
  CHECK(scratch.read("k.o") == "object");
}

TEST_CASE("a CMake cache loses what CMake found, and keeps what the user chose") {
  const Scratch scratch;
  const std::string chosen =
      "//Help\nUSE_MPI:BOOL=OFF\nCMAKE_CUDA_ARCHITECTURES:STRING=86\nCMAKE_CXX_COMPILER:FILEPATH=/opt/g++\nDATA:PATH=/"
      "data/cuda\n";
  scratch.write("b/CMakeCache.txt",
                chosen +
                    "//Help\nCMAKE_CUDA_COMPILER:FILEPATH=/usr/local/cuda/bin/nvcc\nHAVE_X:INTERNAL=\n"
                    "CUDA_cublas_LIBRARY:FILEPATH=/usr/lib/libcublas.so\nZ:PATH=Z-NOTFOUND\n");
  CHECK(is_configured_without("/view", scratch.path("b")));
  CHECK_FALSE(is_configured_without("/usr/local/cuda", scratch.path("b")));
  CHECK(after(cache_without_findings(scratch.path("b")), "\n") == chosen);
  scratch.write("b/CMakeCache.txt", chosen + "CMAKE_CACHEFILE_DIR:INTERNAL=/elsewhere\n");
  CHECK(cache_without_findings(scratch.path("b")).empty());
}

}  // namespace shim::test
