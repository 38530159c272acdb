#include "core/io/log/follow_table.h"

#include <QRegularExpression>

#include "core/base/words.h"
#include "core/io/log/log_columns.h"

namespace zl {
namespace {

using Life = TableHistory::Life;
using Kind = Statement::Kind;

/// Orders rows and statements: first by when they take effect on our table, then by when they were logged. Statement n
/// is at 2n + 1, between the rows of turns n and n + 1.
using Rank = std::pair<std::size_t, std::size_t>;

Rank rankOf(const Life& life, std::size_t place) { return {std::max(place + 1, 2 * life.from), place + 1}; }

/// As gh-ost and pt-online-schema-change name their copy.
bool isGhost(const Life& life) {
  static const QRegularExpression form(QStringLiteral(R"(^_.+_(gho|new)$)"));
  return form.match(toText(life.names.front().table)).hasMatch();
}

class Follower {
 public:
  Follower(const TableHistory& history, CapturedLog& log, const QTimeZone& zone)
      : history_(&history), log_(&log), columns_(history, log, zone) {}

  void run() {
    for (const Life& life : history_->lives()) {
      if (life.isEverOurs()) addEventsOf(life);
    }
    for (std::size_t index = 0; index < log_->statements.size(); ++index) {
      if (log_->statements[index].kind != Kind::Incident) continue;
      addProblem({2 * index + 2, 0}, index, say("the server notes that it failed to log some changes here."));
    }
    std::ranges::stable_sort(events_, {}, &std::pair<Rank, TableEvent>::first);
    placeRows();
    for (auto& [rank, event] : events_) log_->events.push_back(std::move(event));
    log_->shardCount = history_->shardCount();
    columns_.describe(*log_);
  }

 private:
  /// A tool's copy holds the same rows as the table that it replaces, so it need not be in the log.
  bool carriesOn(const Life& life) const {
    return life.from > 0 && isGhost(life) && !(life.isCreatedInLog && log_->tables.contains(life.names.front()));
  }

  void add(Rank rank, std::size_t index, TableEvent event) {
    event.origin = log_->statements[index].origin;
    event.origin.time = log_->statements[(rank.first - 1) / 2].origin.time;
    events_.emplace_back(rank, std::move(event));
  }

  void addProblem(Rank rank, std::size_t index, const QString& what) {
    add(rank, index, {.kind = TableEvent::Kind::Unknowable, .problem = what});
  }

  void addEventsOf(const Life& life) {
    if (life.from > 0 && !life.isCreatedInLog && !carriesOn(life)) {
      addProblem(
          rankOf(life, 0), life.from - 1,
          say("%1 takes the table's place here, and its rows are from before the log.", life.names.front().text()));
    }
    for (const std::size_t index : life.statements) {
      if (index < life.until) addEventOf(life, index);
    }
    const bool isCarriedOn = std::ranges::any_of(history_->lives(), [&](const Life& next) {
      return next.isEverOurs() && next.shard == life.shard && next.from == life.until + 2 && carriesOn(next);
    });
    if (life.until != TableHistory::never && !isCarriedOn)
      add(rankOf(life, 2 * life.until + 1), life.until, {.kind = TableEvent::Kind::Empty, .shard = life.shard});
  }

  void addEventOf(const Life& life, std::size_t index) {
    const Statement& statement = log_->statements[index];
    const Rank rank = rankOf(life, 2 * index + 1);
    const QString name = statement.table.text();
    if (statement.kind == Kind::Truncate) {
      add(rank, index, {.kind = TableEvent::Kind::Empty, .shard = life.shard});
    } else if (statement.kind == Kind::ChangesRows) {
      addProblem(
          rank, index,
          say("%1 is changed by a statement whose rows are not logged. The server needs binlog_format=ROW.", name));
    } else if (statement.kind == Kind::MovesRows) {
      addProblem(rank, index,
                 say("a partition of %1 is dropped, emptied or exchanged, and its rows are not logged.", name));
    } else if (std::vector<ColumnEffect> effects = columns_.effectsOf(life, index); !effects.empty()) {
      add(rank, index, {.kind = TableEvent::Kind::Rewrite, .shard = life.shard, .effects = std::move(effects)});
    }
  }

  void placeRows() {
    std::pair<const RowShape*, std::size_t> known{nullptr, 0};
    const Life* life = nullptr;
    std::uint32_t eventsBefore = 0;
    bool anyMoved = false;
    std::size_t kept = 0;
    for (LoggedRow& row : log_->rows) {
      const std::size_t turn = row.turn;
      if (std::exchange(known, {row.shape, turn}) != known) {
        life = history_->ourLife(row.shape->table, turn);
        if (life && turn < life->from && carriesOn(*life)) life = nullptr;
        if (life) {
          const auto next =
              std::ranges::lower_bound(events_, rankOf(*life, 2 * turn), {}, &std::pair<Rank, TableEvent>::first);
          eventsBefore = static_cast<std::uint32_t>(next - events_.begin());
          columns_.meet(*row.shape);
        }
      }
      if (!life) continue;
      if (turn < life->from) row.origin.time = std::max(row.origin.time, log_->statements[life->from - 1].origin.time);
      anyMoved = anyMoved || turn < life->from;
      row.turn = eventsBefore;
      row.shard = life->shard;
      log_->rows[kept++] = row;
    }
    log_->rows.resize(kept);
    if (anyMoved) std::ranges::stable_sort(log_->rows, {}, &LoggedRow::turn);
  }

  const TableHistory* history_;
  CapturedLog* log_;
  LogColumns columns_;
  std::vector<std::pair<Rank, TableEvent>> events_;
};

}  // namespace

void followTable(const TableHistory& history, const LogOptions& options, CapturedLog& log) {
  Follower(history, log, options.zone).run();
  for (const Life& life : history.lives()) {
    const DeclaredTable* declared = life.isEverOurs() ? options.declarationOf(life.names.front(), true) : nullptr;
    if (!declared || !declared->cascades) continue;
    log.notices << say(
        "A foreign key can change this table's rows, and the server does not log that. Check against a later dump with "
        "--verify.");
  }
}

}  // namespace zl
