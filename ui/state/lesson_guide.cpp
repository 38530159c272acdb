#include "ui/state/lesson_guide.h"

#include <QRandomGenerator>
#include <QSettings>
#include <QUrl>

#include "ui/theme/language.h"

namespace zl {
namespace {

using Kind = Question::Kind;

QString settingOf(const QString& path, const char* name) {
  return QStringLiteral("lessons/%1/%2").arg(QUrl::toPercentEncoding(path), QLatin1String(name));
}

}  // namespace

LessonProgress LessonProgress::of(const QString& path) {
  const QSettings settings;
  return {settings.value(settingOf(path, "page")).toUInt(), settings.value(settingOf(path, "finished")).toBool()};
}

void LessonProgress::save(const QString& path) const {
  QSettings settings;
  settings.setValue(settingOf(path, "page"), static_cast<uint>(page));
  settings.setValue(settingOf(path, "finished"), isFinished);
}

LessonGuide::LessonGuide(AppState& state, Operations& operations, QObject* parent)
    : QObject(parent), state_(&state), operations_(&operations) {
  connect(&operations, &Operations::opened, this, &LessonGuide::leave);
  connect(&state, &AppState::selectionChanged, this, &LessonGuide::noticeSelection);
  connect(&state, &AppState::filterChanged, this, [this] {
    const std::optional<PartitionBlock> block = state_->filter().partitions;
    if (block && awaits(Kind::ClickPartition)) reply(*block);
  });
  // On the way to a day or a step, the others are no wrong answers.
  const auto arrive = [this](Kind kind, const Reply& place) {
    if (awaits(kind) && scene_.question && scene_.question->accepts(place)) conclude(Outcome::Right);
  };
  connect(&state, &AppState::asOfChosen, this, [this, arrive] { arrive(Kind::MoveAsOf, state_->asOf()); });
  connect(&state, &AppState::cursorChanged, this,
          [this, arrive] { arrive(Kind::Step, std::size_t{state_->cursor()}); });
}

void LessonGuide::start(const QString& path) {
  operations_->afterWorkIsSafe([this, path] {
    operations_->runner().run(
        [path](Progress& progress) {
          auto lesson = std::make_shared<const Lesson>(readLesson(path));
          // A teacher should hear of a fault now, and not in front of the class.
          for (std::size_t page = 0; !shippedLessons().contains(path) && page < lesson->pages.size(); ++page)
            setScene(*lesson, page, {}, 0, progress);
          return lesson;
        },
        [this](const std::shared_ptr<const Lesson>& lesson) {
          seed_ = QRandomGenerator::global()->bounded(10'000);
          const std::size_t page = LessonProgress::of(lesson->path).page;
          turnTo(lesson, page < lesson->pages.size() ? page : 0);
        });
  });
}

void LessonGuide::leave() {
  if (!std::exchange(lesson_, nullptr)) return;
  scene_.question.reset();
  state_->hideAudit(false);
  Q_EMIT changed();
}

std::optional<QString> LessonGuide::sequel() const {
  const QStringList shipped = shippedLessons();
  const qsizetype place = shipped.indexOf(lesson_->path);
  return place >= 0 && place + 1 < shipped.size() ? std::optional(shipped[place + 1]) : std::nullopt;
}

void LessonGuide::next() {
  if (!isOnLastPage()) return operations_->afterWorkIsSafe([this, lesson = lesson_] { turnTo(lesson, page_ + 1); });
  LessonProgress{0, true}.save(lesson_->path);
  if (const std::optional<QString> path = sequel()) return start(*path);
  leave();
  Q_EMIT finished();
}

void LessonGuide::back() {
  if (page_ > 0) operations_->afterWorkIsSafe([this, lesson = lesson_] { turnTo(lesson, page_ - 1); });
}

void LessonGuide::repeat() {
  operations_->runner().run([lesson = lesson_, page = page_, spoken = language(), seed = seed_](
                                Progress& progress) { return setScene(*lesson, page, spoken, seed, progress); },
                            [this](const Scene& again) {
                              if (scene_.question && again.question) {
                                scene_.question->explanation = again.question->explanation;
                                scene_.question->choices = again.question->choices;
                                if (scene_.question->kind == Kind::Choice)
                                  scene_.question->right = again.question->right;
                              }
                              Q_EMIT changed();
                            });
}

void LessonGuide::turnTo(const std::shared_ptr<const Lesson>& lesson, std::size_t page) {
  operations_->runner().run([lesson, page, spoken = language(), seed = seed_](
                                Progress& progress) { return setScene(*lesson, page, spoken, seed, progress); },
                            [this, lesson, page](Scene scene) {
                              scene_.question.reset();
                              if (scene.workspace) {
                                state_->hideAudit(lesson->pages[page].audit != AuditShown::Always);
                                operations_->startWith(scene.workspace, scene.cursor);
                              }
                              if (scene.asOf) state_->setAsOf(scene.asOf);
                              if (scene.key) state_->select(Selection{*scene.key});
                              lesson_ = lesson;
                              page_ = page;
                              scene_ = std::move(scene);
                              outcome_ = Outcome::Open;
                              LessonProgress{page, LessonProgress::of(lesson->path).isFinished}.save(lesson->path);
                              Q_EMIT changed();
                            });
}

bool LessonGuide::awaits(Kind kind) const {
  return scene_.question && outcome_ == Outcome::Open && scene_.question->kind == kind &&
         state_->workspace() == scene_.workspace;
}

void LessonGuide::noticeSelection() {
  const std::optional<Selection> selection = state_->selection();
  if (!selection) return;
  if (awaits(Kind::ClickId)) reply(std::size_t{selection->key});
  if (awaits(Kind::ClickRow) && selection->row) reply(*selection->row);
  if (awaits(Kind::ClickChange) && selection->change) reply(selection->change);
}

void LessonGuide::reply(const Reply& given) {
  if (scene_.question) conclude(scene_.question->accepts(given) ? Outcome::Right : Outcome::Wrong);
}

void LessonGuide::conclude(Outcome outcome) {
  if (!scene_.question || outcome_ != Outcome::Open) return;
  outcome_ = outcome;
  if (scene_.workspace) revealAnswer(*scene_.question);
  Q_EMIT changed();
}

void LessonGuide::revealAnswer(const Question& question) {
  const Reply& answer = question.right.front();
  // The student may have experimented, but the answer is about the page's own table.
  if (state_->workspace() != scene_.workspace) operations_->startWith(scene_.workspace, scene_.then);
  state_->seek(question.kind == Kind::Step ? static_cast<StepIndex>(std::get<std::size_t>(answer)) : scene_.then);
  if (question.asOf) state_->setAsOf(question.asOf);
  if (question.kind == Kind::ClickPartition) state_->filterPartitions(std::get<PartitionBlock>(answer));
  if (question.key && (outcome_ != Outcome::Right || question.kind != Kind::ClickId)) {
    Selection selection{*question.key};
    if (question.kind == Kind::ClickRow) selection.row = std::get<Version>(answer);
    if (question.kind == Kind::ClickChange) selection.change = std::get<const Record*>(answer);
    state_->select(selection);
  }
  state_->hideAudit(page().audit == AuditShown::Never);
}

}  // namespace zl
