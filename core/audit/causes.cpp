#include "core/audit/causes.h"

#include <set>

#include "core/audit/replay.h"
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/engine/mistaken_run.h"

namespace zl {
namespace {

constexpr std::size_t sampledKeysOfEachKind = 1500;
// Budgets are in rows handled, not in seconds, so that every machine gives the same answer.
constexpr std::size_t singlesBudget = 12'000'000;
constexpr std::size_t pairsBudget = 60'000'000;
constexpr std::size_t fullReplayBudget = 70'000'000;

struct Candidate {
  /// Spellings of one schedule, such as stale-open and stale-open@07-01 when there is one close-out.
  std::vector<Mistakes> forms;
  Schedule jobs;
  Likeness likeness{std::numeric_limits<std::size_t>::max(), 0};
  double explained = 0;
  bool exact = false;
};

using Candidates = std::vector<Candidate>;

std::multiset<MistakeKind> namesOf(const Mistakes& mistakes) {
  std::multiset<MistakeKind> names;
  for (const Mistake& mistake : mistakes) names.insert(mistake.kind);
  return names;
}

class Search {
 public:
  Search(const Dataset& dataset, const Audit& audit, Progress& progress)
      : dataset_(&dataset),
        audit_(&audit),
        progress_(&progress),
        last_(lastReplayedDay(dataset)),
        runs_(dataset),
        sample_(dataset, audit, sampledKeysOfEachKind),
        everything_(dataset, audit) {}

  Diagnosis run(std::optional<Day> rerunDay) {
    correct_ = sample_.replay(runs_.jobs({}, last_), *progress_).differingRows;
    const Mistakes singles = likelyMistakes(rerunDay);
    std::vector<Mistakes> alone;
    for (const Mistake& mistake : singles) alone.push_back({mistake});
    Candidates ranked = rank(alone, say("Trying single mistakes"));
    if (!confirm(ranked)) {
      Candidates pairs = rank(likelyPairs(ranked, singles), say("Trying pairs of mistakes"));
      confirm(pairs);
      const Likeness best = ranked.empty() ? Likeness{correct_, 0} : ranked.front().likeness;
      std::erase_if(pairs, [&](const Candidate& pair) {
        return !pair.exact && pair.likeness.explainedFindings <= best.explainedFindings;
      });
      ranked.insert(ranked.end(), pairs.begin(), pairs.end());
    }
    return {causesAmong(std::move(ranked)), cutShort_};
  }

 private:
  /// Every day, if the budget allows. Otherwise the days around where findings begin come first.
  std::vector<Day> likelyDays(std::optional<Day> rerunDay) {
    const DayRange days{dataset_->loadedOn + 1, last_};
    std::map<Day, std::size_t> onsets;
    for (std::size_t at = 0; at < audit_->findings.size();) {
      const std::span ofKey = audit_->findingsOf(audit_->findings[at].key);
      ++onsets[std::ranges::min(ofKey, {}, &Finding::day).day];
      at += ofKey.size();
    }
    std::vector<std::pair<Day, std::size_t>> busiest(onsets.begin(), onsets.end());
    std::ranges::stable_sort(busiest, std::greater(), &std::pair<Day, std::size_t>::second);
    busiest.insert(busiest.begin(), {{rerunDay.value_or(onsets.begin()->first), 0}, *onsets.begin()});

    const std::size_t affordable = std::max<std::size_t>(6, singlesBudget / sample_.cost() / allMistakes().size());
    std::vector<Day> chosen;
    const auto choose = [&](Day day) {
      if (days.contains(day) && chosen.size() < affordable && std::ranges::count(chosen, day) == 0)
        chosen.push_back(day);
    };
    for (const auto& [day, count] : busiest) {
      for (const Day near : {day, day + 1, day - 1}) choose(near);
    }
    for (Day day = days.first; day <= days.last; ++day) choose(day);
    someDaysUntried_ = std::cmp_less(chosen.size(), days.last - days.first + 1);
    return chosen;
  }

