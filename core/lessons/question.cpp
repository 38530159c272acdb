#include "core/lessons/question.h"

#include <QProcess>
#include <algorithm>

#include "core/audit/causes.h"
#include "core/base/error.h"
#include "core/base/words.h"
#include "core/engine/designs.h"
#include "core/engine/narration.h"
#include "core/lessons/mystery.h"
#include "core/project/debugging.h"
#include "core/report/wording.h"

namespace zl {
namespace {

using Kind = Question::Kind;

Design parseDesign(const QString& word) {
  const qsizetype place = QStringList{"type1", "type3", "copies", "zipper"}.indexOf(word);
  if (place < 0)
    throw UserError(say("%1 is no design. Give type1, type3, copies or zipper.", cited(word.toStdString())));
  return static_cast<Design>(place);
}

Day parseDay(const QString& word) { return parseDayOption("answer", word).value_or(Day()); }

Question number(std::size_t count, const QString& explanation) { return {Kind::Number, {count}, explanation}; }

Question choice(const QStringList& choices, const QString& right, const QString& explanation) {
  return {Kind::Choice, {static_cast<std::size_t>(choices.indexOf(right))}, explanation, choices};
}

/// Each method is one kind of answer. It reads its arguments in the order that `verbs` lists them.
class Examiner {
 public:
  Examiner(const QStringList& words, const Workspace& workspace, StepIndex cursor, Progress& progress)
      : words_(words.mid(1)),
        workspace_(&workspace),
        dataset_(workspace.dataset.get()),
        history_(&workspace.history),
        cursor_(cursor),
        progress_(&progress) {}

  Question rows() {
    const auto [partitionCount, rowCount] = countPartitions([](Partition) { return true; });
    return number(rowCount, say("The table has %1 in %2.", rowsText(rowCount), partitionsText(partitionCount)));
  }

  Question partitions() {
    return number(countPartitions([](Partition) { return true; }).first, rows().explanation);
  }

  Question partitionsRead() {
    const Day asOf = day();
    const std::size_t count = countPartitions([&](Partition partition) { return partition.serves(asOf); }).first;
    return number(count, say("A query as of %1 reads %2.", shortText(asOf), partitionsText(count)));
  }

  Question rowsValid() {
    const Day asOf = day();
    const TableView valid = validOn(history_->tableAt(cursor_), asOf);
    std::size_t count = 0;
    std::size_t keys = 0;
    Versions found;
    for (KeyIndex some = 0; some < dataset_->keyCount(); ++some) {
      valid(some, found);
      count += found.size();
      keys += found.empty() ? 0 : 1;
    }
    return number(count, say("A query as of %1 returns %2, for %3.", shortText(asOf), rowsText(count), idsText(keys)));
  }

  Question rowsOf() {
    const Versions all = versionsOf(key());
    QStringList dates;
    for (const Version& row : all) dates << datesOf(row);
    if (all.empty()) return number(0, say("There is no row of %1.", keyText()));
    return number(all.size(), say("For %1, the table has %2: %3.", keyText(), rowsText(all.size()),
                                  dates.mid(0, 8).join(say(", "))));
  }

  Question stepRows() {
    return number(history_->steps[cursor_].rows,
                  say("%1: %2", stepHeading(*history_, cursor_), stepReport(*dataset_, *history_, cursor_)));
  }

  Question designRows() {
    const DesignQuery query{cursor_, key()};
    const Design design = parseDesign(words_.takeFirst());
    const std::size_t count = keepAs(design, *dataset_, *history_, query).rows.size();
    return number(count, say("%1: %2 for %3.", design, rowsText(count), keyText()));
  }

  Question value() {
    const DesignQuery query{cursor_, key(), column(), day()};
    const Design design = parseDesign(words_.takeFirst());
    QStringList choices;
    for (const Record* change : dataset_->latest().changes.of(query.key))
      choices << displayText(fieldAt(change->image(), query.column));
    const QString answer = keepAs(design, *dataset_, *history_, query).answer;
    choices.removeDuplicates();
    choices = choices.mid(0, 4) << answer << absentText();
    choices.removeDuplicates();
    return choice(choices, answer, say("%1 answers: %2.", design, answer));
  }

  Question end() {
    const Version row = validRow();
    if (row.interval.isOpen()) throw UserError(say("that row is still open, so it has no end to ask for."));
    const Day next = row.interval.end.day();
    const QString written = toText(dataset_->conventions.writtenEnd(next));
    return choice({toText(next - 1), toText(next), toText(next + 1)}, written,
                  say("Its last valid day is %1, and its end date is %2.", next - 1, written));
  }

