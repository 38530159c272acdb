#pragma once

#include <functional>

#include "core/base/progress.h"
#include "core/io/row_block.h"
#include "core/io/text_stream.h"

namespace zl {

/// Reads a delimited file once, in blocks, on all threads. Everything here throws UserError on bad input.
class DelimitedReader {
 public:
  /// Reads as far as the header.
  DelimitedReader(const QString& path, const TextOptions& options);

  const TextLayout& layout() const { return layout_; }
  std::size_t fileSize() const { return stream_.fileSize(); }

  /// Calls `parse` on many blocks at once, then `collect` for each in file order. A slot (see pipelineSlots) holds one
  /// block from the start of its `parse` to the end of its `collect`.
  void read(Progress& progress, const std::function<void(RowBlock&, std::size_t slot)>& parse,
            const std::function<void(std::size_t slot)>& collect);

 private:
  /// Fills `text` and returns the size of its whole rows, or 0 at the end of the file.
  std::size_t nextBlock(Buffer<char>& text);

  TextStream stream_;
  TextLayout layout_;
  Buffer<char> pending_;
  TextIndex scratch_;
  std::uint32_t nextLine_ = 1;
};

}  // namespace zl
