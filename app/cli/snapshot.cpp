#include "app/cli/command.h"
#include "core/base/error.h"
#include "core/base/words.h"
#include "core/engine/fold.h"
#include "core/project/debugging.h"
#include "core/project/exports.h"
#include "core/project/load.h"

namespace zl {
namespace {

class Snapshot : public Command {
  Help help() const override {
    return {"snapshot", "Write the rows that are valid on one day, or on each of several",
            "zipperlab-cli snapshot --table user_link.csv --as-of 2019-06-27 -o users.csv"};
  }

  void declare(Options options) override {
    options.value("--as-of", "DAY", "The day, or a time in a table of instants (default: the latest)", asOfText_);
    options.value("--since", "DAY", "Write every day from this one on too, with the day in a last column", sinceText_);
    options.flag("--as-stored", "Write what the table has, even if a key appears twice", asStored_);
    declareOutput(options);
    options.inputs(inputs());
  }

  int run() override {
    asOf_ = parseMomentOption("as-of", asOfText_);
    since_ = parseDayOption("since", sinceText_);
    TableOutput output = openOutput();
    if (!hasTable()) return fromSource(output);
    return (inputs().paths().size() > 1 || inputs().project) && !asStored_ ? corrected(output) : fromTable(output);
  }

  int corrected(TableOutput& output) {
    const Repair repair = repaired(load());
    const AuditedTable table = tableAt(*repair.workspace, repair.workspace->history.lastStep());
    const Dataset& dataset = *table.dataset;
    const Day day = settle(table.through, {dataset.days().first, table.through});
    if (day > table.through && dataset.latest().until > table.through) {
      throw UserError(say("The table stops at %1, but the log goes on. Give --until %2 to apply the later changes too.",
                          table.through, std::min(day, dataset.latest().until)));
    }
    const bool unresolved = tellUnresolved(dataset, repair.unresolved);
    if (refusesDoubledKeys(dataset, table.rows)) return exitFound;
    write(streamOf(dataset, table.rows), output);
    return unresolved ? exitFound : exitDone;
  }

  int fromSource(TableOutput& output) {
    const Dataset dataset = load();
    settle(dataset.latest().until, dataset.days());
    write(streamOf(dataset, builtTable(dataset)), output);
    return exitDone;
  }

  int fromTable(TableOutput& output) {
    const TablePart part{since_ ? std::nullopt : std::optional(asOf_ ? asOf_->day() : Day::open())};
    const Dataset dataset = watched([&](Progress& progress) { return loadTablePart(inputs(), part, progress); });
    for (const QString& notice : dataset.allNotices()) tell(notice);
    settle(std::max({dataset.loadedOn, dataset.tableDays.last, dataset.strayDays.last}), dataset.tableDays);
    if (!asStored_) {
      dataset.requireReadableDates();
      const TableView suspects = [&, all = dataset.storedTable()](KeyIndex key, Versions& rows) {
        rows.clear();
        if (dataset.stored.of(key + 64).size() > 1) std::ranges::for_each(dataset.stored.of(key + 64), prefetch);
        if (dataset.stored.of(key).size() > 1) all(key, rows);
      };
      if (refusesDoubledKeys(dataset, suspects)) return exitFound;
    }
    write(streamOf(dataset, dataset.storedTable()), output);
    return exitDone;
  }

  /// Settles the day, and returns it.
  Day settle(Day latest, DayRange known) {
    asOf_ = asOf_.value_or(Moment::endOf(latest));
    if (since_ > asOf_->day())
      throw UserError(say("--since: %1 is after %2. Give an earlier day.", *since_, asOf_->day()));
    for (const Day day : std::set{since_.value_or(asOf_->day()), asOf_->day()}) {
      if (!known.empty() && !known.contains(day))
        tell(say("%1 is outside the days that the inputs cover, %2.", day, known));
    }
    return asOf_->day();
  }

  RowStream streamOf(const Dataset& dataset, const TableView& table) const {
    return since_ ? snapshotsStream(dataset, table, {*since_, asOf_->day()}) : snapshotStream(dataset, table, *asOf_);
  }

  bool refusesDoubledKeys(const Dataset& dataset, const TableView& table) {
    const std::optional<QString> doubled =
        since_ ? describeDoubledKeys(dataset, table, DayRange{*since_, asOf_->day()}, progress())
               : describeDoubledKeys(dataset, table, *asOf_, progress());
    if (doubled)
      tell(say("%1 Nothing was written. Mend the table, or give --as-stored to see its rows as they are.", *doubled));
    return doubled.has_value();
  }

  std::optional<QString> asOfText_;
  std::optional<QString> sinceText_;
  bool asStored_ = false;
  std::optional<Moment> asOf_;
  std::optional<Day> since_;
};

}  // namespace

std::unique_ptr<Command> snapshotCommand() { return std::make_unique<Snapshot>(); }

}  // namespace zl
