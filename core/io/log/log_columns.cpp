#include "core/io/log/log_columns.h"

#include <ranges>

#include "core/base/words.h"
#include "core/io/log/server_text.h"
#include "core/model/date_text.h"
#include "core/model/zone_clock.h"

namespace zl {
namespace {

using Change = ColumnChange::Kind;
using Kind = ColumnDefinition::Kind;
using Effect = ColumnEffect::Kind;

bool printsAlike(const ColumnDefinition& old, const ColumnDefinition& next) {
  return old.kind == next.kind && old.scale == next.scale && old.zeroFill == next.zeroFill &&
         (old.kind != Kind::Binary || old.size == next.size);
}

/// A session with a zone of its own reads the clock, and a TIMESTAMP's default, in that zone.
ColumnDefinition asAddedBy(const LoggedStatement& statement, ColumnDefinition column, const QTimeZone& zone) {
  using Default = ColumnDefinition::Default;
  if (!statement.zone.isValid()) return column;
  ZoneClock session(statement.zone);
  const std::optional<ParsedTime> stated = parseTime(column.defaultText);
  if (column.kind == Kind::DateTime && column.defaultKind == Default::Now) {
    column.defaultKind = Default::Literal;
    column.defaultText = toText(session.timeAt(statement.origin.time.micros())).toStdString();
  } else if (column.kind == Kind::Timestamp && column.defaultKind == Default::Literal && stated) {
    column.defaultText = toText(ZoneClock(zone).timeAt(session.instantOf(stated->wallClock()))).toStdString();
  }
  return column;
}

}  // namespace

LogColumns::LogColumns(const TableHistory& history, const LogContents& log, const QTimeZone& zone)
    : history_(&history), log_(&log), zone_(zone) {
  for (const TableHistory::Life& life : history.lives()) {
    if (!life.isEverOurs()) continue;
    if (!first_) first_ = &life.definitionAt(life.from);
    for (const std::size_t index : life.statements) {
      for (const ColumnChange& change : log.statements[index].changes) {
        if (index < life.until) clauses_.push_back({life.shard, index, &change});
      }
    }
  }
  std::ranges::stable_sort(clauses_, {}, &Clause::index);
  for (const Clause& clause : clauses_) {
    if (clause.change->renames() && isPlainRename(clause)) renames_.push_back(clause.change);
  }
}

bool LogColumns::isPlainRename(const Clause& rename) const {
  return std::ranges::none_of(clauses_, [&](const Clause& other) {
    const ColumnChange& change = *other.change;
    const bool frees = change.kind == Change::Drop || change.renames();
    const bool takes = change.kind == Change::Add || change.renames();
    return other.shard == rename.shard && ((frees && other.index <= rename.index &&
                                            foldedName(change.name) == foldedName(rename.change->column.name)) ||
                                           (takes && other.index >= rename.index &&
                                            foldedName(change.column.name) == foldedName(rename.change->name)));
  });
}

QString LogColumns::latestName(std::string_view name) const {
  QString latest = foldedName(name);
  for (const ColumnChange* rename : renames_) {
    if (latest == foldedName(rename->name)) latest = foldedName(rename->column.name);
  }
  return latest;
}

Kind LogColumns::loggedKind(const TableHistory::Life& life, std::size_t index, std::string_view name) const {
  const QString identity = latestName(name);
  for (const LoggedRow& row : log_->rows | std::views::reverse) {
    if (row.turn > index || history_->ourLife(row.shape->table, row.turn) != &life) continue;
    for (const ColumnDefinition& column : row.shape->columns) {
      if (latestName(column.name) == identity && (column.kind != Kind::Double || log_->tellsFloats)) return column.kind;
    }
    break;
  }
  return Kind::Unknown;
}

std::vector<ColumnEffect> LogColumns::effectsOf(const TableHistory::Life& life, std::size_t index) const {
  std::vector<ColumnEffect> effects;
  for (const ColumnChange& change : log_->statements[index].changes) {
    const ColumnDefinition& column = change.column;
    const ColumnDefinition* old = life.definitionAt(index).find(change.name);
    if (change.kind == Change::Drop) effects.push_back({Effect::Clear, column});
    const bool staysNull = column.isNullable && column.defaultKind == ColumnDefinition::Default::Implicit;
    if (change.kind == Change::Add && !staysNull && !(old && change.isConditional))
      effects.push_back({Effect::Fill,
                         asAddedBy(log_->statements[index], column, zone_),
                         {},
                         column.defaultKind != ColumnDefinition::Default::Now});
    if (change.renames() && std::ranges::count(renames_, &change) == 0) {
      effects.push_back({Effect::Clear, {change.name}});
      effects.push_back({Effect::Copy, column, change.name});
    }
    if (change.kind != Change::Redefine) continue;
    const bool keepsKind = old && old->kind == column.kind;
    if (keepsKind && printsAlike(*old, column) && old->labels == column.labels && old->isChar == column.isChar &&
        (column.isNullable || !old->isNullable))
      continue;
    Effect effect = Effect::Convert;
    if (column.kind == Kind::Double) {
      const Kind was = old && old->kind != Kind::Unknown ? old->kind : loggedKind(life, index, change.name);
      if (was == Kind::Float) effect = Effect::Widen;
      if (was == Kind::Unknown) effect = Effect::MayWiden;
    }
    const bool isExact = column.kind == Kind::Text || (keepsKind && column.kind != Kind::Float) ||
                         (effect == Effect::Widen && old && old->kind == Kind::Float && old->scale);
    effects.push_back({effect, column, {}, isExact});
  }
  // All columns are cleared before any is filled, so that one statement can reuse a name.
  std::ranges::stable_partition(effects, [](const ColumnEffect& effect) { return effect.kind == Effect::Clear; });
  return effects;
}

std::size_t LogColumns::include(const ColumnDefinition& definition, std::size_t place) {
  const QString identity = latestName(definition.name);
  if (const qsizetype known = identities_.indexOf(identity); known >= 0) {
    place = static_cast<std::size_t>(known);
  } else {
    identities_.insert(static_cast<qsizetype>(place), identity);
    columns_.insert(columns_.begin() + static_cast<std::ptrdiff_t>(place), {definition, {}, met_.size() > 1});
  }
  LogColumn& column = columns_[place];
  if (definition.kind != Kind::Unknown) {
    column.changesType =
        column.changesType || (column.definition.kind != Kind::Unknown && !printsAlike(column.definition, definition));
    column.definition = definition;
  }
  if (!findName(column.names, definition.name))
    column.names.insert(foldedName(definition.name) == identity ? column.names.begin() : column.names.end(),
                        definition.name);
  return place;
}

void LogColumns::meet(const RowShape& shape) {
  if (!met_.insert(&shape).second) return;
  for (std::size_t next = 0; const ColumnDefinition& column : shape.columns)
    next = std::max(next, include(column, next) + 1);
  if (!shape.key.empty()) key_ = shape.key;
}

void LogColumns::describe(CapturedLog& log) {
  if (met_.empty() && first_) meet({{}, first_->columns, first_->key});
  if (key_.empty() && first_) key_ = first_->key;
  for (const Clause& clause : clauses_) {
    const ColumnChange& change = *clause.change;
    const std::size_t before = columns_.size();
    const qsizetype previous =
        change.column.after ? identities_.indexOf(latestName(*change.column.after)) : std::ssize(columns_) - 1;
    const std::size_t place = include(change.column, static_cast<std::size_t>(previous + 1));
    if (change.kind == Change::Add || (change.renames() && columns_.size() > before)) columns_[place].isAdded = true;
    columns_[place].isAltered = true;
    std::string& shown = columns_[place].names.front();
    const bool respells = change.kind == Change::Redefine || change.kind == Change::Rename;
    if (respells && foldedName(shown) == foldedName(change.column.name)) shown = change.column.name;
    if (change.renames()) include({change.name}, columns_.size());
  }
  log.layout.path = log.files.paths.front();
  log.layout.format = log.format;
  log.layout.spellsByType = true;
  for (LogColumn& column : columns_) {
    column.definition.name = column.names.front();
    log.layout.columns.push_back(column.names.front());
    log.layout.types.push_back(column.changesType ? ColumnType() : columnTypeOf(column.definition));
  }
  log.columns = std::move(columns_);
  for (const std::string& name : key_) {
    if (const std::optional<std::size_t> column = log.findColumn(name)) log.key.push_back(log.layout.columns[*column]);
  }
}

}  // namespace zl
