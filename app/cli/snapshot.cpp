#include "app/cli/command.h"
#include "core/base/error.h"
#include "core/base/words.h"
#include "core/engine/assemble.h"
#include "core/engine/fold.h"
#include "core/project/debugging.h"
#include "core/project/exports.h"
#include "core/project/load_table.h"

namespace zl {
namespace {

class Snapshot : public Command {
  Help help() const override {
    return {"snapshot", "Write the rows that are valid on one day",
            "zipperlab-cli snapshot --table user_link.csv --as-of 2019-06-27 -o users.csv"};
  }

  void declare(Options options) override {
    options.value("--as-of", "DAY", "The day (default: the latest)", asOf_);
    options.flag("--as-stored", "Write what the table has, even if a key appears twice", asStored_);
    declareOutput(options);
    options.inputs(inputs());
  }

  int run() override {
    const std::optional<Day> asOf = parseDayOption("as-of", asOf_);
    OutputFile output = openOutput();
    if (!inputs().table) return fromSource(asOf, output);
    return inputs().paths().size() > 1 && !asStored_ ? corrected(asOf, output) : fromTable(asOf, output);
  }

  int corrected(std::optional<Day> asOf, OutputFile& output) {
    const Repair repair = repairTable(*openWorkspace(load(), inputs(), progress()), {}, progress());
    const AuditedTable table = tableAt(*repair.workspace, repair.workspace->history.lastStep());
    const Dataset& dataset = *table.dataset;
    const Day day = asOf.value_or(table.through);
    if (day > table.through && dataset.latest().until > table.through) {
      throw UserError(say("The table stops at %1, but the log goes on. Give --until %2 to apply the later changes too.",
                          table.through, std::min(day, dataset.latest().until)));
    }
    noteIfOutside(day, {repair.workspace->days().first, table.through});
    const bool unresolved = tellUnresolved(dataset, repair.unresolved);
    if (refusesDoubledKeys(dataset, table.rows, day)) return exitFound;
    write(snapshotStream(dataset, table.rows, day), output);
    return unresolved ? exitFound : exitDone;
  }

  bool refusesDoubledKeys(const Dataset& dataset, const TableView& table, Day day) {
    const std::optional<QString> doubled = describeDoubledKeys(dataset, table, day, progress());
    if (doubled)
      tell(say("%1 Nothing was written. Mend the table, or give --as-stored to see its rows as they are.", *doubled));
    return doubled.has_value();
  }

  int fromSource(std::optional<Day> asOf, OutputFile& output) {
    const Dataset dataset = load();
    const Day day = asOf.value_or(dataset.latest().until);
    noteIfOutside(day, {dataset.loadedOn, dataset.latest().until});
    write(snapshotStream(dataset, builtTable(dataset), day), output);
    return exitDone;
  }

  int fromTable(std::optional<Day> asOf, OutputFile& output) {
    const Dataset dataset = assemble(loadTable(inputs(), {asOf.value_or(Day::open())}, progress()), progress());
    const Day day = asOf.value_or(std::max(dataset.loadedOn, dataset.strayDays.last));
    noteIfOutside(day, dataset.tableDays);
    if (!asStored_) {
      dataset.requireReadableDates();
      const TableView suspects = [&](KeyIndex key, Versions& rows) {
        rows.clear();
        if (dataset.stored.of(key + 64).size() > 1) std::ranges::for_each(dataset.stored.of(key + 64), prefetch);
        if (dataset.stored.of(key).size() < 2) return;
        for (const Record* row : dataset.stored.of(key)) rows.push_back({row, row->interval});
      };
      if (refusesDoubledKeys(dataset, suspects, day)) return exitFound;
    }
    write(snapshotStream(dataset, dataset.storedTable(), day), output);
    return exitDone;
  }

  static void noteIfOutside(Day day, DayRange known) {
    if (!known.empty() && !known.contains(day))
      tell(say("%1 is outside the days that the inputs cover, %2.", day, known));
  }

  std::optional<QString> asOf_;
  bool asStored_ = false;
};

}  // namespace

std::unique_ptr<Command> snapshotCommand() { return std::make_unique<Snapshot>(); }

}  // namespace zl
