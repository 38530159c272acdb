#include <QRegularExpression>
#include <mutex>

#include "core/base/words.h"
#include "core/io/read/formats.h"

namespace zl {
namespace {

/// Removes and returns the first line, without the space around it.
std::string_view takeLine(std::string_view& text) {
  const std::size_t end = std::min(text.find('\n'), text.size());
  const std::string_view line = trimmed(text.substr(0, end));
  text.remove_prefix(std::min(end + 1, text.size()));
  return line;
}

bool isRule(std::string_view line) {
  return line.size() > 2 && (line[0] == '+' || line[0] == '|') && line.back() == line[0] &&
         line.find_first_not_of("+-|: ") == std::string_view::npos && line.find("--") != std::string_view::npos;
}

bool isRow(std::string_view line) { return line.size() > 1 && line.front() == '|' && line.back() == '|'; }

struct Top {
  std::string_view rule;
  std::string_view header;
  std::uint32_t headerLine = 0;
  /// What follows the rule below the header.
  std::string_view rest;
};

std::optional<Top> findTop(std::string_view head) {
  constexpr std::uint32_t mostLinesAbove = 200;
  std::string_view above;
  for (std::uint32_t number = 1; number < mostLinesAbove && !head.empty(); ++number) {
    const std::string_view line = takeLine(head);
    if (isRow(above) && isRule(line)) return Top{line, above, number - 1, head};
    above = line;
  }
  return std::nullopt;
}

void splitAtBars(std::string_view line, std::vector<std::string_view>& cells) {
  cells.clear();
  for (std::size_t begin = 1, bar = 0; (bar = line.find('|', begin)) != std::string_view::npos; begin = bar + 1)
    cells.push_back(line.substr(begin, bar - begin));
}

/// For a row with a bar inside a value. Clients differ in whether a Chinese character counts as one column or two.
bool splitByColumns(std::string_view line, std::string_view rule, bool countsWide,
                    std::vector<std::string_view>& cells) {
  cells.clear();
  std::size_t place = 1;
  for (std::size_t begin = 1, at = 1; at < line.size(); ++at) {
    const auto byte = static_cast<unsigned char>(line[at]);
    if (byte == '|' && place < rule.size() && rule[place] == rule.front()) {
      cells.push_back(line.substr(begin, at - begin));
      begin = at + 1;
    }
    if ((byte & 0xC0) != 0x80) place += countsWide && byte >= 0xE3 ? 2 : 1;
  }
  return place == rule.size();
}

class BoxedReader : public TextReader {
 public:
  BoxedReader(TextBlocks blocks, const ReadOptions& options) : TextReader(std::move(blocks)), options_(options.text) {
    const Top top = findTop(text().head()).value_or(Top());
    rule_ = top.rule;
    header_ = top.header;
    isMarkdown_ = rule_.front() == '|';
    std::vector<std::string_view> cells;
    splitAtBars(header_, cells);
    // The others put a space on both sides of every value.
    isSparks_ = !isMarkdown_ && !std::ranges::all_of(cells, [](std::string_view cell) {
      return cell.starts_with(' ') && cell.ends_with(' ');
    });
    // Spark wrote null in lower case until version 3.5.
    nullWord_ = isSparks_ && top.rest.find("NULL") == std::string_view::npos ? "null" : "NULL";
    Names names;
    for (const std::string_view cell : cells) names.emplace_back(trimmed(cell));
    layout().format = isSparks_ ? say("df.show output") : say("a printed table");
    layout().headerLine = top.headerLine;
    layout().name(std::move(names));

    RowBlock first;
    readLines(first, top.rest.substr(0, top.rest.rfind("|\n") + 1), top.headerLine + 2);
    addToPreview(first);
    tally_ = {};
    text().start({'|', '\n', false}, text().head().size() - top.rest.size());
  }

 private:
  struct Tally {
    std::size_t rows = 0;
    std::uint32_t lastRow = 0;
    std::uint32_t lastRule = 0;
    std::optional<std::pair<std::uint32_t, std::size_t>> statedRows;
  };

  void fill(RowBlock& block, TextBlocks::Block lines) override {
    readLines(block, {block.text().data(), lines.size}, lines.firstLine);
  }

