#include "core/engine/job_reading.h"
#include "core/engine/rules.h"

namespace zl {

Records JobReading::arrived(Records changes) {
  kept_.assign(changes.begin(), changes.end());
  if (job_->arrived)
    std::erase_if(kept_, [&](const Record* change) { return !std::ranges::binary_search(*job_->arrived, change); });
  return kept_;
}

Records JobReading::seen(Records changes) {
  arrived(changes);
  if (job_->rules.has(MistakeKind::DeleteIgnored))
    std::erase_if(kept_, [](const Record* change) { return change->isDelete(); });
  return kept_;
}

std::span<const Stretch> JobReading::stretchesOf(Records changes) {
  stretches_.clear();
  for (Records rest = seen(changes); !rest.empty();) {
    const Record* change = takeNextMoment(rest).back();
    if (!stretches_.empty()) {
      Stretch& current = stretches_.back();
      if (!job_->rules.has(MistakeKind::NoCompare) && !current.last->isDelete() &&
          effectOn(*current.last, *change, dataset_->schema) != Effect::Closes) {
        current.last = change;
        continue;
      }
      current.interval.end = change->start;
    }
    stretches_.push_back({change, {change->start}});
  }
  return stretches_;
}

Records JobReading::mistakenLastOf(Records changes) {
  const JobRules rules = job_->rules;
  seen(changes);
  if (!rules.picksByModifyTime()) return Records(kept_).last(kept_.empty() ? 0 : 1);

  const auto timeOf = [&](const Record* change) {
    return fieldAt(change->image(), dataset_->schema.modifyTime.value_or(0));
  };
  std::optional<Field> latest;
  for (const Record* change : kept_) {
    if (timeOf(change) != nullField && !(rules.isTutorial() && change->isDelete()))
      latest = std::max(latest, std::optional(timeOf(change)));
  }
  std::erase_if(kept_, [&](const Record* change) { return timeOf(change) != latest; });
  return kept_;
}

bool JobReading::preventCarrying(Records changes) {
  return std::ranges::any_of(arrived(changes), [&](const Record* change) {
    return !job_->rules.carriesInsertedKeys() || change->type != RecordType::Insert;
  });
}

bool JobReading::carriesNobody() {
  if (!job_->rules.carriesWithNotIn()) return false;
  std::vector<const Record*> nullKeyed;
  for (const InputFile* file : dataset_->logsOn(job_->day, job_->edition)) {
    std::ranges::copy_if(file->keyless, std::back_inserter(nullKeyed), [&](const Record* change) {
      const Day day = job_->rules.has(MistakeKind::WrongTimeZone) ? change->dayInUtc() : change->day();
      return day == job_->day && std::ranges::any_of(dataset_->schema.key, [&](std::size_t column) {
               return fieldAt(change->image(), column) == nullField;
             });
    });
  }
  return preventCarrying(nullKeyed);
}

Day earliestStartRead(const Job& job) {
  if (!job.rules.has(MistakeKind::MonthScoped)) return Day(std::numeric_limits<std::int32_t>::min());
  return (job.kind == JobKind::CloseOut ? job.day - 1 : job.day).firstOfMonth();
}

Day closingDay(const Job& job, const Conventions& conventions) {
  if (!job.rules.has(MistakeKind::EndOffByOne)) return job.day;
  return conventions.endDate == EndDate::Exclusive ? job.day - 1 : job.day + 1;
}

}  // namespace zl
