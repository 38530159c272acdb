#include "core/io/log/charsets.h"

#include <simdjson.h>

#include <algorithm>
#include <vector>

namespace zl {
namespace {

struct Charset {
  std::string_view name;
  const char* encoding;
  std::vector<int> collations;
  /// A further run of collations, from the first to the last.
  std::pair<int, int> run{0, -1};
};

const std::vector<Charset>& charsets() {
  static const std::vector<Charset> all{
      {"binary", "UTF-8", {63}},
      {"latin1", "windows-1252", {5, 8, 15, 31, 47, 48, 49, 94}},
      {"gbk", "GBK", {28, 87}},
      {"gb2312", "GBK", {24, 86}},
      {"gb18030", "GB18030", {248, 249, 250}},
      {"big5", "Big5", {1, 84}},
      {"sjis", "Shift_JIS", {13, 88}},
      {"cp932", "windows-31j", {95, 96}},
      {"ujis", "EUC-JP", {12, 91}},
      {"eucjpms", "EUC-JP", {97, 98}},
      {"euckr", "windows-949", {19, 85}},
      {"ucs2", "UTF-16BE", {35, 90, 159, 640, 641, 642}, {128, 151}},
      {"utf16", "UTF-16BE", {54, 55, 672, 673, 674}, {101, 124}},
      {"utf16le", "UTF-16LE", {56, 62}},
      {"utf32", "UTF-32BE", {60, 61, 736, 737, 738}, {160, 183}},
      {"latin2", "ISO-8859-2", {2, 9, 21, 27, 77}},
      {"latin5", "ISO-8859-9", {30, 78}},
      {"latin7", "ISO-8859-13", {20, 41, 42, 79}},
      {"greek", "ISO-8859-7", {25, 70}},
      {"hebrew", "ISO-8859-8", {16, 71}},
      {"cp1250", "windows-1250", {26, 34, 44, 66, 99}},
      {"cp1251", "windows-1251", {14, 23, 50, 51, 52}},
      {"cp1256", "windows-1256", {57, 67}},
      {"cp1257", "windows-1257", {29, 58, 59}},
      {"cp850", "IBM850", {4, 80}},
      {"cp852", "IBM852", {40, 81}},
      {"cp866", "IBM866", {36, 68}},
      {"koi8r", "KOI8-R", {7, 74}},
      {"koi8u", "KOI8-U", {22, 75}},
      {"tis620", "TIS-620", {18, 89}},
      {"macroman", "macintosh", {39, 53}},
      {"macce", "x-mac-centraleurroman", {38, 43}},
  };
  return all;
}

}  // namespace

std::string charsetOfCollation(std::uint64_t number) {
  // MariaDB adds 1024 for a collation without padding, and has a block of 256 for each Unicode set from 2048 on.
  if (number >= 2560 && number < 3328) return std::array{"ucs2", "utf16", "utf32"}[(number - 2560) / 256];
  const int plain = number < 2048 ? static_cast<int>(number % 1024) : 0;
  const auto found = std::ranges::find_if(charsets(), [&](const Charset& some) {
    return std::ranges::count(some.collations, plain) > 0 || (some.run.first <= plain && plain <= some.run.second);
  });
  return std::string(found == charsets().end() ? "utf8" : found->name);
}

CharsetDecoder::CharsetDecoder(const std::string& charset) {
  const auto found = std::ranges::find(charsets(), charset, &Charset::name);
  if (found == charsets().end() || found == charsets().begin()) return;
  decoder_ = std::make_unique<QStringDecoder>(found->encoding, QStringDecoder::Flag::ConvertInitialBom);
  keepsAscii_ = !std::string_view(found->encoding).starts_with("UTF");
}

std::optional<std::string_view> CharsetDecoder::decode(std::string_view bytes) {
  if (keepsAscii_ && std::ranges::all_of(bytes, [](char byte) { return (byte & 0x80) == 0; })) return bytes;
  if (!decoder_) return simdjson::validate_utf8(bytes) ? std::optional(bytes) : std::nullopt;
  if (!decoder_->isValid()) return std::nullopt;
  text_ = QString(decoder_->decode(QByteArrayView(bytes.data(), std::ssize(bytes)))).toUtf8();
  if (decoder_->hasError()) return std::nullopt;
  return std::string_view(text_.constData(), text_.size());
}

}  // namespace zl
