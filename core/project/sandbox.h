#pragma once

#include "core/project/workspace.h"

namespace zl {

/// A change as a user writes it.
struct ChangeDraft {
  RecordType type = RecordType::Update;
  Moment when;
  /// One for each data column.
  std::vector<Value> values;
};

ChangeDraft draftOf(const Dataset& dataset, const Record& change);
/// What would most likely happen next on that day: an update of a live key, the return of a deleted one, or, with no
/// key, the insert of a new one.
ChangeDraft suggestChange(const Dataset& dataset, std::optional<KeyIndex> key, Day day);
/// The days on which a change may be put.
DayRange editableDays(const Dataset& dataset);

/// Both together replace or move a change.
struct LogEdit {
  std::optional<ChangeDraft> removed;
  std::optional<ChangeDraft> added;
};

struct EditedLog {
  SharedWorkspace workspace;
  /// Null if the edit added none.
  const Record* added = nullptr;
  KeyIndex key = 0;
};

/// The jobs still to come after `cursor` see the edit. Days that have run become stale. No file is touched.
/// Throws UserError and Cancelled.
EditedLog editLog(const Workspace& workspace, StepIndex cursor, const LogEdit& edit, Progress& progress);

/// What holds the latest edits, if there are any.
std::shared_ptr<const InputFile> latestEdits(const Inputs& inputs);

}  // namespace zl