  Question row() {
    const Version valid = validRow();
    return {Kind::ClickRow, {valid}, say("It is the row of %1 with the dates %2.", keyText(), datesOf(valid))};
  }

  Question partition() {
    const Version valid = validRow();
    const Partition holder = dataset_->conventions.partitionOf(valid);
    asOf_.reset();
    return {
        Kind::ClickPartition, {PartitionBlock::of(holder)}, say("It is in %1.", dataset_->conventions.folder(holder))};
  }

  Question change() {
    const Records all = dataset_->latest().changes.of(key());
    const Records changes = changesOn(all, day());
    if (changes.empty()) throw UserError(say("%1 has no change on that day.", keyText()));
    return {Kind::ClickChange,
            {changes.back()},
            say("It is the last of that day's %1 of %2, now selected.", changesText(changes.size()), keyText())};
  }

  Question asOf() {
    const Day wanted = day();
    return {Kind::MoveAsOf, {wanted}, say("The as-of line is now on %1.", wanted)};
  }

  Question step() {
    const StepIndex wanted = workspace_->findStep(words_.takeFirst());
    return {Kind::Step,
            {std::size_t{wanted}},
            say("%1: %2", stepHeading(*history_, wanted), stepReport(*dataset_, *history_, wanted))};
  }

  Question sound() {
    const Audit found = audit();
    const QStringList choices{say("Yes"), say("No")};
    return choice(choices, choices[found.findings.empty() ? 0 : 1], say("The audit says: %1", findingsSummary(found)));
  }

  Question faultyId() {
    const Audit found = faults();
    const Finding& first = found.findings.front();
    key_ = first.key;
    Question question{Kind::ClickId, {}, say("One is %1. %2", keyText(), describe(first, *dataset_))};
    for (const Finding& finding : found.findings) question.right.emplace_back(std::size_t{finding.key});
    return question;
  }

  Question rerunDay() {
    const std::optional<Day> latest = findRerunDay(tableAt(*workspace_, cursor_), faults(), *progress_);
    if (!latest) throw UserError(say("no rerun mends this table."));
    QStringList choices;
    for (int place = 0; place < 4; ++place) choices << toText(*latest + 2 * (place - std::abs(latest->number()) % 4));
    return choice(choices, toText(*latest), say("The latest day from which a rerun mends it is %1.", *latest));
  }

  Question cause() {
    if (!dataset_->has(Role::Table)) throw UserError(say("a cause is sought only for a table beside its log."));
    const Audit found = faults();
    const Diagnosis diagnosis =
        findCauses(*dataset_, found, findRerunDay(tableAt(*workspace_, cursor_), found, *progress_), *progress_);
    if (diagnosis.causes.empty() || !diagnosis.causes.front().exact)
      throw UserError(say("no known mistake gives this table."));
    std::set<MistakeKind> guilty;
    for (const Cause& some : diagnosis.causes) guilty.insert(some.mistakes().front().kind);
    const auto* const familiar =
        std::ranges::find_if(mysteryMistakes, [&](MistakeKind kind) { return guilty.contains(kind); });
    const MistakeKind right = familiar == mysteryMistakes.end() ? *guilty.begin() : *familiar;
    std::set<MistakeKind> offered{right};
    for (std::size_t at = 0; at < mysteryMistakes.size() && offered.size() < 4; ++at) {
      const MistakeKind kind = mysteryMistakes.at((at + found.findings.size()) % mysteryMistakes.size());
      if (!guilty.contains(kind)) offered.insert(kind);
    }
    QStringList choices;
    for (const MistakeKind kind : offered) choices << say(infoOf(kind).description);
    return choice(choices, say(infoOf(right).description),
                  say("%1 A replay with that mistake, %2, gives this very table.", say(infoOf(right).description),
                      QString(infoOf(right).name)));
  }

  void pointAtAnswer(Question& question) const {
    question.key = key_;
    question.asOf = asOf_;
  }

 private:
  Day day() { return asOf_.emplace(parseDay(words_.takeFirst())); }
  KeyIndex key() { return key_.emplace(findKey(*dataset_, words_.takeFirst())); }
  QString keyText() const { return dataset_->schema.keyName() + u' ' + dataset_->keyText(key_.value_or(0)); }
  QString datesOf(const Version& row) const {
    return dataset_->conventions.shortName({row.interval.start.day(), row.interval.end.day()});
  }

  std::size_t column() {
    const std::string name = words_.takeFirst().toStdString();
    if (const std::optional<std::size_t> found = findName(dataset_->schema.names, name)) return *found;
    throw UserError(say("there is no column %1.", cited(name)));
  }

