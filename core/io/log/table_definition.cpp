#include "core/io/log/table_definition.h"

#include <ranges>

#include "core/base/words.h"
#include "core/io/log/server_text.h"

namespace zl {
namespace {

using Change = ColumnChange::Kind;

template <class List>
auto findColumn(List& columns, std::string_view name) {
  return std::ranges::find_if(columns, [wanted = toText(name)](const ColumnDefinition& column) {
    return wanted.compare(toText(column.name), Qt::CaseInsensitive) == 0;
  });
}

/// Whether the clause would change nothing, which shows that the definition was saved after it.
bool hasAlready(const TableDefinition& saved, const ColumnChange& change) {
  const auto found = findColumn(saved.columns, change.column.name);
  if (change.kind != Change::Redefine || found == saved.columns.end()) return false;
  if (const std::optional<std::string>& after = change.column.after) {
    const auto previous = findColumn(saved.columns, *after);
    if (after->empty() ? found != saved.columns.begin() : previous == saved.columns.end() || previous + 1 != found)
      return false;
  }
  const auto essence = [](const ColumnDefinition& column) {
    ByteSink usual;
    appendDefault(usual, column, {});
    return std::tuple(column.kind, column.size, column.length, column.scale, column.isUnsigned, column.labels,
                      column.isNullable, column.comment, std::string(usual.view()));
  };
  return essence(*found) == essence(change.column);
}

/// Leaves the earlier type of each redefined column to the rows' own layout. False if its earlier place is lost.
bool forgetLaterTypes(const std::vector<const Statement*>& alters, const TableDefinition& saved,
                      TableDefinition& start) {
  for (const Statement* alter : alters) {
    for (const ColumnChange& change : alter->changes) {
      const auto column = findColumn(start.columns, change.name);

      if (column == start.columns.end() || !hasAlready(saved, change)) continue;
      if (change.column.after) return false;
      column->labels.clear();
      if (column->kind != ColumnDefinition::Kind::Binary) column->kind = ColumnDefinition::Kind::Unknown;
    }
  }
  return true;
}

/// Nothing for a statement that drops a column, since it does not say where that was.
std::optional<Statement> undoing(const Statement& alter) {
  Statement undo{Statement::Kind::Alter};
  for (const ColumnChange& change : alter.changes) {
    if (change.kind == Change::Drop) return std::nullopt;
    undo.changes.push_back(
        {change.kind == Change::Add ? Change::Drop : Change::Rename, change.column.name, {change.name}});
  }
  return undo;
}

/// Puts an added or redefined column in its place. Returns a name that does not fit.
std::optional<std::string> place(const ColumnChange& change, const std::string& charset, ColumnDefinitions& columns) {
  ColumnDefinition column = change.column;
  std::optional<std::string> after = std::exchange(column.after, std::nullopt);
  if (column.charset.empty()) column.charset = charset;
  auto at = findColumn(columns, column.name);
  if ((at == columns.end()) != (change.kind == Change::Add))
    return change.isConditional ? std::nullopt : std::optional(column.name);
  if (at != columns.end()) at = columns.erase(at);
  if (after) {
    at = after->empty() ? columns.begin() : findColumn(columns, *after);
    if (!after->empty() && at == columns.end()) return after;
    if (!after->empty()) ++at;
  }
  columns.insert(at, std::move(column));
  return std::nullopt;
}

}  // namespace

const ColumnDefinition* TableDefinition::find(std::string_view name) const {
  const auto found = findColumn(columns, name);
  return found == columns.end() ? nullptr : &*found;
}

// The server reads every old name before it gives any new one, so one statement can swap two names.
std::optional<std::string> TableDefinition::apply(const Statement& alter) {
  if (!alter.definition.charset.empty()) charset = alter.definition.charset;
  ColumnDefinitions next = columns;
  std::vector<bool> isDropped(columns.size());
  Names nextKey = key;
  for (const ColumnChange& change : alter.changes) {
    if (change.kind == Change::Add) continue;
    const auto place = static_cast<std::size_t>(findColumn(columns, change.name) - columns.begin());
    if (place == columns.size() && change.isConditional) continue;
    if (place == columns.size()) return change.name;
    if (const std::optional<std::size_t> part = findName(key, change.name)) nextKey[*part] = change.column.name;
    next[place].name = change.column.name;
    isDropped[place] = change.kind == Change::Drop;
    if (change.kind != Change::SetDefault) continue;
    next[place].defaultKind = change.column.defaultKind;
    next[place].defaultText = change.column.defaultText;
  }
  columns.clear();
  for (std::size_t place = 0; place < next.size(); ++place) {
    if (alter.convertsText) next[place].charset = charset;
    if (!isDropped[place]) columns.push_back(std::move(next[place]));
  }
  key = alter.definition.key.empty() ? nextKey : alter.definition.key;
  for (const ColumnChange& change : alter.changes) {
    if (change.kind != Change::Add && change.kind != Change::Redefine) continue;
    if (std::optional<std::string> misfit = place(change, charset, columns)) return misfit;
  }
  return std::nullopt;
}

std::optional<TableDefinition> definitionBefore(const std::vector<const Statement*>& alters,
                                                const TableDefinition& saved) {
  for (std::size_t past = 0; past <= alters.size(); ++past) {
    TableDefinition start = saved;
    const bool isUndone =
        std::ranges::all_of(std::span(alters).first(past) | std::views::reverse, [&](const auto* alter) {
          const std::optional<Statement> undo = undoing(*alter);
          return undo && !start.apply(*undo);
        });
    TableDefinition end = start;
    if (isUndone && std::ranges::none_of(alters, [&](const auto* alter) { return end.apply(*alter).has_value(); }))
      return forgetLaterTypes(alters, saved, start) ? std::optional(start) : std::nullopt;
  }
  return saved;
}

}  // namespace zl
