#include "core/project/load.h"

#include "core/audit/infer_pairing.h"
#include "core/base/error.h"
#include "core/engine/assemble.h"
#include "core/model/key_order.h"
#include "core/project/column_roles.h"
#include "core/project/load_table.h"

namespace zl {
namespace {

/// pandas writes a column of integers as 7.0 once it has held a NULL, and then no key would meet its other rows.
void checkKeysAreSpelledAlike(const TextLayout& file, std::size_t keyColumn, const Inputs& earlier) {
  for (const auto& other : earlier.files) {
    if (!other || other->entries.empty() || file.preview.empty()) continue;
    const std::string_view ours = file.preview.front()[keyColumn];
    const std::string_view theirs = fieldAt(other->entries.front().record->image(), earlier.schema.key.front());
    const auto hasPoint = [](std::string_view key) {
      return key.ends_with(".0") && isInteger(key.substr(0, key.size() - 2));
    };
    if (!(hasPoint(ours) && isInteger(theirs)) && !(hasPoint(theirs) && isInteger(ours))) continue;
    throw UserError(
        file.path, 0,
        say("keys are written like %1 here but like %2 in %3, so they would never match. Export both as whole numbers.",
            cited(ours), cited(theirs), other->path));
  }
}

/// Adds a dimension and logs to some inputs.
class SourceLoader {
 public:
  SourceLoader(Inputs& inputs, const InputOptions& options, Progress& progress)
      : inputs_(&inputs), options_(&options), text_(textOptionsOf(options)), progress_(&progress) {}

  void load() {
    const std::optional<Day> loadedOn = parseDayOption("loaded-on", options_->loadedOn);
    inputs_->until = parseDayOption("until", options_->until);
    std::optional<DelimitedReader> dimension;
    const std::size_t dimensionNumber = inputs_->files.size();
    if (options_->dimension) {
      const TextLayout& layout = dimension.emplace(*options_->dimension, text_).layout();
      adopt(layout.columns, layout);
      inputs_->files.emplace_back();
    }
    // The logs come first, since they tell which day the dimension is of.
    addLogs(options_->changes, 0);
    addLogs(options_->corrected, 1);
    inputs_->loadedOnIsAssumed = !loadedOn;
    inputs_->loadedOn = loadedOn ? *loadedOn : dayBeforeLogs();
    if (inputs_->until && *inputs_->until < inputs_->loadedOn) {
      throw UserError(
          say("--until: %1 is before the load day, %2. Give a later day.", *inputs_->until, inputs_->loadedOn));
    }
    if (dimension)
      inputs_->files[dimensionNumber] = read(*dimension, Role::Dimension, inputs_->loadedOn, dimensionNumber);
    if (options_->verify) addDump(*options_->verify);
  }

  void addDump(const QString& path) {
    inputs_->dumpedOn = parseDayOption("verify-on", options_->verifyOn);
    if (!inputs_->dumpedOn)
      throw UserError(say("--verify needs the day that the dump was taken. Give it with --verify-on."));
    DelimitedReader dump(path, text_);
    inputs_->files.push_back(read(dump, Role::Dump, *inputs_->dumpedOn, inputs_->files.size()));
  }

  void addLogs(const QStringList& paths, std::size_t edition) {
    for (const QString& path : paths) {
      DelimitedReader reader(path, text_);
      const TextLayout& layout = reader.layout();
      const LogRoles roles = findLogRoles(layout, inputs_->schema.names, *options_);
      if (!hasSchema_) adopt(roles.dataNames, layout);
      SourceColumns columns{locate(layout), locateSoftDelete(layout, *options_, !inputs_->pairing.deletedColumn),
                            roles.time, roles.type, roles.orderedByTime};
      columns.record.order = Projection(roles.order);
      InputFile file = readChanges(reader, columns, context(inputs_->files.size()));
      file.edition = edition;
      inputs_->files.push_back(std::make_shared<InputFile>(std::move(file)));
      noteUnused(layout, roles, columns);
    }
  }

  void keepSchema() { hasSchema_ = true; }

 private:
  SourceContext context(std::size_t fileNumber) const {
    return {inputs_->schema, static_cast<std::uint32_t>(fileNumber), text_.dateOrder, timeZoneOf(*options_),
            *progress_};
  }

  RecordColumns locate(const TextLayout& file) const {
    RecordColumns columns = locateColumns(inputs_->schema, file, inputs_->pairing.tableOnly);
    checkKeysAreSpelledAlike(file, columns.key.front(), *inputs_);
    return columns;
  }

  /// The first source file gives the data columns, unless a table has.
  void adopt(const Names& names, const TextLayout& origin) {
    hasSchema_ = true;
    Schema& schema = inputs_->schema;
    if (options_->table) {
      TextLayout table;
      table.columns = schema.names;
      if (const std::optional<SoftDelete> flag = locateSoftDelete(table, *options_, false)) {
        inputs_->pairing.deletedColumn = flag->column;
        inputs_->pairing.deletedValues = {flag->value};
      }
      for (std::size_t column = 0; column < schema.size(); ++column) {
        if (!findName(origin.columns, schema.names[column])) inputs_->pairing.tableOnly.push_back(column);
      }
      return;
    }
    schema = makeSchema(names, origin, *options_);
    for (const std::string& name : {inputs_->conventions.startColumn, inputs_->conventions.endColumn}) {
      if (!findName(names, name)) continue;
      throw UserError(
          origin.path, origin.headerLine,
          say("it has a column %1 already. If it is a zipper table, open it with --table. Otherwise give the "
              "zipper's dates other names with --start-column and --end-column.",
              cited(name)));
    }
  }

