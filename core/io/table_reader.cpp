#include "core/io/table_reader.h"

#include <map>
#include <mutex>

#include "core/base/error.h"
#include "core/io/memo.h"

namespace zl {
namespace {

using Row = RowBlock::Row;

/// People end open rows with NULL, with nines, or on a round date that they do not expect to see.
bool looksLikeOpenEnd(const Value& text, const std::optional<ParsedTime>& time) {
  if (!text || trimmed(*text).empty() || trimmed(*text).starts_with("9999")) return true;
  if (!time) return QStringList{"null", "none", "infinity"}.contains(toText(*text), Qt::CaseInsensitive);
  const CivilDate date = time->day.civil();
  return date.year >= 2099 && ((date.month == 12 && date.day == 31) || (date.month == 1 && date.day == 1));
}

/// What the date columns hold, gathered from all threads.
class DateSpellings {
 public:
  explicit DateSpellings(const std::optional<Value>& openEnd) {
    if (openEnd) numberOf(*openEnd);
  }

  std::int32_t numberOf(const Value& text) {
    const std::lock_guard lock(mutex_);
    const auto [place, isNew] = numbers_.try_emplace(text, static_cast<std::int32_t>(markers_.size()));
    if (isNew) markers_.push_back(text);
    return place->second;
  }
  std::vector<Value>& markers() { return markers_; }

 private:
  std::mutex mutex_;
  std::map<Value, std::int32_t> numbers_;
  std::vector<Value> markers_;
};

struct TableParser {
  const TableColumns* columns;
  const std::optional<Value>* openEnd;
  DateSpellings* spellings;
  DateOrder dateOrder;
  RowChoice choice;

  Memo<Day> startMemo{};
  Memo<Day> endMemo{};
  std::set<Day> starts{};
  std::set<Day> ends{};
  std::vector<std::size_t> openCounts{};
  /// How the earliest line with a start date spells it.
  std::optional<std::pair<std::uint32_t, DateStyle>> style{};

  Buffer<Day> startDays{};
  Buffer<Day> endDays{};
  Buffer<std::uint32_t> wanted{};

  /// A column at a time, since short loops let the processor work on many rows at once.
  void parse(RowBlock& block, RecordBuilder& builder) {
    readDays(block, columns->start, startMemo, startDays);
    if (choice.around && choice.around->isDate())
      block.narrow(startDays,
                   [last = *choice.around + RowChoice::daysSampledAfter](Day start) { return start <= last; });
    readDays(block, columns->end, endMemo, endDays);
    const std::span keys = builder.keysOf(block);
    const Day latestStart = choice.around.value_or(Day::open());
    const Day earliestEnd = choice.around.value_or(Day::unreadable(0));
    const int thinning = choice.thinning;
    wanted.resize(keys.size());
    std::size_t count = 0;
    for (std::uint32_t at = 0; at < keys.size(); ++at) {
      // No branches, because whether a row is wanted is a coin toss.
      const Day start = startDays[at];
      const Day end = endDays[at];
      wanted[count] = at;
      count += (int{start <= latestStart} & int{end >= earliestEnd}) | int{keys[at].isSampled(thinning)} |
               int{std::min(start, end).isUnreadable()};
    }
    for (const std::uint32_t at : std::span(wanted).first(count)) {
      if (endDays[at].isOpen()) ++openCounts[static_cast<std::size_t>(endDays[at].spelling())];
      builder.keep(builder.add(block, block.rows()[at], RecordType::Stored, {startDays[at], endDays[at]}), keys[at]);
    }
  }

  void readDays(RowBlock& block, std::size_t column, Memo<Day>& memo, Buffer<Day>& days) {
    const RowBlock::RawColumn fields = block.rawColumn(column);
    days.resize(block.rows().size());
    for (Day* day = days.data(); const Row& row : block.rows())
      *day++ = memo.get(fields[row], [&] { return readDay(block, row, column); });
  }

