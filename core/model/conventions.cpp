#include "core/model/conventions.h"

#include <QStringList>

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {
namespace {

using Kind = Bookkeeping::Kind;

Field storedField(const Conventions& conventions, const Bookkeeping& column, const Record& record) {
  return fieldAt(record.extraFields(), static_cast<std::size_t>(&column - conventions.bookkeeping.data()));
}

/// Whether a Current column's word stands for an open row, if it is known at all.
std::optional<bool> saysOpen(const Bookkeeping& column, const Value& word) {
  if (word == column.whenOpen || word == column.whenClosed) return word == column.whenOpen;
  for (const bool isOpen : {true, false}) {
    if (word && oppositeState(*word, isOpen)) return isOpen;
  }
  return std::nullopt;
}

Bookkeeping madeUp(Kind kind, const Conventions& conventions) {
  if (kind == Kind::Current) return {kind, "dp", {}, false, "ACTIVE", "EXPIRED"};
  return {kind,
          kind == Kind::StartDay ? "pt_start" : "pt_end",
          {},
          false,
          conventions.markers.front() ? Value("9999-12-31") : Value()};
}

}  // namespace

Value Conventions::spell(Moment moment) const {
  const Day day = moment.day();
  if (!day.isDate()) return markers.at(static_cast<std::size_t>(day.spelling()));
  return isInstant() ? dateStyle.spellWithClock(moment) : dateStyle.spell(day);
}

Value Conventions::spellEnd(Moment end) const {
  return endStyle && end.day().isDate() ? endStyle->spell(writtenEnd(end).day()) : spell(writtenEnd(end));
}

Layout layoutAt(Grain grain, std::optional<Layout> given, Layout usual) {
  if (grain == Grain::Day) return given.value_or(usual);
  if (given == Layout::Monthly)
    throw UserError(say("A table of instants is continuous: it cannot have the monthly layout."));
  return Layout::Continuous;
}

std::optional<Kind> Conventions::partitionKindOf(std::string_view name) const {
  if (const Bookkeeping* column = findBookkeeping(name)) return column->kind;
  if (isInstant() || (name != startColumn && name != endColumn)) return std::nullopt;
  return name == startColumn ? Kind::StartDay : Kind::EndDay;
}

void Conventions::partition(PartitionBy by, const std::vector<std::string>& preferred) {
  partitionBy = by;
  partitionColumns.clear();
  std::erase_if(bookkeeping, [](const Bookkeeping& column) { return !column.isStored; });

  std::vector<Kind> needed;
  if (by == PartitionBy::StartAndEnd) needed.push_back(Kind::StartDay);
  if (by <= PartitionBy::End) needed.push_back(Kind::EndDay);
  if (by == PartitionBy::Status) needed.push_back(Kind::Current);

  for (const std::string& name : preferred) {
    const std::optional<Kind> kind = partitionKindOf(name);
    if (kind && (std::erase(needed, *kind) > 0 || (kind == Kind::Current && by == PartitionBy::End)))
      partitionColumns.push_back(name);
  }
  for (const Kind kind : needed) {
    if (isInstant() || kind == Kind::Current) {
      partitionColumns.push_back(bookkeeping.emplace_back(madeUp(kind, *this)).name);
    } else {
      partitionColumns.push_back(kind == Kind::StartDay ? startColumn : endColumn);
    }
  }
}

Partition Conventions::partitionFor(Interval interval) const {
  switch (partitionBy) {
    case PartitionBy::StartAndEnd: return {interval.start.day(), interval.end.day()};
    case PartitionBy::End: return {Partition::anyStart, interval.end.day()};
    case PartitionBy::Status: return {Partition::anyStart, interval.isOpen() ? Day::open() : Partition::anyClose};
    default: return {Partition::anyStart, Day::open()};
  }
}

Partition Conventions::partitionOf(const Version& row) const {
  Partition partition = partitionFor(row.interval);
  if (bookkeeping.empty() || !row.isAsStored()) return partition;
  std::optional<bool> filedAsOpen;
  for (const std::string& name : partitionColumns) {
    const Bookkeeping* column = findBookkeeping(name);
    if (!column || !column->isStored) continue;
    const Value value = decode(storedField(*this, *column, *row.record));
    const bool isEnd = column->kind == Kind::EndDay;
    Day& day = isEnd ? partition.end : partition.start;
    if (column->kind == Kind::Current) {
      filedAsOpen = saysOpen(*column, value);
    } else if (isEnd && value == column->whenOpen) {
      day = Day::open();
    } else if (const std::optional<ParsedTime> time = parseTime(value.value_or(""))) {
      day = time->day + (isEnd ? time->day - writtenEnd(time->day) : 0);
    } else {
      day = Day::unreadable(static_cast<std::int32_t>(std::ranges::find(markers, value) - markers.begin()));
    }
  }
  if (filedAsOpen && partitionBy == PartitionBy::Status)
    partition.end = *filedAsOpen ? Day::open() : Partition::anyClose;
  partition.contradictsItself = filedAsOpen && *filedAsOpen != partition.isOpen();
  return partition;
}

std::vector<Value> Conventions::valuesOf(Partition partition) const {
  std::vector<Value> values;
  for (const std::string& name : partitionColumns) {
    const Bookkeeping* column = findBookkeeping(name);
    if (!column) {
      values.push_back(name == startColumn ? spell(partition.start) : spellEnd(partition.end));
    } else if (column->kind == Kind::Current) {
      values.push_back(partition.isOpen() != partition.contradictsItself ? column->whenOpen : column->whenClosed);
    } else {
      values.push_back(trueValue(*column, {nullptr, {partition.start, partition.end}}));
    }
  }
  return values;
}

QString Conventions::folder(Partition partition) const {
  QStringList levels;
  for (const Value& value : valuesOf(partition)) {
    levels << toText(partitionColumns[levels.size()]) + u'=' +
                  toText(value && !value->empty() ? *value : hiveDefaultPartition);
  }
  return levels.isEmpty() ? say("the whole table") : levels.join(u'/');
}

QString Conventions::shortEnd(Day end) const {
  if (partitionBy == PartitionBy::None) return say("all rows");
  if (partitionBy != PartitionBy::Status) return shortText(writtenEnd(end));
  return toText(valuesOf({Partition::anyStart, end}).front().value_or("NULL"));
}

QString Conventions::shortName(Partition partition) const {
  if (rewritesHistory()) return shortEnd(partition.end);
  return say("%1 → %2", partition.start == Partition::anyStart ? QString() : shortText(partition.start),
             shortEnd(partition.end))
      .trimmed();
}

const Bookkeeping* Conventions::findBookkeeping(std::string_view name) const {
  const auto found = std::ranges::find(bookkeeping, name, &Bookkeeping::name);
  return found == bookkeeping.end() ? nullptr : &*found;
}

Value Conventions::trueValue(const Bookkeeping& column, const Version& row) const {
  const auto spellDay = [&](Day day) { return day.isDate() ? column.dayStyle.spell(day) : spell(day); };
  switch (column.kind) {
    case Kind::Current: return row.interval.isOpen() ? column.whenOpen : column.whenClosed;
    case Kind::StartDay: return spellDay(row.interval.start.day());
    case Kind::EndDay:
      return row.interval.end == Day::open() ? column.whenOpen : spellDay(writtenEnd(row.interval.end.day()));
    default: return spell(row.interval.start);
  }
}

Value Conventions::valueIn(const Bookkeeping& column, const Version& row) const {
  if (column.followsFromRow() && !(column.isStored && row.isAsStored())) return trueValue(column, row);
  return row.record->hasBookkeeping() ? decode(storedField(*this, column, *row.record)) : Value();
}

bool Conventions::isTrue(const Bookkeeping& column, const Version& row) const {
  if (!column.isStored || !column.followsFromRow() || !row.isAsStored()) return true;
  const Value stored = decode(storedField(*this, column, *row.record));
  if (column.kind == Kind::Current) return saysOpen(column, stored) == row.interval.isOpen();
  const Value right = trueValue(column, row);
  if (stored == right || column.kind != Kind::StartCopy) return stored == right;
  const std::optional<ParsedTime> time = parseTime(stored.value_or(""));
  return time && time->utcMicros() == parseTime(right.value_or("")).value_or(ParsedTime()).utcMicros();
}

QString Conventions::summary() const {
  const std::string openEnd = markers.front().value_or("NULL");
  QStringList parts{layout == Layout::Monthly ? say("monthly") : say("continuous"),
                    endDate == EndDate::Exclusive ? say("end date exclusive") : say("end date inclusive"),
                    say("open end %1", openEnd.empty() ? say("empty") : toText(openEnd))};
  if (isInstant()) parts << say("to the instant");
  if (partitionBy == PartitionBy::None) parts << say("not partitioned");
  if (partitionBy == PartitionBy::End || partitionBy == PartitionBy::Status) {
    QStringList names;
    for (const std::string& name : partitionColumns) names << toText(name);
    parts << say("partitioned by %1", names.join(", "));
  }
  return parts.join(" · ");
}

}  // namespace zl
