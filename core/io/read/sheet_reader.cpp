#include <fmt/format.h>

#include <cmath>

#include "core/base/words.h"
#include "core/io/read/formats.h"
#include "core/io/read/header_finder.h"
#include "core/io/read/workbook.h"
#include "core/model/key_order.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

/// A is 0, and AA12 is 26.
std::optional<std::size_t> columnOf(QStringView reference) {
  std::size_t number = 0;
  for (const QChar letter : reference.left(3)) {
    if (letter >= u'A' && letter <= u'Z') number = number * 26 + (letter.unicode() - u'A') + 1;
  }
  return number > 0 ? std::optional(number - 1) : std::nullopt;
}

struct SheetRow {
  std::uint32_t number = 0;
  /// Up to the last that is filled.
  std::vector<Value> cells;
};

class SheetReader : public TableReader {
 public:
  SheetReader(const QString& path, const QString& file, const QString& sheet, const ReadOptions& options)
      : book_(file),
        part_(file, std::ranges::find(book_.sheets(), sheet, &Workbook::Sheet::name)->part),
        nullMarker_(options.text.nullMarker.value_or(std::string(nullField))) {
    book_.readStringsAndStyles();
    layout().path = path;
    layout().format = say("an Excel sheet");
    readHeader();
  }

  std::size_t textSize() const override { return part_.unzippedSize() / 4; }
  std::uint32_t linesRead() const override { return lastRow_; }
  double shareRead() const override { return shareRead_; }

  Portion next(RowBlock& block) override {
    constexpr std::size_t rowsPerBlock = 2000;
    while (ahead_.size() < rowsPerBlock && readRow()) continue;
    if (ahead_.empty()) return nullptr;
    shareRead_ = static_cast<double>(part_.xml().characterOffset()) / static_cast<double>(part_.unzippedSize());
    fill(block);
    ahead_.clear();
    return [&block](const Parse& parse) { parse(block); };
  }

