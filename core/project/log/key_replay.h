#pragma once

#include <set>

#include "core/model/zone_clock.h"
#include "core/project/log/log_order.h"
#include "core/project/log/log_projection.h"

namespace zl {

/// What all keys' replays share.
struct ReplayScope {
  CapturedLog* log;
  const Inputs* inputs;
  const LogProjection* projection;
  QTimeZone zone;
  /// The number of the log's file among the inputs. Its before images are the next.
  std::uint32_t file;
  /// The days whose changes count.
  DayRange days;
  /// Whether the rows at the end of the load day are known, from the dimension or the table.
  bool hasStart;
  bool hasDeletedFlag;
  /// For each row, what that flag says.
  std::vector<std::optional<bool>> flags;

  std::vector<std::uint32_t> eventLines;
  /// For each event, the schema's column for each effect, and for the source of each.
  std::vector<std::vector<std::array<std::optional<std::size_t>, 2>>> effectColumns;

  /// A row's records have an even line, and an event's the odd one before the rows that follow it.
  static std::uint32_t lineOf(std::size_t row) { return static_cast<std::uint32_t>(2 * row + 2); }
  LoggedRow& rowOf(const Record& record) const { return log->rows[record.line / 2 - 1]; }
};

/// What to do about something on this day that the log cannot follow.
QString resumeAfterText(Day day);

/// What some keys' replays have made. One thread uses it at a time.
struct ReplayOutput {
  RecordArena memory;
  Buffer<KeyedEntry> changes, befores;
  std::set<Day> days;
  std::optional<Day> lastDay;
  std::size_t repeats = 0;
};

/// Runs the log for one key. It completes partial images, makes a change of what an event does to the key's row, and
/// keeps each before image that the key's earlier state does not give. It throws UserError.
class KeyReplay {
 public:
  KeyReplay(const ReplayScope& scope, ZoneClock& clock, ReplayOutput& output)
      : scope_(&scope), clock_(&clock), output_(&output) {}

  /// `records` are the key's rows in the dimension or the table, and then its steps.
  void start(Records records);
  /// Stops after the step of `last`, if that is given.
  void run(const LoggedRow* last = nullptr);

 private:
  void advanceTo(Moment instant);
  void applyEvents(std::size_t count);
  void rewrite(std::size_t number);
  void applyStep(const KeyStep& step);
  void checkBefore(const KeyStep& step, const Record& change);
  /// For an insert of a row that is there already, `image` is that row.
  void keepBefore(Image image, const Record& change);
  bool isDumpedLater() const;
  Record* emit(RecordType type, Image image, const LogOrigin& origin, Record* ready);

  const ReplayScope* scope_;
  ZoneClock* clock_;
  ReplayOutput* output_;
  ByteSink image_, bytes_;

  struct State {
    KeyCode key;
    const Record* start = nullptr;
    bool hasStarted = false;
    std::size_t nextStep = 0;
    std::size_t nextEvent = 0;
    /// Null while the key is absent, or not known.
    const Record* row = nullptr;
    /// Whether a before image can be held against that row.
    bool isExact = false;
    bool isFlagged = false;
    std::optional<std::uint32_t> shard;
    /// None of these goes back, whatever the log's clocks did.
    Moment instant = Day::unreadable(0), time = Day::unreadable(0);
    std::uint32_t line = 0;
  } state_;
  std::vector<KeyStep> steps_;
  std::vector<std::uint32_t> lines_;
};

}  // namespace zl
