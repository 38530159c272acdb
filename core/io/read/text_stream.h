#pragma once

#include <QDateTime>
#include <QFile>
#include <QStringDecoder>
#include <memory>
#include <string>

#include "core/base/buffer.h"

struct z_stream_s;  // NOLINT(readability-identifier-naming): zlib's name

namespace zl {

inline constexpr std::size_t longestRowMegabytes = 64;

/// Throws UserError.
std::unique_ptr<QFile> openInput(const QString& path);

/// Throws UserError if a file unpacks to far more than any table would.
void refuseIfOverpacked(const QString& path, std::size_t packedBytes, std::size_t unpackedBytes);

/// A file's text as UTF-8, unzipped and without its byte-order mark. Bytes that could not be decoded come out as
/// invalid UTF-8. Everything here throws UserError.
class TextStream {
 public:
  TextStream(std::unique_ptr<QFile> file, const std::string& encoding);

  /// Appends about `size` bytes. False at the end of the file.
  bool readInto(Buffer<char>& text, std::size_t size);

  /// Appends until `text` has a line break, or is longer than a row may be. False at the end of the file.
  bool readFirstLine(Buffer<char>& text);

  QString path() const { return file_->fileName(); }
  bool isZipped() const { return zipped_ != nullptr; }
  /// Both count the file's own bytes, zipped or not.
  std::size_t fileSize() const { return fileSize_; }
  std::size_t bytesRead() const { return bytesRead_; }

 private:
  std::size_t readStored(char* bytes, std::size_t size);
  std::size_t readUnzipped(char* bytes, std::size_t size);

  std::unique_ptr<QFile> file_;
  std::shared_ptr<z_stream_s> zipped_;
  Buffer<char> zippedBytes_;
  bool isInMember_ = false;
  /// Qt's decoder stops counting errors once it has been moved.
  std::unique_ptr<QStringDecoder> decoder_;
  bool hasBegun_ = false;
  std::size_t fileSize_ = 0;
  std::size_t bytesRead_ = 0;
  std::size_t bytesUnzipped_ = 0;
  QDateTime modified_;
};

}  // namespace zl
