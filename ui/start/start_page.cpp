#include "ui/start/start_page.h"

#include <QDir>
#include <QFileInfo>
#include <QPainter>
#include <QPushButton>

#include "core/base/words.h"
#include "ui/start/recent_inputs.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {
namespace {

class IconLabel : public QWidget {
 public:
  IconLabel(QIcon picture, int size) : picture_(std::move(picture)) { setFixedSize(px(size), px(size)); }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    picture_.paint(&painter, rect());
  }

 private:
  QIcon picture_;
};

QLabel* heading(const QString& text, int size) {
  QLabel* label = plainLabel(text);
  QFont font = boldFont();
  font.setPixelSize(px(size));
  label->setFont(font);
  return label;
}

}  // namespace

StartPage::StartPage() : recent_(new QVBoxLayout) {
  auto* content = new QWidget;
  content->setMaximumWidth(px(1000));
  QVBoxLayout* layout = column(content, {20, 0, 20, 0}, 10);
  layout->addStretch(2);
  layout->addLayout(
      row({new IconLabel(icon(QStringLiteral("zipperlab")), 40), heading(QStringLiteral("ZipperLab"), 28), nullptr}, {},
          12));
  layout->addWidget(paragraph(
      say("A zipper table (拉链表, SCD type 2) keeps one row for each version of each id, with the days it was valid. "
          "Here you can watch its jobs run, step by step, forwards and back."),
      "muted"));
  layout->addSpacing(px(8));
  QHBoxLayout* cards = row({}, {}, 12);
  for (const Sample& sample : samples()) cards->addWidget(card(sample), 1);
  layout->addLayout(cards);

  auto* target = withRole(new QFrame, "dropTarget");
  auto* open = new QPushButton(say("Open files…"));
  connect(open, &QPushButton::clicked, this, &StartPage::openRequested);
  target->setLayout(
      row({nullptr,
           plainLabel(say("Drop a dimension, a binlog or a zipper table here, paste a query's output, or"), "muted"),
           open, nullptr},
          {0, 26, 0, 26}, 10));
  layout->addWidget(target);
  recent_->setSpacing(px(3));
  layout->addLayout(recent_);
  layout->addStretch(3);

  QHBoxLayout* centred = row({nullptr, content, nullptr});
  centred->setStretch(1, 100);
  setLayout(centred);
}

QWidget* StartPage::card(const Sample& sample) {
  auto* button = named(withRole(new QPushButton, "card"), sample.title);
  button->setCursor(Qt::PointingHandCursor);
  button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  button->setFixedHeight(px(166));
  QVBoxLayout* layout = column(button, {16, 14, 14, 10}, 6);
  layout->addWidget(new IconLabel(icon(sample.icon, &Theme::accent), 22));
  layout->addWidget(heading(sample.title, 14));
  layout->addWidget(paragraph(sample.story, "muted"));
  layout->addStretch();
  connect(button, &QPushButton::clicked, this, [this, sample] { Q_EMIT sampleChosen(sample); });
  return button;
}

void StartPage::showEvent(QShowEvent* /*event*/) {
  while (const std::unique_ptr<QLayoutItem> item{recent_->takeAt(0)}) item->widget()->deleteLater();
  const std::vector<InputOptions> recent = recentInputs();
  if (!recent.empty()) recent_->addWidget(paneTitle(say("Recent")));
  for (const InputOptions& options : recent) {
    QStringList names;
    for (const QString& path : options.paths()) names << QFileInfo(path).fileName();
    auto* link = new Link;
    link->set(say("%1  in %2", names.join(", "), QDir::toNativeSeparators(QFileInfo(options.paths().value(0)).path())),
              [this, options] { Q_EMIT recentChosen(options); });
    recent_->addWidget(link);
  }
}

}  // namespace zl
