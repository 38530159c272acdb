#include "ui/charts/chart_view.h"

#include <QAreaSeries>
#include <QCategoryAxis>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QMouseEvent>
#include <QToolTip>
#include <cmath>

#include "core/base/words.h"
#include "ui/widgets/parts.h"

namespace zl {
namespace {

/// The least of 1, 2, 5, 10, 20… that is not below `least`.
double roundStep(double least) {
  const double power = std::pow(10, std::floor(std::log10(std::max(least, 1.0))));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

QString tickText(double value, bool isBytes) {
  static const QStringList prefixes{"", "k", "M", "G", "T", "P"};
  const int thousands = value < 1 ? 0 : static_cast<int>(std::log10(value) / 3);
  return QString::number(value / std::pow(1000, thousands)) + (isBytes ? " " : "") + prefixes.value(thousands) +
         (isBytes ? "B" : "");
}

/// Lines differ in their dashes too, so that one is seen on another, and without colour.
QPen penOf(const ChartSeries& series, int number) {
  constexpr std::array styles{Qt::DotLine, Qt::DashLine, Qt::SolidLine};
  return {theme().*series.colour, px(2) * 1.0, styles.at(number % styles.size())};
}

class ChartView : public QChartView {
 public:
  ChartView(AppState& state, ChartData figures) : state_(&state), data_(std::move(figures)) {
    setAccessibleName(data_.title);
    setFrameShape(NoFrame);
    setRenderHint(QPainter::Antialiasing);
    setBackgroundBrush(theme().surface);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    chart()->setBackgroundVisible(false);
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setMargins({0, px(5), px(12), 0});
    chart()->legend()->hide();
    across_ = addAxis(Qt::AlignBottom);
    across_->setGridLineVisible(false);
    across_->setRange(-0.5, data_.placeCount() - 0.5);
    up_ = addAxis(Qt::AlignLeft);
    up_->setLineVisible(false);
    labelValues(data_.shape == ChartData::Shape::Lines ? addLines() : addBars());
    connect(&state, &AppState::asOfChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&state, &AppState::cursorChanged, viewport(), qOverload<>(&QWidget::update));
  }

 protected:
  void resizeEvent(QResizeEvent* event) override {
    QChartView::resizeEvent(event);
    labelPlaces();
  }

  void mouseMoveEvent(QMouseEvent* event) override {
    hovered_ = placeAt(event->position());
    setAccessibleDescription(data_.describe(*hovered_));
    QToolTip::showText(event->globalPosition().toPoint(), plainTooltip(data_.describe(*hovered_)), viewport());
    if (event->buttons().testFlag(Qt::LeftButton)) choose(*hovered_);
    viewport()->update();
  }

  void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

  void leaveEvent(QEvent* /*event*/) override {
    hovered_.reset();
    viewport()->update();
  }

  void keyPressEvent(QKeyEvent* event) override {
    if (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right) return QChartView::keyPressEvent(event);
    const int from = data_.isByDay() ? currentPlace() : hovered_.value_or(-1);
    hovered_ = std::clamp(from + (event->key() == Qt::Key_Left ? -1 : 1), 0, data_.placeCount() - 1);
    setAccessibleDescription(data_.describe(*hovered_));
    QToolTip::showText(mapToGlobal(QPoint(qRound(xOf(*hovered_)), 0)), plainTooltip(data_.describe(*hovered_)),
                       viewport());
    choose(*hovered_);
    viewport()->update();
  }

  void drawForeground(QPainter* painter, const QRectF& /*rect*/) override {
    const QRectF plot = chart()->plotArea();
    const auto line = [&](int place, const QPen& pen) {
      painter->setPen(pen);
      painter->drawLine(QPointF(xOf(place), plot.top()), QPointF(xOf(place), plot.bottom()));
    };
    if (hovered_) line(*hovered_, QPen(theme().muted, 1, Qt::DotLine));
    if (data_.isByDay()) line(currentPlace(), QPen(followsJobs() ? theme().text : theme().asOf, px(1)));
  }

 private:
  QCategoryAxis* addAxis(Qt::Alignment side) {
    auto* axis = new QCategoryAxis;
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    axis->setStartValue(-1);
    axis->setTruncateLabels(false);
    axis->setLabelsFont(smallFont());
    axis->setLabelsColor(theme().muted);
    axis->setLinePenColor(theme().border);
    axis->setGridLineColor(theme().sunken);
    chart()->addAxis(axis, side);
    return axis;
  }

  void add(QAbstractSeries* series) {
    chart()->addSeries(series);
    series->attachAxis(across_);
    series->attachAxis(up_);
  }

  /// These two return the highest value.
  double addLines() {
    constexpr int mostPoints = 2000;
    const int stride = data_.placeCount() / mostPoints + 1;
    std::int64_t highest = 0;
    for (int number = 0; const ChartSeries& some : data_.series) {
      QList<QPointF> points;
      for (int place = 0; place < data_.placeCount(); ++place) {
        highest = std::max(highest, some.values[place]);
        if (place % stride == 0 || place + 1 == data_.placeCount())
          points.emplace_back(place, static_cast<double>(some.values[place]));
      }
      if (points.size() == 1) points = {points[0] - QPointF(0.4, 0), points[0] + QPointF(0.4, 0)};
      auto* line = new QLineSeries;
      line->replace(points);
      line->setPen(penOf(some, number++));
      add(line);
    }
    return static_cast<double>(highest);
  }

  /// Qt's own bars are an item each, which is slow for years of days. An outline of all bars is one.
  double addBars() {
    std::vector<std::int64_t> tops(data_.placeCount());
    std::vector<QAreaSeries*> layers;
    for (const ChartSeries& some : data_.series) {
      QList<QPointF> points;
      for (int place = 0; place < data_.placeCount(); ++place) {
        const auto top = static_cast<double>(tops[place] += some.values[place]);
        const double half = data_.placeCount() > 120 ? 0.5 : 0.36;
        if (top > 0) points.append({{place - half, 0}, {place - half, top}, {place + half, top}, {place + half, 0}});
      }
      auto* outline = new QLineSeries(this);
      outline->replace(points);
      QAreaSeries* layer = layers.emplace_back(new QAreaSeries(outline));
      layer->setPen(QPen(Qt::transparent, 0));
      layer->setBrush(theme().*some.colour);
    }
    std::for_each(layers.rbegin(), layers.rend(), [&](QAreaSeries* layer) { add(layer); });
    return static_cast<double>(std::ranges::max(tops));
  }

  void labelValues(double highest) {
    const double step = roundStep(highest / 4);
    const int steps = std::max(1, static_cast<int>(std::ceil(highest / step)));
    for (int at = 0; at <= steps; ++at) up_->append(tickText(at * step, data_.isBytes), at * step);
    up_->setRange(0, (steps + 0.1) * step);
  }

  void labelPlaces() {
    for (const QString& label : across_->categoriesLabels()) across_->remove(label);
    const int room = std::max(1, width() - px(70));
    const bool spansYears = data_.placeCount() > 330;
    const int stride = data_.isByDay() ? data_.placeCount() * px(spansYears ? 90 : 60) / room + 1 : 1;
    for (int place = data_.isByDay() ? stride / 3 : 0; place < data_.placeCount(); place += stride) {
      const Day day = data_.firstDay + place;
      // Labels are HTML, and must all differ.
      QString label = data_.isByDay() ? (spansYears ? toText(day) : shortText(day))
                                      : QFontMetrics(smallFont())
                                            .elidedText(data_.names[place], Qt::ElideMiddle,
                                                        std::max(px(24), room / data_.placeCount()))
                                            .toHtmlEscaped();
      while (across_->categoriesLabels().contains(label)) label += QChar(0x200B);
      across_->append(label, place);
    }
  }

  double xOf(int place) const {
    const QRectF plot = chart()->plotArea();
    return plot.left() + plot.width() * (place + 0.5) / data_.placeCount();
  }

  int placeAt(QPointF point) const {
    const QRectF plot = chart()->plotArea();
    const double share = std::clamp((point.x() - plot.left()) / std::max(plot.width(), 1.0), 0.0, 1.0);
    return std::min(static_cast<int>(share * data_.placeCount()), data_.placeCount() - 1);
  }

  /// An existing table has no jobs to go to.
  bool followsJobs() const { return data_.clock == ChartData::Clock::Jobs && !state_->dataset().has(Role::Table); }

  int currentPlace() const {
    return std::clamp((followsJobs() ? state_->job().day : state_->asOf()) - data_.firstDay, 0, data_.placeCount() - 1);
  }

  void choose(int place) {
    if (!data_.isByDay()) {
      if (data_.series.front().values[place] > 0) state_->select(Selection{data_.examples[place]});
    } else if (const JobRun* job = followsJobs() ? state_->history().findJob(data_.firstDay + place) : nullptr) {
      state_->seek(job->lastStep);
    } else {
      state_->setAsOf(data_.firstDay + place);
    }
  }

  AppState* state_;
  ChartData data_;
  QCategoryAxis* across_ = nullptr;
  QCategoryAxis* up_ = nullptr;
  std::optional<int> hovered_;
};

QWidget* legendOf(const ChartData& data) {
  auto* legend = new QWidget;
  QHBoxLayout* layout = row({}, {}, 4);
  for (int number = 0; const ChartSeries& some : data.series) {
    QPixmap swatch(px(18), px(8));
    swatch.fill(data.shape == ChartData::Shape::Lines ? Qt::transparent : theme().*some.colour);
    QPainter painter(&swatch);
    painter.setPen(penOf(some, number++));
    painter.drawLine(0, swatch.height() / 2, swatch.width(), swatch.height() / 2);
    painter.end();
    auto* sample = new QLabel;
    sample->setPixmap(swatch);
    QLabel* name = plainLabel(some.name, "muted");
    name->setFont(smallFont());
    layout->addWidget(sample);
    layout->addWidget(name);
    layout->addSpacing(px(4));
  }
  layout->addStretch();
  legend->setLayout(layout);
  legend->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  return legend;
}

}  // namespace

QWidget* chartView(AppState& state, ChartData data) {
  auto* view = new QWidget;
  QVBoxLayout* layout = column(view, {10, 4, 0, 0});
  auto* title = new ElidedLabel;
  title->setText(data.title);
  title->setFont(boldFont());
  layout->addWidget(title);
  if (data.series.size() > 1) layout->addWidget(legendOf(data));
  layout->addWidget(new ChartView(state, std::move(data)), 1);
  return view;
}

}  // namespace zl
