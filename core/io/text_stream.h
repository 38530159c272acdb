#pragma once

#include <QFile>
#include <QStringDecoder>
#include <optional>
#include <string>

#include "core/base/buffer.h"

namespace zl {

/// A file's text as UTF-8, without its byte-order mark. Bytes that could not be decoded come out as invalid UTF-8.
class TextStream {
 public:
  /// Throws UserError if the file cannot be opened or the encoding is unknown.
  TextStream(const QString& path, const std::string& encoding);

  /// Appends about `size` bytes. False at the end of the file.
  bool readInto(Buffer<char>& text, std::size_t size);

  std::size_t fileSize() const { return fileSize_; }
  std::size_t bytesRead() const { return bytesRead_; }

 private:
  QFile file_;
  std::optional<QStringDecoder> decoder_;
  std::size_t fileSize_ = 0;
  std::size_t bytesRead_ = 0;
};

}  // namespace zl
