#include "core/io/log/json/block_reader.h"

#include "core/base/words.h"
#include "core/model/date_text.h"

namespace zl {

BlockReader::BlockReader(const LogOptions& options, const TableFilter& isWanted, const LogFiles& files, TextStore& text)
    : options_(&options),
      isWanted_(&isWanted),
      files_(&files),
      text_(&text),
      parser_(std::make_unique<MessageParser>()),
      clock_(options.zone) {}

void BlockReader::read(std::string_view text, TextBlocks::Block lines, std::uint32_t part) {
  Buffer<LoggedRow> room = std::move(found_.rows);
  room.clear();
  found_ = {.rows = std::move(room)};
  tables_.clear();
  latest_ = nullptr;
  LogOrigin origin{{}, lines.firstLine, part};
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;
       text.remove_prefix(end + 1), ++origin.position) {
    try {
      take(parser_->parse(trimmed(text.substr(0, end))), origin);
    } catch (const NotJson& error) {
      const bool isCut =
          lines.endsAbruptly && end + 1 == text.size() && origin.position > 1 && part + 1 == files_->paths.size();
      if (!isCut) {
        files_->refuse(origin,
                       say("this line is not one whole JSON object (%1). Write one object on each line.", error.why));
      }
      found_.notices << say("%1: the log stops in the middle of a message, which is left out.",
                            files_->placeOf(origin).text());
    }
  }
}

void BlockReader::take(const Message& message, LogOrigin origin) {
  constexpr std::int64_t mostMillis = 7'258'118'400'000;
  const Message::Facts& facts = message.facts;
  if (facts.tool == Tool::None) {
    // Heartbeats and the marks of transactions have no rows.
    if (message.rows.size() + message.olds.size() == 0) return;
    files_->refuse(origin, say("this line has a row, but not all that Canal, Maxwell or Debezium write with one. "
                               "Export the messages whole."));
  }
  found_.tool = facts.tool;
  if (!facts.unknownOperation.empty() && tableOf(facts).isWanted)
    files_->refuse(origin, say("the operation %1 is not known. Remove this message if it changes no row.",
                               cited(facts.unknownOperation)));
  if (!facts.type && facts.sql.empty() && !facts.truncates) return;
  if (facts.millis <= 0 || facts.millis >= mostMillis)
    files_->refuse(origin, say("this message has no time between 1970 and 2199. Correct it, or remove the line."));
  origin.time = {Day(0), *facts.millis * 1000};

  if (facts.truncates) found_.statements.push_back({{Statement::Kind::Truncate, tableOf(facts).name}, origin});
  if (!facts.sql.empty()) {
    for (Statement& statement : parseStatement(toText(facts.sql), std::string(facts.database)))
      found_.statements.push_back({std::move(statement), origin});
  }
  if (!facts.type) return;
  Table& table = tableOf(facts);
  if (!table.tally) table.tally = &found_.tables[table.name];
  table.tally->add(message.rows.size(), {origin.time, origin.time});
  if (!table.isWanted) return;
  if (message.rows.size() == 0) files_->refuse(origin, say("this change has no row. Export the messages whole."));
  origin.transaction = text_->keep(facts.transaction);
  for (std::size_t number = 0; number < message.rows.size(); ++number) takeRow(message, number, table, origin);
}

BlockReader::Table& BlockReader::tableOf(const Message::Facts& facts) {
  if (!latest_ || !sameShortText(latest_->name.table, facts.table) ||
      !sameShortText(latest_->name.database, facts.database)) {
    const TableName name{std::string(facts.database), std::string(facts.table)};
    const auto [known, isNew] = tables_.try_emplace(name.database + '\0' + name.table, Table{name});
    latest_ = &known->second;
    if (isNew) latest_->isWanted = (*isWanted_)(name);
  }
  Table& table = *latest_;
  if (table.isWanted && table.types != facts.types) {
    table.types = facts.types;
    table.columns.clear();
  }
  return table;
}

