#pragma once

#include <QObject>
#include <QThreadPool>
#include <functional>
#include <memory>

#include "core/base/progress.h"

namespace zl {

/// Runs one piece of work at a time off the window's thread. The newest request wins: it cancels the one before,
/// whose result is never delivered.
class TaskRunner : public QObject {
  Q_OBJECT

 public:
  explicit TaskRunner(QObject* parent);
  ~TaskRunner() override;

  /// `work(Progress&)` must own all that it reads. `done(result)` runs on the window's thread.
  template <class Work, class Done>
  void run(Work work, Done done) {
    start([work = std::move(work), done = std::move(done)](Progress& progress) -> std::function<void()> {
      return [result = std::make_shared<decltype(work(progress))>(work(progress)), done] { done(std::move(*result)); };
    });
  }
  void cancel();

  /// Null when idle.
  const Progress* progress() const { return current_.get(); }
  /// Whether any runner below `root` is working.
  static bool anyBusy(const QObject& root);

 Q_SIGNALS:
  void busyChanged(bool busy);
  void failed(const QString& message);

 private:
  void start(std::function<std::function<void()>(Progress&)> work);

  QThreadPool pool_;
  std::shared_ptr<Progress> current_;
};

/// Lets go of something on another thread, since freeing a gigabyte takes longer than a frame.
void releaseInBackground(std::shared_ptr<const void> owner);

}  // namespace zl