 private:
  void readHeader() {
    constexpr std::size_t rowsLookedAt = 100;
    while (ahead_.size() < rowsLookedAt && readRow()) continue;
    if (ahead_.empty()) layout().refuse(0, say("this sheet is empty."));
    const std::size_t width =
        std::ranges::max(ahead_, {}, [](const SheetRow& row) { return row.cells.size(); }).cells.size();
    std::vector<Names> rows;
    for (const SheetRow& row : ahead_) {
      Names& texts = rows.emplace_back(width);
      std::ranges::transform(row.cells, texts.begin(),
                             [](const Value& cell) { return std::string(trimmed(cell.value_or(""))); });
    }
    const std::size_t header = findHeader(rows);
    const auto isEmptyThroughout = [&](std::size_t column) {
      return std::ranges::all_of(std::span(rows).subspan(header),
                                 [&](const Names& row) { return row[column].empty(); });
    };
    while (margin_ + 1 < width && isEmptyThroughout(margin_)) ++margin_;
    layout().headerLine = ahead_[header].number;
    layout().name({rows[header].begin() + static_cast<std::ptrdiff_t>(margin_), rows[header].end()});
    ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(header) + 1);
    RowBlock first;
    fill(first);
    addToPreview(first);
  }

  void fill(RowBlock& block) {
    block.begin(layout());
    const std::size_t end = margin_ + layout().ownColumns();
    for (SheetRow& row : ahead_) {
      const auto isFilled = [](const Value& cell) { return cell && !cell->empty(); };
      const bool spills = row.cells.size() > end;
      row.cells.resize(end, nullMarker_.empty() ? Value() : Value(""));
      if (spills || std::ranges::any_of(std::span(row.cells).first(margin_), isFilled))
        layout().refuse(row.number,
                        say("this row has a value in a column with no name. Name the column, or clear it."));
      for (const Value& cell : std::span(row.cells).subspan(margin_)) {
        appendValue(block.cell(), cell);
        block.endCell();
      }
      block.endRow(row.number);
    }
    block.end();
  }

  /// Adds the next row that is not blank to those read ahead.
  bool readRow() {
    QXmlStreamReader& xml = part_.xml();
    while (part_.find(u"row")) {
      const std::uint32_t stated = xml.attributes().value("r").toUInt();
      lastRow_ = stated > 0 ? stated : lastRow_ + 1;
      SheetRow row{lastRow_, {}};
      for (std::size_t column = 0; xml.readNextStartElement(); ++column) {
        const QXmlStreamAttributes attributes = xml.attributes();
        column = columnOf(attributes.value("r")).value_or(column);
        const std::optional<std::string> text = readCell(attributes);
        if (!text) continue;
        row.cells.resize(std::max(row.cells.size(), column + 1), nullMarker_.empty() ? Value() : Value(""));
        // What a formula gives is never the marker, which is how that text itself is written.
        row.cells[column] = text == nullMarker_ && attributes.value("t") != u"str" ? Value() : text;
      }
      if (std::ranges::all_of(row.cells, [](const Value& cell) { return cell && trimmed(*cell).empty(); })) continue;
      ahead_.push_back(std::move(row));
      return true;
    }
    return false;
  }

  /// Nothing for a blank cell.
  std::optional<std::string> readCell(const QXmlStreamAttributes& attributes) {
    QXmlStreamReader& xml = part_.xml();
    const QStringView type = attributes.value("t");
    std::optional<QString> value;
    bool hasFormula = false;
    while (xml.readNextStartElement()) {
      hasFormula = hasFormula || xml.name() == u"f";
      if (xml.name() == u"v") {
        value = xml.readElementText();
      } else if (xml.name() == u"is") {
        value = readRichText(xml);
      } else {
        xml.skipCurrentElement();
      }
    }
    part_.requireSound();
    const auto refuse = [&](const QString& why) {
      layout().refuse(lastRow_, say("in cell %1, %2", attributes.value("r").toString(), why));
    };
    if (type == u"str" && value) return unescapeCellText(*value).toStdString();
    if (!value || value->isEmpty()) {
      if (hasFormula) refuse(say("a formula has no saved result. Open the workbook in a spreadsheet and save it."));
      return std::nullopt;
    }
    if (type == u"inlineStr" || type == u"d") return value->toStdString();
    if (type == u"b") return *value == u"0" ? "false" : "true";
    if (type == u"s" && value->toULongLong() < book_.stringCount())
      return std::string(book_.string(value->toULongLong()));

    const std::string text = value->toStdString();
    const std::optional<double> number = type == u"s" ? std::nullopt : parseReal(text);
    if (!number || !std::isfinite(*number)) refuse(say("%1 is not a value. Correct it and save again.", cited(text)));
    constexpr double mostExact = 1e15;
    if (std::abs(*number) >= mostExact && !isInteger(text))
      refuse(say("the spreadsheet kept only 15 digits of %1. Format the column as text, and enter or import it again.",
                 cited(text)));
    return spellNumber(text, number.value_or(0), book_.format(attributes.value("s").toUInt()));
  }

  std::string spellNumber(const std::string& stored, double number, NumberFormat format) const {
    constexpr double daysToYear10000 = 2'958'466;
    if ((format.hasDate || format.hasTime) && number >= 0 && number < daysToYear10000) return spellDate(number, format);
    if (isInteger(stored) && format.decimals == 0 && number >= 0)
      return fmt::format("{:0>{}}", stored, format.wholeDigits);
    // A spreadsheet shows 15 digits, and so 0.1 + 0.2 as 0.3.
    const std::string shown = isInteger(stored) ? stored : fmt::format("{:.15g}", number);
    const std::string fixed = fmt::format("{:.{}f}", number, format.decimals);
    return format.decimals > 0 && parseReal(fixed) == parseReal(shown) ? fixed : shown;
  }

  std::string spellDate(double serial, NumberFormat format) const {
    // The calendar of 1900 has a February 29 that never was.
    const int epoch = book_.countsFrom1904() ? -24'107 : (serial < 60 ? -25'568 : -25'569);
    const Moment moment(Day(epoch), std::llround(serial * 86'400'000) * 1000);
    ByteSink text;
    appendTimestamp(text, moment, 0);
    if (!format.hasDate && serial < 1) return std::string(text.view().substr(11));
    // A duration, as in [h]:mm. A date that is merely shown as its time is far larger.
    if (!format.hasDate && serial < 10'000)
      return fmt::format("{}{}", (moment.micros() - Moment(Day(epoch)).micros()) / (3600 * Moment::perSecond),
                         text.view().substr(13));
    return std::string(text.view().substr(0, !format.hasTime && moment.sinceMidnight() == 0 ? 10 : text.size()));
  }

  Workbook book_;
  WorkbookPart part_;
  std::string nullMarker_;
  std::vector<SheetRow> ahead_;
  /// Empty columns to the left of the table.
  std::size_t margin_ = 0;
  std::uint32_t lastRow_ = 0;
  double shareRead_ = 0;
};

/// The most cells in any of its first rows.
int widthOf(WorkbookPart sheet) {
  int widest = 0;
  for (int row = 0; row < 100 && sheet.find(u"row"); ++row) {
    int cells = 0;
    for (; sheet.xml().readNextStartElement(); ++cells) sheet.xml().skipCurrentElement();
    widest = std::max(widest, cells);
  }
  return widest;
}

}  // namespace

QStringList workbookSheets(const QString& file, bool withNotes) {
  const Workbook book(file);
  QStringList filled;
  QStringList tables;
  for (const Workbook::Sheet& sheet : book.sheets()) {
    if (!WorkbookPart(file, sheet.part).find(u"c")) continue;
    filled << sheet.name;
    if (widthOf(WorkbookPart(file, sheet.part)) > 1) tables << sheet.name;
  }
  return withNotes || tables.isEmpty() ? filled : tables;
}

std::unique_ptr<TableReader> openWorkbook(const QString& path, const QString& file, const QString& sheet,
                                          const ReadOptions& options) {
  return std::make_unique<SheetReader>(path, file, sheet, options);
}

}  // namespace zl
