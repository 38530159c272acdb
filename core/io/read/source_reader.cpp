#include "core/io/read/source_reader.h"

#include "core/io/column_names.h"
#include "core/io/read/memo.h"
#include "core/model/zone_clock.h"

namespace zl {
namespace {

using Row = RowBlock::Row;

bool isSoftDeleted(RowBlock& block, Row row, const SourceColumns& columns) {
  return columns.softDelete && block.value(row, columns.softDelete->column) == columns.softDelete->value;
}

class ChangeParser {
 public:
  ChangeParser(const SourceColumns& columns, std::size_t timeColumn, const SourceContext& context)
      : columns_(&columns), timeColumn_(timeColumn), context_(&context), clock_(context.zone) {}

  void parse(RowBlock& block, RecordBuilder& builder) {
    for (auto key = builder.keysOf(block).begin(); const Row row : block.rows()) parseRow(block, row, *key++, builder);
  }

  void parseRow(RowBlock& block, Row row, KeyCode key, RecordBuilder& builder) {
    const auto [moment, dayInUtc] = timeMemo_.get(block.raw(row, timeColumn_), [&] { return readTime(block, row); });
    RecordType type = RecordType::Upsert;
    if (const auto column = columns_->type) {
      type = typeMemo_.get(block.raw(row, *column), [&] { return readType(block, row, *column); });
    }
    if (isSoftDeleted(block, row, *columns_)) type = RecordType::Delete;
    Record* record = builder.add(block, row, type, {moment});
    if (hasInstants_) record->setDayInUtc(dayInUtc);
    builder.keepIfKeyed(record, key, context_->schema);
  }

  std::set<Day>& days() { return days_; }
  bool hasInstants() const { return hasInstants_; }

 private:
  struct When {
    Moment moment;
    Day dayInUtc;
  };

  When readTime(RowBlock& block, Row row) {
    const std::string_view text = block.value(row, timeColumn_);
    const std::optional<ParsedTime> time = parseTime(text, context_->dateOrder);
    if (!time) block.refuse(row, timeColumn_, explainBadDate(text));
    if (time->offset && !context_->zone.isValid()) block.refuse(row, timeColumn_, zoneIsNeeded(text));
    if (time->offset && context_->keepsTimes && clock_.repeats(time->utcMicros())) {
      block.refuse(row, timeColumn_,
                   say("%1 is in the hour that the zone's clocks repeat, so versions could change places. Give "
                       "--time-zone as a fixed offset, such as +00:00.",
                       cited(text)));
    }
    const Moment moment = time->offset ? clock_.timeAt(time->utcMicros()) : time->wallClock();
    const Day day = moment.day();
    if (!day.isPlausible())
      block.refuse(row, timeColumn_, say("%1 is outside the years 1900 to 2199. Correct the date.", cited(text)));
    if (std::exchange(lastDay_, day) != day) days_.insert(day);
    hasInstants_ = hasInstants_ || time->offset;
    const Day inUtc = time->offset ? Moment(Day(0), time->utcMicros()).day() : day;
    return {context_->keepsTimes ? moment : day, inUtc};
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
  ZoneClock clock_;
  Memo<When> timeMemo_;
  Memo<RecordType> typeMemo_;
  std::set<Day> days_;
  std::optional<Day> lastDay_;
  bool hasInstants_ = false;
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

InputFile readChanges(TableReader& reader, const SourceColumns& columns, const SourceContext& context) {
  InputFile file;
  file.role = Role::Changes;
  file.orderColumns = columns.record.extra.columns().size();
  file.orderedByTime = columns.orderedByTime;
  file.dateOrder = context.dateOrder;
  const ChangeParser parser(columns, columns.time.value_or(0), context);
  for (ChangeParser& done : readRecords(reader, columns.record, context.fileNumber, parser, file, context.progress)) {
    file.days.merge(done.days());
    if (done.hasInstants()) file.zone = QString::fromUtf8(context.zone.id());
  }
  return file;
}

InputFile readDimension(TableReader& reader, const SourceColumns& columns, Role role, Day loadedOn,
                        const SourceContext& context) {
  InputFile file;
  file.role = role;
  const RecordType type = role == Role::Dump ? RecordType::Dumped : RecordType::Loaded;
  readRecords(reader, columns.record, context.fileNumber, DimensionParser{&columns, &context, loadedOn, type}, file,
              context.progress);
  return file;
}

}  // namespace zl
