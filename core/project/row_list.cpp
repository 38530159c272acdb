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

}  // namespace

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

bool RowList::listsChanges() const {
  return kind_ == RowKind::DayChanges || kind_ == RowKind::AllChanges || kind_ == RowKind::LogDiff;
}

void RowList::appendRow(std::size_t number, ByteSink& out) const {
  const ListedRow& listed = rows_[number];
  if (firstDataColumn() > 0) out.append(listed.side == Side::Before ? "removed," : "added,");
  if (!listsChanges() && kind_ != RowKind::Snapshot) return table_.append(out, listed.row);
  out.append(listed.row.image());
  if (!listsChanges()) return;
  out.append(',');
  out.append(wordFor(listed.row.record->type));
  times_.append(out, listed.row.interval.start);
}

void RowList::sortBy(std::size_t column, bool descending, Progress& progress) {
  Buffer<SortCell> cells(rows_.size());
  const auto texts = mapPieces<ByteSink>(rows_.size(), 1 << 14, [&](Piece piece, ByteSink& text) {
    progress.stopIfCancelled();
    ByteSink line;
    std::vector<std::size_t> ends{0};
    for (std::size_t row = piece.begin; row < piece.end; ++row) {
      if (row + 12 < piece.end) prefetchRecord(rows_[row + 12].row.record);
      line.clear();
      appendRow(row, line);
      text.append(fieldAt(line.view(), column));
      ends.push_back(text.size());
    }
    for (std::size_t at = 0; at + 1 < ends.size(); ++at) {
      cells[piece.begin + at] = sortCell(text.view().substr(ends[at], ends[at + 1] - ends[at]), piece.begin + at);
    }
  });
  parallelSort(cells, [&](const SortCell& a, const SortCell& b) {
    progress.stopIfCancelled();
    return descending ? b < a : a < b;
  });
  ListedRows sorted(rows_.size());
  std::ranges::transform(cells, sorted.begin(), [&](const SortCell& cell) { return rows_[cell.row]; });
  rows_ = std::move(sorted);
}

RowStream RowList::stream() const {
  return {firstDataColumn() > 0 ? "diff" : "rows_shown", columns_, types_, rows_.size(),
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
  const Edition& edition = workspace->editionAt(query.cursor);
  const TextSearch search(*workspace->dataset, query.filter.text);
  const auto listPiece = [&](Piece piece, ListedRows& found) {
    progress.stopIfCancelled();
    std::vector<RowId> rows;
    for (auto key = static_cast<KeyIndex>(piece.begin); key < piece.end; ++key) {
      if (!search.matches(key)) continue;
      if (query.kind == RowKind::DayChanges || query.kind == RowKind::AllChanges) {
        const Records all = edition.changes.visit(key);
        for (const Record* change :
             query.kind == RowKind::AllChanges ? all : changesOn(all, history.jobAt(query.cursor).day)) {
          if (change->type != RecordType::Loaded) found.push_back({{change, change->interval}, key, Side::Both});
        }
        continue;
      }
      if (query.kind == RowKind::Staging) {
        history.stagedRows(key, query.cursor, rows);
      } else {
        history.tableRows(key, query.cursor, rows);
      }
      for (const RowId row : rows) {
        const Version version = history.version(row);
        if (query.kind == RowKind::Snapshot && !version.interval.contains(query.asOf)) continue;
        const bool fresh = query.kind == RowKind::Staging ? history.rows[row].staged == query.cursor
                                                          : query.cursor > 0 && history.writtenAt(row) == query.cursor;
        if (query.filter.admits(version, workspace->dataset->conventions))
          found.push_back({version, key, fresh ? Side::After : Side::Both});
      }
    }
  };
  return {workspace, query.kind,
          concatenated(mapPieces<ListedRows>(workspace->dataset->keyCount(), keysPerPiece, listPiece))};
}

}  // namespace zl
