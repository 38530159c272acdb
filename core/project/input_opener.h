#pragma once

#include <map>

#include "core/io/log/captured_log.h"
#include "core/io/read/table_reader.h"
#include "core/project/input_options.h"

namespace zl {

/// Opens the files that some options name. A file is opened once, since a pipe can be read only once.
/// Everything here throws UserError.
class InputOpener {
 public:
  InputOpener(const InputOptions& options, Progress& progress);

  const InputOptions& options() const { return *options_; }
  const ReadOptions& readOptions() const { return read_; }
  /// Lets a file with no header take these names.
  void declare(Names columns, std::size_t partitionColumns = 0);

  /// The layout of an input that will be opened later. Null if it cannot be opened yet.
  const FileLayout* peek(const QString& path, Role role);
  const FileLayout& require(const QString& path, Role role) { return (peeked_[path] = open(path, role))->layout(); }
  /// The first file of the source.
  const FileLayout* peekSource();
  const FileLayout& requireSource();
  std::unique_ptr<TableReader> open(const QString& path, Role role);
  /// Of a folder that keeps a whole copy in each partition, one copy.
  std::unique_ptr<TableReader> openCopy(const QString& path, const FolderValue& copy) const;

  /// Those of some paths that are binary or JSON logs, which are read together and not through `open`.
  static QStringList capturedAmong(const QStringList& paths);
  /// `tables` is as for readCapturedLog, and makes it count every table's rows.
  std::unique_ptr<CapturedLog> readLog(const QStringList& paths,
                                       std::map<TableName, TableTally>* tables = nullptr) const;
  /// The one that --changes names, read on first use. Null if there is none.
  CapturedLog* log();
  void releaseLog() { log_ = nullptr; }
  /// The options, with that log's primary key unless they name a key.
  InputOptions optionsKeyedFor(const Names& columns);

  /// For each of these columns, the type that its values are compared in: the first that any input declares.
  ColumnTypes comparedTypes(const Schema& schema);

 private:
  std::pair<QString, Role> firstSource() const;

  const InputOptions* options_;
  Progress* progress_;
  ReadOptions read_;
  LogOptions logOptions_;
  std::optional<std::unique_ptr<CapturedLog>> log_;

  std::map<QString, std::unique_ptr<TableReader>> peeked_;
};

/// The days of a level of folders, if all of its values are days that have been.
std::map<Day, FolderValue> copiesIn(const FileLayout& folder, std::size_t level);
/// The first such level that is named as a day is.
std::optional<std::size_t> copyLevel(const FileLayout& folder);

}  // namespace zl
