#pragma once

#include <set>

#include "core/io/log/captured_log.h"
#include "core/io/log/table_history.h"

namespace zl {

/// Gathers the columns that our table has at any time. A renamed column stays one column, under its latest name,
/// unless either name also stands for another column. Then its values move from the one name to the other.
class LogColumns {
 public:
  LogColumns(const TableHistory& history, const LogContents& log, const QTimeZone& zone);

  /// What this statement of the log does to every row of that table.
  std::vector<ColumnEffect> effectsOf(const TableHistory::Life& life, std::size_t index) const;
  /// Call it for the rows' shapes in their order.
  void meet(const RowShape& shape);
  void describe(CapturedLog& log);

 private:
  struct Clause {
    std::uint32_t shard;
    std::size_t index;
    const ColumnChange* change;
  };

  bool isPlainRename(const Clause& rename) const;
  QString latestName(std::string_view name) const;
  /// The column's kind in the table's last row before that statement.
  ColumnDefinition::Kind loggedKind(const TableHistory::Life& life, std::size_t index, std::string_view name) const;
  /// Returns its place. A new column goes in at `place`.
  std::size_t include(const ColumnDefinition& definition, std::size_t place);

  const TableHistory* history_;
  const LogContents* log_;
  QTimeZone zone_;
  std::vector<Clause> clauses_;
  std::vector<const ColumnChange*> renames_;
  const TableDefinition* first_ = nullptr;
  std::set<const RowShape*> met_;
  std::vector<LogColumn> columns_;
  /// Each column's latest name, folded.
  QStringList identities_;
  Names key_;
};

}  // namespace zl
