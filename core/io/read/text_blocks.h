#pragma once

#include "core/io/read/text_stream.h"
#include "core/io/scanner.h"

namespace zl {

/// Cuts a text into blocks of whole rows. Everything here throws UserError.
class TextBlocks {
 public:
  struct Block {
    /// 0 at the end of the text.
    std::size_t size = 0;
    std::uint32_t firstLine = 0;
    std::size_t lineCount = 0;
    /// It is the last, and the file has no line break at its end.
    bool endsAbruptly = false;
  };

  explicit TextBlocks(TextStream stream);

  const TextStream& stream() const { return stream_; }
  /// The first block's worth, padded for scanning. If that is all, it ends with a line feed. Only until `start`.
  std::string_view head() const { return {head_.data(), head_.size()}; }
  /// Says how rows end, and leaves out the first bytes.
  void start(Separators separators, std::size_t skipped);
  /// Fills `text`, which is then padded for scanning.
  Block next(Buffer<char>& text);
  std::uint32_t linesRead() const { return nextLine_ - 1; }
  /// An estimate of the whole text's bytes.
  std::size_t textSize() const { return stream_.fileSize() * (stream_.isZipped() ? 4 : 1); }

 private:
  std::size_t fill(Buffer<char>& text);

  TextStream stream_;
  Separators separators_;
  Buffer<char> head_;
  bool headIsAll_ = false;
  bool endsAbruptly_ = false;
  Buffer<char> pending_;
  TextIndex scratch_;
  std::uint32_t nextLine_ = 1;
};

}  // namespace zl
