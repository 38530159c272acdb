#pragma once

#include <optional>

#include "core/io/write/row_stream.h"
#include "core/model/table_columns.h"
#include "core/project/filter.h"

namespace zl {

enum class RowKind : std::uint8_t { Table, Staging, Snapshot, DayChanges, AllChanges, TableDiff, LogDiff };

struct RowQuery {
  RowKind kind = RowKind::Table;
  StepIndex cursor = 0;
  Day asOf;
  Filter filter;
};

/// Rows to look at, sort, copy or export. It keeps its workspace alive.
class RowList {
 public:
  /// A row of the workspace's history, in a quarter of the room that it would take as a ListedRow.
  struct Written {
    RowId row;
    KeyIndex key;
  };

  RowList(SharedWorkspace workspace, RowKind kind, ListedRows rows);
  /// The rows that the step at `cursor` staged or wrote are marked as Side::After.
  RowList(SharedWorkspace workspace, RowKind kind, Buffer<Written> rows, StepIndex cursor);

  const SharedWorkspace& workspace() const { return workspace_; }
  std::size_t size() const { return rows_.size() + written_.size(); }
  ListedRow at(std::size_t number) const;
  /// The number of the key's first row, or `size`.
  std::size_t find(KeyIndex key) const;
  bool listsChanges() const;

  /// The data columns, with a sign before them for a diff, and dates or a change's details after.
  const std::vector<std::string>& columns() const { return columns_; }
  std::size_t firstDataColumn() const { return kind_ == RowKind::TableDiff || kind_ == RowKind::LogDiff ? 1 : 0; }
  /// Appends one row's columns as an image.
  void appendRow(std::size_t number, ByteSink& out) const;

  /// Numbers sort as numbers, before any text.
  void sortBy(std::size_t column, bool descending, Progress& progress);
  /// It borrows this list.
  RowStream stream() const;

 private:
  SharedWorkspace workspace_;
  RowKind kind_;
  /// One of these two is empty.
  ListedRows rows_;
  Buffer<Written> written_;
  StepIndex cursor_ = 0;
  std::vector<std::string> columns_;
  ColumnTypes types_;
  TableColumns table_;
  DayFields times_;
};

/// For the kinds that are not diffs.
RowList listRows(const SharedWorkspace& workspace, const RowQuery& query, Progress& progress);

}  // namespace zl
