#pragma once

#include "core/io/log/json/json_values.h"
#include "core/io/log/log_source.h"
#include "core/io/read/text_blocks.h"

namespace zl {

/// What some lines of a JSON log hold. Turns count from the first of them.
struct BlockContents {
  Tool tool = Tool::None;
  std::deque<RowShape> shapes;
  Buffer<LoggedRow> rows;
  std::vector<LoggedStatement> statements;
  std::map<TableName, TableTally> tables;
  QStringList notices;
  bool lacksTypes = false;
};

/// Turns messages into rows and statements. One thread uses it at a time, and what it finds in a block does not depend
/// on which blocks it has read before.
class BlockReader {
 public:
  BlockReader(const LogOptions& options, const TableFilter& isWanted, const LogFiles& files, TextStore& text);

  /// `text` is whole lines, padded for scanning. Throws UserError.
  void read(std::string_view text, TextBlocks::Block lines, std::uint32_t part);
  BlockContents& found() { return found_; }

 private:
  /// A table's columns grow as messages name more of them, since a tool may leave out what is NULL.
  struct Table {
    TableName name;
    TableTally* tally = nullptr;
    bool isWanted = false;
    std::string types;
    std::vector<JsonColumn> columns;
    const RowShape* shape = nullptr;
  };

  void take(const Message& message, LogOrigin origin);
  Table& tableOf(const Message::Facts& facts);
  void takeRow(const Message& message, std::size_t number, Table& table, const LogOrigin& origin);
  /// Each of the table's columns among these cells.
  void locate(std::span<const Cell> cells, const Message::Facts& facts, Table& table,
              std::vector<const Token*>& values);
  JsonColumn columnNamed(std::string_view name, const Message::Facts& facts, const Table& table);
  void appendValue(ByteSink& out, const Token& value, const JsonColumn& column, Tool tool, const LogOrigin& origin);

  const LogOptions* options_;
  const TableFilter* isWanted_;
  const LogFiles* files_;
  TextStore* text_;
  std::unique_ptr<MessageParser> parser_;
  ZoneClock clock_;
  std::map<std::string, JsonColumns, std::less<>> declaredBy_;

  BlockContents found_;
  std::map<std::string, Table, std::less<>> tables_;
  Table* latest_ = nullptr;
  std::vector<const Token*> values_, oldValues_;
  ByteSink image_, oldImage_;
};

}  // namespace zl
