#include "core/io/source_reader.h"

#include <QDateTime>

#include "core/io/column_names.h"
#include "core/io/memo.h"

namespace zl {
namespace {

using Row = RowBlock::Row;

bool isSoftDeleted(RowBlock& block, Row row, const SourceColumns& columns) {
  return columns.softDelete && block.value(row, columns.softDelete->column) == columns.softDelete->value;
}

class ChangeParser {
 public:
  ChangeParser(const SourceColumns& columns, std::size_t timeColumn, const SourceContext& context)
      : columns_(&columns), timeColumn_(timeColumn), context_(&context) {}

  void parse(RowBlock& block, RecordBuilder& builder) {
    for (auto key = builder.keysOf(block).begin(); const Row row : block.rows()) parseRow(block, row, *key++, builder);
  }

  void parseRow(RowBlock& block, Row row, KeyCode key, RecordBuilder& builder) {
    const Day day = dayMemo_.get(block.raw(row, timeColumn_), [&] { return readDay(block, row); });
    RecordType type = RecordType::Upsert;
    if (const auto column = columns_->type) {
      type = typeMemo_.get(block.raw(row, *column), [&] { return readType(block, row, *column); });
    }
    if (isSoftDeleted(block, row, *columns_)) type = RecordType::Delete;
    builder.keepIfKeyed(builder.add(block, row, type, {day}), key, context_->schema);
  }

  std::set<Day>& days() { return days_; }

 private:
  Day readDay(RowBlock& block, Row row) {
    const std::string_view text = block.value(row, timeColumn_);
    const std::optional<ParsedTime> time = parseTime(text, context_->dateOrder);
    if (!time) block.refuse(row, timeColumn_, explainBadDate(text));
    if (time->offset && !context_->zone.isValid()) {
      block.refuse(
          row, timeColumn_,
          say("%1 is an instant, so its day depends on the zone. Give --time-zone, such as Asia/Shanghai or +08:00.",
              cited(text)));
    }
    const Day day = time->offset ? localDay(time->utcMicros()) : time->day;
    if (!day.isPlausible())
      block.refuse(row, timeColumn_, say("%1 is outside the years 1900 to 2199. Correct the date.", cited(text)));
    days_.insert(day);
    return day;
  }

  Day localDay(std::int64_t utcMicros) {
    // Zones change their offset only on a quarter of an hour, and asking Qt for it is slow.
    const std::int64_t quarter = utcMicros / (900 * Moment::perSecond);
    if (quarter != lastQuarter_) {
      lastOffset_ = context_->zone.offsetFromUtc(QDateTime::fromSecsSinceEpoch(quarter * 900, QTimeZone::utc()));
      lastQuarter_ = quarter;
    }
    return Moment(Day(0), utcMicros + lastOffset_ * Moment::perSecond).day();
  }

  static RecordType readType(RowBlock& block, Row row, std::size_t column) {
    const std::string_view text = block.value(row, column);
    const std::optional<RecordType> type = parseChangeType(text);
    if (!type) {
      block.refuse(
          row, column,
          say("%1 is not a change type. Write insert, update or delete, or name another column with --type-column.",
              cited(text)));
    }
    return *type;
  }

  const SourceColumns* columns_;
  std::size_t timeColumn_;
  const SourceContext* context_;
  Memo<Day> dayMemo_;
  Memo<RecordType> typeMemo_;
  std::set<Day> days_;
  std::optional<std::int64_t> lastQuarter_;
  int lastOffset_ = 0;
};

struct DimensionParser {
  const SourceColumns* columns;
  const SourceContext* context;
  Day loadedOn;
  RecordType type;

  void parse(RowBlock& block, RecordBuilder& builder) const {
    for (auto key = builder.keysOf(block).begin(); const Row row : block.rows()) parseRow(block, row, *key++, builder);
  }

  void parseRow(RowBlock& block, Row row, KeyCode key, RecordBuilder& builder) const {
    if (const auto column = columns->time) {
      const std::string_view text = block.value(row, *column);
      const std::optional<ParsedTime> time = parseTime(text, context->dateOrder);
      if (time && time->day > loadedOn) {
        block.refuse(row, *column,
                     say("%1 is after %2, the day before the log, so this is a later dump. Give the day it was taken "
                         "with --loaded-on.",
                         cited(text), loadedOn));
      }
    }
    if (isSoftDeleted(block, row, *columns)) return;
    builder.keepIfKeyed(builder.add(block, row, type, {loadedOn}), key, context->schema);
  }
};

}  // namespace

InputFile readChanges(DelimitedReader& reader, const SourceColumns& columns, const SourceContext& context) {
  InputFile file;
  file.role = Role::Changes;
  file.orderColumns = columns.record.order.columns().size();
  file.orderedByTime = columns.orderedByTime;
  file.dateOrder = context.dateOrder;
  const ChangeParser parser(columns, columns.time.value_or(0), context);
  for (ChangeParser& done : readRecords(reader, columns.record, context.fileNumber, parser, file, context.progress)) {
    file.days.merge(done.days());
  }
  return file;
}

InputFile readDimension(DelimitedReader& reader, const SourceColumns& columns, Role role, Day loadedOn,
                        const SourceContext& context) {
  InputFile file;
  file.role = role;
  const RecordType type = role == Role::Dump ? RecordType::Dumped : RecordType::Loaded;
  readRecords(reader, columns.record, context.fileNumber, DimensionParser{&columns, &context, loadedOn, type}, file,
              context.progress);
  return file;
}

}  // namespace zl
