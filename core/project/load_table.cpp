#include "core/project/load_table.h"

#include <QFileInfo>
#include <bit>

#include "core/audit/infer_conventions.h"
#include "core/model/group_by_key.h"
#include "core/project/column_roles.h"

namespace zl {
namespace {

/// A few megabytes of whole keys show a table's conventions as well as all of it does.
int thinningFor(std::size_t fileSize) { return static_cast<int>(std::bit_width(fileSize >> 22)); }

KeyedRecords sampleOf(const InputFile& file, int thinning, const Schema& schema, Progress& progress) {
  using Entries = Buffer<KeyedEntry>;
  const Entries sample =
      concatenated(mapPieces<Entries>(file.entries.size(), 1 << 16, [&](Piece piece, Entries& picked) {
        std::copy_if(&file.entries[piece.begin], &file.entries[piece.end - 1] + 1, std::back_inserter(picked),
                     [&](const KeyedEntry& entry) { return entry.key.isSampled(thinning); });
      }));
  return groupByKey({sample}, schema, progress);
}

void makeEndsExclusive(RawTable& table) {
  forEachPiece(table.file.entries.size(), 1 << 16, [&](Piece piece) {
    for (std::size_t at = piece.begin; at < piece.end; ++at) {
      Moment& end = table.file.entries[at].record->interval.end;
      if (end.day().isDate()) end = end.day() + 1;
    }
  });
  for (const Day end : std::exchange(table.ends, {})) table.ends.insert(end + 1);
}

void findDays(const RawTable& table, Inputs& inputs) {
  if (table.starts.empty()) return;
  std::set<Day> days = table.starts;
  days.insert(table.ends.upper_bound(*days.begin()), table.ends.end());
  inputs.strayDays = strayDaysAmong(days);
  // A typo is in one cell. A day on which one row ends and another starts is real.
  const bool isReal = std::ranges::any_of(std::array{inputs.strayDays.first, inputs.strayDays.last}, [&](Day day) {
    return table.starts.contains(day) && table.ends.contains(day);
  });
  if (isReal || inputs.until >= inputs.strayDays.first) inputs.strayDays = {};
  inputs.tableDays = {*days.begin(), *std::prev(days.lower_bound(inputs.strayDays.first))};
  if (const std::optional<Day> day = inferBackdatedUntil(table.starts, table.ends))
    inputs.conventions.backdatedUntil = *day;
}

Schema shapeColumnsOf(const Schema& whole) {
  Schema shape;
  for (const std::size_t column : whole.key) {
    shape.key.push_back(shape.size());
    shape.names.push_back(whole.names[column]);
  }
  for (const std::size_t column : columnsFor(Purpose::Partition, whole.names)) {
    if (!whole.isKey(column)) shape.names.push_back(whole.names[column]);
  }
  return shape;
}

/// Nothing if the keys sampled leave the end date in doubt and the others were not kept.
std::optional<Inputs> tryLoading(const InputOptions& options, const TablePart& part, Progress& progress) {
  RowChoice choice{part.around};
  const TextOptions text = textOptionsOf(options);
  DelimitedReader reader(options.table.value_or(QString()), text);
  const TextLayout& layout = reader.layout();
  const TableRoles roles = findTableRoles(layout, options);
  Inputs inputs;
  inputs.schema = part.schema ? *part.schema : makeSchema(roles.dataNames, layout, options);
  if (part.shapeOnly) inputs.schema = shapeColumnsOf(inputs.schema);
  for (const std::string& name : roles.dataNames) {
    if (part.schema && !findName(part.schema->names, name))
      inputs.notices << say("%1: column %2 is in this table alone, and is not compared.", layout.path, name);
  }
  choice.thinning = thinningFor(reader.fileSize());
  if (choice.thinning == 0) choice.around.reset();
  RawTable table = readTable(reader, {locateColumns(inputs.schema, layout), roles.start, roles.end}, openEndOf(options),
                             text.dateOrder, choice, progress);

  KeyedRecords sample = sampleOf(table.file, choice.thinning, inputs.schema, progress);
  EndDateEvidence evidence = weighEndDates(sample);
  if (!options.endDate && choice.thinning > 0 && !evidence.isOverwhelming()) {
    if (choice.around) return std::nullopt;
    sample = sampleOf(table.file, 0, inputs.schema, progress);
    evidence = weighEndDates(sample);
  }
  Conventions& conventions = inputs.conventions;
  conventions.endDate = endDateOf(options).value_or(evidence.verdict());
  if (conventions.endDate == EndDate::Inclusive) makeEndsExclusive(table);
  inputs.until = parseDayOption("until", options.until);
  findDays(table, inputs);
  conventions.layout = layoutOf(options).value_or(inferLayout(sample, inputs.tableDays));
  conventions.dateStyle = table.dateStyle;
  conventions.markers = std::move(table.markers);
  conventions.startColumn = layout.columns[roles.start];
  conventions.endColumn = layout.columns[roles.end];
  inputs.loadedOn = inputs.tableDays.empty() ? Day() : inputs.tableDays.last;
  inputs.files.push_back(std::make_shared<InputFile>(std::move(table.file)));
  return inputs;
}

}  // namespace

Inputs loadTable(const InputOptions& options, const TablePart& part, Progress& progress) {
  std::optional<Inputs> inputs;
  for (TablePart wanted = part; !inputs; wanted.around.reset()) inputs = tryLoading(options, wanted, progress);
  return std::move(*inputs);
}

void addOtherTable(Inputs& inputs, InputOptions options, const QString& path, Progress& progress) {
  options.table = path;
  Inputs other = loadTable(options, {.schema = &inputs.schema}, progress);
  // No one else has seen this file yet, so it may still change.
  const auto file = std::const_pointer_cast<InputFile>(other.files.front());
  std::vector<Value>& markers = inputs.conventions.markers;
  std::map<Value, std::int32_t> known;
  for (const Value& marker : markers) known.emplace(marker, known.size());
  const auto adopt = [&](Moment& moment) {
    const Day day = moment.day();
    if (day.isDate() || day == Day::open()) return;
    const auto [place, isNew] = known.try_emplace(other.conventions.spell(day), markers.size());
    if (isNew) markers.push_back(place->first);
    moment = day.isOpen() ? Day::open(place->second) : Day::unreadable(place->second);
  };
  for (const KeyedEntry& entry : file->entries) {
    entry.record->type = RecordType::Other;
    entry.record->file = static_cast<std::uint32_t>(inputs.files.size());
    adopt(entry.record->interval.start);
    adopt(entry.record->interval.end);
  }
  file->role = Role::OtherTable;
  inputs.files.push_back(file);
  inputs.notices += other.notices;
  if (other.conventions.summary() != inputs.conventions.summary()) {
    inputs.notices << say("%1 is %2. Rows are compared by the days that they are valid on.", path,
                          other.conventions.summary());
  }
}

}  // namespace zl
