#include "core/project/load_table.h"

#include <bit>

#include "core/audit/bookkeeper.h"
#include "core/audit/infer_conventions.h"
#include "core/base/error.h"
#include "core/io/partition_path.h"
#include "core/model/group_by_key.h"
#include "core/project/table_roles.h"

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

void makeEndsExclusive(RawTable& table, std::int64_t tick) {
  table.file.redate([tick](Interval dates) {
    return Interval{dates.start, dates.end.day().isDate() ? dates.end + tick : dates.end};
  });
  if (table.grain == Grain::Instant) return;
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

/// The places of another table's bookkeeping columns, if this one has them all.
Columns bookkeepingLike(const Conventions& other, const FileLayout& table) {
  Columns places;
  for (const Bookkeeping& column : other.bookkeeping) {
    const std::optional<std::size_t> place = findName(table.columns, column.name);
    if (column.isStored && !place) return {};
    if (column.isStored) places.push_back(*place);
  }
  return places;
}

/// Chooses the data columns and says where the file has them.
ZipperColumns chooseColumns(Inputs& inputs, InputOpener& opener, TableReader& reader, const TableRoles& roles,
                            const TablePart& part) {
  const FileLayout& layout = reader.layout();
  Schema& schema = inputs.schema =
      part.like ? part.like->schema : makeSchema(roles.dataNames, layout, opener.optionsKeyedFor(roles.dataNames));
  if (!part.like) schema.comparedAs = opener.comparedTypes(schema);
  for (const std::string& name : roles.dataNames) {
    if (!findName(schema.names, name))
      inputs.notices << say("%1: column %2 is in this table alone, and is not compared.", layout.path, name);
  }

  ZipperColumns columns{locateColumns(schema, layout), roles.start, roles.end};
  columns.record.extra =
      Projection(part.like ? bookkeepingLike(part.like->conventions, layout) : roles.bookkeepingPlaces);
  if (part.shapeOnly) {
    schema = {};
    columns.record.image = Projection(columns.record.key);
  }
  Columns used{roles.start, roles.end};
  for (const Projection* some : {&columns.record.image, &columns.record.extra})
    used.insert(used.end(), some->columns().begin(), some->columns().end());
  reader.restrictTo(used);
  return columns;
}

void describeColumns(Conventions& conventions, const FileLayout& layout, const TableRoles& roles, RawTable& table) {
  conventions.dateStyle = table.dateStyle;
  conventions.endStyle = table.endStyle;
  conventions.markers = std::move(table.markers);
  conventions.startColumn = layout.columns[roles.start];
  conventions.endColumn = layout.columns[roles.end];
  conventions.startType = layout.types[roles.start];
  conventions.endType = layout.types[roles.end];
  conventions.bookkeeping = roles.bookkeeping;
}

bool isJudgedByData(const Bookkeeping& column) {
  return column.kind == Bookkeeping::Kind::VersionNumber || column.kind == Bookkeeping::Kind::Hash;
}

/// Nothing if this part is too little to go by, as when the keys sampled leave the end date in doubt.
std::optional<Inputs> tryLoading(InputOpener& opener, const QString& path, TablePart part, Progress& progress) {
  const InputOptions& options = opener.options();
  std::optional<FolderValue> copy;
  const std::unique_ptr<TableReader> reader = openZipperTable(opener, path, copy);
  const TableRoles roles = findTableRoles(reader->layout(), opener.peekSource(), options);
  part.shapeOnly = part.shapeOnly && std::ranges::none_of(roles.bookkeeping, isJudgedByData);
  Inputs inputs;
  const ZipperColumns columns = chooseColumns(inputs, opener, *reader, roles, part);

  RowChoice choice{part.around, thinningFor(reader->textSize()), part.shapeOnly};
  if (choice.thinning == 0) choice.around.reset();
  RawTable table = readZipperTable(
      *reader, columns, {openEndOf(options), opener.readOptions().text.dateOrder, grainOf(options)}, choice, progress);
  if (table.hasBlankKeys) return std::nullopt;
  KeyedRecords sample = sampleOf(table.file, choice.thinning, inputs.schema, progress);
  EndDateEvidence evidence = weighEndDates(sample, table.grain);
  if (!options.endDate && choice.thinning > 0 && !evidence.isOverwhelming()) {
    if (choice.around) return std::nullopt;
    sample = sampleOf(table.file, 0, inputs.schema, progress);
    evidence = weighEndDates(sample, table.grain);
  }

  Conventions& conventions = inputs.conventions;
  conventions.grain = table.grain;
  conventions.tick = evidence.tick;
  conventions.endDate = endDateOf(options).value_or(table.endStyle ? EndDate::Inclusive : evidence.verdict());
  if (conventions.endDate == EndDate::Inclusive) makeEndsExclusive(table, conventions.tick);
  inputs.until = parseDayOption("until", options.until);
  findDays(table, inputs);
  conventions.layout =
      layoutAt(table.grain, layoutOf(options), inferLayout(sample, {inputs.tableDays.first, inputs.tableThrough()}));
  describeColumns(conventions, reader->layout(), roles, table);
  findPartitioning(conventions, reader->layout(), opener.readOptions(), options);
  if (!part.like) studyBookkeeping(conventions, inputs.schema, table.file);
  if (const QStringList empty = reader->emptyPartitions(); !empty.isEmpty())
    inputs.notices << say("Found only empty files in %1, such as %2. If rows belong there, copy them again.",
                          partitionsText(empty.size()), empty.front());
  if (copy) {
    conventions.foreignFolder = copy->column;
    inputs.notices << say("%1 keeps a whole copy for each day. Read %2; for another, give its own folder.", path,
                          partitionFolderName(*copy));
  }
  inputs.loadedOn = inputs.tableDays.empty() ? Day() : inputs.tableDays.last;
  inputs.files.push_back(std::make_shared<InputFile>(std::move(table.file)));
  return inputs;
}

}  // namespace

