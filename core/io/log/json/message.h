#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/record.h"

namespace zl {

enum class Tool : std::uint8_t { None, Canal, Maxwell, Debezium };

/// A JSON value. A string's text is unescaped, and any other keeps its own.
struct Token {
  enum class Kind : std::uint8_t { Null, String, Number, Boolean, Array, Object };

  Kind kind = Kind::Null;
  std::string_view text;
};

struct Cell {
  std::string_view name;
  Token value;
};

/// The rows under one of a message's keys.
struct RowList {
  std::vector<Cell> cells;
  std::vector<std::size_t> ends;

  std::size_t size() const { return ends.size(); }
  std::span<const Cell> operator[](std::size_t row) const {
    if (row >= ends.size()) return {};
    return {cells.data() + (row == 0 ? 0 : ends[row - 1]), cells.data() + ends[row]};
  }
};

/// One line of a log, in terms that all three tools share. It borrows from the line and from its parser.
struct Message {
  struct Facts {
    Tool tool = Tool::None;
    std::string_view database, table;
    /// Set for a change of rows.
    std::optional<RecordType> type;
    /// A schema change, or a statement that was logged in place of its rows.
    std::string_view sql;
    bool truncates = false;
    /// Its operation, where that is none of the above and not known to be harmless.
    std::string_view unknownOperation;
    /// In UTC.
    std::optional<std::int64_t> millis;
    std::string_view transaction;
    std::uint64_t sequence = 0;
    std::uint32_t number = 0;
    bool isIdentified = false;
    /// As JSON: Canal's mysqlType or Debezium's schema, and the list of the key's columns.
    std::string_view types, key;
  };

  Facts facts;
  /// The row as it is now, or was when deleted; and what it had before, whole or only where it differs.
  RowList rows, olds;
};

/// A line that is not JSON.
struct NotJson {
  std::string why;
};

/// One thread uses it at a time.
class MessageParser {
 public:
  MessageParser();
  ~MessageParser();

  /// The 64 bytes after `line` must be readable. The result is valid until the next call. Throws NotJson.
  const Message& parse(std::string_view line);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace zl