  Mistakes likelyMistakes(std::optional<Day> rerunDay) {
    Mistakes mistakes;
    const auto consider = [&](const Mistake& mistake) {
      if (!runs_.whyImpossible(mistake, last_)) mistakes.push_back(mistake);
    };
    const std::vector<Day> days = likelyDays(rerunDay);
    for (const MistakeInfo& info : allMistakes()) {
      if (!info.needsDay) consider({info.kind, std::nullopt});
    }
    for (const Day day : days) {
      for (const MistakeInfo& info : allMistakes()) consider({info.kind, day});
    }
    return mistakes;
  }

  /// Each of the singles that came closest, with every other. One of a pair may do no harm alone.
  std::vector<Mistakes> likelyPairs(const Candidates& ranked, const Mistakes& singles) {
    constexpr std::size_t mostLeaders = 24;
    const std::size_t affordable = pairsBudget / sample_.cost();
    Mistakes leaders;
    for (const Candidate& candidate : ranked) {
      const Mistake& leader = candidate.forms.front().front();
      if (leaders.size() < mostLeaders && std::ranges::count(leaders, leader.kind, &Mistake::kind) < 3)
        leaders.push_back(leader);
    }
    // These do no harm alone, so they would never lead.
    Mistakes repeats;
    std::ranges::copy_if(singles, std::back_inserter(repeats), [&](const Mistake& mistake) {
      return mistake == Mistake{MistakeKind::MonthScoped, std::nullopt} ||
             (mistake.kind == MistakeKind::DayRunTwice && repeats.size() < 4);
    });
    leaders.insert(leaders.begin() + std::min<std::ptrdiff_t>(2, std::ssize(leaders)), repeats.begin(), repeats.end());
    std::vector<Mistakes> pairs;
    std::set<Mistakes> known;
    for (const Mistake& leader : leaders) {
      for (const Mistake& other : singles) {
        const Mistakes pair{std::min(leader, other), std::max(leader, other)};
        if (leader != other && known.insert(pair).second) pairs.push_back(pair);
      }
    }
    cutShort_ = cutShort_ || pairs.size() > affordable || someDaysUntried_;
    pairs.resize(std::min(pairs.size(), affordable));
    return pairs;
  }

  /// Replays each on the sample, and keeps those that change the table, the closest first.
  Candidates rank(const std::vector<Mistakes>& all, const QString& stage) {
    progress_->begin(stage);
    Candidates candidates;
    std::map<std::vector<std::tuple<Day, JobKind, JobRules>>, std::size_t> known;
    for (const Mistakes& mistakes : all) {
      progress_->stopIfCancelled();
      Schedule jobs = runs_.jobs(mistakes, last_);
      std::vector<std::tuple<Day, JobKind, JobRules>> signature;
      for (const Job& job : jobs) {
        if (!job.rules.isCorrect()) signature.emplace_back(job.day, job.kind, job.rules);
      }
      const auto [place, isNew] = known.try_emplace(std::move(signature), candidates.size());
      if (isNew) candidates.push_back({{}, std::move(jobs)});
      candidates[place->second].forms.push_back(mistakes);
    }
    std::atomic<std::size_t> done = 0;
    forEachPiece(candidates.size(), 1, [&](Piece piece) {
      progress_->report(done++, candidates.size());
      measure(candidates[piece.number], sample_);
    });
    std::erase_if(candidates, [&](const Candidate& some) {
      return some.likeness.differingRows == correct_ && some.likeness.explainedFindings == 0;
    });
    std::ranges::stable_sort(
        candidates, {}, [](const Candidate& some) { return std::pair(-some.explained, some.likeness.differingRows); });
    return candidates;
  }

  void measure(Candidate& candidate, const Replayer& replayer) const {
    try {
      candidate.likeness = replayer.replay(candidate.jobs, *progress_);
    } catch (const OutOfMemory&) {
      throw;
    } catch (const UserError&) {
      return;  // It multiplies rows without bound, so it did not make this table.
    }
    candidate.explained =
        static_cast<double>(candidate.likeness.explainedFindings) / static_cast<double>(replayer.findingCount());
    candidate.exact = candidate.likeness.differingRows == 0 && replayer.keyCount() == everything_.keyCount();
  }

