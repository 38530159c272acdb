#include "ui/state/task_runner.h"

#include "core/base/words.h"

namespace zl {

TaskRunner::TaskRunner(QObject* parent) : QObject(parent) { pool_.setMaxThreadCount(1); }

TaskRunner::~TaskRunner() {
  if (current_) current_->cancel();
  pool_.waitForDone();
}

void TaskRunner::start(std::function<std::function<void()>(Progress&)> work) {
  if (current_) current_->cancel();
  current_ = std::make_shared<Progress>();
  pool_.start([this, progress = current_, work = std::move(work)] {
    std::function<void()> finish;
    const auto fail = [&](const QString& message) { finish = [this, message] { Q_EMIT failed(message); }; };
    try {
      progress->stopIfCancelled();
      finish = work(*progress);
    } catch (const Cancelled&) {
      return;
    } catch (const std::bad_alloc&) {
      fail(outOfMemoryText());
    } catch (const std::exception& error) {
      fail(QString::fromUtf8(error.what()));
    }
    QMetaObject::invokeMethod(this, [this, progress, finish = std::move(finish)] {
      if (progress != current_) return;
      current_.reset();
      Q_EMIT busyChanged(false);
      finish();
    });
  });
  Q_EMIT busyChanged(true);
}

void TaskRunner::cancel() {
  if (!current_) return;
  std::exchange(current_, nullptr)->cancel();
  Q_EMIT busyChanged(false);
}

bool TaskRunner::anyBusy(const QObject& root) {
  return std::ranges::any_of(root.findChildren<TaskRunner*>(),
                             [](const TaskRunner* runner) { return runner->current_ != nullptr; });
}

void releaseInBackground(std::shared_ptr<const void> owner) {
  if (owner) QThreadPool::globalInstance()->start([last = std::move(owner)] {});
}

}  // namespace zl
