#include "core/io/log/json/message.h"

#include <simdjson.h>

#include <charconv>

#include "core/model/date_text.h"

namespace zl {
namespace {

namespace json = simdjson::ondemand;

/// Most keys have no escapes, and then need no copy.
std::string_view keyOf(json::field& field) {
  const char* first = field.key().raw();
  const char* last = first;
  while (*last != '"' && *last != '\\') ++last;
  return *last == '"' ? std::string_view(first, last) : field.unescaped_key().value();
}

Token tokenOf(json::value value) {
  const auto scalar = [&](Token::Kind kind) { return Token{kind, trimmed(value.raw_json_token())}; };
  switch (value.type().value()) {
    case json::json_type::string: return {Token::Kind::String, value.get_string().value()};
    case json::json_type::number: return scalar(Token::Kind::Number);
    case json::json_type::boolean: return scalar(Token::Kind::Boolean);
    case json::json_type::array: return {Token::Kind::Array, trimmed(simdjson::to_json_string(value).value())};
    case json::json_type::object: return {Token::Kind::Object, trimmed(simdjson::to_json_string(value).value())};
    default: return {};
  }
}

template <class Number>
std::optional<Number> numberIn(std::string_view text) {
  Number number{};
  return std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc() ? std::optional(number)
                                                                                           : std::nullopt;
}

/// A message's members under the tools' own names, before it is known which tool wrote it.
struct Members {
  std::string_view type, op, isDdl, es, ts, envelopeMillis, sourceMillis, snapshot, file, position, offset, ddl, sql;
  bool hasSource = false;
  bool hasData = false;
};

class MessageReader {
 public:
  explicit MessageReader(Message& message) : message_(&message), facts_(&message.facts) {}

  void read(json::object object) {
    readMembers(object);
    if (!members_.isDdl.empty() && !members_.es.empty()) {
      interpretCanal();
    } else if (members_.hasSource && (!members_.op.empty() || !members_.ddl.empty())) {
      interpretDebezium();
    } else if (!members_.type.empty() && !facts_->database.empty() && !members_.ts.empty() &&
               (members_.hasData || !members_.sql.empty())) {
      interpretMaxwell();
    }
  }

 private:
  void readMembers(json::object object) {
    for (json::field field : object) {
      const std::string_view key = keyOf(field);
      json::value value = field.value();
      if (key == "data" || key == "after") {
        members_.hasData = readRows(value, message_->rows);
      } else if (key == "old" || key == "before") {
        readRows(value, message_->olds);
      } else if (key == "payload" || key == "source") {
        if (value.type().value() != json::json_type::object || (key == "payload" && std::exchange(isInPayload_, true)))
          continue;
        key == "source" ? readSource(value.get_object()) : readMembers(value.get_object());
      } else if (std::string_view* place = placeOf(key)) {
        *place = tokenOf(value).text;
      }
    }
  }

  std::string_view* placeOf(std::string_view key) {
    if (key == "type") return &members_.type;
    if (key == "table") return &facts_->table;
    if (key == "database" || key == "databaseName") return &facts_->database;
    if (key == "ts") return &members_.ts;
    if (key == "es") return &members_.es;
    if (key == "op") return &members_.op;
    if (key == "isDdl") return &members_.isDdl;
    if (key == "sql") return &members_.sql;
    if (key == "ddl") return &members_.ddl;
    if (key == "ts_ms") return &members_.envelopeMillis;
    if (key == "xoffset") return &members_.offset;
    if (key == "gtid" || (key == "xid" && facts_->transaction.empty())) return &facts_->transaction;
    if (key == "mysqlType" || key == "schema") return &facts_->types;
    return key == "pkNames" || key == "primary_key_columns" ? &facts_->key : nullptr;
  }

  void readSource(json::object source) {
    members_.hasSource = true;
    for (json::field field : source) {
      const std::string_view key = keyOf(field);
      const auto read = [&](std::string_view name, std::string_view& place) {
        if (key == name) place = tokenOf(field.value()).text;
        return key == name;
      };
      std::ignore = read("ts_ms", members_.sourceMillis) || read("snapshot", members_.snapshot) ||
                    read("db", facts_->database) || read("table", facts_->table) || read("gtid", facts_->transaction) ||
                    read("file", members_.file) || read("pos", members_.position) || read("row", members_.offset);
    }
  }

  static bool readRows(json::value value, RowList& list) {
    const auto readRow = [&](json::value row) {
      if (row.type().value() == json::json_type::object) {
        for (json::field field : row.get_object()) {
          const std::string_view name = keyOf(field);
          list.cells.push_back({name, tokenOf(field.value())});
        }
      }
      list.ends.push_back(list.cells.size());
    };
    const json::json_type type = value.type();
    if (type == json::json_type::object) readRow(value);
    if (type == json::json_type::array) {
      for (json::value row : value.get_array()) readRow(row);
    }
    return type == json::json_type::object;
  }

