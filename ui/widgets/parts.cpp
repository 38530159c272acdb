#include "ui/widgets/parts.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QEvent>
#include <QHeaderView>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QTableView>

#include <QComboBox>
#include <QScrollArea>
#include <QWheelEvent>
#include "core/base/words.h"
#include "ui/theme/theme.h"

namespace zl {
namespace {

QMargins scaled(QMargins margins) {
  return {px(margins.left()), px(margins.top()), px(margins.right()), px(margins.bottom())};
}

}  // namespace

QHBoxLayout* row(std::initializer_list<QWidget*> widgets, QMargins margins, int spacing) {
  auto* layout = new QHBoxLayout;
  layout->setContentsMargins(scaled(margins));
  layout->setSpacing(px(spacing));
  for (QWidget* widget : widgets) {
    if (widget) {
      layout->addWidget(widget);
    } else {
      layout->addStretch();
    }
  }
  return layout;
}

QVBoxLayout* column(QWidget* owner, QMargins margins, int spacing) {
  auto* layout = new QVBoxLayout(owner);
  layout->setContentsMargins(scaled(margins));
  layout->setSpacing(px(spacing));
  return layout;
}

QLabel* plainLabel(const QString& text, const char* role) {
  auto* label = withRole(new QLabel, role);
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  return label;
}

QLabel* paragraph(const QString& text, const char* role) {
  QLabel* label = plainLabel(text, role);
  label->setWordWrap(true);
  return label;
}

QString plainTooltip(const QString& text) {
  constexpr qsizetype longest = 2000;
  return text.isEmpty() ? text
                        : QStringLiteral("<p style='white-space:pre'>%1</p>").arg(text.left(longest).toHtmlEscaped());
}

QString withoutShortcut(QString text) { return text.replace(u'&', QStringLiteral("&&")); }

QLabel* paneTitle(const QString& title) {
  QLabel* label = plainLabel(title.toUpper(), "muted");
  label->setFont(boldFont(smallFont()));
  label->setMinimumHeight(px(28));
  return label;
}

QToolButton* flatButton(const QString& text, const std::function<void()>& clicked) {
  auto* button = withRole(new QToolButton, "flat");
  button->setText(text);
  button->setFocusPolicy(Qt::TabFocus);
  if (clicked) QObject::connect(button, &QToolButton::clicked, button, clicked);
  return button;
}

QToolButton* iconButton(const char* picture, const QString& name, const std::function<void()>& clicked) {
  QToolButton* button = named(flatButton({}, clicked), name);
  button->setIcon(icon(QLatin1String(picture), &Theme::muted));
  button->setIconSize({px(14), px(14)});
  button->setToolTip(plainTooltip(name));
  return button;
}

QToolButton* menuButton(const QString& name) {
  QToolButton* button = named(flatButton({}), name);
  button->setMenu(new QMenu(button));
  button->setPopupMode(QToolButton::InstantPopup);
  return button;
}

QComboBox* choiceBox(const QString& name, const QStringList& choices) {
  struct Box : QComboBox {
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
  };
  QComboBox* box = named(new Box, name);
  box->addItems(choices);
  box->setMaxVisibleItems(20);
  box->setFocusPolicy(Qt::StrongFocus);
  return box;
}

QListWidget* choiceList(const QString& name) {
  auto* list = named(withRole(new QListWidget, "choices"), name);
  list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list->setIconSize({px(14), px(14)});
  list->setUniformItemSizes(true);
  return list;
}

void addChoice(QListWidget& list, const QString& text, const QIcon& picture) {
  auto* item = new QListWidgetItem(picture, text, &list);
  item->setSizeHint({0, px(24)});
}

void addRemainder(QListWidget& list, std::size_t count) {
  if (count <= mostListed) return;
  addChoice(list, say("… and %1 more.", count - mostListed));
  list.item(list.count() - 1)->setFlags(Qt::NoItemFlags);
}

void makeCompact(QTableView& table) {
  table.setSelectionBehavior(QTableView::SelectRows);
  table.setHorizontalScrollMode(QTableView::ScrollPerPixel);
  table.setEditTriggers(QTableView::NoEditTriggers);
  table.setShowGrid(false);
  table.setWordWrap(false);
  table.setTabKeyNavigation(false);
  table.verticalHeader()->hide();
  table.verticalHeader()->setMinimumSectionSize(px(16));
  table.verticalHeader()->setDefaultSectionSize(px(21));
  table.horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
  table.horizontalHeader()->setHighlightSections(false);
  table.horizontalHeader()->setStretchLastSection(true);
}

void fitColumns(QTableView& table) {
  constexpr int rowsMeasured = 30;
  const QAbstractItemModel& model = *table.model();
  const auto widthOf = [&](const QVariant& text) {
    return table.fontMetrics().horizontalAdvance(text.toString().left(60));
  };
  for (int column = 0; column < model.columnCount(); ++column) {
    int widest = widthOf(model.headerData(column, Qt::Horizontal));
    for (int row = 0; row < std::min(rowsMeasured, model.rowCount()); ++row)
      widest = std::max(widest, widthOf(model.index(row, column).data()));
    if (model.rowCount() > 0) widest = std::max(widest, widthOf(model.index(model.rowCount() - 1, column).data()));
    table.setColumnWidth(column, std::min(widest * 21 / 20 + px(18), px(260)));
  }
}

void tabInLayoutOrder(QWidget& root) {
  QWidget* previous = nullptr;
  const std::function<void(QLayoutItem&)> follow = [&](QLayoutItem& item) {
    QWidget* widget = item.widget();
    if (const auto* area = qobject_cast<QScrollArea*>(widget)) widget = area->widget();
    if (widget && widget->focusPolicy() != Qt::NoFocus) {
      if (previous) QWidget::setTabOrder(previous, widget);
      previous = widget;
      return;
    }
    const QLayout* layout = widget ? widget->layout() : item.layout();
    for (int at = 0; layout && at < layout->count(); ++at) follow(*layout->itemAt(at));
  };
  follow(*root.layout());
}

QPushButton* addDialogButtons(QDialog& dialog, QBoxLayout& layout, const QString& acceptText) {
  auto* buttons = new QDialogButtonBox;
  QPushButton* accept = buttons->addButton(acceptText, QDialogButtonBox::AcceptRole);
  buttons->addButton(say("Cancel"), QDialogButtonBox::RejectRole)->setAutoDefault(false);
  layout.addWidget(buttons);
  accept->setDefault(true);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  return accept;
}

CardButton::CardButton(const char* role) {
  withRole(this, role);
  setCursor(Qt::PointingHandCursor);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

ElidedLabel::ElidedLabel(const char* role) {
  withRole(this, role);
  setTextFormat(Qt::PlainText);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.drawText(contentsRect(), static_cast<int>(alignment()) | Qt::TextSingleLine,
                   fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width() + 1));
}

bool ElidedLabel::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip) setToolTip(sizeHint().width() > width() ? plainTooltip(text()) : QString());
  return QLabel::event(event);
}

Link::Link() {
  setFocusPolicy(Qt::TabFocus);
  connect(this, &Link::clicked, this, [this] {
    if (const std::function<void()> action = action_) action();
  });
}

void Link::set(const QString& label, std::function<void()> action) {
  label_ = label;
  action_ = std::move(action);
  setText(withoutShortcut(label));
  setToolTip(plainTooltip(label));
  setEnabled(action_ != nullptr);
  setCursor(action_ ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

QSize Link::sizeHint() const { return fontMetrics().size(Qt::TextSingleLine, label_) + QSize(2, 2); }

void Link::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  QFont style = font();
  style.setUnderline(hasFocus());
  painter.setFont(style);
  painter.setPen(action_ ? theme().accent : theme().text);
  painter.drawText(rect(), Qt::AlignVCenter | Qt::TextSingleLine,
                   fontMetrics().elidedText(label_, Qt::ElideMiddle, width()));
}

}  // namespace zl
