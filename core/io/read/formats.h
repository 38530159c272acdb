#pragma once

#include "core/io/columnar/plugin.h"
#include "core/io/read/table_reader.h"
#include "core/io/read/text_blocks.h"

// The readers behind openTable, each in a file of its own.
namespace zl {

/// Any format but a folder.
std::unique_ptr<TableReader> openFile(const QString& path, const ReadOptions& options);

std::unique_ptr<TableReader> openDelimited(TextBlocks text, const ReadOptions& options);

/// As df.show, beeline and mysql print a result, or a table in Markdown.
bool looksBoxed(std::string_view head);
std::unique_ptr<TableReader> openBoxed(TextBlocks text, const ReadOptions& options);

bool looksLikeJsonLines(std::string_view head);
std::unique_ptr<TableReader> openJsonLines(TextBlocks text);

/// `path` is what messages call it.
QStringList sqliteTables(const QString& file);
std::unique_ptr<TableReader> openSqlite(const QString& path, const QString& file, const QString& table);
/// A sheet of one column beside wider ones is taken for notes.
QStringList workbookSheets(const QString& file, bool withNotes);
std::unique_ptr<TableReader> openWorkbook(const QString& path, const QString& file, const QString& sheet,
                                          const ReadOptions& options);

std::unique_ptr<TableReader> openColumnar(const QString& path, Columnar format, const ReadOptions& options);

/// Whether a single file gets columns from its name or its folders', and so is read as a folder of one.
bool takesColumnsFromPath(const QString& path, const ReadOptions& options);
std::unique_ptr<TableReader> openFolder(const QString& path, const ReadOptions& options);

/// What the readers of text share.
class TextReader : public TableReader {
 public:
  explicit TextReader(TextBlocks text) : text_(std::move(text)) { layout().path = text_.stream().path(); }

  std::size_t textSize() const override { return text_.textSize(); }
  std::uint32_t linesRead() const override { return text_.linesRead(); }
  double shareRead() const override {
    return static_cast<double>(text_.stream().bytesRead()) / static_cast<double>(text_.stream().fileSize() + 1);
  }
  Portion next(RowBlock& block) override {
    const TextBlocks::Block lines = text_.next(block.text());
    if (lines.size == 0) return nullptr;
    return [this, &block, lines](const Parse& parse) {
      fill(block, lines);
      parse(block);
    };
  }

 protected:
  /// Makes rows of the lines in the block's text. Called on any thread.
  virtual void fill(RowBlock& block, TextBlocks::Block lines) = 0;
  TextBlocks& text() { return text_; }

 private:
  TextBlocks text_;
};

}  // namespace zl
