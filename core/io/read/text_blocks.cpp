#include "core/io/read/text_blocks.h"

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {
namespace {

/// With its index, a block stays in a core's own cache.
constexpr std::size_t blockSize = std::size_t{256} * 1024;

/// Makes the bytes after `text` readable for the scanner.
std::string_view padded(Buffer<char>& text) {
  const std::size_t size = text.size();
  text.resize(size + scanPadding, '\0');
  text.resize(size);
  return {text.data(), size};
}

}  // namespace

TextBlocks::TextBlocks(TextStream stream) : stream_(std::move(stream)) {
  // A folder may have thousands of small files, which need no large buffer.
  const std::size_t step = textSize() == 0 ? blockSize : std::min(blockSize, textSize() + 4);
  head_.reserve(step + scanPadding + 1);
  while (!headIsAll_ && head_.size() < blockSize) {
    const bool mayBeAll = stream_.bytesRead() == stream_.fileSize() && !stream_.isZipped() && !head_.empty();
    headIsAll_ = !stream_.readInto(head_, mayBeAll ? scanPadding : step);
  }
  headIsAll_ = headIsAll_ || !stream_.readFirstLine(head_);
  if (headIsAll_) head_.push_back('\n');
  padded(head_);
}

void TextBlocks::start(Separators separators, std::size_t skipped) {
  separators_ = separators;
  if (headIsAll_) head_.pop_back();
  skipped = std::min(skipped, head_.size());
  nextLine_ += static_cast<std::uint32_t>(countByte(head().substr(0, skipped), separators.row));
  pending_ = std::move(head_);
  pending_.erase(pending_.begin(), pending_.begin() + static_cast<std::ptrdiff_t>(skipped));
}

TextBlocks::Block TextBlocks::next(Buffer<char>& text) {
  const std::size_t size = fill(text);
  const std::size_t lines = countByte({text.data(), size}, separators_.row);
  constexpr std::size_t mostLines = 4'000'000'000;
  if (nextLine_ + lines > mostLines)
    throw UserError(stream_.path(), 0, say("it has over %1 lines. Load a sample of the ids.", mostLines));
  return {size, std::exchange(nextLine_, nextLine_ + static_cast<std::uint32_t>(lines)), lines, endsAbruptly_};
}

std::size_t TextBlocks::fill(Buffer<char>& text) {
  text.assign(pending_.begin(), pending_.end());
  pending_.clear();
  for (std::size_t wanted = blockSize;; wanted *= 2) {
    if (headIsAll_ || !stream_.readInto(text, wanted)) {
      endsAbruptly_ = !text.empty() && text.back() != separators_.row;
      if (endsAbruptly_) text.push_back(separators_.row);
      return padded(text).size();
    }
    const std::size_t whole = wholeRowsSize(padded(text), separators_, scratch_);
    if (whole > 0) {
      pending_.assign(text.begin() + static_cast<std::ptrdiff_t>(whole), text.end());
      return whole;
    }
    if (text.size() > longestRowMegabytes << 20) {
      throw UserError(stream_.path(), nextLine_,
                      say("this row is over %1 MB long. Look for a quote that is never closed.", longestRowMegabytes));
    }
  }
}

}  // namespace zl
