#include "core/project/load_source.h"

#include "core/base/error.h"
#include "core/engine/snapshots.h"
#include "core/project/column_roles.h"
#include "core/project/log/replay_log.h"
#include "core/project/source_schema.h"

namespace zl {
namespace {

/// The first and the last moment at which something happens in these files, within some days.
Interval spanOf(const Inputs& inputs, Role role, DayRange days) {
  Interval span{Day::open(), Day::unreadable(0)};
  for (const auto& file : inputs.files) {
    for (const KeyedEntry& entry : file->role == role ? std::span(file->entries) : std::span<const KeyedEntry>()) {
      for (const Moment moment : {entry.record->start, entry.record->interval().end}) {
        if (days.contains(moment.day())) span = {std::min(span.start, moment), std::max(span.end, moment)};
      }
    }
  }
  return span;
}

class SourceLoader {
 public:
  SourceLoader(Inputs& inputs, InputOpener& opener, Progress& progress)
      : inputs_(&inputs),
        opener_(&opener),
        options_(&opener.options()),
        progress_(&progress),
        schema_(inputs, opener) {}

  void load() {
    const std::optional<Day> loadedOn = parseDayOption("loaded-on", options_->loadedOn);
    inputs_->until = parseDayOption("until", options_->until);
    inputs_->loadedOnIsAssumed = !loadedOn;
    schema_.settle();
    const std::size_t dimensionNumber = inputs_->files.size();
    const auto dimension = std::make_shared<InputFile>();
    dimension->role = Role::Dimension;
    if (options_->dimension || !options_->snapshots.isEmpty()) inputs_->files.push_back(dimension);

    // The logs come first, since they tell which day the dimension is of.
    addPlainLogs(options_->changes, 0);
    CapturedLog* captured = opener_->log();
    if (captured) capturedDays_ = daysOf(*captured, opener_->readOptions().zone);
    if (!captured && options_->sourceTable && InputOpener::capturedAmong(options_->corrected).isEmpty())
      throw UserError(say("--source-table chooses a table of a binary or JSON log, and --changes names none."));
    std::vector<InputFile*> snapshots;
    for (const QString& path : options_->snapshots) snapshots.push_back(&addLog(path, 0));
    if (!captured) addPlainLogs(options_->corrected, 1);
    inputs_->loadedOn = loadedOn ? *loadedOn : assumedLoadDay();
    if (inputs_->until && *inputs_->until < inputs_->loadedOn)
      throw UserError(
          say("--until: %1 is before the load day, %2. Give a later day.", *inputs_->until, inputs_->loadedOn));

    if (options_->dimension)
      *dimension = readCopy(*options_->dimension, Role::Dimension, inputs_->loadedOn, dimensionNumber);
    if (captured) {
      addCaptured(*captured, 0);
      opener_->releaseLog();
      addPlainLogs(options_->corrected, 1);
    }
    addCapturedCorrections(options_->corrected, 1);
    if (!snapshots.empty()) reduceSnapshots(snapshots, *dimension, *inputs_, *progress_);
    if (inputs_->conventions.isInstant() && options_->table) leaveOutPartialDays();
    if (options_->verify) addDump(*options_->verify);
  }

  void addPlainLogs(const QStringList& paths, std::size_t edition) {
    for (const QString& path : paths) {
      if (!isCapturedLog(path)) addLog(path, edition);
    }
  }

  void addCapturedCorrections(const QStringList& paths, std::size_t edition) {
    if (const QStringList captured = InputOpener::capturedAmong(paths); !captured.isEmpty())
      addCaptured(*opener_->readLog(captured), edition);
  }