std::unique_ptr<TableReader> openZipperTable(InputOpener& opener, const QString& path,
                                             std::optional<FolderValue>& copy) {
  const InputOptions& options = opener.options();
  if (const FileLayout* dimension = options.dimension ? opener.peekSource() : nullptr) {
    Names names(dimension->columns.begin(),
                dimension->columns.begin() + static_cast<std::ptrdiff_t>(dimension->ownColumns()));
    names.insert(names.end(), {options.startColumn.value_or("start_date").toStdString(),
                               options.endColumn.value_or("end_date").toStdString()});
    opener.declare(names, 2);
  }
  std::unique_ptr<TableReader> reader = opener.open(path, Role::Table);
  const FileLayout& layout = reader->layout();
  for (std::size_t level = 0; level < layout.folderColumns.size(); ++level) {
    const std::map<Day, FolderValue> copies = copiesIn(layout, level);
    if (copies.empty() || columnsFor(Purpose::Day, {layout.folderColumns[level]}).empty()) continue;
    if (!findName(findTableRoles(layout, nullptr, options).dataNames, layout.folderColumns[level])) continue;
    copy = copies.rbegin()->second;
    return opener.openCopy(path, *copy);
  }
  return reader;
}

Inputs loadTable(InputOpener& opener, const QString& path, const TablePart& part, Progress& progress) {
  std::optional<Inputs> inputs;
  for (TablePart wanted = part; !inputs; wanted = {.like = part.like})
    inputs = tryLoading(opener, path, wanted, progress);
  return std::move(*inputs);
}

void addOtherTable(Inputs& inputs, InputOpener& opener, const QString& path, Progress& progress) {
  opener.declare(inputs.schema.names);
  Inputs other = loadTable(opener, path, {.like = &inputs}, progress);
  if (other.conventions.isInstant() && !inputs.conventions.isInstant())
    throw UserError(path, 0,
                    say("its versions have times of day. To compare the two tables so, give --grain instant."));
  // No one else has seen this file yet, so it may still change.
  const auto file = std::const_pointer_cast<InputFile>(other.files.front());
  std::vector<Value>& markers = inputs.conventions.markers;
  std::map<Value, std::int32_t> known;
  for (const Value& marker : markers) known.emplace(marker, known.size());
  const auto adopt = [&](Moment moment) -> Moment {
    const Day day = moment.day();
    if (day.isDate() || day == Day::open()) return moment;
    const auto [place, isNew] = known.try_emplace(other.conventions.spell(day), markers.size());
    if (isNew) markers.push_back(place->first);
    return day.isOpen() ? Day::open(place->second) : Day::unreadable(place->second);
  };
  for (const KeyedEntry& entry : file->entries) {
    entry.record->type = RecordType::Other;
    entry.record->file = static_cast<std::uint16_t>(inputs.files.size());
    entry.record->setInterval({adopt(entry.record->start), adopt(entry.record->interval().end)});
  }
  file->role = Role::OtherTable;
  inputs.files.push_back(file);
  inputs.notices += other.notices;
  other.conventions.partition(inputs.conventions.partitionBy, inputs.conventions.partitionColumns);
  if (other.conventions.summary() != inputs.conventions.summary()) {
    inputs.notices << say("%1 is %2. Rows are compared by the days that they are valid on.", path,
                          other.conventions.summary());
  }
}

}  // namespace zl
