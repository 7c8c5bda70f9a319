#include "nvcc_shim/text/decoder.hpp"

#include <boost/locale/encoding_utf.hpp>
#include <utility>

namespace shim {

std::string TextDecoder::decode(std::string_view piece) {
  pending_ += piece;
  if (!mark_ && pending_.size() < 2) return "";
  if (!mark_) mark_ = pending_.substr(0, 2);
  if (mark_ != "\xFF\xFE" && mark_ != "\xFE\xFF") return std::exchange(pending_, "");

  const size_t high = mark_ == "\xFF\xFE" ? 1 : 0;
  const auto byte = [&](size_t at) { return static_cast<unsigned char>(pending_[at]); };
  std::u16string units;
  for (size_t at = 0; at + 1 < pending_.size(); at += 2) {
    units += static_cast<char16_t>(byte(at + high) << 8 | byte(at + 1 - high));
  }
  pending_.erase(0, 2 * units.size());
  std::erase(units, u'\uFEFF');
  return boost::locale::conv::utf_to_utf<char>(units);
}

}  // namespace shim
