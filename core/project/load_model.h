#pragma once

#include "core/modelling/surrogate_keys.h"
#include "core/project/input_options.h"

namespace zl {

// Everything here throws UserError and Cancelled.

struct RelationRequest {
  QString path;
  /// For a lookup: its key, whatever the options say.
  std::optional<QString> key;
  /// The key, if the options name none, nothing has a usual name, and the table has these columns.
  std::optional<QString> likelyKey;
  /// Failing that too, the first column will do, since the result does not depend on the key.
  bool needsNoKey = false;
};

/// Whether a file has a start and an end column.
bool holdsHistory(const FileLayout& file, const InputOptions& reading);
/// The options that open a table by itself.
InputOptions optionsFor(const RelationRequest& request, const FileLayout& file, const InputOptions& reading);

/// Tables that belong together. One whose rows do not show whether its ends are inclusive follows the others.
std::vector<SharedRelation> loadRelations(const std::vector<RelationRequest>& requests, const InputOptions& reading,
                                          QStringList& notices, Progress& progress);

std::shared_ptr<TableReader> openPlain(const QString& path, const InputOptions& reading);
Facts openFacts(const QString& path, const QString& key, const std::optional<QString>& date,
                const InputOptions& reading);
/// docs/modelling.md has the forms that it may take.
SameEntities readSameEntities(const QString& path, const std::vector<NamedRelation>& sources,
                              const InputOptions& reading);

}  // namespace zl
