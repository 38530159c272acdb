#pragma once

#include "core/io/write/table_output.h"
#include "core/modelling/flatten.h"
#include "core/modelling/key_registry.h"
#include "core/project/load_model.h"
#include "core/project/model_task.h"

namespace zl {

// Everything here throws UserError and Cancelled.

struct ModelOutcome {
  /// A split writes them all. Any other task writes the first, and the rest are for looking at.
  std::vector<ModelTable> tables;
  QStringList notices;
  /// A roll-up does not conform, and the first table says how.
  bool isFaulty = false;
};

RelationRequest tableRequestOf(const ModelTask& task, const QString& path);
/// The tables and lookups that it reads, in order.
std::vector<RelationRequest> requestsOf(const ModelTask& task);

/// Works out the result. Only `keys` with an update writes anything: its registry, beside `output` unless one is named.
ModelOutcome runModelTask(const ModelTask& task, const QString& output, KeyRegistry::Use use, Progress& progress);

/// Runs the task and writes its result to `output`, which is a folder for a split, and standard output if empty.
/// Returns the outcome, and adds up the rows written.
ModelOutcome writeModelTask(const ModelTask& task, const QString& output, Format format, std::size_t& rowCount,
                            Progress& progress);

/// Writes a table that has history as CSV, and returns the options that open it.
InputOptions saveForTimeline(const ModelTable& table, const QString& path, Progress& progress);

}  // namespace zl
