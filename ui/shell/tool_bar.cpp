#include "ui/shell/tool_bar.h"

#include <QStyle>

#include "core/base/words.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {

ToolBar::ToolBar(AppState& state) : state_(&state), search_(named(new QLineEdit, say("Find"))) {
  withRole(this, "toolbar");
  setLayout(row({}, {12, 2, 12, 7}, 4));
  layout()->setSizeConstraint(QLayout::SetNoConstraint);
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  search_->setPlaceholderText(say("Find an id or a value"));
  search_->setClearButtonEnabled(true);
  search_->addAction(icon(QStringLiteral("search"), &Theme::muted), QLineEdit::LeadingPosition);
  search_->setFixedWidth(px(172));
  connect(search_, &QLineEdit::textChanged, this, [&state](const QString& text) {
    state.setFilter({state.filter().partitions, text.trimmed().toStdString()});
  });
  const auto followState = [this, &state] {
    if (state.filter().text != search_->text().trimmed().toStdString()) search_->setText(toText(state.filter().text));
  };
  connect(&state, &AppState::filterChanged, this, followState);
  connect(&state, &AppState::workspaceChanged, this, followState);
}

void ToolBar::add(QAction* action, int importance, const char* role) {
  auto* button = withRole(new QToolButton, role);
  button->setDefaultAction(action);
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  button->setIconSize({px(15), px(15)});
  button->setFixedHeight(px(28));
  button->setFocusPolicy(Qt::TabFocus);
  layout()->addWidget(button);
  buttons_.emplace_back(importance, button);
}

void ToolBar::addGap() { static_cast<QHBoxLayout*>(layout())->addSpacing(px(10)); }

void ToolBar::addSearch() {
  static_cast<QHBoxLayout*>(layout())->addStretch();
  layout()->addWidget(search_);
}

void ToolBar::addVerdict(const std::function<void()>& clicked) {
  QToolButton* chip = named(withRole(flatButton({}, clicked), "verdict"), say("Verdict chip"));
  chip->setFixedHeight(px(28));
  chip->setMinimumWidth(px(112));
  layout()->addWidget(chip);
  const auto refresh = [this, chip] {
    const bool faulty = state_->hasFindings();
    QString text = state_->hidesAudit() ? say("Audit hidden") : say("Auditing…");
    if (state_->findings())
      text = faulty ? say("⚠ %1", findingsText(state_->findings()->audit->findings.size())) : say("✓ No findings");
    if (text == chip->text()) return;
    chip->setText(text);
    chip->setProperty("tone", state_->findings() ? (faulty ? "faulty" : "sound") : "");
    chip->style()->polish(chip);
    fit();
  };
  connect(state_, &AppState::findingsChanged, this, refresh);
  connect(state_, &AppState::workspaceChanged, this, refresh);
}

QPoint ToolBar::below(const QAction* action) const {
  const auto found =
      std::ranges::find_if(buttons_, [&](const auto& button) { return button.second->defaultAction() == action; });
  return mapToGlobal(found == buttons_.end() ? rect().bottomLeft() : found->second->geometry().bottomLeft());
}

void ToolBar::focusSearch() {
  search_->setFocus();
  search_->selectAll();
}

void ToolBar::resizeEvent(QResizeEvent* /*event*/) { fit(); }

void ToolBar::fit() {
  constexpr int mostImportant = 4;
  for (int least = 0; least <= mostImportant; ++least) {
    for (const auto& [importance, button] : buttons_) {
      button->setToolButtonStyle(importance >= least ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
    }
    layout()->invalidate();
    if (layout()->sizeHint().width() <= width()) return;
  }
}

}  // namespace zl
