#pragma once

#include <QString>
#include <span>
#include <string>
#include <vector>

#include "core/io/text_layout.h"
#include "core/model/image.h"

namespace zl {

/// Where a file keeps each column of an image, or `absent` for a column that is NULL throughout.
class Projection {
 public:
  static constexpr std::size_t absent = static_cast<std::size_t>(-1);

  Projection() = default;
  explicit Projection(std::vector<std::size_t> columns);

  const std::vector<std::size_t>& columns() const { return columns_; }
  /// Whether the columns stand side by side in the file, in this order.
  bool isRun() const { return isRun_; }

 private:
  std::vector<std::size_t> columns_;
  bool isRun_ = false;
};

/// Some whole rows of a file, checked and split into fields. One thread uses it at a time.
class RowBlock {
 public:
  struct Row {
    const std::uint32_t* starts;
    std::uint32_t line;
  };

  /// Gives each row's field as the file spells it. At least 16 bytes from its start are readable.
  struct RawColumn {
    const char* text;
    std::size_t column;
    bool isLast;
    bool followsSpace;

    std::string_view operator[](Row row) const {
      const std::uint32_t begin = row.starts[column] + (followsSpace && text[row.starts[column]] == ' ' ? 1 : 0);
      std::uint32_t end = row.starts[column + 1] - 1;
      if (isLast && end > begin && text[end - 1] == '\r') --end;
      return {text + begin, end - begin};
    }
  };

  explicit RowBlock(const TextLayout& layout) : layout_(&layout) {}

  /// The reader puts text here, then calls `split`.
  Buffer<char>& text() { return text_; }
  /// Leaves out blank rows. Throws UserError on invalid UTF-8, a ragged row or an unclosed quote.
  void split(std::size_t size, std::uint32_t firstLine, std::size_t lineCount);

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

  RawColumn rawColumn(std::size_t column) const {
    return {text_.data(), column, column + 1 == layout_->fieldCount, column > 0 && layout_->spaceAfterDelimiter};
  }
  std::string_view raw(Row row, std::size_t column) const { return rawColumn(column)[row]; }
  bool isNull(std::string_view raw) const {
    return raw == layout_->nullMarker || (layout_->wordIsNull && raw == "NULL") ||
           (layout_->quotesEverything && raw == R"("\N")" && layout_->nullMarker == nullField);
  }
  bool nullLooksLikeNumber() const { return layout_->nullMarker.find_first_of("123456789") == 0; }
  /// The field's text, until the next call.
  std::string_view value(Row row, std::size_t column) {
    const std::string_view field = raw(row, column);
    return field.starts_with('"') ? unquoted(row, column) : field;
  }

  void appendImage(Row row, const Projection& projection, ByteSink& out);

  [[noreturn]] void refuse(Row row, std::size_t column, const QString& why) const;

 private:
  std::string_view unquoted(Row row, std::size_t column);
  void checkEncoding(std::string_view text, std::uint32_t firstLine) const;
  bool isBlank(std::size_t begin, std::size_t end) const;
  /// For a row that is not plainly sound: false if it is blank. Throws if it is ragged.
  bool admit(Row row, std::size_t fields) const;

  const TextLayout* layout_;
  Buffer<char> text_;
  TextIndex index_;
  Buffer<Row> rows_;
  std::string scratch_;
};

}  // namespace zl