 private:
  void addCaptured(CapturedLog& log, std::size_t edition) {
    const std::optional<SoftDelete> flag = locateSoftDelete(log.layout, *options_, !inputs_->pairing.deletedColumn);
    ReplayedLog replayed = replayLog(log, *inputs_, contextFor(0).zone, flag, edition, *progress_);
    inputs_->files.push_back(std::make_shared<InputFile>(std::move(replayed.changes)));
    if (!replayed.befores.entries.empty())
      inputs_->files.push_back(std::make_shared<InputFile>(std::move(replayed.befores)));
    inputs_->notices += replayed.notices;
    Names unused;
    for (std::size_t column = 0; column < log.columns.size(); ++column) {
      const auto isKept = [&](const std::string& name) { return findName(inputs_->schema.names, name).has_value(); };
      if (std::ranges::none_of(log.columns[column].names, isKept) && (!flag || flag->column != column))
        unused.push_back(log.layout.columns[column]);
    }
    noteUnused(log.layout.path, unused);
  }

  InputFile& addLog(const QString& path, std::size_t edition) {
    const std::unique_ptr<TableReader> reader = opener_->open(path, Role::Changes);
    const FileLayout& layout = reader->layout();
    const bool isSnapshots = edition == 0 && options_->snapshots.contains(path);
    const LogRoles roles =
        findLogRoles(layout, inputs_->schema.names, *options_, inputs_->conventions.grain, isSnapshots);
    SourceColumns columns{schema_.locate(layout), locateSoftDelete(layout, *options_, !inputs_->pairing.deletedColumn),
                          roles.time, roles.type, roles.orderedByTime};
    columns.record.extra = Projection(roles.order);
    SourceContext context = contextFor(inputs_->files.size());
    context.keepsTimes = context.keepsTimes || isSnapshots;
    const auto file = std::make_shared<InputFile>(readChanges(*reader, columns, context));
    file->edition = edition;
    inputs_->files.push_back(file);
    noteUnused(layout, roles, columns);
    if (const QStringList empty = reader->emptyPartitions(); isSnapshots && !empty.isEmpty())
      inputs_->notices << say("Skipped empty snapshots (%1), such as %2, as failed exports: they delete nothing.",
                              empty.size(), empty.front());
    if (!roles.type && !columns.softDelete && !options_->typeColumn && !isSnapshots) {
      inputs_->notices << say(
          "%1 has no type column, so every row is read as an insert or update, and nothing is deleted. If it "
          "holds full copies, give it with --snapshots.",
          path);
    }
    return *file;
  }

  SourceContext contextFor(std::size_t fileNumber) const {
    const Conventions& conventions = inputs_->conventions;
    const std::optional<int> offset = conventions.isInstant() ? conventions.dateStyle.offset() : std::nullopt;
    const ReadOptions& read = opener_->readOptions();
    return {inputs_->schema,         static_cast<std::uint32_t>(fileNumber),
            read.text.dateOrder,     offset ? QTimeZone(*offset) : read.zone,
            conventions.isInstant(), *progress_};
  }

  DayRange loggedDays() const {
    DayRange days = capturedDays_;
    for (const auto& file : inputs_->files) {
      if (!file->days.empty()) days.include({*file->days.begin(), *file->days.rbegin()});
    }
    return days;
  }

  Day assumedLoadDay() const {
    const DayRange days = loggedDays();
    if (days.empty()) throw UserError(say("There is no change to tell the load day from. Give it with --loaded-on."));
    if (options_->dimension || options_->snapshots.isEmpty()) return days.first - 1;
    // The first snapshot is the dimension, unless its own time is where the history begins.
    const bool beginsHistory =
        inputs_->conventions.isInstant() && spanOf(*inputs_, Role::Table, {Day::unreadable(0) + 1, days.first}).start >=
                                                spanOf(*inputs_, Role::Changes, days).start;
    return days.first - (beginsHistory ? 1 : 0);
  }