  Versions versionsOf(KeyIndex wanted) const {
    Versions all;
    history_->tableAt(cursor_)(wanted, all);
    return all;
  }

  Version validRow() {
    const Versions all = versionsOf(key());
    const Day wanted = day();
    const auto found = std::ranges::find_if(all, [&](const Version& row) { return row.interval.contains(wanted); });
    if (found == all.end()) throw UserError(say("%1 has no row on %2 at this step.", keyText(), wanted));
    return *found;
  }

  /// How many of them there are, and their rows.
  std::pair<std::size_t, std::size_t> countPartitions(const std::function<bool(Partition)>& counts) const {
    std::pair<std::size_t, std::size_t> total;
    const std::vector<std::uint32_t> sizes = history_->partitionSizes(cursor_);
    for (std::size_t at = 0; at < sizes.size(); ++at) {
      if (sizes[at] > 0 && counts(history_->partitions[at])) total = {total.first + 1, total.second + sizes[at]};
    }
    return total;
  }

  Audit audit() const { return auditTable(tableAt(*workspace_, cursor_), false, *progress_); }

  Audit faults() const {
    Audit found = audit();
    if (found.findings.empty()) throw UserError(say("the table has no finding at this step."));
    return found;
  }

  QStringList words_;
  const Workspace* workspace_;
  const Dataset* dataset_;
  const History* history_;
  StepIndex cursor_;
  Progress* progress_;
  std::optional<KeyIndex> key_;
  std::optional<Day> asOf_;
};

struct Verb {
  const char* usage;
  Question (Examiner::*pose)();

  QStringList words() const { return QString::fromLatin1(usage).split(u' '); }
};

constexpr auto verbs = std::to_array<Verb>({
    {"rows", &Examiner::rows},
    {"partitions", &Examiner::partitions},
    {"partitions-read DAY", &Examiner::partitionsRead},
    {"rows-valid DAY", &Examiner::rowsValid},
    {"rows-of ID", &Examiner::rowsOf},
    {"step-rows", &Examiner::stepRows},
    {"design-rows ID DESIGN", &Examiner::designRows},
    {"value ID COLUMN DAY DESIGN", &Examiner::value},
    {"end ID DAY", &Examiner::end},
    {"row ID DAY", &Examiner::row},
    {"partition ID DAY", &Examiner::partition},
    {"change ID DAY", &Examiner::change},
    {"as-of DAY", &Examiner::asOf},
    {"step DAY:STEP", &Examiner::step},
    {"sound", &Examiner::sound},
    {"faulty-id", &Examiner::faultyId},
    {"rerun-day", &Examiner::rerunDay},
    {"cause", &Examiner::cause},
});

const Verb& verbOf(const QStringList& words) {
  QStringList names;
  for (const Verb& verb : verbs) {
    const QStringList expected = verb.words();
    names << expected.front();
    if (expected.front() != words.value(0).toLower()) continue;
    if (expected.size() != words.size()) throw UserError(say("write this answer as: %1.", expected.join(u' ')));
    if (expected.contains(u"DAY")) parseDay(words[expected.indexOf(u"DAY")]);
    if (expected.contains(u"DESIGN")) parseDesign(words.back());
    return verb;
  }
  throw UserError(say("%1 is not known. Choose from: %2.", cited(words.value(0).toStdString()), names.join(", ")));
}

}  // namespace

bool Question::accepts(const Reply& reply) const {
  return std::ranges::any_of(right, [&](const Reply& answer) {
    const auto* clicked = std::get_if<PartitionBlock>(&reply);
    const auto* wanted = std::get_if<PartitionBlock>(&answer);
    return clicked && wanted ? clicked->contains({wanted->starts.first, wanted->ends.first}) : reply == answer;
  });
}

void checkQuestion(const QString& answer) { verbOf(QProcess::splitCommand(answer)); }

Question poseQuestion(const QString& answer, const Workspace& workspace, StepIndex cursor, Progress& progress) {
  const QStringList words = QProcess::splitCommand(answer);
  Examiner examiner(words, workspace, cursor, progress);
  Question question = (examiner.*verbOf(words).pose)();
  examiner.pointAtAnswer(question);
  return question;
}

KeyIndex findKey(const Dataset& dataset, const QString& text) {
  for (KeyIndex key = 0; key < dataset.keyCount(); ++key) {
    if (dataset.keyText(key) == text) return key;
  }
  throw UserError(say("the data has no %1 %2.", dataset.schema.keyName(), cited(text.toStdString())));
}

}  // namespace zl
