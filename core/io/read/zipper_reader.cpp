#include "core/io/read/zipper_reader.h"

#include <map>
#include <mutex>

#include "core/base/error.h"
#include "core/io/read/memo.h"

namespace zl {
namespace {

using Row = RowBlock::Row;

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

/// What one thread has seen of the start or the end column.
struct DateColumn {
  std::size_t place;
  bool isEnd;
  Memo<Moment> memo{};
  Buffer<Moment> moments{};
  /// Times are too long and too many for the memo, but the open end comes again and again.
  std::pair<std::string, Moment> lastMarker{};
  std::set<Day> days{};
  std::array<Day, 256> recentDays{};
  /// How the earliest line with a date spells it.
  std::optional<std::pair<std::uint32_t, DateStyle>> style{};
  std::uint64_t sizesSeen = 0;
  bool hasTimes = false;
  bool hasLastSeconds = false;
};

struct TableParser {
  const ZipperDates* dates;
  /// All times are moved to the offset of the first.
  std::optional<int> offset;
  DateSpellings* spellings;
  RowChoice choice;
  DateColumn starts;
  DateColumn ends;
  std::vector<std::size_t> openCounts{};
  Buffer<std::uint32_t> wanted{};
  bool hasBlankKeys = false;

  /// A column at a time, since short loops let the processor work on many rows at once.
  void parse(RowBlock& block, RecordBuilder& builder) {
    read(block, starts);
    if (choice.around && choice.around->isDate()) {
      block.narrow(starts.moments, [last = Moment(*choice.around + RowChoice::daysSampledAfter)](Moment start) {
        return start <= last;
      });
    }
    read(block, ends);
    const std::span keys = builder.keysOf(block);
    const Moment latestStart = Moment::endOf(choice.around.value_or(Day::open()));
    const Moment earliestEnd = choice.around.value_or(Day::unreadable(0));
    const int thinning = choice.thinning;

    wanted.resize(keys.size());
    std::size_t count = 0;
    for (std::uint32_t at = 0; at < keys.size(); ++at) {
      // No branches, because whether a row is wanted is a coin toss.
      const Moment start = starts.moments[at];
      const Moment end = ends.moments[at];
      wanted[count] = at;
      count += (int{start <= latestStart} & int{end >= earliestEnd}) | int{keys[at].isSampled(thinning)} |
               int{std::min(start, end).isUnreadable()};
    }
    for (const std::uint32_t at : std::span(wanted).first(count)) {
      const Interval interval{starts.moments[at], ends.moments[at]};
      if (interval.isOpen()) ++openCounts[static_cast<std::size_t>(interval.end.day().spelling())];
      const Row row = block.rows()[at];
      if (choice.shapeOnly && !keys[at].isInteger()) hasBlankKeys = hasBlankKeys || builder.hasBlankInKey(block, row);
      builder.keep(choice.shapeOnly ? builder.addShape(block, row, interval)
                                    : builder.add(block, row, RecordType::Stored, interval),
                   keys[at]);
    }
  }

  void read(RowBlock& block, DateColumn& column) {
    const RowBlock::RawColumn fields = block.rawColumn(column.place);
    column.moments.resize(block.rows().size());
    for (Moment* moment = column.moments.data(); const Row& row : block.rows())
      *moment++ = column.memo.get(fields[row], [&] { return readOne(block, row, column); });
  }

  Moment readOne(RowBlock& block, Row row, DateColumn& column) {
    if (block.isNull(block.raw(row, column.place))) return markerFor({}, column.isEnd);
    const std::string_view text = block.value(row, column.place);
    if (!text.empty() && text == column.lastMarker.first) return column.lastMarker.second;
    const std::optional<ParsedTime> time = parseTime(text, dates->order);
    const bool isOpen = column.isEnd && ((dates->openEnd && *dates->openEnd == text) || looksLikeOpenEnd(text, time));
    if (isOpen || !time) return (column.lastMarker = {std::string(text), markerFor(Value(text), isOpen)}).second;

    const bool isLastSecond = column.isEnd && time->sinceMidnight >= Moment::perDay - Moment::perSecond;
    const bool hasTime = time->sinceMidnight != 0 && !isLastSecond;
    if (hasTime && dates->grain == Grain::Day)
      block.refuse(row, column.place,
                   say("%1 has a time of day. Give --grain instant, or export the column as a date.", cited(text)));
    if (time->nanos != 0 && !isLastSecond)
      block.refuse(row, column.place,
                   say("%1 is finer than a microsecond. Round the column when you export it.", cited(text)));
    column.hasTimes = column.hasTimes || hasTime;
    column.hasLastSeconds = column.hasLastSeconds || isLastSecond;

    const Moment moment =
        offset && time->offset ? Moment(Day(0), time->utcMicros()) + *offset * Moment::perSecond : time->wallClock();
    const Day day = moment.day();
    Day& recent = column.recentDays[static_cast<std::size_t>(day.number()) % column.recentDays.size()];
    if ((std::exchange(recent, day) != day || day == Day()) && day.isPlausible()) column.days.insert(day);
    if (!offset || time->offset == offset) learnStyle(text, row.line, column);
    return moment;
  }

