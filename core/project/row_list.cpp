#include "core/project/row_list.h"

#include <charconv>
#include <cmath>

#include "core/base/words.h"

namespace zl {
namespace {

struct SortCell {
  /// Infinite for text.
  double number;
  std::string_view text;
  std::size_t row;

  bool operator<(const SortCell& other) const {
    return number != other.number ? number < other.number : text < other.text;
  }
};

SortCell sortCell(Field field, std::size_t row) {
  if (field == nullField) return {-HUGE_VAL, {}, row};
  double number = 0;
  const auto [rest, error] = std::from_chars(field.data(), field.data() + field.size(), number);
  const bool numeric = error == std::errc() && rest == field.data() + field.size() && std::isfinite(number);
  return {numeric ? number : HUGE_VAL, field.substr(field.starts_with('"') ? 1 : 0), row};
}

template <class Row>
std::size_t findKey(const Buffer<Row>& rows, KeyIndex key) {
  // Unless they were sorted by a column, they are in key order.
  auto first = std::ranges::lower_bound(rows, key, {}, &Row::key);
  if (first == rows.end() || first->key != key) first = std::ranges::find(rows, key, &Row::key);
  return static_cast<std::size_t>(first - rows.begin());
}

template <class Row>
void arrange(Buffer<Row>& rows, const Buffer<SortCell>& order) {
  if (rows.empty()) return;
  Buffer<Row> sorted(rows.size());
  std::ranges::transform(order, sorted.begin(), [&](const SortCell& cell) { return rows[cell.row]; });
  rows = std::move(sorted);
}

/// What `list(key, found)` finds of each key that the query's text matches.
template <class Row, class List>
Buffer<Row> listByKey(const Workspace& workspace, const RowQuery& query, Progress& progress, List list) {
  const TextSearch search(*workspace.dataset, query.filter.text);
  return concatenated(
      mapPieces<Buffer<Row>>(workspace.dataset->keyCount(), keysPerPiece, [&](Piece piece, Buffer<Row>& found) {
        progress.stopIfCancelled();
        List own = list;
        for (auto key = static_cast<KeyIndex>(piece.begin); key < piece.end; ++key) {
          if (search.matches(key)) own(key, found);
        }
      }));
}

}  // namespace

RowList::RowList(SharedWorkspace workspace, RowKind kind, Buffer<Written> rows, StepIndex cursor)
    : RowList(std::move(workspace), kind, {}) {
  written_ = std::move(rows);
  cursor_ = cursor;
}

RowList::RowList(SharedWorkspace workspace, RowKind kind, ListedRows rows)
    : workspace_(std::move(workspace)),
      kind_(kind),
      rows_(std::move(rows)),
      table_(workspace_->dataset->schema, workspace_->dataset->conventions, workspace_->days()),
      times_(workspace_->dataset->conventions, workspace_->days(), false) {
  const Schema& schema = workspace_->dataset->schema;
  const bool isTable = !listsChanges() && kind != RowKind::Snapshot;
  columns_ = isTable ? table_.names() : schema.names;
  types_ = isTable ? table_.types() : schema.types;
  if (firstDataColumn() > 0) {
    columns_.insert(columns_.begin(), unusedName("diff", columns_));
    types_.emplace(types_.begin());
  }
  if (!listsChanges()) return;
  for (const char* name : {"type", workspace_->dataset->conventions.isInstant() ? "change_time" : "pt_days"})
    columns_.push_back(unusedName(name, columns_));
  types_.resize(columns_.size());
}

ListedRow RowList::at(std::size_t number) const {
  if (written_.empty()) return rows_[number];
  const History& history = workspace_->history;
  const auto [row, key] = written_[number];
  const bool isFresh =
      kind_ == RowKind::Staging ? history.stagedAt(row) == cursor_ : cursor_ > 0 && history.writtenAt(row) == cursor_;
  return {history.version(row), key, isFresh ? Side::After : Side::Both};
}

std::size_t RowList::find(KeyIndex key) const {
  return written_.empty() ? findKey(rows_, key) : findKey(written_, key);
}

bool RowList::listsChanges() const {
  return kind_ == RowKind::DayChanges || kind_ == RowKind::AllChanges || kind_ == RowKind::LogDiff;
}

void RowList::appendRow(std::size_t number, ByteSink& out) const {
  const ListedRow listed = at(number);
  if (firstDataColumn() > 0) out.append(listed.side == Side::Before ? "removed," : "added,");
  if (!listsChanges() && kind_ != RowKind::Snapshot) return table_.append(out, listed.row);
  out.append(listed.row.image());
  if (!listsChanges()) return;
  out.append(',');
  out.append(wordFor(listed.row.record->type));
  times_.append(out, listed.row.interval.start);
}

void RowList::sortBy(std::size_t column, bool descending, Progress& progress) {
  Buffer<SortCell> cells(size());
  const auto texts = mapPieces<ByteSink>(size(), 1 << 14, [&](Piece piece, ByteSink& text) {
    progress.stopIfCancelled();
    ByteSink line;
    std::vector<std::size_t> ends{0};
    for (std::size_t row = piece.begin; row < piece.end; ++row) {
      if (row + 24 < piece.end && !written_.empty()) prefetch(&workspace_->history.rows[written_[row + 24].row]);
      if (row + 12 < piece.end) prefetchRecord(at(row + 12).row.record);
      line.clear();
      appendRow(row, line);
      text.append(fieldAt(line.view(), column));
      ends.push_back(text.size());
    }
    for (std::size_t row = piece.begin, cell = 0; row < piece.end; ++row, ++cell)
      cells[row] = sortCell(text.view().substr(ends[cell], ends[cell + 1] - ends[cell]), row);
  });
  parallelSort(cells, [&](const SortCell& a, const SortCell& b) {
    progress.stopIfCancelled();
    return descending ? b < a : a < b;
  });
  arrange(rows_, cells);
  arrange(written_, cells);
}

RowStream RowList::stream() const {
  return {firstDataColumn() > 0 ? "diff" : "rows_shown", columns_, types_, size(),
          [this](Piece piece, ByteSink* lines) {
            for (std::size_t row = piece.begin; lines && row < piece.end; ++row) {
              appendRow(row, *lines);
              lines->append('\n');
            }
            return piece.end - piece.begin;
          }};
}

RowList listRows(const SharedWorkspace& workspace, const RowQuery& query, Progress& progress) {
  const History& history = workspace->history;
  if (query.kind == RowKind::DayChanges || query.kind == RowKind::AllChanges) {
    const KeyedRecords& log = workspace->editionAt(query.cursor).changes;
    const auto listChanges = [&](KeyIndex key, ListedRows& found) {
      const Records all = log.visit(key);
      for (const Record* change :
           query.kind == RowKind::AllChanges ? all : changesOn(all, history.jobAt(query.cursor).day)) {
        if (change->type != RecordType::Loaded) found.push_back({{change, {change->start}}, key, Side::Both});
      }
    };
    return {workspace, query.kind, listByKey<ListedRow>(*workspace, query, progress, listChanges)};
  }
  const auto listWritten = [&, rows = std::vector<RowId>()](KeyIndex key, Buffer<RowList::Written>& found) mutable {
    query.kind == RowKind::Staging ? history.stagedRows(key, query.cursor, rows)
                                   : history.tableRows(key, query.cursor, rows);
    for (const RowId row : rows) {
      const Version version = history.version(row);
      if (query.kind == RowKind::Snapshot && !version.interval.contains(query.asOf)) continue;
      if (query.filter.admits(version, workspace->dataset->conventions)) found.push_back({row, key});
    }
  };
  return {workspace, query.kind, listByKey<RowList::Written>(*workspace, query, progress, listWritten), query.cursor};
}

}  // namespace zl