JsonColumn BlockReader::columnNamed(std::string_view name, const Message::Facts& facts, const Table& table) {
  auto declared = declaredBy_.find(facts.types);
  if (declared == declaredBy_.end())
    declared = declaredBy_.emplace(facts.types, columnsIn(facts.tool, facts.types)).first;
  const auto logged = declared->second.find(name);
  JsonColumn column = logged == declared->second.end() ? JsonColumn() : logged->second;
  ColumnDefinition& defined = column.definition;

  // Canal's own types are whole and of their time, but for an ENUM's labels. Debezium's leave out scales.
  const DeclaredTable* given = options_->declarationOf(table.name, true);
  const std::optional<std::size_t> place = given ? findName(given->columns, name) : std::nullopt;
  if (place) {
    using Kind = ColumnDefinition::Kind;
    const ColumnDefinition& stated = given->definitions[*place];
    const bool isAlike = defined.kind == stated.kind || (defined.kind == Kind::Double && stated.kind == Kind::Float);
    const bool addsDetail =
        facts.tool == Tool::Canal ? defined.labels.empty() && !stated.labels.empty() : defined.kind != Kind::Decimal;
    const bool isMisread =
        facts.tool == Tool::Debezium &&
        (stated.kind == Kind::Year || (stated.kind == Kind::Decimal && defined.kind != Kind::Decimal));
    if (defined.kind == Kind::Unknown || (isAlike && addsDetail) || isMisread) defined = stated;
  }
  found_.lacksTypes = found_.lacksTypes || (!given && facts.types.empty() && facts.tool != Tool::Canal);
  defined.name = name;
  return column;
}

void BlockReader::locate(std::span<const Cell> cells, const Message::Facts& facts, Table& table,
                         std::vector<const Token*>& values) {
  constexpr std::size_t mostColumns = 4096;
  std::vector<JsonColumn>& columns = table.columns;
  values.assign(columns.size(), nullptr);
  for (std::size_t next = 0; const Cell& cell : cells) {
    const auto isIt = [&](const JsonColumn& column) { return sameShortText(column.definition.name, cell.name); };
    if (next >= columns.size() || !isIt(columns[next])) next = std::ranges::find_if(columns, isIt) - columns.begin();
    if (next == columns.size()) {
      if (next == mostColumns) throw NotJson{"too many keys"};
      columns.push_back(columnNamed(cell.name, facts, table));
      values.push_back(nullptr);
      table.shape = nullptr;
    }
    values[next++] = &cell.value;
  }
}

void BlockReader::appendValue(ByteSink& out, const Token& value, const JsonColumn& column, Tool tool,
                              const LogOrigin& origin) {
  if (appendJsonValue(out, value, column, tool, clock_)) return;
  files_->refuse(
      origin, say("%1 is not of the type that column %2 is said to have. Give --schema the table's own CREATE TABLE.",
                  cited(value.text), cited(column.definition.name)));
}

void BlockReader::takeRow(const Message& message, std::size_t number, Table& table, const LogOrigin& origin) {
  const Message::Facts& facts = message.facts;
  const RecordType type = *facts.type;
  const bool hasOld = type == RecordType::Update && !message.olds[number].empty();
  locate(message.rows[number], facts, table, values_);
  locate(hasOld ? message.olds[number] : std::span<const Cell>(), facts, table, oldValues_);
  values_.resize(table.columns.size());
  if (table.columns.empty()) files_->refuse(origin, say("this change has no row. Export the messages whole."));
  if (!table.shape) {
    RowShape& shape = found_.shapes.emplace_back(RowShape{table.name, {}, namesInJsonList(facts.key)});
    for (const JsonColumn& column : table.columns) shape.columns.push_back(column.definition);
    table.shape = &shape;
  }

  image_.clear();
  oldImage_.clear();
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const std::size_t begin = image_.size();
    const Token* value = values_[column];
    const Token* old = oldValues_[column];
    // A value that an update names as old and no longer has is NULL now. One that it never names is unchanged.
    value ? appendValue(image_, *value, table.columns[column], facts.tool, origin)
          : image_.append(old ? nullField : absentField);
    image_.append(',');
    if (!hasOld) continue;
    if (old && (!value || old->kind != value->kind || !sameShortText(old->text, value->text))) {
      appendValue(oldImage_, *old, table.columns[column], facts.tool, origin);
      oldImage_.append(',');
    } else {
      oldImage_.appendShort(image_.view().substr(begin));
    }
  }
  const auto keep = [&](const ByteSink& image) { return text_->keep(image.view().substr(0, image.size() - 1)); };
  LoggedRow row{{},
                {},
                origin,
                table.shape,
                facts.sequence,
                facts.number,
                static_cast<std::uint32_t>(found_.statements.size()),
                0,
                type,
                facts.isIdentified};
  (type == RecordType::Delete ? row.before : row.after) = keep(image_);
  if (hasOld) row.before = keep(oldImage_);
  found_.rows.push_back(row);
}

}  // namespace zl
