#pragma once

#include <QStringDecoder>
#include <memory>
#include <optional>
#include <string>

namespace zl {

/// "utf8" for a number that is not listed, since all newer collations are of that set.
std::string charsetOfCollation(std::uint64_t number);

/// Turns text in one of the server's character sets into UTF-8. One thread uses it at a time.
class CharsetDecoder {
 public:
  explicit CharsetDecoder(const std::string& charset);

  /// Valid until the next call. Nothing if the bytes are no text in that set.
  std::optional<std::string_view> decode(std::string_view bytes);

 private:
  std::unique_ptr<QStringDecoder> decoder_;
  bool keepsAscii_ = true;
  QByteArray text_;
};

}  // namespace zl
