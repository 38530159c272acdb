#pragma once

#include "core/io/read/source_reader.h"
#include "core/io/read/zipper_reader.h"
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

/// `knownData` are the dimension's or the table's columns, if there is one.
LogRoles findLogRoles(const FileLayout& log, const Names& knownData, const InputOptions& options, Grain grain,
                      bool isSnapshots);

/// `origin` is the file that the names come from.
Schema makeSchema(Names names, const FileLayout& origin, const InputOptions& options);

/// Columns in `mayLack` are NULL if the file does not have them.
RecordColumns locateColumns(const Schema& schema, const FileLayout& file, const Columns& mayLack = {});
std::optional<SoftDelete> locateSoftDelete(const FileLayout& file, const InputOptions& options, bool required);

/// Whether a column with a usual name for it says insert, update and delete.
bool holdsChangeTypes(const FileLayout& file);

[[noreturn]] void refuseColumns(const FileLayout& file, const QString& why);
/// The places among `names` of what an option names.
std::size_t namedColumn(const Names& names, std::string_view name, const FileLayout& file, std::string_view option);
Columns namedColumns(const Names& names, const InputOptions::Text& list, const FileLayout& file,
                     std::string_view option);
/// Candidates that agree in the first rows are as good as one.
std::optional<std::size_t> onlyOne(const FileLayout& file, const Columns& candidates, std::string_view option);

}  // namespace zl
