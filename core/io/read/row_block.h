#pragma once

#include <QString>
#include <span>
#include <string>
#include <vector>

#include "core/io/read/file_layout.h"
#include "core/model/schema.h"

namespace zl {

/// Where a file keeps each column of an image, or `absent` for a column that is NULL throughout.
class Projection {
 public:
  static constexpr std::size_t absent = static_cast<std::size_t>(-1);

  Projection() = default;
  explicit Projection(Columns columns);

  const Columns& columns() const { return columns_; }
  /// Whether the columns stand side by side in the file, in this order.
  bool isRun() const { return isRun_; }

 private:
  Columns columns_;
  bool isRun_ = false;
};

/// Values that are not text yet, so that only those that are looked at need become it.
class Cells {
 public:
  virtual ~Cells() = default;
  /// Appends one value as a Field.
  virtual void append(std::size_t column, std::uint32_t row, ByteSink& out) = 0;
  /// Appends several as an image. It may decline, and then appends nothing.
  virtual bool appendQuickly(const Columns& columns, std::uint32_t row, ByteSink& out) = 0;
};

/// Some whole rows of a file, checked and split into fields. One thread uses it at a time.
/// A reader fills it in one of three ways: `split`, `begin` and on to `end`, or `adopt`.
class RowBlock {
 public:
  struct Row {
    std::uint32_t index;
    /// Counted on from the folder's earlier files.
    std::uint32_t line;
  };

  /// Gives each row's field as the file spells it. At least 16 bytes from its start are readable.
  struct RawColumn {
    const char* text = nullptr;
    const std::uint32_t* starts = nullptr;
    /// 0 if all rows have the first value.
    std::uint32_t indexMask = ~0U;
    bool isLast = false;
    bool followsSpace = false;

    std::string_view operator[](Row row) const {
      const std::uint32_t* bounds = starts + (row.index & indexMask);
      const std::uint32_t begin = bounds[0] + (followsSpace && text[bounds[0]] == ' ' ? 1 : 0);
      std::uint32_t end = bounds[1] - 1;
      if (isLast && end > begin && text[end - 1] == '\r') --end;
      return {text + begin, end - begin};
    }
  };

  /// Where a reader of text puts it.
  Buffer<char>& text() { return text_; }
  /// Splits delimited text, leaving out blank rows. Throws on invalid UTF-8, a ragged row or an unclosed quote.
  void split(const FileLayout& layout, std::size_t size, std::uint32_t firstLine, std::size_t lineCount);

  /// Takes rows value by value: append a Field to `cell`, then call `endCell`.
  void begin(const FileLayout& layout);
  ByteSink& cell() { return built_; }
  void endCell() {
    built_.append(',');
    builtStarts_.push_back(static_cast<std::uint32_t>(built_.size()));
  }
  void endRow(std::uint32_t line) {
    rows_.push_back({static_cast<std::uint32_t>(rows_.size() * layout_->ownColumns()), layout_->linesBefore + line});
  }
  void end();

  /// It borrows `cells` until it is filled again.
  void adopt(const FileLayout& layout, Cells& cells, std::uint32_t rowCount, std::uint32_t firstLine);

  std::span<const Row> rows() const { return rows_; }
  /// Keeps the rows whose value passes the test, and those values. It does not branch, since that is often a coin toss.
  template <class Item, class Test>
  void narrow(Buffer<Item>& values, Test test) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < rows_.size(); ++at) {
      rows_[kept] = rows_[at];
      values[kept] = values[at];
      kept += test(values[at]) ? 1 : 0;
    }
    rows_.resize(kept);
    values.resize(kept);
  }

  const RawColumn& rawColumn(std::size_t column) {
    if (!columns_[column].text) [[unlikely]]
      spellColumn(column);
    return columns_[column];
  }
  std::string_view raw(Row row, std::size_t column) { return rawColumn(column)[row]; }
  bool isNull(std::string_view raw) const {
    return raw == layout_->nullMarker || (layout_->wordIsNull && raw == "NULL") ||
           (layout_->quotesEverything && raw == R"("\N")" && layout_->nullMarker == nullField);
  }
  bool nullLooksLikeNumber() const { return layout_->nullMarker.find_first_of("123456789") == 0; }
  /// The field's text, until the next call.
  std::string_view value(Row row, std::size_t column) {
    const std::string_view field = raw(row, column);
    if (field.starts_with('"') && layout_->separators.quotes) return unquoted(row, column);
    return layout_->backslashes == FileLayout::Backslashes::Text ? field : unescaped(row, column);
  }
  void appendImage(Row row, const Projection& projection, ByteSink& out);

  [[noreturn]] void refuse(Row row, std::size_t column, const QString& why) const;

 private:
  enum class Filling : std::uint8_t { Split, Built, Adopted };
  /// A column that has text of its own.
  struct SpelledColumn {
    ByteSink text;
    Buffer<std::uint32_t> starts;
  };

  void start(const FileLayout& layout, Filling filling);
  void locateColumns(const char* text, const std::uint32_t* starts);
  void spellColumn(std::size_t column);
  bool quotesLikeImage(Row row, std::size_t first, std::size_t last) const;
  bool copyRun(Row row, const Columns& columns, ByteSink& out);
  void appendOne(Row row, std::size_t column, ByteSink& out);
  std::string_view unquoted(Row row, std::size_t column);
  std::string_view unescaped(Row row, std::size_t column);
  void checkEncoding(std::string_view text, std::uint32_t firstLine) const;
  [[noreturn]] void refuse(Row row, const QString& why) const;
  bool isBlank(std::size_t begin, std::size_t end) const;
  /// For a row that is not plainly sound: false if it is blank. Throws if it is ragged.
  bool admit(Row row, std::size_t fields) const;

  const FileLayout* layout_ = nullptr;
  Filling filling_ = Filling::Split;
  std::size_t ownColumns_ = 0;
  bool spellsLikeImages_ = false;
  Buffer<Row> rows_;
  std::vector<RawColumn> columns_;
  std::vector<SpelledColumn> spelled_;
  std::string scratch_;

  Buffer<char> text_;
  TextIndex index_;
  ByteSink built_;
  Buffer<std::uint32_t> builtStarts_;
  Cells* cells_ = nullptr;
};

/// Whether a text has backslashes, and each could be one of MySQL's escapes.
bool mayBeEscaped(std::string_view text);
std::string_view unescape(std::string_view text, std::string& scratch);
QString escapeDoubt(std::string_view text);

}  // namespace zl
