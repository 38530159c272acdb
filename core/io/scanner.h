#pragma once

#include <cstdint>
#include <string_view>

#include "core/base/buffer.h"

namespace zl {

struct Separators {
  char field = ',';
  char row = '\n';
  /// Whether a quote can enclose separators.
  bool quotes = true;
};

/// Text that is scanned must be followed by this many readable bytes.
inline constexpr std::size_t scanPadding = 64;

/// Where the fields and rows of some delimited text end. A quote opens a quoted field only at a field's start.
struct TextIndex {
  /// The offset of each field's first byte, and one more past the last separator.
  Buffer<std::uint32_t> fieldStarts;
  /// For each finished row, the number of fields up to its end.
  Buffer<std::uint32_t> rowEnds;
  /// A bit for each byte that an Image might spell another way: quotes, carriage returns and, unless it is CSV,
  /// commas and backslashes.
  Buffer<std::uint64_t> awkward;
  std::size_t rowCount = 0;

  bool anyAwkward(std::size_t begin, std::size_t end) const {
    std::uint64_t bits = awkward[begin / 64] >> (begin % 64) << (begin % 64);
    std::uint64_t seen = 0;
    for (std::size_t word = begin / 64; word < end / 64; bits = awkward[++word]) seen |= bits;
    return (seen | (bits & ((std::uint64_t{1} << (end % 64)) - 1))) != 0;
  }
  /// The offset just past the last finished row.
  std::size_t finishedSize() const { return rowCount == 0 ? 0 : fieldStarts[rowEnds[rowCount - 1]]; }
};

/// `text` starts outside quotes.
void scan(std::string_view text, Separators separators, TextIndex& index);

/// Whether values that were joined as they are make an image: the text has just so many commas and backslashes, and
/// no quote or line break.
bool isPlainImage(std::string_view text, std::size_t commas, std::size_t backslashes);
std::size_t countByte(std::string_view text, char byte);

/// The size of the whole rows at the start of `text`. It seldom has to scan more than the last few.
std::size_t wholeRowsSize(std::string_view text, Separators separators, TextIndex& scratch);

}  // namespace zl
