#include "nvcc_shim/cmdline/release_options.hpp"

namespace shim {
namespace {

using enum ReleaseOption::Fallback;

constexpr Option hidden(std::string_view name, Arity arity = Arity::none, std::string_view short_name = {}) {
  Id id = Id::other_value;
  if (arity == Arity::none) id = Id::other_switch;
  if (arity == Arity::list) id = Id::xtool;
  return {name, short_name.empty() ? name : short_name, arity, id};
}

constexpr Option kUnlisted[] = {hidden("cudafe-options", Arity::list, "Xcudafe"),
                                hidden("cicc-options", Arity::list, "Xcicc"),
                                hidden("fatbin-options", Arity::list, "Xfatbin"),
                                hidden("nvasm-options", Arity::list, "Xnvasm"),
                                hidden("nvdisasm-options", Arity::list, "Xnvdisasm"),
                                hidden("all-prefix", Arity::single),
                                hidden("cicc-prefix", Arity::single),
                                hidden("cpp-prefix", Arity::single),
                                hidden("cudafe-prefix", Arity::single),
                                hidden("nvlink-prefix", Arity::single),
                                hidden("ptxas-prefix", Arity::single),
                                hidden("cl-version", Arity::single),
                                hidden("device-compilation", Arity::single),
                                hidden("export-dir", Arity::single),
                                hidden("extern-mode", Arity::single),
                                hidden("intern-mode", Arity::single),
                                hidden("okey", Arity::single, "ok"),
                                hidden("cuda-api-version", Arity::single),
                                hidden("no-libdevice", Arity::single),
                                hidden("nvvm-version", Arity::single),
                                hidden("tool-name", Arity::single),
                                hidden("use-cubin", Arity::single),
                                hidden("no-device-inline", Arity::none, "nodinline"),
                                hidden("no-lineinfo-inlined-at", Arity::none, "no-lineinfo-ia"),
                                hidden("relaxed-constexpr"),
                                hidden("fassociative-math"),
                                hidden("dD"),
                                hidden("global_var"),
                                hidden("no-shadow-functions"),
                                hidden("nvasm-loopback"),
                                hidden("restrict-in-struct"),
                                hidden("tdump"),
                                hidden("uumn")};

constexpr Option flag(std::string_view name, std::string_view short_name = {}) {
  return {name, short_name.empty() ? name : short_name, Arity::none, Id::other_release};
}

constexpr Option valued(std::string_view name, std::string_view short_name = {}, Arity arity = Arity::single) {
  return {name, short_name.empty() ? name : short_name, arity, Id::other_release};
}

constexpr ReleaseOption kOfSomeReleases[] = {
    {valued("threads", "t"), drop},
    {valued("split-compile"), drop},
    {valued("split-compile-extended"), drop},
    {valued("Ofast-compile", "Ofc", Arity::optional), drop},
    {flag("jobserver"), drop},
    {valued("compress-mode"), drop},
    {flag("no-compress"), drop},
    {valued("fdevice-time-trace"), drop},
    {valued("fdevice-time-trace-granularity"), drop},
    {flag("concat"), drop},
    {flag("prune"), drop},
    {valued("nvprune-options", "Xnvprune"), drop},
    {flag("utf-8"), implied},
    {flag("simt-only"), implied},
    {valued("frandom-seed"), drop},
    {valued("jump-table-density", "jtd"), drop},
    {valued("brief-diagnostics", "brief-diag"), drop},
    {valued("optimization-info", "opt-info"), drop},
    {flag("extra-device-vectorization"), drop},
    {flag("skip-ptx-semantics-check"), drop},
    {flag("force-cl-env-setup"), drop},
    {flag("objdir-as-tempdir", "objtemp"), drop},
    {flag("allow-unsupported-compiler"), drop},
    {flag("forward-unknown-to-host-compiler"), drop},
    {flag("forward-unknown-to-host-linker"), drop},
    {flag("forward-unknown-opts"), drop},
    {flag("Wdefault-stream-launch"), drop},
    {flag("Wext-lambda-captures-this"), drop},
    {flag("Wmissing-launch-bounds"), drop},
    {flag("no-display-error-number", "no-err-no"), drop},
    {valued("opencc-options", "Xopencc"), drop},
    {valued("static-global-template-stub"), implied, "false"},
    {valued("device-entity-has-hidden-visibility"), implied, "false"},
    {valued("device-stack-protector"), implied, "false"},
    {valued("version-ident", "dQ"), implied, "false"},
    {valued("host-compilation"), implied, "c++"},
    {flag("extended-lambda"), rename, "expt-extended-lambda"},
    {valued("sanitize"), rename, "fdevice-sanitize"},
    {valued("fdevice-sanitize"), rename, "sanitize"},
    {flag("relocatable-link"), rename, "host-relocatable-link"},
    {flag("host-relocatable-link"), rename, "relocatable-link"},
    {flag("lto"), rename, "dlink-time-opt"},
    {flag("verbose2", "v2"), rename, "verbose"},
    {flag("display-error-number", "err-no"), front_end, "--display_error_number"},
    {valued("diag-suppress"), front_end, "--diag_suppress"},
    {valued("diag-warn"), front_end, "--diag_warning"},
    {valued("diag-error"), front_end, "--diag_error"},
    {valued("po"), assembler},
    {flag("m32")},
    {flag("enable-tile")},
    {flag("tile-only")},
    {valued("tile-preview")},
    {valued("apply-controls")},
    {flag("safety-compatibility", "safety-compat")},
    {flag("gen-opt-lto")},
    {flag("relocatable-ptx", "reloc-ptx")},
    {flag("fdevice-syntax-only")},
    {flag("legacy-launch-seq")},
    {flag("aggressive-inline")},
    {flag("limit-fold-fp")}};

}  // namespace

std::span<const Option> unlisted_options() { return kUnlisted; }
std::span<const ReleaseOption> release_options() { return kOfSomeReleases; }

const ReleaseOption* find_release_option(std::string_view long_name) {
  for (const auto& entry : kOfSomeReleases) {
    if (entry.option.long_name == long_name) return &entry;
  }
  return nullptr;
}

}  // namespace shim
