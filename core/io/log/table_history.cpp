#include "core/io/log/table_history.h"

#include "core/base/words.h"

namespace zl {
namespace {

using Kind = Statement::Kind;

template <class Value>
const Value* valueAt(const std::vector<std::pair<std::size_t, Value>>& steps, std::size_t turn) {
  const auto next = std::ranges::upper_bound(steps, turn, {}, &std::pair<std::size_t, Value>::first);
  return next == steps.begin() ? nullptr : &std::prev(next)->second;
}

}  // namespace

const TableDefinition& TableHistory::Life::definitionAt(std::size_t turn) const {
  static const TableDefinition unknown;
  const TableDefinition* found = valueAt(definitions, turn);
  return found ? *found : unknown;
}

TableHistory::TableHistory(const LogContents& log, const TableFilter& isWanted, const LogOptions& options)
    : log_(&log), isWanted_(isWanted) {
  for (std::size_t index = 0; index < log.statements.size(); ++index) follow(index);
  for (const auto& [name, tally] : log.tables) current(name);

  std::multimap<std::size_t, Life*> inOrder;
  for (Life& life : lives_) {
    if (!life.isCreatedInLog) defineAtStart(life, options);
    for (const std::size_t index : life.statements) inOrder.emplace(index, &life);
  }
  for (const auto& [index, life] : inOrder) define(index, *life);
}

TableHistory::Life* TableHistory::lifeAt(const TableName& name, std::size_t turn) const {
  const auto bearers = bearers_.find(name);
  Life* const* found = bearers == bearers_.end() ? nullptr : valueAt(bearers->second, turn);
  return found ? *found : nullptr;
}

const TableHistory::Life* TableHistory::ourLife(const TableName& name, std::size_t turn) const {
  const Life* life = lifeAt(name, turn);
  return life && life->isEverOurs() && turn <= life->until ? life : nullptr;
}

TableHistory::Life* TableHistory::current(const TableName& name) {
  if (!bearers_.contains(name)) bind(name, &lives_.emplace_back(), 0);
  return bearers_[name].back().second;
}

void TableHistory::bind(const TableName& name, Life* life, std::size_t turn) {
  const bool isFirstBearer = !bearers_.contains(name);
  // Rows that come before a CREATE TABLE that the log repeats, as a JSON log may, are of the same table.
  bearers_[name].emplace_back(isFirstBearer && life->isCreatedInLog ? 0 : turn, life);
  life->names.push_back(name);
  if (!isWanted_(name)) return;
  if (life->isEverOurs()) {
    life->until = never;
    return;
  }
  life->shard = shards_.try_emplace(name, shards_.size()).first->second;
  // A table that takes a name which none had before is the same table as ever.
  life->from = isFirstBearer && !life->isCreatedInLog ? 0 : turn;
}

void TableHistory::release(const TableName& name, std::size_t index) {
  Life* life = current(name);
  if (life && isWanted_(name)) life->until = index;
  bearers_[name].emplace_back(index + 1, nullptr);
}

void TableHistory::follow(std::size_t index) {
  const Statement& statement = log_->statements[index];
  const TableName& name = statement.table;
  if (statement.kind == Kind::Incident) return;
  if (statement.kind == Kind::DropDatabase) {
    const auto isInIt = [&](const TableName& other) { return other == TableName{name.database, other.table}; };
    for (const auto& [other, tally] : log_->tables) {
      if (isInIt(other)) current(other);
    }
    for (const auto& [other, bearers] : bearers_) {
      if (isInIt(other)) release(other, index);
    }
    return;
  }
  const bool creates = statement.kind == Kind::Create || statement.kind == Kind::CreateLike;
  if (statement.kind == Kind::CreateLike) current(statement.other);
  if (creates && (bearers_.contains(name) || statement.isConditional) && current(name)) return;

  Life* life = creates ? &lives_.emplace_back(Life{.isCreatedInLog = true}) : current(name);
  if (!life) return;
  life->statements.push_back(index);
  if (creates) bind(name, life, index + 1);
  if (statement.kind == Kind::Drop || statement.kind == Kind::Rename) release(name, index);
  if (statement.kind == Kind::Rename) bind(statement.other, life, index + 1);
}

void TableHistory::defineAtStart(Life& life, const LogOptions& options) const {
  const DeclaredTable* declared = options.declarationOf(life.names.front(), life.from == 0);
  if (!declared) return;
  std::map<std::size_t, const Statement*> byIndex;
  for (const Life& other : lives_) {
    const bool succeedsIt = life.from == 0 && other.isEverOurs() && other.shard == life.shard;
    if (&other != &life && !succeedsIt) continue;
    for (const std::size_t index : other.statements) {
      if (!log_->statements[index].changes.empty() && index < other.until) byIndex[index] = &log_->statements[index];
    }
  }
  std::vector<const Statement*> alters;
  for (const auto& [index, alter] : byIndex) alters.push_back(alter);
  if (std::optional<TableDefinition> start = definitionBefore(alters, TableDefinition::of(*declared))) {
    life.definitions.emplace_back(0, std::move(*start));
  } else {
    life.misfit =
        say("the schema is from after an ALTER TABLE that may have moved a column. Give --schema the CREATE TABLE as "
            "it was when the log began.");
  }
}

void TableHistory::define(std::size_t index, Life& life) const {
  const LoggedStatement& statement = log_->statements[index];
  TableDefinition next = life.definitionAt(index);
  if (statement.kind == Kind::Create) {
    next = TableDefinition::of(statement.definition);
  } else if (const Life* model = statement.kind == Kind::CreateLike ? lifeAt(statement.other, index) : nullptr) {
    next = model->definitionAt(index);
  } else if (statement.kind != Kind::Alter || next.columns.empty()) {
    return;
  } else if (const std::optional<std::string> column = next.apply(statement)) {
    life.misfit =
        say("the ALTER TABLE at %1 does not fit the schema, in column %2. Give --schema the CREATE TABLE as it "
            "was when the log began.",
            log_->files.placeOf(statement.origin).text(), cited(*column));
    life.definitions.clear();
    return;
  }
  life.definitions.emplace_back(index + 1, std::move(next));
}

}  // namespace zl
