#include "core/project/log/replay_log.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/model/group_by_key.h"
#include "core/project/log/key_replay.h"

namespace zl {
namespace {

constexpr std::size_t rowsPerPiece = 1 << 15;

/// A record for each key that some rows touch. Most are final but for their time.
struct Drafts {
  std::unique_ptr<TextStore> text = std::make_unique<TextStore>();
  RecordArena memory;
  Buffer<KeyedEntry> entries;
  std::vector<const Record*> keyless;
  bool hasPartialRows = false;
};

class LogReplay {
 public:
  LogReplay(ReplayScope scope, Progress& progress)
      : scope_(std::move(scope)), log_(scope_.log), schema_(&scope_.inputs->schema), progress_(&progress) {}

  ReplayedLog run(std::size_t edition) {
    constexpr std::size_t mostRows = 2'000'000'000;
    if (log_->rows.size() > mostRows)
      throw UserError(say("A log may have up to %1. Give fewer files.", changesText(mostRows)));
    progress_->begin(say("Following each id"));
    locateEvents(edition);
    if (scope_.hasDeletedFlag) scope_.flags.resize(log_->rows.size());
    std::vector<Drafts> drafts =
        mapPieces<Drafts>(log_->rows.size(), rowsPerPiece, [&](Piece rows, Drafts& made) { draft(rows, made); });
    std::vector<ReplayOutput> outputs = replay(groupsOf(drafts));

    ReplayedLog result{emptyFile(Role::Changes, edition), emptyFile(Role::BeforeImages, edition), log_->notices};
    InputFile& changes = result.changes;
    for (Drafts& some : drafts) {
      changes.memory.push_back(std::move(some.memory));
      changes.keyless.insert(changes.keyless.end(), some.keyless.begin(), some.keyless.end());
      for (const Record* change : some.keyless) changes.days.insert(change->day());
    }
    std::size_t repeats = 0;
    changes.entries.reserve(log_->rows.size());
    for (ReplayOutput& some : outputs) {
      changes.memory.push_back(std::move(some.memory));
      changes.entries.insert(changes.entries.end(), some.changes.begin(), some.changes.end());
      changes.days.merge(some.days);
      result.befores.entries.insert(result.befores.entries.end(), some.befores.begin(), some.befores.end());
      repeats += some.repeats;
    }
    if (repeats > 0)
      result.notices << say("Skipped %1 that the log repeats, as it does after a restart.", changesText(repeats));
    return result;
  }

 private:
  InputFile emptyFile(Role role, std::size_t edition) const {
    InputFile file{log_->files.paths.front(), {}, role};
    for (const QString& path : log_->files.paths) file.parts.push_back({path, 0});
    file.edition = edition;
    file.capture = log_->files.isBinary ? Capture::Binary : Capture::Json;
    file.zone = QString::fromUtf8(scope_.zone.id());
    return file;
  }

  void locateEvents(std::size_t edition) {
    ZoneClock clock(scope_.zone);
    std::size_t row = 0;
    for (const TableEvent& event : log_->events) {
      const Day day = clock.timeAt(event.origin.time.micros()).day();
      if (event.kind == TableEvent::Kind::Unknowable && scope_.days.contains(day))
        log_->files.refuse(event.origin, event.problem + u' ' + resumeAfterText(day));
      if (edition > 0 && scope_.days.contains(day))
        log_->files.refuse(event.origin,
                           say("a correction cannot alter or empty the table. Give the whole log with --changes."));
      while (row < log_->rows.size() && log_->rows[row].turn <= scope_.eventLines.size()) ++row;
      scope_.eventLines.push_back(ReplayScope::lineOf(row) - 1);
      auto& columns = scope_.effectColumns.emplace_back();
      for (const ColumnEffect& effect : event.effects)
        columns.push_back({scope_.projection->placeOf(effect.column.name), scope_.projection->placeOf(effect.source)});
    }
  }

  void draft(Piece rows, Drafts& made) {
    progress_->report(rows.begin, 2 * log_->rows.size());
    ZoneClock clock(scope_.zone);
    ByteSink bytes;
    for (std::size_t number = rows.begin; number < rows.end; ++number) {
      LoggedRow& row = log_->rows[number];
      const std::optional<bool> flag = scope_.projection->apply(row, bytes, *made.text);
      if (flag) scope_.flags[number] = flag;
      const bool moves = row.type == RecordType::Update && row.hasBefore() && !isKeyAbsent(row.before) &&
                         !schema_->sameKey(row.before, row.after);
      const Moment time = clock.timeAt(row.origin.time.micros());
      if (moves || row.type == RecordType::Delete) add(number, RecordType::Delete, row.before, time, bytes, made);
      if (row.type != RecordType::Delete)
        add(number, moves ? RecordType::Insert : row.type, row.after, time, bytes, made);
    }
  }

  bool isKeyAbsent(Image image) const {
    return std::ranges::any_of(schema_->key, [&](std::size_t column) { return fieldAt(image, column) == absentField; });
  }

