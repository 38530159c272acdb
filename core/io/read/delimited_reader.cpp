#include <simdjson.h>
#include <QRegularExpression>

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

  /// 2019-07-25 without its last byte is another day, and not an error.
  void refuseCutDate(std::string_view rows, std::uint32_t lastLine) const {
    static const QRegularExpression cut(QStringLiteral(R"(\d{4}[-/]\d\d[-/]\d\n\z)"));
    static const QRegularExpression padded(QStringLiteral(R"(\d{4}[-/](0\d[-/]\d|\d\d[-/]0)\d\r?\n)"));
    const QString text = QString::fromLatin1(rows);
    if (!text.right(12).contains(cut) || !text.contains(padded)) return;
    layout().refuse(lastLine,
                    say("the file seems to be cut off in its last date, %1. Copy it again, or write that date in full.",
                        text.right(10).trimmed()));
  }

  void fill(RowBlock& block, TextBlocks::Block lines) override {
    if (lines.endsAbruptly)
      refuseCutDate({block.text().data(), lines.size},
                    lines.firstLine + static_cast<std::uint32_t>(lines.lineCount) - 1);
    block.split(layout(), lines.size, lines.firstLine, lines.lineCount);
  }
};

}  // namespace

std::unique_ptr<TableReader> openDelimited(TextBlocks text, const ReadOptions& options) {
  return std::make_unique<DelimitedReader>(std::move(text), options);
}

}  // namespace zl
