#include "core/project/sandbox.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/model/typed_text.h"
#include "core/project/load.h"

namespace zl {
namespace {

const Record* recordOf(const ChangeDraft& draft, const Schema& schema, bool respells, RecordArena& arena) {
  ByteSink image;
  for (std::size_t column = 0; column < schema.size(); ++column) {
    ByteSink field;
    appendValue(field, draft.values[column]);
    if (column > 0) image.append(',');
    if (!respells || schema.comparedAs.empty() || !appendRespelled(image, field.view(), schema.comparedAs[column]))
      image.append(field.view());
  }
  return arena.add({{draft.when}, 0, 0, image.size(), 0, draft.type}, image.view());
}

/// Each key's changes are in the order they happened.
std::vector<const Record*> changesOfDays(const Dataset& dataset, std::size_t edition, const std::set<Day>& days) {
  std::vector<const Record*> changes = concatenated(mapPieces<std::vector<const Record*>>(
      dataset.keyCount(), keysPerPiece, [&](Piece keys, std::vector<const Record*>& found) {
        for (std::size_t key = keys.begin; key < keys.end; ++key) {
          std::ranges::copy_if(dataset.editions[edition].changes.visit(key), std::back_inserter(found),
                               [&](const Record* change) { return days.contains(change->day()); });
        }
      }));
  for (const Day day : days) {
    for (const InputFile* file : dataset.logsOn(day, edition)) {
      std::ranges::copy_if(file->keyless, std::back_inserter(changes),
                           [&](const Record* change) { return change->day() == day; });
    }
  }
  return changes;
}

bool isSameChange(const Record* a, const Record* b) {
  return a->start == b->start && a->type == b->type && a->image() == b->image();
}

/// Whether the last of these jobs for that day read what the log says now.
bool isUpToDate(Day day, std::span<const Job> jobs, const Dataset& dataset) {
  const auto job = std::find_if(jobs.rbegin(), jobs.rend(), [&](const Job& some) { return some.day == day; });
  if (job == jobs.rend() || job->kind == JobKind::Open || job->kind == JobKind::Rewind) return false;
  return std::ranges::equal(changesOfDays(dataset, job->edition, {day}),
                            changesOfDays(dataset, dataset.latestEdition(), {day}), isSameChange);
}

/// A change that is rewritten keeps its place. Any other becomes the last of its moment, and so decides it.
void apply(const Record* removed, const Record* added, const Schema& schema, std::vector<const Record*>& changes) {
  if (removed) {
    const auto found = std::find_if(changes.rbegin(), changes.rend(),
                                    [&](const Record* change) { return isSameChange(change, removed); });
    if (found == changes.rend()) throw UserError(say("That change is no longer in the log."));
    if (added && added->start == removed->start && schema.sameKey(added->image(), removed->image())) {
      *found = added;
      return;
    }
    changes.erase(std::prev(found.base()));
  }
  if (added) changes.push_back(added);
}

/// Copies the changes into `file`, whose order is then theirs. Returns the copy of `wanted`.
const Record* fill(InputFile& file, std::size_t number, const std::vector<const Record*>& changes, const Schema& schema,
                   const Record* wanted) {
  RecordArena& arena = file.memory.emplace_back();
  const Record* found = nullptr;
  for (std::uint32_t line = 1; const Record* change : changes) {
    Record* copy = arena.add({change->interval(), number, line++, change->imageSize, 0, change->type}, change->image());
    copy->setDayInUtc(change->dayInUtc());
    if (schema.lacksKey(copy->image())) {
      file.keyless.push_back(copy);
    } else {
      file.entries.push_back({copy, schema.keyCodeOf(copy->image())});
    }
    if (change == wanted) found = copy;
  }
  return found;
}

/// The jobs at the end of the schedule that have not begun, and whose work is not fixed already.
std::span<Job> jobsToCome(Schedule& schedule, std::size_t current) {
  const auto fixed = std::find_if(schedule.rbegin(), schedule.rend(), [&](const Job& job) {
    return job.run != schedule.back().run || job.arrived || job.repair;
  });
  const auto first = std::max(static_cast<std::size_t>(schedule.rend() - fixed), current + 1);
  return std::span(schedule).subspan(std::min(first, schedule.size()));
}

void checkAdded(const Dataset& dataset, const Record& added) {
  if (dataset.schema.lacksKey(added.image())) throw UserError(say("A change needs its %1.", dataset.schema.keyName()));
  if (!editableDays(dataset).contains(added.day()))
    throw UserError(say("A change can be put only on %1.", editableDays(dataset)));
}

Value unusedKey(const Dataset& dataset, std::size_t column) {
  if (dataset.keys.empty()) return "1";
  bool isNumber = false;
  const qlonglong last = toText(fieldAt(dataset.keys.back()->image(), column)).toLongLong(&isNumber);
  return isNumber && last < std::numeric_limits<qlonglong>::max() ? std::to_string(last + 1) : "";
}

}  // namespace

ChangeDraft draftOf(const Dataset& dataset, const Record& change) {
  return {change.type, change.start, decodeAll(change.image(), dataset.schema.size())};
}

ChangeDraft suggestChange(const Dataset& dataset, std::optional<KeyIndex> key, Day day) {
  const DayRange days = editableDays(dataset);
  day = std::clamp(day, days.first, days.last);
  ChangeDraft draft{RecordType::Insert, day, std::vector<Value>(dataset.schema.size(), "")};
  if (!key) {
    if (dataset.schema.key.size() == 1) draft.values[dataset.schema.key[0]] = unusedKey(dataset, dataset.schema.key[0]);
    return draft;
  }
  const Record* latest = dataset.keys[*key];
  for (const Record* row : dataset.stored.of(*key)) {
    if (!row->interval().contains(std::min(day, dataset.tableThrough()))) continue;
    latest = row;
    draft.type = RecordType::Update;
  }
  for (const Record* change : dataset.latest().changes.of(*key)) {
    if (change->day() > day) break;
    latest = change;
    draft.type = change->isDelete() ? RecordType::Insert : RecordType::Update;
    draft.when = std::max(draft.when, change->start);
  }
  draft.values = decodeAll(latest->image(), dataset.schema.size());
  return draft;
}

DayRange editableDays(const Dataset& dataset) {
  const Day first = (dataset.hasSource() ? dataset.loadedOn : dataset.tableThrough()) + 1;
  // Running further would bring in the changes that --until keeps out.
  const bool isCutShort = std::ranges::any_of(dataset.files, [&](const auto& file) {
    return !file->days.empty() && *file->days.rbegin() > dataset.latest().until;
  });
  return {first, std::max(first, dataset.latest().until + (isCutShort ? 0 : 366))};
}

std::shared_ptr<const InputFile> latestEdits(const Inputs& inputs) {
  const auto found =
      std::find_if(inputs.files.rbegin(), inputs.files.rend(), [](const auto& file) { return file->holdsEdits; });
  return found == inputs.files.rend() ? nullptr : *found;
}

EditedLog editLog(const Workspace& workspace, StepIndex cursor, const LogEdit& edit, Progress& progress) {
  const Dataset& before = *workspace.dataset;
  RecordArena drafts;
  const Record* removed = edit.removed ? recordOf(*edit.removed, before.schema, false, drafts) : nullptr;
  const Record* added = edit.added ? recordOf(*edit.added, before.schema, true, drafts) : nullptr;
  if (added) checkAdded(before, *added);
  std::set<Day> touched;
  for (const Record* change : {removed, added}) {
    if (change) touched.insert(change->day());
  }

  Workspace next = workspace.planOnly();
  next.dropReplay();
  const std::size_t current = workspace.history.steps[cursor].job;
  const std::size_t begun = next.schedule.size() - jobsToCome(next.schedule, current).size();

  // The edits are an edition that replaces whole days, as a corrected log does. One that no job has read is reused.
  Inputs inputs = inputsOf(before);
  const auto file = std::make_shared<InputFile>();
  file->path = say("edits");
  file->holdsEdits = true;
  file->days = touched;
  file->edition = before.editions.size();
  if (inputs.files.back()->holdsEdits &&
      std::ranges::count(std::span(next.schedule).first(begun), before.latestEdition(), &Job::edition) == 0) {
    file->edition = before.latestEdition();
    file->days.insert(inputs.files.back()->days.begin(), inputs.files.back()->days.end());
    inputs.files.pop_back();
  }
  std::vector<const Record*> changes = changesOfDays(before, before.latestEdition(), file->days);
  apply(removed, added, before.schema, changes);
  EditedLog result{nullptr, fill(*file, inputs.files.size(), changes, before.schema, added)};
  inputs.files.push_back(file);
  inputs.loadedOn = editableDays(before).first - 1;
  inputs.loadedOnIsAssumed = false;
  if (inputs.until) inputs.until = std::max(*inputs.until, *file->days.rbegin());

  next = onDataset(next, datasetOf(std::move(inputs), next.options, progress));
  const Dataset& after = *next.dataset;
  extendLastRun(next.schedule, after);
  for (Job& job : std::span(next.schedule).subspan(begun)) {
    job.edition = after.latestEdition();
    touched.erase(job.day);
  }
  for (const Day day : touched) {
    // Only an edit of a day that was stale can have put it back.
    if (!next.staleDays.insert(day).second && isUpToDate(day, next.schedule, after)) next.staleDays.erase(day);
  }
  next.correction = std::make_shared<const Diff>(diffLogs(after.editions[file->edition - 1], after.latest(), progress));
  while (added && !after.schema.sameKey(after.keys[result.key]->image(), added->image())) ++result.key;
  result.workspace = runJobs(std::move(next), progress);
  return result;
}

}  // namespace zl
