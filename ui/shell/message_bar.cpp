#include "ui/shell/message_bar.h"

#include <QStyle>

#include "core/base/words.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {

MessageBar::MessageBar(TaskRunner& runner)
    : runner_(&runner),
      text_(named(paragraph(), say("Message"))),
      progress_(named(new QProgressBar, say("Progress"))),
      action_(new QPushButton),
      close_(named(flatButton(QStringLiteral("✕"), [this] { hide(); }), say("Dismiss"))) {
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  progress_->setTextVisible(false);
  progress_->setFixedWidth(px(260));
  QHBoxLayout* layout = row({text_, progress_, action_, close_}, {12, 5, 8, 5}, 10);
  layout->setStretch(0, 1);
  setLayout(layout);
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
  hide();

  connect(action_, &QPushButton::clicked, this, [this] {
    if (const std::function<void()> act = act_) act();
  });
  // Quick work is over before the first tick, and never flashes a bar.
  polling_.setInterval(120);
  connect(&polling_, &QTimer::timeout, this, &MessageBar::showProgress);
  connect(&runner, &TaskRunner::busyChanged, this, [this](bool busy) {
    hide();
    if (busy) {
      polling_.start();
    } else {
      polling_.stop();
    }
  });
}

void MessageBar::tell(Tone tone, const QString& text, const QString& actionText, std::function<void()> action) {
  static constexpr std::array names{"error", "notice", "done", "busy"};
  if (std::exchange(tone_, tone) != tone || isHidden()) {
    setProperty("tone", QLatin1String(names.at(static_cast<std::size_t>(tone))));
    style()->unpolish(this);
    style()->polish(this);
  }
  text_->setText(text);
  act_ = std::move(action);
  action_->setText(actionText);
  action_->setVisible(act_ != nullptr);
  progress_->setVisible(tone == Tone::Busy);
  close_->setVisible(tone != Tone::Busy);
  show();
}

void MessageBar::showProgress() {
  const Progress* progress = runner_->progress();
  if (!progress) return;
  tell(Tone::Busy, say("%1…", progress->stage()), say("Cancel"), [this] { runner_->cancel(); });
  progress_->setValue(progress->percent());
}

}  // namespace zl
