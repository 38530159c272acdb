#include "core/io/log/json/message.h"

#include <simdjson.h>

#include <QtEndian>
#include <charconv>

#include "core/model/date_text.h"

namespace zl {
namespace {

namespace json = simdjson::ondemand;

/// Reads keys and values straight from the line where it has no escapes, as most lines have not.
class Tokens {
 public:
  explicit Tokens(std::string_view line) : hasEscapes_(line.find('\\') != std::string_view::npos) {}

  /// Calls `visit(key, value, text)` for each member. `text` is the value's first token.
  template <class Visit>
  void forEachMember(json::object object, Visit visit) const {
    for (auto member : object) {
      json::field field = std::move(member);
      const std::string_view text = field.value().raw_json_token();
      const char* keyEnd = text.data() - 2;
      while (*keyEnd != '"') --keyEnd;
      const std::string_view key(field.key().raw(), keyEnd);
      visit(isEscaped(key) ? field.unescaped_key().value() : key, field.value(), text);
    }
  }

  Q_ALWAYS_INLINE Token tokenOf(json::value& value, std::string_view text) const {
    while (text.size() > 1 && static_cast<unsigned char>(text.back()) <= ' ') text.remove_suffix(1);
    switch (text.front()) {
      case '"': return {Token::Kind::String, isEscaped(text) ? unescaped(value) : text.substr(1, text.size() - 2)};
      case '[': return {Token::Kind::Array, wholeText(value)};
      case '{': return {Token::Kind::Object, wholeText(value)};
      case 'n': return {};
      case 't':
      case 'f': return {Token::Kind::Boolean, text};
      default: return {Token::Kind::Number, text};
    }
  }

 private:
  bool isEscaped(std::string_view text) const { return hasEscapes_ && text.find('\\') != std::string_view::npos; }
  Q_NEVER_INLINE static std::string_view unescaped(json::value& value) { return value.get_string(); }
  Q_NEVER_INLINE static std::string_view wholeText(json::value& value) {
    return trimmed(simdjson::to_json_string(value).value());
  }

  bool hasEscapes_;
};

template <class Number>
std::optional<Number> numberIn(std::string_view text) {
  Number number{};
  return std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc() ? std::optional(number)
                                                                                           : std::nullopt;
}

/// A key of up to eight bytes as a number to switch on, and 0 for a longer one.
constexpr std::uint64_t nameOf(std::string_view key) {
  if (key.size() > 8 || key.empty()) return 0;
  // What a key lies in is padded.
  if (!std::is_constant_evaluated()) return qFromBigEndian<std::uint64_t>(key.data()) >> (64 - 8 * key.size());
  std::uint64_t name = 0;
  for (const char byte : key) name = name << 8 | static_cast<std::uint8_t>(byte);
  return name;
}

/// A message's members under the tools' own names, before it is known which tool wrote it.
struct Members {
  std::string_view type, op, isDdl, es, ts, envelopeMillis, sourceMillis, snapshot, file, position, offset, ddl, sql;
  bool hasSource = false;
  bool hasData = false;
};

class MessageReader {
 public:
  MessageReader(Message& message, std::string_view line) : tokens_(line), message_(&message), facts_(&message.facts) {}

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
    tokens_.forEachMember(object, [&](std::string_view key, json::value& value, std::string_view text) {
      if (std::string_view* place = placeOf(key)) {
        *place = tokens_.tokenOf(value, text).text;
      } else if (key == "data" || key == "after") {
        members_.hasData = text.front() == '{';
        readRows(value, text.front(), message_->rows);
      } else if (key == "old" || key == "before") {
        readRows(value, text.front(), message_->olds);
      } else if (text.front() == '{' && key == "source") {
        readSource(value.get_object());
      } else if (text.front() == '{' && key == "payload" && !std::exchange(isInPayload_, true)) {
        readMembers(value.get_object());
      }
    });
  }

  std::string_view* placeOf(std::string_view key) {
    switch (nameOf(key)) {
      case nameOf("type"): return &members_.type;
      case nameOf("ts"): return &members_.ts;
      case nameOf("es"): return &members_.es;
      case nameOf("op"): return &members_.op;
      case nameOf("isDdl"): return &members_.isDdl;
      case nameOf("sql"): return &members_.sql;
      case nameOf("ddl"): return &members_.ddl;
      case nameOf("ts_ms"): return &members_.envelopeMillis;
      case nameOf("xoffset"): return &members_.offset;
      case nameOf("table"): return &facts_->table;
      case nameOf("gtid"): return &facts_->transaction;
      case nameOf("xid"): return facts_->transaction.empty() ? &facts_->transaction : nullptr;
      case nameOf("schema"): return &facts_->types;
      case nameOf("pkNames"): return &facts_->key;
      case nameOf("database"): return &facts_->database;
      default: break;
    }
    if (key == "databaseName") return &facts_->database;
    if (key == "mysqlType") return &facts_->types;
    return key == "primary_key_columns" ? &facts_->key : nullptr;
  }

  std::string_view* placeInSource(std::string_view key) {
    switch (nameOf(key)) {
      case nameOf("ts_ms"): return &members_.sourceMillis;
      case nameOf("snapshot"): return &members_.snapshot;
      case nameOf("file"): return &members_.file;
      case nameOf("pos"): return &members_.position;
      case nameOf("row"): return &members_.offset;
      case nameOf("db"): return &facts_->database;
      case nameOf("table"): return &facts_->table;
      case nameOf("gtid"): return &facts_->transaction;
      default: return nullptr;
    }
  }

  void readSource(json::object source) {
    members_.hasSource = true;
    tokens_.forEachMember(source, [&](std::string_view key, json::value& value, std::string_view text) {
      if (std::string_view* place = placeInSource(key)) *place = tokens_.tokenOf(value, text).text;
    });
  }

  void readRow(json::object row, RowList& list) const {
    tokens_.forEachMember(row, [&](std::string_view name, json::value& value, std::string_view text) {
      Cell& cell = list.cells.emplace_back();
      cell.name = name;
      cell.value = tokens_.tokenOf(value, text);
    });
  }

  void readRows(json::value& value, char first, RowList& list) const {
    if (first == '{') {
      readRow(value.get_object(), list);
      list.ends.push_back(list.cells.size());
    } else if (first == '[') {
      for (json::value row : value.get_array()) {
        if (row.raw_json_token().front() == '{') readRow(row.get_object(), list);
        list.ends.push_back(list.cells.size());
      }
    }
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

  Tokens tokens_;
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
    MessageReader(message, line).read(document.get_object());
    if (!document.current_location().error()) throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
  } catch (const simdjson::simdjson_error& error) {
    throw NotJson{error.what()};
  }
  return message;
}

}  // namespace zl
