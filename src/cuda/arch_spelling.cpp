#include "nvcc_shim/cuda/arch_spelling.hpp"

#include "nvcc_shim/text/strings.hpp"

namespace shim {
namespace {

constexpr std::string_view kPunctuation = ",;:[](){}\"'\\= \t\r\n";

/// Generation names, with the meaning that they have in PyTorch's TORCH_CUDA_ARCH_LIST.
std::string_view generation(std::string_view name) {
  static constexpr std::pair<std::string_view, std::string_view> table[] = {{"fermi", "20 21"},
                                                                            {"kepler", "35+ptx"},
                                                                            {"kepler+tesla", "37-real"},
                                                                            {"maxwell", "50 52+ptx"},
                                                                            {"maxwell+tegra", "53-real"},
                                                                            {"pascal", "60 61+ptx"},
                                                                            {"volta", "70+ptx"},
                                                                            {"volta+tegra", "72-real"},
                                                                            {"turing", "75+ptx"},
                                                                            {"ampere", "80 86+ptx"},
                                                                            {"ampere+tegra", "87-real"},
                                                                            {"ada", "89+ptx"},
                                                                            {"lovelace", "89+ptx"},
                                                                            {"hopper", "90+ptx"},
                                                                            {"blackwell", "100 103 120 121+ptx"},
                                                                            {"blackwell+tegra", "110-real"},
                                                                            {"rubin", "107+ptx"}};
  for (const auto& [known, list] : table) {
    if (known == name) return list;
  }
  return {};
}

bool strip_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

/// One name, such as "sm_8.6+ptx", taken apart.
struct Name {
  std::optional<Form> form;
  std::string_view body;
  std::optional<Arch> arch;
  bool with_ptx = false;
  bool without_ptx = false;
};

std::optional<Arch> read_number(std::string_view text) {
  const size_t point = text.find_first_of("._");
  const bool dotted = point != std::string_view::npos;
  if (dotted && !is_one_of(text.substr(std::min(point + 2, text.size())), {"", "a", "f"})) return std::nullopt;
  if (dotted && point + 1 == text.size()) return std::nullopt;
  const auto arch =
      parse_arch(dotted ? fmt::format("{}{}", text.substr(0, point), text.substr(point + 1)) : std::string(text));
  return arch && arch->number <= kHighestPlausibleNumber ? arch : std::nullopt;
}

Name read_name(std::string_view text) {
  static constexpr std::pair<std::string_view, Form> prefixes[] = {
      {"sm", Form::machine}, {"compute", Form::ptx}, {"lto", Form::lto}};
  Name name;
  // A doubled prefix, as in compute_sm_80, comes from a variable that already held one.
  for (bool stripped = true; stripped;) {
    stripped = false;
    for (const auto& [prefix, form] : prefixes) {
      if (!text.starts_with(prefix)) continue;
      const auto rest = text.substr(prefix.size());
      if (!rest.empty() && is_letter(rest.front())) continue;
      text = rest.substr(starts_with_any(rest, {"_", "-"}) ? 1 : 0);
      name.form = name.form.value_or(form);
      stripped = true;
    }
  }
  name.with_ptx = strip_suffix(text, "+ptx");
  name.without_ptx = strip_suffix(text, "-real");
  if (strip_suffix(text, "-virtual")) name.form = Form::ptx;
  name.body = text;
  name.arch = read_number(text);
  return name;
}

class WishReader {
 public:
  bool read(std::string_view text) {
    const auto tokens = split(text, kPunctuation);
    wish_.local_gpus = tokens.empty();
    for (size_t i = 0; i < tokens.size(); ++i) {
      const bool code_follows = i + 1 < tokens.size() && tokens[i + 1] == "code";
      if (!read_token(tokens[i], code_follows)) return false;
    }
    return true;
  }

  ArchWish finish() {
    close_entry();
    // Like -arch=sm_N, a bare list that says nothing about PTX also serves later GPUs.
    if (highest_bare_ && !ptx_stated_) add_targets(wish_.targets, shorthand_targets({Form::machine, *highest_bare_}));
    if (wish_.targets.empty() && !wish_.all && !wish_.all_major) wish_.local_gpus = true;
    return wish_;
  }

 private:
  enum class Key { none, arch, code };

  bool read_token(std::string_view token, bool code_follows) {
    if (is_one_of(trim(token, "-"), {"gencode", "generate-code"})) {
      close_entry();
    } else if (trim(token, "-") == "arch") {
      if (source_) close_entry();
      key_ = Key::arch;
    } else if (trim(token, "-") == "code") {
      key_ = Key::code;
    } else {
      return read_value(read_name(token), code_follows);
    }
    return true;
  }

  bool read_value(const Name& name, bool code_follows) {
    if (!name.arch) return read_word(name);
    const bool starts_next_entry = code_follows && (key_ != Key::code || name.form == Form::ptx);
    if (key_ == Key::arch || starts_next_entry) {
      if (source_) close_entry();
      source_ = name;
    } else if (key_ == Key::code) {
      codes_.push_back(name);
    } else {
      add_bare(name);
    }
    return true;
  }

  bool read_word(const Name& name) {
    if (const auto list = generation(name.body); !list.empty()) {
      for (const auto member : split(list, " ")) add_bare(read_name(member));
    } else if (name.body == "all") {
      wish_.all = true;
    } else if (is_one_of(name.body, {"all-major", "all_major"})) {
      wish_.all_major = true;
    } else if (is_one_of(name.body, {"native", "auto"})) {
      wish_.local_gpus = true;
    } else {
      // A prefix with no digit after it is what is left of failed detection; it adds nothing.
      return name.form && std::ranges::none_of(name.body, is_digit);
    }
    return true;
  }

  void add_bare(const Name& name) {
    const Arch arch = *name.arch;
    const Form form = name.form.value_or(Form::machine);
    add(arch, name, form);
    ptx_stated_ = ptx_stated_ || name.with_ptx || name.without_ptx || form != Form::machine;
    highest_bare_ = std::max(highest_bare_.value_or(arch), arch);
  }

  void add(Arch source, const Name& name, Form form) {
    append_once(wish_.targets, Target{source, {form, *name.arch}});
    if (!name.with_ptx) return;
    append_once(wish_.targets, machine_code(source, *name.arch));
    append_once(wish_.targets, ptx(source));
  }

  void close_entry() {
    for (const auto& code : codes_) add(source_ ? *source_->arch : *code.arch, code, code.form.value_or(Form::machine));
    if (source_ && codes_.empty()) add_targets(wish_.targets, shorthand_targets({Form::machine, *source_->arch}));
    if (source_ && source_->with_ptx) append_once(wish_.targets, ptx(*source_->arch));
    source_.reset();
    codes_.clear();
    key_ = Key::none;
  }

  ArchWish wish_;
  Key key_ = Key::none;
  std::optional<Name> source_;
  std::vector<Name> codes_;
  std::optional<Arch> highest_bare_;
  bool ptx_stated_ = false;
};

}  // namespace

std::optional<ArchWish> read_arch_wish(std::string_view text) {
  const std::string lowered = to_lower_copy(std::string(text));
  WishReader reader;
  if (!reader.read(lowered)) return std::nullopt;
  return reader.finish();
}

std::optional<Gpus> read_gpus(std::string_view text) {
  const auto wish = read_arch_wish(text);
  if (!wish || wish->all || wish->all_major || wish->local_gpus) return std::nullopt;
  Gpus gpus;
  for (const auto& target : wish->targets) append_once(gpus, target.code.arch.number);
  std::sort(gpus.begin(), gpus.end());
  return gpus;
}

}  // namespace shim
