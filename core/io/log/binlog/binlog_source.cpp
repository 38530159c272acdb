#include "core/io/log/binlog/binlog_source.h"

#include <QFileInfo>

#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/io/log/binlog/binlog_file.h"
#include "core/io/log/binlog/row_decoder.h"
#include "core/io/log/binlog/transactions.h"
#include "core/io/log/table_history.h"

namespace zl {
namespace {

/// Turns kept events into rows on one thread.
class EventDecoder {
 public:
  explicit EventDecoder(const QTimeZone& zone) : clock_(zone) {}

  void decode(const KeptEvent& event, const RowShape& shape, TextStore& text, Buffer<LoggedRow>& rows) {
    if (event.type == EventType::PartialUpdate) {
      throw Undecodable{
          say("this update logs only part of a JSON value. The server needs an empty binlog_row_value_options.")};
    }
    RowDecoder& decoder = decoders_.try_emplace(&shape, *event.map, shape, clock_).first->second;
    const PackedRows packed(event.type, event.body, *event.map, plain_);
    const bool inserts = packed.type == RecordType::Insert || event.isReplace;
    const std::optional insertedAt =
        inserts ? std::optional(Moment(Day(0), event.statementTime * Moment::perSecond)) : std::nullopt;
    ByteReader reader(packed.rows);
    for (std::uint32_t number = 0; !reader.atEnd(); requireWhole(++number <= packed.rows.size())) {
      LoggedRow row{{}, {}, event.origin, &shape, 0, number, event.turn, 0, packed.type, true};
      if (!packed.inBefore.empty()) row.before = text.keep(decoder.next(reader, packed.inBefore, std::nullopt));
      if (!packed.inAfter.empty()) row.after = text.keep(decoder.next(reader, packed.inAfter, insertedAt));
      rows.push_back(row);
    }
  }

 private:
  ZoneClock clock_;
  std::map<const RowShape*, RowDecoder> decoders_;
  std::string plain_;
};

class BinlogSource : public LogSource {
 public:
  explicit BinlogSource(const LogOptions& options) : options_(&options) {}

  void scan(const TableFilter& isWanted, LogContents& log, Progress& progress) override {
    putInSequence(log.files);
    transactions_.emplace(isWanted, options_->countsRows, log);
    for (std::uint32_t part = 0; part < log.files.paths.size(); ++part) {
      progress.begin(say("Reading %1", QFileInfo(log.files.paths[part]).fileName()));
      scanFile(part, log, progress);
    }
  }

  void decode(const TableHistory& history, LogContents& log, Progress& progress) override {
    progress.begin(say("Decoding rows"));
    const Buffer<KeptEvent>& events = transactions_->kept();
    const std::vector<const RowShape*> shapes = shapesOfEvents(history, log);
    struct alignas(64) Slot {
      EventDecoder decoder;
      TextStore* text;
      Piece piece;
      Buffer<LoggedRow> rows;
    };
    std::deque<Slot> slots;
    while (slots.size() < pipelineSlots()) slots.emplace_back(EventDecoder(options_->zone), &log.text.emplace_back());
    std::size_t next = 0;
    log.rows.reserve(events.size());
    runPipeline(
        [&](std::size_t slot) {
          progress.report(next, events.size());
          Piece& piece = slots[slot].piece = {0, next, next};
          for (std::size_t bytes = 0; next < events.size() && bytes < 1 << 17;) bytes += events[next++].body.size();
          return (piece.end = next) > piece.begin;
        },
        [&](std::size_t number) {
          Slot& slot = slots[number];
          for (std::size_t at = slot.piece.begin; at < slot.piece.end; ++at) {
            if (shapes[at])
              refusingAt(log.files, events[at].origin,
                         [&] { slot.decoder.decode(events[at], *shapes[at], *slot.text, slot.rows); });
          }
        },
        [&](std::size_t slot) {
          log.rows.insert(log.rows.end(), slots[slot].rows.begin(), slots[slot].rows.end());
          slots[slot].rows.clear();
        });
    transactions_.reset();
  }

 private:
  template <class Work>
  static void refusingAt(const LogFiles& files, const LogOrigin& origin, Work work) {
    try {
      work();
    } catch (const Damaged&) {
      files.refuse(origin, damagedEventText());
    } catch (const Undecodable& value) {
      files.refuse(origin, value.why);
    }
  }

  void scanFile(std::uint32_t part, LogContents& log, Progress& progress) {
    BinlogFile file(log.files, part, progress);
    log.format = file.server() == Server::MariaDb ? say("a MariaDB binary log") : say("a MySQL binary log");
    log.truncatesTimes = file.server() == Server::MariaDb;
    transactions_->beginFile(part, file.server());
    while (const std::optional<Event> event = file.next())
      refusingAt(log.files, {{}, event->position, part}, [&] { transactions_->take(*event, file.bodyOf(*event)); });

    const LogOrigin end{{}, file.position(), part};
    const bool isCut = file.endsMidEvent() || transactions_->isInTransaction();
    if (file.continuesInNext()) {
      if (isCut)
        log.files.refuse(end, say("this file is cut short here, but the log goes on in the next. Copy it again."));
      if (!file.isClosed())
        log.notices << say("%1 has no closing event. Unless the server crashed then, copy it again.",
                           log.files.paths[part]);
    } else if (isCut) {
      log.notices << say("%1: the log stops in the middle of a transaction, which is left out.",
                         log.files.placeOf(end).text());
    }
  }

  /// Null for an event that is not of our table after all.
  std::vector<const RowShape*> shapesOfEvents(const TableHistory& history, LogContents& log) const {
    std::vector<const RowShape*> shapes;
    absl::flat_hash_map<std::pair<const TableMap*, std::uint32_t>, const RowShape*> ofTurn;
    std::map<std::pair<const TableMap*, const TableDefinition*>, const RowShape*> ofDefinition;
    for (const KeptEvent& event : transactions_->kept()) {
      const auto [known, isNew] = ofTurn.try_emplace(std::pair(event.map, event.turn));
      if (const TableHistory::Life* life = isNew ? history.ourLife(event.map->name, event.turn) : nullptr) {
        const TableDefinition& definition = life->definitionAt(event.turn);
        const RowShape*& shape = ofDefinition[{event.map, &definition}];
        refusingAt(log.files, event.origin, [&] {
          QString why;
          std::optional<RowShape> made = shape ? std::nullopt : event.map->shapeWith(definition, why);
          if (made) shape = &log.shapes.emplace_back(std::move(*made));
          if (!shape) throw Undecodable{life->misfit.isEmpty() ? why : life->misfit};
        });
        known->second = shape;
      }
      shapes.push_back(known->second);
    }
    return shapes;
  }

  const LogOptions* options_;
  std::optional<Transactions> transactions_;
};

}  // namespace

bool looksLikeBinlog(std::string_view head) {
  return head.starts_with(binlogMark) || head.starts_with(encryptedBinlogMark);
}

std::unique_ptr<LogSource> binlogSource(const LogOptions& options) { return std::make_unique<BinlogSource>(options); }

}  // namespace zl
