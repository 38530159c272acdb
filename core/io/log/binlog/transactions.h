#pragma once

#include <absl/container/flat_hash_map.h>

#include "core/io/log/binlog/events.h"
#include "core/io/log/binlog/table_map.h"

namespace zl {

/// A row event of a wanted table, from a transaction that committed.
struct KeptEvent {
  const TableMap* map;
  /// After the table's number and the flags.
  std::string_view body;
  /// With the time of the commit.
  LogOrigin origin;
  std::uint32_t statementTime;
  std::uint32_t turn;
  EventType type;
  /// MariaDB logs a REPLACE as an update, whose minimal image leaves out the columns that go back to their defaults.
  bool isReplace;
};

/// Takes a log's events in order, and keeps what its committed transactions did. It throws Damaged and UserError.
class Transactions {
 public:
  Transactions(const TableFilter& isWanted, bool countsRows, LogContents& log);

  /// Whatever was not committed by the end of the last file never was.
  void beginFile(std::uint32_t part, Server server);
  /// `body` is the event without its header and checksum.
  void take(const Event& event, std::string_view body);

  bool isInTransaction() const { return !open_.tallies.empty(); }
  /// They borrow from this.
  const Buffer<KeptEvent>& kept() const { return kept_; }

 private:
  struct Table {
    TableMap map;
    bool isWanted;
    TableTally* tally = nullptr;
  };
  struct Open {
    std::vector<KeptEvent> events;
    std::vector<std::pair<Table*, std::size_t>> tallies;
  };

  LogOrigin originOf(const Event& event) const;
  void begin(std::string name);
  void commit(const Event& event);
  void takeTableMap(ByteReader body);
  void takeRows(const Event& event, ByteReader body);
  bool replacesIn(const TableName& table) const;
  void takeQuery(const Event& event, ByteReader body);
  bool takeControl(const Event& event, std::string_view sql);
  void takePayload(const Event& event, std::string_view body);

  const TableFilter* isWanted_;
  bool countsRows_;
  LogContents* log_;
  TextStore* text_;
  TextStore packed_;
  std::uint32_t part_ = 0;
  Server server_ = Server::Mysql8;

  /// By the event's bytes, which every transaction repeats.
  absl::flat_hash_map<std::string_view, std::unique_ptr<Table>> tables_;
  absl::flat_hash_map<std::uint64_t, Table*> tableOfNumber_;
  std::string name_;
  /// The statement that the next rows are from, if MariaDB has told it.
  std::string annotation_;
  Open open_;
  std::map<std::string, std::pair<std::size_t, std::size_t>> savepoints_;
  std::string xaName_;
  std::map<std::string, Open> prepared_;
  /// When each table last had a statement in place of rows. One an hour tells enough.
  std::map<TableName, std::uint32_t> unloggedAt_;
  Buffer<KeptEvent> kept_;
};

}  // namespace zl
