#pragma once

#include "core/base/error.h"
#include "core/io/write/row_stream.h"
#include "core/project/workspace.h"

namespace zl {

/// A fault in the query itself.
class QueryError : public UserError {
 public:
  QueryError(const QString& message, qsizetype position) : UserError(message), position_(position) {}
  /// In letters from the query's start, or -1.
  qsizetype position() const { return position_; }

 private:
  qsizetype position_;
};

struct QueryResult {
  Names columns;
  ByteSink images;
  Buffer<std::size_t> ends;
  /// Those of user_link that it read, if it read that table at all.
  std::optional<std::set<PartitionId>> partitions;

  Image row(std::size_t number) const {
    const std::size_t begin = number == 0 ? 0 : ends[number - 1];
    return images.view().substr(begin, ends[number] - begin);
  }
};

/// Runs one SELECT over user_link, user_link_tmp, user_binlog, user_dim and findings as they are after `cursor`. It can
/// change nothing, and touches no file. Throws QueryError and Cancelled.
QueryResult runQuery(const Workspace& workspace, StepIndex cursor, const QString& sql, Progress& progress);

RowStream streamOf(std::shared_ptr<const QueryResult> result);

struct ReadyQuery {
  QString title;
  QString sql;
};
std::vector<ReadyQuery> readyQueries(const Dataset& dataset, Day asOf);

}  // namespace zl
