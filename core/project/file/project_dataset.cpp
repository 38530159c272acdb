#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/project/file/project_file.h"
#include "core/project/load.h"

namespace zl {
namespace {

/// The rows after a step, as if they had been read from a file.
InputFile tableFileOf(const Workspace& workspace, StepIndex step, const QString& path) {
  const Dataset& dataset = *workspace.dataset;
  const TableView table = workspace.history.tableAt(step);
  InputFile file{path, {}, Role::Table};
  RecordArena& memory = file.memory.emplace_back();
  Versions rows;
  ByteSink bytes;
  for (KeyIndex key = 0; key < dataset.keyCount(); ++key) {
    table(key, rows);
    const KeyCode code = dataset.schema.keyCodeOf(dataset.keys[key]->image());
    for (const Version& row : rows) {
      bytes.clear();
      bytes.append(row.image());
      for (bool isFirst = true; const Bookkeeping& column : dataset.conventions.bookkeeping) {
        if (!column.isStored) continue;
        if (!std::exchange(isFirst, false)) bytes.append(',');
        appendValue(bytes, dataset.conventions.valueIn(column, row));
      }
      const RecordHeader header{row.interval,
                                0,
                                static_cast<std::uint32_t>(file.entries.size() + 1),
                                row.record->imageSize,
                                bytes.size() - row.record->imageSize,
                                RecordType::Stored};
      file.entries.push_back({memory.add(header, bytes.view()), code});
    }
  }
  return file;
}

/// Makes room for a table, which is always the first file. Nothing else has seen these records.
void renumber(const Inputs& inputs) {
  for (const auto& file : inputs.files) {
    for (const KeyedEntry& entry : file->entries) ++entry.record->file;
    for (const Record* record : file->keyless) ++const_cast<Record*>(record)->file;
  }
}

}  // namespace

void refuseOtherInputs(InputOptions options) {
  if (options.table == options.project) options.table.reset();
  options.project = options.nullMarker = std::nullopt;
  if (const QString others = commandLineOf(options); !others.isEmpty())
    throw UserError(say("A project has its own inputs and choices, so leave out: %1", others));
}

Dataset projectDataset(const InputOptions& options, Progress& progress) {
  InputOptions given = options;
  given.corrected.clear();
  refuseOtherInputs(given);
  const QString path = options.project.value_or(QString());
  const SharedWorkspace workspace = openProject(path, progress).workspace;
  InputOptions own = workspace->options;
  Dataset dataset = *workspace->dataset;
  const JobRun& last = *std::prev(std::ranges::find(workspace->history.jobs, true, &Job::isReplay));
  if (options.table && last.kind != JobKind::Open) {
    Inputs inputs = inputsOf(dataset);
    const auto table = std::make_shared<const InputFile>(tableFileOf(*workspace, last.lastStep, path));
    if (inputs.has(Role::Table)) {
      inputs.files.front() = table;
    } else {
      renumber(inputs);
      inputs.files.insert(inputs.files.begin(), table);
      own.ids = "all";
    }
    inputs.tableDays.include({std::min(inputs.loadedOn, last.through), last.through});
    dataset = datasetOf(std::move(inputs), own, progress);
  }
  if (!options.corrected.isEmpty()) dataset = withCorrection(dataset, own, options.corrected, progress);
  if (!options.otherTable) return dataset;
  return withOtherTable(dataset, own, *options.otherTable, progress);
}

}  // namespace zl
