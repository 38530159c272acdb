#include "ui/step/step_page.h"

#include <QClipboard>
#include <QGuiApplication>

#include "core/base/words.h"
#include "core/engine/narration.h"
#include "core/sql/job_sql.h"
#include "ui/theme/theme.h"

namespace zl {

StepPage::StepPage(AppState& state)
    : state_(&state),
      steps_(choiceList(say("Steps"))),
      sql_(new SqlView(say("SQL"))),
      staged_(named(flatButton({}, [this] { Q_EMIT stagedRowsRequested(); }), say("Show the staged rows"))) {
  steps_->setFixedWidth(px(236));
  setLayout(row({steps_, sql_}, {}, 0));
  controls()->setLayout(row({nullptr, staged_, flatButton(say("Copy Hive SQL"), [this] {
                               QGuiApplication::clipboard()->setText(sql_->toPlainText());
                             })}));
  connect(steps_, &QListWidget::currentRowChanged, this, [this](int number) {
    if (number >= 0) state_->seek(state_->job().firstStep + number);
  });
  connect(&state, &AppState::workspaceChanged, this, &StepPage::invalidate);
  connect(&state, &AppState::cursorChanged, this, &StepPage::invalidate);
}

void StepPage::refresh() {
  static const QIcon done = icon(QStringLiteral("check"), &Theme::added);
  static const QIcon current = icon(QStringLiteral("play"), &Theme::accent);
  static const QIcon waiting = icon(QStringLiteral("dot"), &Theme::muted);
  const History& history = state_->history();
  const JobRun& job = state_->job();
  const StepIndex cursor = state_->cursor();
  const int count = static_cast<int>(job.lastStep - job.firstStep) + 1;

  const QSignalBlocker quiet(steps_);
  if (steps_->count() != count) steps_->clear();
  for (int number = 0; number < count; ++number) {
    const StepIndex step = job.firstStep + number;
    if (number == steps_->count()) addChoice(*steps_, {});
    QListWidgetItem* item = steps_->item(number);
    item->setText(stepTitle(history, step));
    item->setIcon(step < cursor ? done : (step == cursor ? current : waiting));
    item->setForeground(step > cursor ? theme().muted : theme().text);
  }
  steps_->setCurrentRow(static_cast<int>(cursor - job.firstStep));
  sql_->setPlainText(toText(JobSql(state_->dataset(), hiveDialect()).statement(history, cursor)));
  staged_->setText(say("%1 in staging ›", rowsText(history.stagedCount(cursor))));
  staged_->setVisible(history.stagedCount(cursor) > 0);
}

}  // namespace zl