  void readLines(RowBlock& block, std::string_view text, std::uint32_t number) {
    Tally tally;
    std::vector<std::string_view> cells;
    block.begin(layout());
    for (; !text.empty(); ++number) {
      std::string_view line = takeLine(text);
      if (line.starts_with('+') && isRule(line)) {
        if (line != rule_) layout().refuse(number, say("another table starts here. Keep one result in a file."));
        tally.lastRule = number;
      } else if (!line.starts_with('|')) {
        readRemark(line, number, tally);
      } else if (line != header_) {
        tally.lastRow = number;
        // mysql prints a value's line breaks as they are.
        for (splitAtBars(line, cells); cells.size() < layout().fieldCount && !text.empty(); ++number) {
          const std::string_view more = takeLine(text);
          splitAtBars(line = {line.data(), more.data() + more.size()}, cells);
        }
        addRow(block, line, cells, tally.lastRow);
      }
    }
    block.end();

    const std::lock_guard lock(mutex_);
    tally_ = {tally_.rows + block.rows().size(), std::max(tally_.lastRow, tally.lastRow),
              std::max(tally_.lastRule, tally.lastRule), std::max(tally_.statedRows, tally.statedRows)};
  }

  void addRow(RowBlock& block, std::string_view line, std::vector<std::string_view>& cells,
              std::uint32_t number) const {
    const auto fits = [&] { return cells.size() == layout().fieldCount && line.ends_with('|'); };
    if (!fits() && !(splitByColumns(line, rule_, true, cells) && fits()) &&
        !(splitByColumns(line, rule_, false, cells) && fits())) {
      layout().refuse(number,
                      say("this row does not have the table's %1 columns. Copy the whole result, or export it as CSV.",
                          layout().fieldCount));
    }
    std::string scratch;
    for (const std::string_view cell : std::span(cells).first(layout().ownColumns())) {
      std::string_view value = trimmed(cell);
      if (isSparks_ && value.ends_with("...") && toText(value).size() == 20) {
        layout().refuse(number, say("df.show cut %1 short. Print it again with truncate=False.", cited(value)));
      }
      if (options_.nullMarker ? value == options_.nullMarker : value == nullWord_ || value == nullField) {
        block.cell().append(nullField);
      } else {
        if (options_.quoting == Quoting::Backslash) value = unescape(value, scratch);
        if (!options_.quoting && isSparks_ && mayBeEscaped(value)) layout().refuse(number, escapeDoubt(value));
        appendField(block.cell(), value);
      }
      block.endCell();
    }
    block.endRow(number);
  }

  void readRemark(std::string_view line, std::uint32_t number, Tally& tally) const {
    static const QRegularExpression count(QStringLiteral(R"(^([\d,]+) rows? (in set|selected))"));
    if (line.starts_with("only showing top"))
      layout().refuse(number,
                      say("df.show printed only the first rows. Print them all, with df.show(df.count(), False)."));
    if (const QRegularExpressionMatch match = count.match(toText(line)); match.hasMatch()) {
      tally.statedRows = {number, match.captured(1).remove(u',').toULongLong()};
    } else if (line.ends_with('|')) {
      layout().refuse(number,
                      say("this line is not a whole row of the table. Copy the result again, or export it as CSV."));
    }
  }

  bool needsFinishing() const override { return true; }
  void finish() override {
    if (!isMarkdown_ && tally_.lastRule < tally_.lastRow)
      layout().refuse(tally_.lastRow, say("the table has no closing line, so it is cut short. Copy the whole result."));
    if (tally_.statedRows && tally_.statedRows->second != tally_.rows) {
      layout().refuse(tally_.statedRows->first, say("the result had %1, but %2 are here. Copy the whole result.",
                                                    rowsText(tally_.statedRows->second), tally_.rows));
    }
  }

  TextOptions options_;
  std::string rule_;
  std::string header_;
  std::string_view nullWord_;
  bool isMarkdown_ = false;
  bool isSparks_ = false;
  std::mutex mutex_;
  Tally tally_;
};

}  // namespace

bool looksBoxed(std::string_view head) { return findTop(head).has_value(); }

std::unique_ptr<TableReader> openBoxed(TextBlocks text, const ReadOptions& options) {
  return std::make_unique<BoxedReader>(std::move(text), options);
}

}  // namespace zl