  void add(std::size_t number, RecordType type, Image image, Moment time, ByteSink& bytes, Drafts& made) const {
    LogOrigin origin = log_->rows[number].origin;
    const bool isWhole = !isPartial(image);
    if (!isWhole && isKeyAbsent(image)) {
      log_->files.refuse(
          origin,
          say("this change does not say which %1 it is of. Name the primary key with --key, or have the server log "
              "binlog_row_image=FULL.",
              schema_->keyName()));
    }
    made.hasPartialRows = made.hasPartialRows || !isWhole;
    bytes.clear();
    isWhole ? bytes.append(image) : appendOverlaid(bytes, image, {}, schema_->size());
    const std::size_t imageSize = bytes.size();
    origin.time = time;
    origin.appendTo(bytes);
    Record* record = made.memory.add(
        {{time.day()}, scope_.file, ReplayScope::lineOf(number), imageSize, bytes.size() - imageSize, type},
        bytes.view());
    const KeyCode key = schema_->keyCodeOf(record->image());
    key.isInteger() || !schema_->lacksKey(record->image()) ? made.entries.push_back({record, key})
                                                           : made.keyless.push_back(record);
  }

  KeyedRecords groupsOf(const std::vector<Drafts>& drafts) const {
    const Inputs& inputs = *scope_.inputs;
    const bool needsTable =
        !inputs.has(Role::Dimension) && (!log_->events.empty() || std::ranges::any_of(drafts, &Drafts::hasPartialRows));
    std::vector<std::span<const KeyedEntry>> parts;
    for (const auto& file : inputs.files) {
      if (scope_.hasStart && file->role == (needsTable ? Role::Table : Role::Dimension))
        parts.emplace_back(file->entries);
    }
    for (const Drafts& some : drafts) parts.emplace_back(some.entries);
    return groupByKey(parts, *schema_, *progress_);
  }

  /// For each partial update that changes a key, in the log's order: the old key and the new.
  std::map<const LoggedRow*, std::array<std::size_t, 2>> partialMoves(const KeyedRecords& groups) const {
    std::map<const LoggedRow*, std::array<std::size_t, 2>> moves;
    const auto isPartialMove = [&](const LoggedRow& row) {
      return row.type == RecordType::Update && row.hasBefore() && isPartial(row.after) &&
             !schema_->sameKey(row.before, row.after);
    };
    if (std::ranges::none_of(log_->rows, isPartialMove)) return moves;
    for (std::size_t key = 0; key < groups.keyCount(); ++key) {
      for (const Record* record : groups.visit(key)) {
        if (record->type >= RecordType::Loaded || !isPartialMove(scope_.rowOf(*record))) continue;
        moves.try_emplace(&scope_.rowOf(*record), std::array{key, key}).first->second[record->isDelete() ? 0 : 1] = key;
      }
    }
    return moves;
  }

  /// Keys run side by side, but for those that hand a row to each other.
  std::vector<ReplayOutput> replay(const KeyedRecords& groups) const {
    ZoneClock clock(scope_.zone);
    ReplayOutput ofMoved;
    std::map<std::size_t, KeyReplay> moved;
    for (const auto& [row, keys] : partialMoves(groups)) {
      for (const std::size_t key : keys) {
        if (const auto [replay, isNew] = moved.try_emplace(key, scope_, clock, ofMoved); isNew)
          replay->second.start(groups.of(key));
      }
      moved.at(keys[0]).run(row);
    }
    for (auto& [key, replay] : moved) replay.run();

    std::vector<ReplayOutput> outputs =
        mapPieces<ReplayOutput>(groups.keyCount(), 8 * keysPerPiece, [&](Piece keys, ReplayOutput& output) {
          progress_->report(groups.keyCount() + keys.begin, 2 * groups.keyCount());
          ZoneClock ownClock(scope_.zone);
          KeyReplay replay(scope_, ownClock, output);
          for (std::size_t key = keys.begin; key < keys.end; ++key) {
            const Records records = groups.visit(key);
            if (key + 4 < keys.end && moved.empty()) prefetchRows(groups.of(key + 4), groups.of(key + 2));
            if (moved.contains(key) || (log_->events.empty() && records.back()->type >= RecordType::Loaded)) continue;
            replay.start(records);
            replay.run();
          }
        });
    outputs.push_back(std::move(ofMoved));
    return outputs;
  }

  void prefetchRows(Records later, Records sooner) const {
    const auto isDraft = [&](const Record* record) { return record->type < RecordType::Loaded; };
    for (const Record* record : later) {
      if (!isDraft(record)) continue;
      prefetch(&scope_.rowOf(*record));
      prefetch(&scope_.rowOf(*record).isIdentified);
    }
    for (const Record* record : sooner) {
      if (!isDraft(record)) continue;
      prefetch(scope_.rowOf(*record).before.data());
      prefetch(scope_.rowOf(*record).after.data());
    }
  }

  ReplayScope scope_;
  CapturedLog* log_;
  const Schema* schema_;
  Progress* progress_;
};

}  // namespace

DayRange daysOf(const CapturedLog& log, const QTimeZone& zone) {
  TableTally all;
  for (const LoggedRow& row : log.rows) all.add(1, {row.origin.time, row.origin.time});
  for (const TableEvent& event : log.events) all.add(1, {event.origin.time, event.origin.time});
  return all.days(zone);
}

ReplayedLog replayLog(CapturedLog& log, const Inputs& inputs, const QTimeZone& zone, std::optional<SoftDelete> flag,
                      std::size_t edition, Progress& progress) {
  const bool hasFlag = flag.has_value();
  const LogProjection projection(log, inputs, std::move(flag));
  const DayRange days{inputs.loadedOn + 1, inputs.until.value_or(Day::open())};
  const bool hasStart = edition == 0 && (inputs.has(Role::Dimension) || inputs.has(Role::Table));
  return LogReplay({&log, &inputs, &projection, zone, static_cast<std::uint32_t>(inputs.files.size()), days, hasStart,
                    hasFlag},
                   progress)
      .run(edition);
}

}  // namespace zl