  Day dayBeforeLogs() const {
    DayRange days;
    for (const auto& file : inputs_->files) {
      if (file && !file->days.empty()) days.include(*file->days.begin());
    }
    if (days.empty()) throw UserError(say("There is no change to tell the load day from. Give it with --loaded-on."));
    return days.first - 1;
  }

  std::shared_ptr<const InputFile> read(DelimitedReader& dimension, Role role, Day day, std::size_t number) const {
    const TextLayout& layout = dimension.layout();
    SourceColumns columns{locate(layout), locateSoftDelete(layout, *options_, false), {}, {}};
    const Columns times = columnsFor(Purpose::ModifyTime, layout.columns);
    if (role == Role::Dimension && inputs_->loadedOnIsAssumed && !times.empty()) columns.time = times.front();
    return std::make_shared<InputFile>(readDimension(dimension, columns, role, day, context(number)));
  }

  void noteUnused(const TextLayout& log, const LogRoles& roles, const SourceColumns& columns) {
    Names unused;
    for (std::size_t column = 0; column < log.columns.size(); ++column) {
      const std::string& name = log.columns[column];
      const bool hasRole = column == roles.time || std::ranges::count(roles.order, column) > 0 ||
                           (columns.softDelete && columns.softDelete->column == column);
      if (!hasRole && findName(roles.dataNames, name) && !findName(inputs_->schema.names, name)) unused.push_back(name);
    }
    if (!unused.empty())
      inputs_->notices << say("%1: left out columns that the table does not have: %2", log.path, listed(unused));
    if (!roles.type && !columns.softDelete && !options_->typeColumn) {
      inputs_->notices << say(
          "%1 has no type column, so every row is read as an insert or update, and nothing is deleted.", log.path);
    }
  }

  Inputs* inputs_;
  const InputOptions* options_;
  TextOptions text_;
  Progress* progress_;
  bool hasSchema_ = false;
};

/// The inputs as they were read, without what was concluded from them.
Inputs inputsOf(const Dataset& dataset) {
  Inputs inputs = static_cast<const Inputs&>(dataset);
  inputs.pairing.derived.clear();
  return inputs;
}

Dataset finish(Inputs inputs, const InputOptions& options, Progress& progress) {
  Dataset dataset = assemble(std::move(inputs), progress);
  if (dataset.hasSource()) {
    // The source vouches for its own days.
    if (dataset.latest().until >= dataset.strayDays.first)
      dataset.tableDays.last = std::exchange(dataset.strayDays, {}).last;
    dataset.conventions.backdatedUntil = std::min(dataset.conventions.backdatedUntil, dataset.loadedOn);
  }
  inferPairing(dataset, tableIsSampleOf(options));
  dataset.notices.removeDuplicates();
  const DayRange logged{dataset.loadedOn, dataset.latest().until};
  if (dataset.dumpedOn && !logged.contains(*dataset.dumpedOn)) {
    throw UserError(say("--verify-on: the log covers only %1. Give --until %2 if nothing changed after it.", logged,
                        *dataset.dumpedOn));
  }
  return dataset;
}

Conventions givenConventions(const InputOptions& options) {
  Conventions conventions;
  conventions.layout = layoutOf(options).value_or(conventions.layout);
  conventions.endDate = endDateOf(options).value_or(conventions.endDate);
  conventions.markers = {openEndOf(options).value_or(conventions.markers.front())};
  if (options.startColumn) conventions.startColumn = options.startColumn->toStdString();
  if (options.endColumn) conventions.endColumn = options.endColumn->toStdString();
  return conventions;
}

}  // namespace

Dataset loadDataset(const InputOptions& options, Progress& progress) {
  const bool hasSource = options.dimension || !options.changes.isEmpty();
  if (!options.corrected.isEmpty() && options.changes.isEmpty()) {
    throw UserError(say("--corrected replaces some days of a log. Give that log with --changes."));
  }
  if (!hasSource && !options.table) throw UserError(say("There is nothing to read. Give a log with --changes."));
  Inputs inputs;
  inputs.conventions = givenConventions(options);
  if (options.table) inputs = loadTable(options, {}, progress);
  if (options.verify && !hasSource) throw UserError(say("--verify checks a log. Give that log with --changes."));
  if (hasSource) SourceLoader(inputs, options, progress).load();
  if (options.otherTable) addOtherTable(inputs, options, *options.otherTable, progress);
  return finish(std::move(inputs), options, progress);
}

Dataset loadShape(const InputOptions& options, Progress& progress) {
  return finish(loadTable(options, {.shapeOnly = true}, progress), options, progress);
}

Dataset withOtherTable(const Dataset& dataset, const InputOptions& options, const QString& path, Progress& progress) {
  Inputs inputs = inputsOf(dataset);
  addOtherTable(inputs, options, path, progress);
  return finish(std::move(inputs), options, progress);
}

Dataset withCorrection(const Dataset& dataset, const InputOptions& options, const QStringList& paths,
                       Progress& progress) {
  if (!dataset.has(Role::Changes)) throw UserError(say("There is no log to correct. Open one first."));
  Inputs inputs = inputsOf(dataset);
  SourceLoader loader(inputs, options, progress);
  loader.keepSchema();
  loader.addLogs(paths, dataset.editions.size());
  return finish(std::move(inputs), options, progress);
}

InputOptions recogniseFiles(const QStringList& paths, InputOptions options) {
  for (const QString& path : paths) {
    const Role role = guessRole(DelimitedReader(path, textOptionsOf(options)).layout());
    if (role == Role::Changes) {
      options.changes << path;
      continue;
    }
    InputOptions::Text& slot = role == Role::Table ? options.table : options.dimension;
    if (slot)
      throw UserError(path, 0,
                      say("this seems to have the same role as %1. A log needs a day column, such as pt_days.", *slot));
    slot = path;
  }
  return options;
}

}  // namespace zl
