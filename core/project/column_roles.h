#pragma once

#include "core/io/source_reader.h"
#include "core/io/table_reader.h"
#include "core/project/input_options.h"

// Decides what each column is for, from the options or else from its name. Where there is no one clear candidate,
// these throw a UserError that names the option to give.
namespace zl {

/// A log's columns that are not data.
struct LogRoles {
  std::size_t time = 0;
  std::optional<std::size_t> type;
  Columns order;
  bool orderedByTime = false;
  /// All but the type and recognised bookkeeping.
  Names dataNames;
};

struct TableRoles {
  std::size_t start = 0;
  std::size_t end = 0;
  Names dataNames;
};

/// `knownData` are the dimension's or the table's columns, if there is one.
LogRoles findLogRoles(const TextLayout& log, const Names& knownData, const InputOptions& options);
TableRoles findTableRoles(const TextLayout& table, const InputOptions& options);

/// `origin` is the file that the names come from.
Schema makeSchema(Names names, const TextLayout& origin, const InputOptions& options);

/// Columns in `mayLack` are NULL if the file does not have them.
RecordColumns locateColumns(const Schema& schema, const TextLayout& file, const Columns& mayLack = {});
std::optional<SoftDelete> locateSoftDelete(const TextLayout& file, const InputOptions& options, bool required);

/// What a file seems to be, from its header and first rows.
Role guessRole(const TextLayout& file);

}  // namespace zl