  void learnStyle(std::string_view text, std::uint32_t line, DateColumn& column) const {
    const std::uint64_t size = std::uint64_t{1} << (text.size() % 64);
    if ((std::exchange(column.sizesSeen, column.sizesSeen | size) & size) != 0) return;
    const DateStyle seen(text, dates->order);
    if (!column.style) column.style = {line, seen};
    column.style->second.learn(seen);
  }

  Moment markerFor(const Value& text, bool isOpen) {
    const std::int32_t spelling = spellings->numberOf(text);
    openCounts.resize(std::max(openCounts.size(), static_cast<std::size_t>(spelling) + 1));
    return isOpen ? Day::open(spelling) : Day::unreadable(spelling);
  }
};

/// What all threads have seen of one column.
DateColumn gather(const std::vector<TableParser>& parsers, DateColumn TableParser::* which) {
  DateColumn all{};
  for (const TableParser& parser : parsers) {
    const DateColumn& some = parser.*which;
    all.days.insert(some.days.begin(), some.days.end());
    all.hasTimes = all.hasTimes || some.hasTimes;
    all.hasLastSeconds = all.hasLastSeconds || some.hasLastSeconds;
    if (!some.style) continue;
    auto other = all.style.value_or(*some.style);
    if (!all.style || some.style->first < all.style->first) all.style = some.style;
    all.style->second.learn(other.second);
    all.style->second.learn(some.style->second);
  }
  return all;
}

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
    table.markers.emplace_back(table.dateStyle.spellWithClock(Day::from({9999, 12, 31}).value_or(Day())));
  }
  if (best == 0) return;

  std::swap(table.markers[0], table.markers[best]);
  const auto renumber = [other = static_cast<std::int32_t>(best)](Moment moment) -> Moment {
    const Day day = moment.day();
    if (day.isDate() || (day.spelling() != 0 && day.spelling() != other)) return moment;
    return day.isOpen() ? Day::open(other - day.spelling()) : Day::unreadable(other - day.spelling());
  };
  table.file.redate([&](Interval dates) { return Interval{renumber(dates.start), renumber(dates.end)}; });
}

/// Midnights in a zone with summer time differ in their offsets, and are still whole days.
std::optional<int> offsetOfTimes(const FileLayout& layout, std::size_t start, DateOrder order) {
  for (const Names& row : layout.preview) {
    const std::optional<ParsedTime> time = parseTime(row[start], order);
    if (time && time->sinceMidnight != 0) return time->offset;
  }
  return std::nullopt;
}

}  // namespace

bool looksLikeOpenEnd(std::string_view text, const std::optional<ParsedTime>& time) {
  if (trimmed(text).empty() || trimmed(text).starts_with("9999")) return true;
  if (!time) return QStringList{"null", "none", "nat", "infinity", "\\N"}.contains(toText(text), Qt::CaseInsensitive);
  constexpr Day firstOf2099(47'117);
  if (time->day < firstOf2099) return false;
  const CivilDate date = time->day.civil();
  // The last is as far as pandas can count.
  return (date.month == 12 && date.day == 31) || (date.month == 1 && date.day == 1) || date.year == 2262;
}

RawTable readZipperTable(TableReader& reader, const ZipperColumns& columns, const ZipperDates& dates, RowChoice choice,
                         Progress& progress) {
  RawTable table;
  table.file.role = Role::Table;
  DateSpellings spellings(dates.openEnd);
  const TableParser parser{&dates,
                           offsetOfTimes(reader.layout(), columns.start, dates.order),
                           &spellings,
                           choice,
                           {columns.start, false},
                           {columns.end, true}};
  if (choice.around && choice.around->isDate()) reader.maySkipAfter(columns.start, *choice.around + 1);
  const std::vector<TableParser> parsers = readRecords(reader, columns.record, 0, parser, table.file, progress);
  DateColumn starts = gather(parsers, &TableParser::starts);
  DateColumn ends = gather(parsers, &TableParser::ends);
  table.starts = std::move(starts.days);
  if (const std::optional<Day> later = reader.skippedDay()) table.starts.insert(*later);
  table.ends = std::move(ends.days);
  table.markers = std::move(spellings.markers());
  table.hasBlankKeys = std::ranges::any_of(parsers, &TableParser::hasBlankKeys);
  table.grain = dates.grain.value_or(starts.hasTimes || ends.hasTimes ? Grain::Instant : Grain::Day);

  if (!starts.style && !ends.style && !table.file.entries.empty()) {
    const Record& first = *table.file.entries.front().record;
    const Value& text = table.markers[static_cast<std::size_t>(first.day().spelling())];
    table.file.refuse(first, say("column %1 holds no date at all: %2", reader.layout().columns[columns.start],
                                 explainBadDate(text.value_or("NULL"))));
  }
  for (const auto& style : {ends.style, starts.style}) table.dateStyle = style ? style->second : table.dateStyle;
  if (table.grain == Grain::Day && ends.hasLastSeconds) {
    table.endStyle = ends.style.value_or(std::pair(0, table.dateStyle)).second;
    table.file.redate([](Interval row) { return Interval{row.start, row.end.day()}; });
  } else if (ends.style) {
    table.dateStyle.learn(ends.style->second);
  }
  if (!dates.openEnd) promoteCommonestOpenEnd(table, parsers);
  return table;
}

}  // namespace zl
