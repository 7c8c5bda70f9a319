#include "nvcc_shim/cmdline/host_flags.hpp"

#include "nvcc_shim/text/strings.hpp"

namespace shim {
namespace {

using enum Trait;

constexpr Trait operator|(Trait a, Trait b) {
  return static_cast<Trait>(static_cast<uint16_t>(a) | static_cast<uint16_t>(b));
}

bool includes(Trait traits, Trait one) { return (static_cast<uint16_t>(traits) & static_cast<uint16_t>(one)) != 0; }

/// A flag has the traits of every row that matches it, less those that any of these rows denies.
struct FlagRow {
  Trait traits{};
  /// With blanks between them. "?" stands for one character and a final "*" for any text. A final "=" allows, but does
  /// not demand, "=value".
  std::string_view patterns;
  Trait denied{};
};

constexpr FlagRow kFlagTable[] = {
    // The host compiler.
    {host | host_only, "-f??* -W??* -march* -mtune* -pthread* -static-lib* --coverage"},
    {host,
     "-f? -W -W? -m?* -s -p -P -H -MG -g0 -g1 -g2 -g3 -gz= -dM -pie -no-pie -pipe -ansi -openmp -qopenmp -rdynamic "
     "-coverage -undef -no-canonical-prefixes -pedantic* --pedantic* -static -static-pie -shared-lib* -nostd* "
     "-nodefaultlibs -nostartfiles -stdlib=* -rtlib=* -specs=* --param=* --sysroot=* --target=* --gcc-toolchain=* "
     "-ggdb* -gdwarf* -gsplit-dwarf* -gline-* -gno-* -grecord-* -gstrict-* -gcolumn-* -iquote* -idirafter* "
     "-imacros* -isysroot* -save-temps=* -Qunused-* -B* -print-* -rpath=*"},
    {host | host_value_follows,
     "-I -D -U -L -l -B -T -u -z -e -x -o -MF -MT -MQ -isystem -include -imacros -iquote -idirafter -isysroot "
     "-iprefix -iwithprefix -Xassembler -Xlinker -Xclang -Xpreprocessor --param --sysroot -target -mllvm -rpath "
     "-soname -specs -include-pch -dumpdir -dumpbase -wrapper"},
    {holds_text,
     "-D* -I* -L* -i* -B* -Wl,* -Wp,* -Wa,* -ffile-prefix-map=* -fdebug-prefix-map=* -fmacro-prefix-map=* "
     "-fprofile-prefix-map=* -fprofile-dir=* -fprofile-generate=* -fprofile-use=* -frandom-seed=* -fplugin-arg-*"},
    {changes_types,
     "-fshort-enums -fshort-wchar -fpack-struct= -funsigned-char -fno-signed-char -funsigned-bitfields "
     "-fno-signed-bitfields -mms-bitfields -fsingle-precision-constant -fsso-struct=*"},
    // nvcc's own -f options begin like this, whichever release adds the next one.
    {{}, "-fdevice-*", host},
    // gcc reads -dlto as -d with a value, -use_fast_math as -u with one, and so on.
    {shared_with_nvcc, "-D* -U* -I* -L* -O* -M* -W* -d* -e* -l* -u* -o* -h*"},
    {shared_with_nvcc,
     "-g= -w= -v= -c= -x= -E= -r= -t= -m= -V= -G= -m32 -m64 -pg -std= --std= -stdlib= --stdlib= -isystem= "
     "-include= -shared --shared -time= --time= -save-temps= --save-temps= -Xlinker= -frandom-seed= -fmax-errors= "
     "-ftemplate-depth= -ftemplate-backtrace-limit= -fassociative-math --compile --debug= --help= --library= "
     "--lto= --machine= --no-exceptions --optimize= --pre-include= --preprocess --profile --sanitize= --verbose "
     "--version --define-macro= --undefine-macro="},
    // The linker.
    {linker_only,
     "-rpath= -rpath-link= -soname= -no-undefined -gc-sections -export-dynamic -build-id= -version-script= "
     "-enable-new-dtags -disable-new-dtags -exclude-libs= -allow-shlib-undefined -no-allow-shlib-undefined "
     "-allow-multiple-definition -hash-style= -strip-all -wrap= -defsym= -dynamic-list= -sort-common= "
     "-unresolved-symbols="},
    {linker_only | positional,
     "-whole-archive -no-whole-archive -Bstatic -Bdynamic -dn -dy -as-needed -no-as-needed -push-state -pop-state"},
    {linker_value_follows,
     "-z -T -L -l -u -e -h -m -y -R -b -rpath -rpath-link -soname -version-script -Map -exclude-libs "
     "-exclude-symbols -wrap -defsym -undefined -require-defined -entry -script -default-script -dynamic-list "
     "-dynamic-linker -export-dynamic-symbol -export-dynamic-symbol-list -hash-style -init -fini -filter "
     "-auxiliary -audit -depaudit -format -library -library-path -just-symbols -retain-symbols-file -trace-symbol "
     "-plugin -plugin-opt -section-start -sort-section -unresolved-symbols -dependency-file -Ttext -Tdata -Tbss "
     "-Ttext-segment"},
    {group, "-start-group -end-group -( -)"},
    // The linker has these although they begin like the host compiler's.
    {{}, "-fuse-ld* -flto* -fini= -filter= -fatal* -fix-* -force-* -format= -fortran-common", host_only},
    // Microsoft's compiler.
    {msvc,
     "/MD /MDd /MT /MTd /MP /FS /GR /GS /Gy /Zi /Z7 /Od /O1 /O2 /Ox /Ob2 /W0 /W1 /W2 /W3 /W4 /WX /bigobj /nologo "
     "/utf-8 /permissive- /EH* /wd4* /Zc:* /RTC*"},
};

bool matches(std::string_view word, std::string_view pattern) {
  if (pattern.ends_with('*')) {
    pattern.remove_suffix(1);
    word = word.substr(0, pattern.size());
  } else if (pattern.ends_with('=')) {
    pattern.remove_suffix(1);
    word = before(word, "=");
  }
  return std::ranges::equal(word, pattern, [](char actual, char wanted) { return actual == wanted || wanted == '?'; });
}

bool matches_any(std::string_view word, std::string_view patterns) {
  while (!patterns.empty()) {
    const std::string_view pattern = patterns.substr(0, patterns.find(' '));
    if (matches(word, pattern)) return true;
    patterns.remove_prefix(std::min(pattern.size() + 1, patterns.size()));
  }
  return false;
}

}  // namespace

bool has_trait(std::string_view word, Trait trait) {
  // The linker takes its long flags with one dash or two. The table lists them with one.
  if (includes(linker_only | linker_value_follows | positional | group, trait) && word.starts_with("--")) {
    word.remove_prefix(1);
  }
  // A second slash shows a path.
  if (trait == msvc && word.rfind('/') != 0) return false;

  bool found = false;
  for (const FlagRow& row : kFlagTable) {
    if (!includes(row.traits | row.denied, trait) || !matches_any(word, row.patterns)) continue;
    if (includes(row.denied, trait)) return false;
    found = true;
  }
  return found;
}

}  // namespace shim
