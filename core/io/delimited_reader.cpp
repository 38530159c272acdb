#include "core/io/delimited_reader.h"

#include <simdjson.h>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/words.h"

namespace zl {
namespace {

/// With its index, a block stays in a core's own cache.
constexpr std::size_t blockSize = std::size_t{256} * 1024;
constexpr std::size_t longestRowMegabytes = 64;

/// Makes the bytes after `text` readable for the scanner.
std::string_view padded(Buffer<char>& text) {
  const std::size_t size = text.size();
  text.resize(size + scanPadding, '\0');
  text.resize(size);
  return {text.data(), size};
}

}  // namespace

DelimitedReader::DelimitedReader(const QString& path, const TextOptions& options) : stream_(path, options.encoding) {
  bool more = true;
  while (more && pending_.size() < blockSize) more = stream_.readInto(pending_, blockSize);
  Buffer<char> head = pending_;
  if (!more) head.push_back('\n');
  layout_ = findLayout(path, padded(head), options);

  const std::string_view header(head.data(), std::min(layout_.headerSize, pending_.size()));
  if (!simdjson::validate_utf8(header.data(), header.size()) || header.find('\0') != std::string_view::npos) {
    throw UserError(path, layout_.headerLine,
                    say("this is not UTF-8 text. Save it as CSV, or name its encoding with --encoding; Chinese Excel "
                        "saves GB18030."));
  }
  nextLine_ += static_cast<std::uint32_t>(countByte(header, layout_.separators.row));
  pending_.erase(pending_.begin(), pending_.begin() + static_cast<std::ptrdiff_t>(header.size()));
}

std::size_t DelimitedReader::nextBlock(Buffer<char>& text) {
  text.assign(pending_.begin(), pending_.end());
  pending_.clear();
  for (std::size_t wanted = blockSize;; wanted *= 2) {
    if (!stream_.readInto(text, wanted)) {
      if (!text.empty() && text.back() != layout_.separators.row) text.push_back(layout_.separators.row);
      return padded(text).size();
    }
    const std::size_t whole = wholeRowsSize(padded(text), layout_.separators, scratch_);
    if (whole > 0) {
      pending_.assign(text.begin() + static_cast<std::ptrdiff_t>(whole), text.end());
      return whole;
    }
    if (text.size() > longestRowMegabytes << 20) {
      throw UserError(layout_.path, nextLine_,
                      say("this row is over %1 MB long. Look for a quote that is never closed.", longestRowMegabytes));
    }
  }
}

void DelimitedReader::read(Progress& progress, const std::function<void(RowBlock&, std::size_t)>& parse,
                           const std::function<void(std::size_t)>& collect) {
  struct alignas(64) Slot {
    RowBlock block;
    std::size_t size = 0;
    std::uint32_t firstLine = 0;
    std::size_t lineCount = 0;
  };
  std::vector<Slot> slots(pipelineSlots(), Slot{RowBlock(layout_)});
  runPipeline(
      [&](std::size_t number) {
        progress.report(stream_.bytesRead(), stream_.fileSize());
        Slot& slot = slots[number];
        slot.size = nextBlock(slot.block.text());
        slot.firstLine = nextLine_;
        slot.lineCount = countByte({slot.block.text().data(), slot.size}, layout_.separators.row);
        nextLine_ += static_cast<std::uint32_t>(slot.lineCount);
        return slot.size > 0;
      },
      [&](std::size_t number) {
        Slot& slot = slots[number];
        slot.block.split(slot.size, slot.firstLine, slot.lineCount);
        parse(slot.block, number);
      },
      collect);
}

}  // namespace zl
