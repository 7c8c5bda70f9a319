#include <doctest/doctest.h>

#include "nvcc_shim/inspect/arch_conditions.hpp"
#include "nvcc_shim/inspect/binary.hpp"
#include "nvcc_shim/inspect/warp_exchanges.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/decoder.hpp"

namespace shim::test {
namespace {

std::string seed_bytes(std::string_view name) {
  return read_file(fmt::format("{}/fuzz/inputs/binaries/{}", TEST_DATA, name), size_t{1} << 20)
      .value_or(FileContent())
      .text;
}

Binary seed_binary(std::string_view name) {
  return parse_binary(seed_bytes(name)).value_or(Binary{Binary::Kind::foreign});
}

bool has_exchange_in(std::string_view body) {
  return !find_exchange_without_barrier(fmt::format(".shared .b8 s[128];\n.visible .entry k(\n)\n{{\n{}\n}}",
                                                    replace_all_copy(std::string(body), "; ", ";\n")))
              .empty();
}

}  // namespace

TEST_CASE("each form of device code is read") {
  CHECK(describe(seed_binary("ptx").code.targets) == "compute_75");
  CHECK(seed_binary("ptx").code.ptx_release == Version{13, 0});
  CHECK(describe(seed_binary("cubin").code.targets) == "sm_75");
  CHECK(has(seed_binary("fatbin").code.targets, machine_code({90, 'a'})));
  CHECK(seed_binary("archive").members == Words{"a_member_with_a_long_name.o"});
  CHECK(seed_binary("archive").undefined_symbols.contains("puts"));
  CHECK(seed_binary("library").kind == Binary::Kind::shared_library);
  CHECK(seed_binary("library").needed_libraries == Words{"libc.so.6"});
  CHECK_FALSE(parse_binary(seed_bytes("library").substr(0, 1000)));
  CHECK_FALSE(parse_binary(seed_bytes("ladder")));
}

TEST_CASE("code that another architecture would skip") {
  const std::string ladder = "#if __CUDA_ARCH__ == 350\na();\n#elif __CUDA_ARCH__ < 350\nb();\n";
  CHECK(loses_code(ladder + "#endif", 350, 600));
  CHECK(loses_code(ladder + "#else\n#error no such GPU\n#endif", 200, 600));
  CHECK_FALSE(loses_code(ladder + "#else\nc();\n#endif", 350, 600));
  CHECK(loses_code("#if defined(__CUDA_ARCH__) && \\\r\n (__CUDA_ARCH__ / 100 >= 8)\r\na();\r\n#endif", 900, 610));
  CHECK(loses_code("# if __CUDA_ARCH__ >= 300 && __CUDA_ARCH__ < 500\n#ifdef X\na();\n#endif\n# endif", 350, 600));
  CHECK_FALSE(loses_code("#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ < 600\ndouble atomicAdd();\n#endif", 350, 600));
  CHECK_FALSE(loses_code("#if __CUDA_ARCH__ >= 200\na();\n#endif", 350, 600));

  const std::string macros =
      "#ifndef __CUDA_ARCH__\n#define ARCH 0\n#else\n#define ARCH __CUDA_ARCH__\n#endif\n"
      "#define KEPLER 350\n#define IS(n) (ARCH == (n))\n#define LOOP LOOP LOOP\n";
  CHECK(loses_code(macros + "#if ARCH == KEPLER\na();\n#endif", 350, 600));
  CHECK(loses_code(macros + "#if IS(300) || IS(KEPLER)\na();\n#endif", 350, 600));
  CHECK_FALSE(loses_code(macros + "#if defined(KEPLER) && ARCH >= KEPLER\na();\n#endif", 350, 600));
  CHECK_FALSE(loses_code(macros + "#if LOOP\na();\n#endif", 350, 600));
}

TEST_CASE("exchanges that rely on lock-step warps") {
  const std::string store = "st.volatile.shared.u32 [%r1], %r2; ";
  const std::string load = "ld.volatile.shared.u32 %r2, [%r1+8]; ";
  CHECK(has_exchange_in(store + load));
  CHECK(has_exchange_in("$L1:\n" + load + store + "@%p1 bra $L1; "));
  CHECK(has_exchange_in(store + "@%p1 bra $L2; bar.sync 0; $L2:\n" + load));
  CHECK_FALSE(has_exchange_in(load + store));
  CHECK_FALSE(has_exchange_in(store + "bar.sync 0; " + load));
  CHECK_FALSE(has_exchange_in(store + load + "bar.warp.sync -1; "));
  CHECK_FALSE(has_exchange_in(store + "ld.volatile.shared.u32 %r2, [%r1]; "));
  CHECK_FALSE(has_exchange_in("st.volatile.global.u32 [%rd1], %r2; ld.volatile.global.u32 %r2, [%rd2]; "));
}

TEST_CASE("UTF-16 becomes UTF-8, however it is cut") {
  using namespace std::string_view_literals;
  for (const std::string_view bytes : {"\xFF\xFEk\0\x18\x20"sv, "\xFE\xFF\0k\x20\x18"sv, "k\xE2\x80\x98"sv}) {
    TextDecoder decoder;
    std::string text;
    for (size_t at = 0; at < bytes.size(); ++at) text += decoder.decode(bytes.substr(at, 1));
    CHECK(text == "k\xE2\x80\x98");
  }
}

}  // namespace shim::test