  Day readDay(RowBlock& block, Row row, std::size_t column) {
    const bool isEnd = column == columns->end;
    const Value text = block.isNull(block.raw(row, column)) ? Value() : Value(block.value(row, column));
    const std::optional<ParsedTime> time = text ? parseTime(*text, dateOrder) : std::nullopt;
    if (isEnd && (*openEnd == std::optional(text) || looksLikeOpenEnd(text, time))) {
      const std::int32_t spelling = spellings->numberOf(text);
      openCounts.resize(std::max(openCounts.size(), static_cast<std::size_t>(spelling) + 1));
      return Day::open(spelling);
    }
    if (!text || !time) return Day::unreadable(spellings->numberOf(text));
    if (time->sinceMidnight != 0) {
      block.refuse(
          row, column,
          say("%1 has a time of day, but versions here start and end on whole days. Export the column as a date.",
              cited(*text)));
    }
    if (time->day.isPlausible()) (isEnd ? ends : starts).insert(time->day);
    const DateStyle seen(*text, dateOrder);
    if (!style) style = {row.line, seen};
    style->second.learnPadding(seen);
    return time->day;
  }
};

/// Makes marker 0 the open end that most rows have.
void promoteCommonestOpenEnd(RawTable& table, const std::vector<TableParser>& parsers) {
  std::vector<std::size_t> counts(table.markers.size());
  for (const TableParser& parser : parsers) {
    for (std::size_t at = 0; at < parser.openCounts.size(); ++at) counts[at] += parser.openCounts[at];
  }
  std::size_t best = 0;
  for (std::size_t at = 1; at < counts.size(); ++at) {
    if (std::tie(counts[at], table.markers[at]) > std::tie(counts[best], table.markers[best])) best = at;
  }
  if (counts.empty() || counts[best] == 0) {
    best = table.markers.size();
    table.markers.emplace_back(table.dateStyle.spell(Day::from({9999, 12, 31}).value_or(Day())));
  }
  if (best == 0) return;
  std::swap(table.markers[0], table.markers[best]);
  const auto renumber = [other = static_cast<std::int32_t>(best)](Moment& moment) {
    const Day day = moment.day();
    if (day.isDate() || (day.spelling() != 0 && day.spelling() != other)) return;
    moment = day.isOpen() ? Day::open(other - day.spelling()) : Day::unreadable(other - day.spelling());
  };
  for (const KeyedEntry& entry : table.file.entries) {
    renumber(entry.record->interval.start);
    renumber(entry.record->interval.end);
  }
}

}  // namespace

RawTable readTable(DelimitedReader& reader, const TableColumns& columns, const std::optional<Value>& openEnd,
                   DateOrder dateOrder, RowChoice choice, Progress& progress) {
  RawTable table;
  table.file.role = Role::Table;
  DateSpellings spellings(openEnd);
  const std::vector<TableParser> parsers = readRecords(
      reader, columns.record, 0, TableParser{&columns, &openEnd, &spellings, dateOrder, choice}, table.file, progress);

  std::map<std::uint32_t, DateStyle> styles;
  for (const TableParser& parser : parsers) {
    table.starts.insert(parser.starts.begin(), parser.starts.end());
    table.ends.insert(parser.ends.begin(), parser.ends.end());
    if (parser.style) styles.insert(*parser.style);
  }
  if (!styles.empty()) table.dateStyle = styles.begin()->second;
  for (const auto& [line, style] : styles) table.dateStyle.learnPadding(style);
  table.markers = std::move(spellings.markers());

  if (styles.empty() && !table.file.entries.empty()) {
    const Record& first = *table.file.entries.front().record;
    const Value& text = table.markers[static_cast<std::size_t>(first.day().spelling())];
    throw UserError(table.file.path, first.line,
                    say("column %1 holds no date at all: %2", reader.layout().columns[columns.start],
                        explainBadDate(text.value_or("NULL"))));
  }
  if (!openEnd) promoteCommonestOpenEnd(table, parsers);
  return table;
}

}  // namespace zl
