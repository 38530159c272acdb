#pragma once

#include "core/io/log/log_source.h"
#include "core/io/log/table_definition.h"

namespace zl {

/// Follows every table through a log's statements, by what it is rather than by what it is called. A `turn` is a
/// point of the log: how many statements came before it. It borrows the log.
class TableHistory {
 public:
  static constexpr std::size_t never = -1;

  /// One table, from its creation to its drop.
  struct Life {
    std::vector<TableName> names;
    /// The statements that are about it.
    std::vector<std::size_t> statements;
    bool isCreatedInLog = false;
    /// It has a wanted name from this turn on, and until the statement `until`.
    std::size_t from = never;
    std::size_t until = never;
    /// Tables that have one name in turn are one shard.
    std::uint32_t shard = 0;
    /// From each turn on. One without columns is unknown, and `misfit` may say why.
    std::vector<std::pair<std::size_t, TableDefinition>> definitions;
    QString misfit;

    bool isEverOurs() const { return from != never; }
    const TableDefinition& definitionAt(std::size_t turn) const;
  };

  TableHistory(const LogContents& log, const TableFilter& isWanted, const LogOptions& options);

  const std::deque<Life>& lives() const { return lives_; }
  std::size_t shardCount() const { return shards_.size(); }
  /// Null unless the rows of the table that had this name then are ours, or will be after a swap.
  const Life* ourLife(const TableName& name, std::size_t turn) const;

 private:
  void follow(std::size_t index);
  /// The table that has this name now. One that the log has not mentioned yet is taken to have been there all along.
  Life* current(const TableName& name);
  void bind(const TableName& name, Life* life, std::size_t turn);
  void release(const TableName& name, std::size_t index);
  void defineAtStart(Life& life, const LogOptions& options) const;
  void define(std::size_t index, Life& life) const;
  Life* lifeAt(const TableName& name, std::size_t turn) const;

  const LogContents* log_;
  TableFilter isWanted_;
  std::deque<Life> lives_;
  std::map<TableName, std::vector<std::pair<std::size_t, Life*>>> bearers_;
  std::map<TableName, std::uint32_t> shards_;
};

}  // namespace zl
