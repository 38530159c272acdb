#pragma once

#include "core/lessons/scene.h"
#include "ui/state/operations.h"

namespace zl {

/// How far a student has come. It is kept between runs of the program.
struct LessonProgress {
  std::size_t page = 0;
  bool isFinished = false;

  static LessonProgress of(const QString& path);
  void save(const QString& path) const;
};

/// Leads through a lesson: sets each page's scene in the window, and watches for the answer.
class LessonGuide : public QObject {
  Q_OBJECT

 public:
  enum class Outcome : std::uint8_t { Open, Right, Wrong, Shown };

  LessonGuide(AppState& state, Operations& operations, QObject* parent);

  /// Goes on where the student stopped.
  void start(const QString& path);
  void leave();

  bool isActive() const { return lesson_ != nullptr; }
  // These need an active lesson.
  const Lesson& lesson() const { return *lesson_; }
  std::size_t pageNumber() const { return page_; }
  const LessonPage& page() const { return lesson_->pages[page_]; }
  const std::optional<Question>& question() const { return scene_.question; }
  Outcome outcome() const { return outcome_; }
  bool awaitsAnswer() const { return scene_.question && outcome_ == Outcome::Open; }
  bool hidesResults() const {
    return page().audit == AuditShown::Never || (page().audit == AuditShown::AfterAnswer && awaitsAnswer());
  }
  bool isOnLastPage() const { return page_ + 1 == lesson_->pages.size(); }
  /// The shipped lesson after this one.
  std::optional<QString> sequel() const;

  void reply(const Reply& given);
  void showAnswer() { conclude(Outcome::Shown); }
  void next();
  void back();
  /// Says the page again, in the language of now.
  void repeat();

 Q_SIGNALS:
  void changed();
  void finished();

 private:
  void turnTo(const std::shared_ptr<const Lesson>& lesson, std::size_t page);
  void noticeSelection();
  bool awaits(Question::Kind kind) const;
  void conclude(Outcome outcome);
  void revealAnswer(const Question& question);

  AppState* state_;
  Operations* operations_;
  std::shared_ptr<const Lesson> lesson_;
  std::size_t page_ = 0;
  std::uint64_t seed_ = 0;
  Scene scene_;
  Outcome outcome_ = Outcome::Open;
};

}  // namespace zl