  /// Replays the best in full. A sample can mislead either way, since an overwrite depends on every key of a partition.
  bool confirm(Candidates& ranked) {
    const auto anyExact = [&] { return std::ranges::any_of(ranked, &Candidate::exact); };
    if (sample_.keyCount() == everything_.keyCount() || ranked.empty()) return anyExact();
    progress_->begin(say("Replaying the best in full"));
    const std::size_t affordable = std::clamp<std::size_t>(fullReplayBudget / everything_.cost(), 3, 16);
    std::size_t replayed = 0;
    std::optional<std::size_t> exactAt;
    const auto isWorthIt = [&](const Candidate& some) {
      return some.explained >= 0.5 && some.likeness.differingRows <= exactAt.value_or(some.likeness.differingRows);
    };
    for (auto next = ranked.begin(); (next = std::find_if(next, ranked.end(), isWorthIt)) != ranked.end();) {
      cutShort_ = cutShort_ || replayed == affordable;
      if (replayed == affordable) break;
      // Two that the sample cannot tell apart both have to be replayed, so they run side by side.
      const std::size_t onSample = next->likeness.differingRows;
      const bool isPair = next + 1 != ranked.end() && isWorthIt(next[1]) &&
                          next[1].likeness.differingRows == onSample && replayed + 1 < affordable;
      const std::span together(next, isPair ? 2 : 1);
      progress_->report(replayed, affordable);
      forEachPiece(together.size(), 1, [&](Piece piece) {
        Candidate& candidate = together[piece.number];
        const Likeness sampled = candidate.likeness;
        measure(candidate, everything_);
        candidate.likeness = sampled;
      });
      if (std::ranges::any_of(together, &Candidate::exact)) exactAt = onSample;
      replayed += together.size();
      next += std::ssize(together);
    }
    return anyExact();
  }

  static std::vector<Cause> causesAmong(Candidates ranked) {
    constexpr std::size_t mostGuesses = 3;
    const bool anyExact = std::ranges::any_of(ranked, &Candidate::exact);
    std::erase_if(ranked, [&](const Candidate& some) { return anyExact ? !some.exact : some.explained == 0; });
    std::ranges::stable_sort(
        ranked, {}, [](const Candidate& some) { return std::pair(-some.explained, some.likeness.differingRows); });
    std::vector<Cause> causes;
    for (const Candidate& candidate : ranked) {
      for (const Mistakes& form : candidate.forms) {
        auto cause =
            std::ranges::find(causes, namesOf(form), [](const Cause& some) { return namesOf(some.mistakes()); });
        if (cause == causes.end()) cause = causes.insert(cause, {{}, candidate.exact, candidate.explained});
        if (cause->explained == candidate.explained) cause->forms.push_back(form);
        if (cause->forms.empty()) causes.erase(cause);
      }
    }
    // A form with its day says more than "on every job".
    for (Cause& cause : causes) {
      std::ranges::stable_sort(cause.forms, {}, [](const Mistakes& form) {
        return std::ranges::count(form, std::optional<Day>(), &Mistake::day);
      });
    }
    if (!anyExact) causes.resize(std::min(causes.size(), mostGuesses));
    return causes;
  }

  const Dataset* dataset_;
  const Audit* audit_;
  Progress* progress_;
  Day last_;
  MistakenRuns runs_;
  Replayer sample_;
  Replayer everything_;
  /// How far the correct jobs are from the table, on the sample.
  std::size_t correct_ = 0;
  bool someDaysUntried_ = false;
  bool cutShort_ = false;
};

}  // namespace

Diagnosis findCauses(const Dataset& dataset, const Audit& audit, std::optional<Day> rerunDay, Progress& progress) {
  const bool replayable = dataset.has(Role::Changes) && lastReplayedDay(dataset) > dataset.loadedOn;
  return replayable && !audit.findings.empty() ? Search(dataset, audit, progress).run(rerunDay) : Diagnosis();
}

}  // namespace zl