  /// A log or a table may have been cut off in the middle of a day, and then the two differ there without any fault.
  void leaveOutPartialDays() {
    const DayRange days = loggedDays();
    const auto spans = [&](Day day) {
      return std::pair(spanOf(*inputs_, Role::Table, {day, day}), spanOf(*inputs_, Role::Changes, {day, day}));
    };
    if (const auto [table, log] = spans(days.first);
        !inputs_->has(Role::Dimension) && inputs_->loadedOnIsAssumed && table.start < log.start) {
      inputs_->loadedOn = days.first;
      inputs_->notices << say(
          "The log seems to begin during %1, so that day is not judged. If it is whole, give --loaded-on %2.",
          days.first, days.first - 1);
    }
    const Day last = std::min(days.last, inputs_->tableDays.last);
    if (inputs_->until || last <= inputs_->loadedOn) return;
    const auto [table, log] = spans(last);
    if (table.end > log.end ? last != days.last : table.end == log.end || last != inputs_->tableDays.last) return;
    inputs_->until = last - 1;
    inputs_->notices << say(
        "The table and the log stop at different times of %1, so that day is not judged. If both are whole, give "
        "--until %1.",
        last);
  }

  /// The source as it was on one day.
  InputFile readCopy(const QString& path, Role role, Day day, std::size_t number) const {
    std::unique_ptr<TableReader> reader = opener_->open(path, role);
    if (const std::optional<std::size_t> level = copyLevel(reader->layout())) {
      const std::map<Day, FolderValue> copies = copiesIn(reader->layout(), *level);
      if (!copies.contains(day)) {
        throw UserError(path, 0,
                        say("it has copies for %1, but none for %2. Choose the day with %3.",
                            DayRange{copies.begin()->first, copies.rbegin()->first}, day,
                            std::string_view(role == Role::Dump ? "--verify-on" : "--loaded-on")));
      }
      reader = opener_->openCopy(path, copies.at(day));
    }
    const FileLayout& layout = reader->layout();
    SourceColumns columns{schema_.locate(layout), locateSoftDelete(layout, *options_, false), {}, {}};
    const Columns times = columnsFor(Purpose::ModifyTime, layout.columns);
    if (role == Role::Dimension && inputs_->loadedOnIsAssumed && !times.empty()) columns.time = times.front();
    return readDimension(*reader, columns, role, day, contextFor(number));
  }

  void addDump(const QString& path) {
    inputs_->dumpedOn = parseDayOption("verify-on", options_->verifyOn);
    if (!inputs_->dumpedOn)
      throw UserError(say("--verify needs the day that the dump was taken. Give it with --verify-on."));
    inputs_->files.push_back(
        std::make_shared<InputFile>(readCopy(path, Role::Dump, *inputs_->dumpedOn, inputs_->files.size())));
  }

  void noteUnused(const FileLayout& log, const LogRoles& roles, const SourceColumns& columns) {
    Names unused;
    for (std::size_t column = 0; column < log.columns.size(); ++column) {
      const std::string& name = log.columns[column];
      const bool hasRole = column == roles.time || std::ranges::count(roles.order, column) > 0 ||
                           (columns.softDelete && columns.softDelete->column == column);
      if (!hasRole && findName(roles.dataNames, name) && !findName(inputs_->schema.names, name)) unused.push_back(name);
    }
    noteUnused(log.path, unused);
  }

  void noteUnused(const QString& path, const Names& unused) {
    if (!unused.empty())
      inputs_->notices << say("%1: left out columns that the table does not have: %2", path, listed(unused));
  }

  Inputs* inputs_;
  InputOpener* opener_;
  const InputOptions* options_;
  Progress* progress_;
  SourceSchema schema_;
  DayRange capturedDays_;
};

}  // namespace

void addSource(Inputs& inputs, InputOpener& opener, Progress& progress) {
  SourceLoader(inputs, opener, progress).load();
}

void addCorrection(Inputs& inputs, InputOpener& opener, const QStringList& paths, std::size_t edition,
                   Progress& progress) {
  opener.declare(inputs.schema.names);
  SourceLoader loader(inputs, opener, progress);
  loader.addPlainLogs(paths, edition);
  loader.addCapturedCorrections(paths, edition);
}

}  // namespace zl
