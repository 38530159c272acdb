#include "core/io/log/binlog/transactions.h"

#include <fmt/format.h>

#include <QUuid>

#include "core/base/words.h"
#include "core/io/log/binlog/row_decoder.h"
#include "core/io/sql_tokens.h"
#include "core/model/zone_clock.h"

namespace zl {
namespace {

struct Session {
  std::string charset;
  std::string_view zone;
};

/// These come among the first of a query's settings, whose sizes only their numbers tell.
Session sessionIn(ByteReader settings) {
  Session session;
  while (!settings.atEnd()) {
    switch (settings.byte()) {
      case 0:
      case 3: settings.take(4); break;
      case 1: settings.take(8); break;
      case 4: session.charset = charsetOfCollation(settings.little(6) & 0xFFFF); break;
      case 5: session.zone = settings.take(settings.byte()); break;
      case 6: settings.take(settings.byte()); break;
      default: return session;
    }
  }
  return session;
}

std::string gtidIn(ByteReader body) {
  const std::string_view server = body.take(17).substr(1);
  const QUuid uuid = QUuid::fromRfc4122(QByteArrayView(server.data(), std::ssize(server)));
  return fmt::format("GTID {}:{}", uuid.toByteArray(QUuid::WithoutBraces).constData(), body.little(8));
}

}  // namespace

Transactions::Transactions(const TableFilter& isWanted, bool countsRows, LogContents& log)
    : isWanted_(&isWanted), countsRows_(countsRows), log_(&log), text_(&log.text.emplace_back()) {}

void Transactions::beginFile(std::uint32_t part, Server server) {
  part_ = part;
  server_ = server;
  tableOfNumber_.clear();
  begin({});
}

LogOrigin Transactions::originOf(const Event& event) const {
  return {{Day(0), event.time * Moment::perSecond}, event.position, part_, {}};
}

void Transactions::begin(std::string name) {
  name_ = std::move(name);
  annotation_.clear();
  open_.events.clear();
  open_.tallies.clear();
  savepoints_.clear();
}

void Transactions::commit(const Event& event) {
  const Moment time = originOf(event).time;
  const std::string_view name = open_.events.empty() ? "" : text_->keep(name_);
  for (KeptEvent& kept : open_.events) {
    kept.origin.time = time;
    kept.origin.transaction = name;
    kept.turn = static_cast<std::uint32_t>(log_->statements.size());
    kept_.push_back(kept);
  }
  for (const auto& [table, count] : open_.tallies) {
    if (!table->tally) table->tally = &log_->tables[table->map.name];
    table->tally->add(count, {time, time});
  }
  begin({});
}

void Transactions::take(const Event& event, std::string_view body) {
  using enum EventType;
  ByteReader reader(body);
  if (PackedRows::areIn(event.type)) return takeRows(event, reader);
  switch (event.type) {
    case AnnotateRows: annotation_ = body; return;
    case TableMap: return takeTableMap(reader);
    case Query:
    case CompressedQuery:
    case ExecuteLoad: return takeQuery(event, reader);
    case Xid:
      if (name_.empty() && !open_.events.empty()) name_ = "XID " + std::to_string(reader.little(8));
      return commit(event);
    case Gtid: return begin(gtidIn(reader));
    case AnonymousGtid:
    case TaggedGtid: return begin({});
    case MariaGtid: {
      const std::uint64_t number = reader.little(8);
      return begin(fmt::format("GTID {}-{}-{}", reader.little(4), event.server, number));
    }
    case XaPrepare:
      if (reader.byte() != 0) return commit(event);
      prepared_[xaName_] = std::exchange(open_, {});
      return;
    case Payload: return takePayload(event, body);
    case Incident: log_->statements.push_back({{Statement::Kind::Incident}, originOf(event)}); return;
    default:
      if (event.isHarmless()) return;
      log_->files.refuse(originOf(event), say("an event of type %1 is not known here. It may be from a newer server.",
                                              static_cast<int>(event.type)));
  }
}

void Transactions::takePayload(const Event& event, std::string_view body) {
  EventStream events = eventsInPayload(body);
  while (std::optional<Event> inner = events.next()) {
    requireWhole(inner->type != EventType::Payload);
    inner->position = event.position;
    take(*inner, inner->bytes.substr(Event::headerSize));
  }
  requireWhole(!events.hasRest() && events.position() > 0);
}

void Transactions::takeTableMap(ByteReader body) {
  const std::uint64_t number = body.little(6);
  body.take(2);
  auto known = tables_.find(body.rest());
  if (known == tables_.end()) {
    const std::string_view bytes = packed_.keep(body.rest());
    TableMap map(bytes, server_);
    const bool isWanted = (*isWanted_)(map.name);
    known = tables_.emplace(bytes, std::make_unique<Table>(Table{std::move(map), isWanted})).first;
  }
  tableOfNumber_[number] = known->second.get();
}

void Transactions::takeRows(const Event& event, ByteReader body) {
  constexpr std::uint64_t noTable = 0x00FF'FFFF;
  const std::uint64_t number = body.little(6);
  body.take(2);
  const auto found = tableOfNumber_.find(number);
  // An event for no table only marks the end of a statement.
  if (found == tableOfNumber_.end()) return requireWhole((number & noTable) == noTable);
  Table& table = *found->second;
  std::string plain;
  const bool isCounted = countsRows_ && event.type != EventType::PartialUpdate;
  open_.tallies.emplace_back(&table,
                             isCounted ? PackedRows(event.type, body.rest(), table.map, plain).count(table.map) : 1);
  if (!table.isWanted) return;
  open_.events.push_back(
      {&table.map, packed_.keep(body.rest()), originOf(event), event.time, 0, event.type, replacesIn(table.map.name)});
}

bool Transactions::replacesIn(const TableName& table) const {
  // The word is near the start, after any comment, and the values after it may run to megabytes.
  const std::string_view start = std::string_view(annotation_).substr(0, 2048);
  if (!QLatin1String(start.data(), std::ssize(start)).contains(QLatin1String("replace"), Qt::CaseInsensitive))
    return false;
  // A trigger's changes to other tables have the same annotation.
  return SqlTokens(toText(start)).isNext(u"REPLACE") &&
         std::ranges::count(parseStatement(toText(start), table.database), table, &Statement::table) > 0;
}

void Transactions::takeQuery(const Event& event, ByteReader body) {
  body.take(8);
  const std::size_t nameSize = body.byte();
  body.take(2);
  const std::uint64_t settingsSize = body.little(2);
  if (event.type == EventType::ExecuteLoad) body.take(13);
  const ByteReader settings(body.take(settingsSize));
  const std::string_view database = body.take(nameSize + 1).substr(0, nameSize);
  std::string plain;
  const std::string_view sql = event.type == EventType::CompressedQuery ? plain = inflated(body.rest()) : body.rest();
  if (takeControl(event, sql)) return;

  const Session session = sessionIn(settings);
  CharsetDecoder decoder(session.charset);
  for (Statement& statement : parseStatement(toText(decoder.decode(sql).value_or(sql)), std::string(database))) {
    const std::uint32_t hour = event.time / 3600 + 1;
    if (statement.kind == Statement::Kind::ChangesRows && std::exchange(unloggedAt_[statement.table], hour) == hour)
      continue;
    LogOrigin origin = originOf(event);
    origin.transaction = text_->keep(name_);
    const QTimeZone zone = statement.changes.empty() ? QTimeZone() : zoneNamed(toText(session.zone));
    log_->statements.push_back({std::move(statement), origin, zone});
  }
}

// The server writes these itself, so each has one spelling.
bool Transactions::takeControl(const Event& event, std::string_view sql) {
  std::string name;
  const auto is = [&](std::string_view words) {
    if (sql.starts_with(words)) name = sql.substr(words.size());
    return sql.starts_with(words);
  };
  if (sql == "BEGIN" || is("XA START ")) {
    begin(std::move(name_));
  } else if (sql == "COMMIT") {
    commit(event);
  } else if (sql == "ROLLBACK") {
    begin({});
  } else if (is("SAVEPOINT ")) {
    savepoints_[toText(name).toLower().toStdString()] = {open_.events.size(), open_.tallies.size()};
  } else if (is("ROLLBACK TO ")) {
    // A savepoint from before the transaction's first change is not logged.
    const auto [events, tallies] = savepoints_[toText(name).toLower().toStdString()];
    open_.events.resize(std::min(events, open_.events.size()));
    open_.tallies.resize(std::min(tallies, open_.tallies.size()));
  } else if (is("XA END ")) {
    xaName_ = name;
  } else if (is("XA COMMIT ")) {
    if (auto prepared = prepared_.extract(name)) open_ = std::move(prepared.mapped());
    commit(event);
  } else if (is("XA ROLLBACK ")) {
    prepared_.erase(name);
  } else {
    return false;
  }
  return true;
}

}  // namespace zl
