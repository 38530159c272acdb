#include <simdjson.h>

#include "core/base/words.h"
#include "core/io/read/formats.h"
#include "core/io/read/header_finder.h"

namespace zl {
namespace {

class DelimitedReader : public TextReader {
 public:
  DelimitedReader(TextBlocks blocks, const ReadOptions& options) : TextReader(std::move(blocks)) {
    const std::string_view head = text().head();
    requireText(head.substr(0, head.find_first_of("\r\n")), 1);
    layout() = findLayout(layout().path, head, options);
    requireText(head.substr(0, layout().headerSize), layout().headerLine);
    text().start(layout().separators, layout().headerSize);
  }

 private:
  void requireText(std::string_view bytes, std::uint32_t line) const {
    if (simdjson::validate_utf8(bytes.data(), bytes.size()) && bytes.find('\0') == std::string_view::npos) return;
    layout().refuse(line, say("this is not UTF-8 text, nor another format that can be read. If it is text, name its "
                              "encoding with --encoding; Chinese Excel saves GB18030."));
  }

  void fill(RowBlock& block, TextBlocks::Block lines) override {
    block.split(layout(), lines.size, lines.firstLine, lines.lineCount);
  }
};

}  // namespace

std::unique_ptr<TableReader> openDelimited(TextBlocks text, const ReadOptions& options) {
  return std::make_unique<DelimitedReader>(std::move(text), options);
}

}  // namespace zl