  void interpretCanal() {
    facts_->tool = Tool::Canal;
    facts_->millis = numberIn<std::int64_t>(members_.es);
    const std::string_view type = members_.type;
    if (members_.isDdl == "true" || message_->rows.size() == 0) {
      // With binlog_rows_query_log_events, a QUERY is only the text of the row changes that follow.
      if (members_.isDdl == "true" || type != "QUERY") facts_->sql = members_.sql;
      facts_->truncates = type == "TRUNCATE" && members_.sql.empty();
    } else if (type == "INSERT" || type == "INIT") {
      facts_->type = type == "INIT" ? RecordType::Upsert : RecordType::Insert;
    } else if (type == "UPDATE" || type == "DELETE") {
      facts_->type = type == "UPDATE" ? RecordType::Update : RecordType::Delete;
    } else {
      facts_->unknownOperation = type;
    }
  }

  void interpretMaxwell() {
    constexpr std::int64_t mostSeconds = 100'000'000'000;
    facts_->tool = Tool::Maxwell;
    const std::optional<std::int64_t> time = numberIn<std::int64_t>(members_.ts);
    facts_->millis = time && *time > 0 && *time < mostSeconds ? *time * 1000 : time;
    facts_->number = numberIn<std::uint32_t>(members_.offset).value_or(UINT32_MAX);
    facts_->isIdentified = !facts_->transaction.empty();
    facts_->types = {};
    const std::string_view type = members_.type;
    if (type == "insert" || type == "bootstrap-insert") {
      facts_->type = type == "insert" ? RecordType::Insert : RecordType::Upsert;
    } else if (type == "update" || type == "delete") {
      facts_->type = type == "update" ? RecordType::Update : RecordType::Delete;
    } else if (type.starts_with("table-") || type.starts_with("database-")) {
      facts_->sql = members_.sql;
    } else if (!type.starts_with("bootstrap-")) {
      facts_->unknownOperation = type;
    }
  }

  void interpretDebezium() {
    facts_->tool = Tool::Debezium;
    facts_->millis = numberIn<std::int64_t>(members_.sourceMillis);
    if (facts_->millis.value_or(0) == 0) facts_->millis = numberIn<std::int64_t>(members_.envelopeMillis);
    const std::string_view op = members_.op;
    const bool isSnapshot = op == "r" || (!members_.snapshot.empty() && members_.snapshot != "false");
    const auto file = numberIn<std::uint64_t>(members_.file.substr(members_.file.rfind('.') + 1));
    const auto position = numberIn<std::uint64_t>(members_.position);
    facts_->isIdentified = file && position && !isSnapshot;
    if (facts_->isIdentified) facts_->sequence = (*file << 40) + *position;
    facts_->number = numberIn<std::uint32_t>(members_.offset).value_or(0);
    if (op.empty()) {
      // A snapshot describes each table by dropping and creating it, which never happened.
      if (!isSnapshot) facts_->sql = members_.ddl;
    } else if (op == "c" || op == "r") {
      facts_->type = isSnapshot ? RecordType::Upsert : RecordType::Insert;
    } else if (op == "u" || op == "d") {
      facts_->type = op == "u" ? RecordType::Update : RecordType::Delete;
      if (op == "d") std::swap(message_->rows, message_->olds);
    } else if (op == "t") {
      facts_->truncates = true;
    } else if (op != "m") {
      facts_->unknownOperation = op;
    }
  }

  Message* message_;
  Message::Facts* facts_;
  Members members_;
  bool isInPayload_ = false;
};

}  // namespace

struct MessageParser::State {
  json::parser parser;
  Message message;
};

MessageParser::MessageParser() : state_(std::make_unique<State>()) {}
MessageParser::~MessageParser() = default;

const Message& MessageParser::parse(std::string_view line) {
  Message& message = state_->message;
  message.facts = {};
  for (RowList* list : {&message.rows, &message.olds}) {
    list->cells.clear();
    list->ends.clear();
  }
  // Debezium follows each delete with a tombstone.
  if (line.empty() || line == "null") return message;
  try {
    json::document document =
        state_->parser.iterate(line.data(), line.size(), line.size() + simdjson::SIMDJSON_PADDING);
    MessageReader(message).read(document.get_object());
    if (!document.current_location().error()) throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
  } catch (const simdjson::simdjson_error& error) {
    throw NotJson{error.what()};
  }
  return message;
}

}  // namespace zl
