#include "core/project/load.h"

#include "core/audit/infer_pairing.h"
#include "core/base/error.h"
#include "core/engine/assemble.h"
#include "core/project/column_roles.h"
#include "core/project/file/project_file.h"
#include "core/project/load_source.h"
#include "core/project/load_table.h"

namespace zl {
namespace {

Conventions givenConventions(const InputOptions& options) {
  Conventions conventions;
  conventions.grain = grainOf(options).value_or(Grain::Day);
  conventions.layout = layoutAt(conventions.grain, layoutOf(options), Layout::Monthly);
  conventions.endDate = endDateOf(options).value_or(conventions.endDate);
  if (conventions.isInstant()) conventions.tick = 1;
  conventions.markers = {openEndOf(options).value_or(conventions.isInstant() ? "9999-12-31 00:00:00" : "9999-12-31")};
  if (options.startColumn) conventions.startColumn = options.startColumn->toStdString();
  if (options.endColumn) conventions.endColumn = options.endColumn->toStdString();
  conventions.partition(partitionByOf(options).value_or(PartitionBy::StartAndEnd));
  return conventions;
}

}  // namespace

Inputs inputsOf(const Dataset& dataset) {
  Inputs inputs = static_cast<const Inputs&>(dataset);
  inputs.pairing.derived.clear();
  return inputs;
}

Dataset datasetOf(Inputs inputs, const InputOptions& options, Progress& progress) {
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

Dataset loadDataset(const InputOptions& options, Progress& progress) {
  if (options.project) return projectDataset(options, progress);
  if (!options.corrected.isEmpty() && options.changes.isEmpty())
    throw UserError(say("--corrected replaces some days of a log. Give that log with --changes."));
  if (!options.snapshots.isEmpty() && !options.changes.isEmpty())
    throw UserError(say("Give --changes or --snapshots, not both. To check a log against a later copy, use --verify."));
  if (!options.hasSource() && !options.table)
    throw UserError(say("There is nothing to read. Give a log with --changes."));
  if (options.verify && !options.hasSource())
    throw UserError(say("--verify checks a log. Give that log with --changes."));

  InputOpener opener(options, progress);
  Inputs inputs;
  inputs.conventions = givenConventions(options);
  if (options.table) {
    // A captured log has a say in how the table's values are read.
    opener.log();
    inputs = loadTable(opener, *options.table, {}, progress);
  }
  if (options.hasSource()) addSource(inputs, opener, progress);
  if (options.otherTable) addOtherTable(inputs, opener, *options.otherTable, progress);
  return datasetOf(std::move(inputs), options, progress);
}

Dataset loadTablePart(const InputOptions& options, const TablePart& part, Progress& progress) {
  if (options.project) return projectDataset(options, progress);
  InputOpener opener(options, progress);
  return datasetOf(loadTable(opener, options.table.value_or(QString()), part, progress), options, progress);
}

Dataset withOtherTable(const Dataset& dataset, const InputOptions& options, const QString& path, Progress& progress) {
  Inputs inputs = inputsOf(dataset);
  InputOptions withoutLog = options;
  withoutLog.changes.removeIf(isCapturedLog);
  InputOpener opener(withoutLog, progress);
  addOtherTable(inputs, opener, path, progress);
  return datasetOf(std::move(inputs), options, progress);
}

Dataset withCorrection(const Dataset& dataset, const InputOptions& options, const QStringList& paths,
                       Progress& progress) {
  if (!dataset.has(Role::Changes)) throw UserError(say("There is no log to correct. Open one first."));
  Inputs inputs = inputsOf(dataset);
  InputOpener opener(options, progress);
  addCorrection(inputs, opener, paths, dataset.editions.size(), progress);
  return datasetOf(std::move(inputs), options, progress);
}

}  // namespace zl
