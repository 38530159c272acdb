#include <QFile>
#include <numeric>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/columnar/load_plugin.h"
#include "core/io/read/formats.h"
#include "core/model/typed_text.h"
#include "core/model/zone_clock.h"

namespace zl {
namespace {

using Kind = ColumnType::Kind;

class BatchCells final : public Cells {
 public:
  BatchCells(const ColumnTypes& types, const QTimeZone& zone) : types_(&types), clock_(zone) {}

  void use(const ColumnBatch& batch) { batch_ = &batch; }

  void append(std::size_t column, std::uint32_t row, ByteSink& out) override {
    const ColumnValues& values = batch_->columns[column];
    const ColumnType& type = (*types_)[column];
    if (!values.present[row]) return out.append(nullField);
    switch (type.kind) {
      case Kind::Text: return appendField(out, values.texts[row]);
      case Kind::Binary: return appendBinary(out, values.texts[row]);
      case Kind::Boolean: return out.append(values.numbers[row] != 0 ? "true" : "false");
      case Kind::Integer: return appendInteger(out, values.numbers[row], type);
      case Kind::Float:
      case Kind::Double: return appendReal(out, values.reals[row], type);
      case Kind::Decimal:
        return appendDecimal(out, {values.extras[row], static_cast<std::uint64_t>(values.numbers[row])}, type.scale);
      case Kind::Date: return appendDay(out, values.numbers[row]);
      case Kind::Timestamp: return appendTime(out, values.numbers[row], values.extras[row], type);
    }
  }

  bool appendQuickly(const Columns& columns, std::uint32_t row, ByteSink& out) override {
    const std::size_t before = out.size();
    std::size_t nulls = 0;
    for (const std::size_t column : columns) {
      if (column >= types_->size()) break;
      const ColumnValues& values = batch_->columns[column];
      nulls += values.present[row] ? 0 : 1;
      values.present[row] && (*types_)[column].isText() ? out.appendShort(values.texts[row]) : append(column, row, out);
      out.append(',');
    }
    out.pad(scanPadding);
    const bool isPlain =
        std::ranges::max(columns) < types_->size() && isPlainImage(out.view().substr(before), columns.size(), nulls);
    out.truncate(isPlain ? out.size() - 1 : before);
    return isPlain;
  }

 private:
  /// DuckDB and PostgreSQL store their infinite dates as the largest numbers.
  static bool appendIfInfinite(ByteSink& out, std::int64_t days) {
    constexpr std::int64_t furthest = 10'000'000;
    if (days > furthest || days < -furthest) out.append(days > 0 ? "infinity" : "-infinity");
    return days > furthest || days < -furthest;
  }

  void appendDay(ByteSink& out, std::int64_t number) {
    SpelledDay& known = days_[static_cast<std::size_t>(number) % days_.size()];
    if (known.number == number) return out.append({known.text.data(), known.text.size()});
    if (appendIfInfinite(out, number)) return;
    const std::size_t before = out.size();
    appendDate(out, Day(static_cast<std::int32_t>(number)));
    if (out.size() - before != known.text.size()) return;
    known.number = number;
    std::ranges::copy(out.view().substr(before), known.text.begin());
  }

  void appendTime(ByteSink& out, std::int64_t seconds, std::int64_t nanos, ColumnType type) {
    if (appendIfInfinite(out, seconds / 86'400)) return;
    const std::int64_t micros = seconds * Moment::perSecond + nanos / 1000;
    const bool isShifted = type.isInstant && !isFarOff(Moment(Day(0), micros));
    appendTimestamp(out, isShifted ? clock_.timeAt(micros) : Moment(Day(0), micros), static_cast<int>(nanos % 1000));
    if (!isShifted || !clock_.repeats(micros)) return;
    const int minutes = clock_.offsetAt(micros) / 60;
    out.append(QString::asprintf("%c%02d:%02d", minutes < 0 ? '-' : '+', std::abs(minutes) / 60, std::abs(minutes) % 60)
                   .toStdString());
  }

  struct SpelledDay {
    std::int64_t number = std::numeric_limits<std::int64_t>::min();
    std::array<char, 10> text{};
  };

  const ColumnTypes* types_;
  const ColumnBatch* batch_ = nullptr;
  ZoneClock clock_;
  std::array<SpelledDay, 512> days_;
};

class ColumnarReader : public TableReader {
 public:
  ColumnarReader(const QString& path, Columnar format, const ReadOptions& options) : zone_(options.zone) {
    layout().path = path;
    layout().format = format == Columnar::Parquet ? say("Parquet") : say("ORC");
    layout().spellsByType = true;
    guarded([&] { file_ = columnarPlugin(path).open(format, QFile::encodeName(path).toStdString()); });
    layout().name(file_->schema().names);
    layout().types = file_->schema().types;
    wanted_.assign(layout().types.size(), true);
    parts_ = file_->parts();
    rowCount_ = std::accumulate(parts_.begin(), parts_.end(), std::size_t{0});
    if (options.sibling) return;

    for (const std::string& image : firstRows(100)) {
      Names& cells = layout().preview.emplace_back();
      for (const Value& value : decodeAll(image, wanted_.size()))
        cells.push_back(value.value_or(std::string(nullField)));
      rowSize_ = std::max(rowSize_, image.size());
    }
    nextPart_ = 0;
    rowsRead_ = 0;
  }

  std::size_t textSize() const override { return rowCount_ * rowSize_; }
  std::uint32_t linesRead() const override { return rowsRead_; }
  double shareRead() const override { return rowsRead_ / static_cast<double>(rowCount_ + 1); }
  void restrictTo(const Columns& columns) override {
    for (std::size_t column = 0; column < wanted_.size(); ++column)
      wanted_[column] = std::ranges::count(columns, column) > 0;
  }

  Portion next(RowBlock& block) override {
    if (nextPart_ == parts_.size()) return nullptr;
    const std::size_t part = nextPart_++;
    const std::uint32_t firstRow = std::exchange(rowsRead_, rowsRead_ + static_cast<std::uint32_t>(parts_[part])) + 1;
    const auto firstDay = skipping() ? file_->firstDay(part, skipping()->first) : std::nullopt;
    if (firstDay && skips(Day(static_cast<std::int32_t>(*firstDay)))) return [](const Parse&) {};
    return [this, &block, part, firstRow](const Parse& parse) {
      BatchCells cells(file_->schema().types, zone_);
      std::uint32_t row = firstRow;
      guarded([&] {
        file_->read(part, wanted_, [&](const ColumnBatch& batch) {
          cells.use(batch);
          block.adopt(layout(), cells, static_cast<std::uint32_t>(batch.rows), row);
          row += static_cast<std::uint32_t>(batch.rows);
          parse(block);
        });
      });
    };
  }

 private:
  void guarded(const std::function<void()>& work) const {
    const std::optional<QString> failure = libraryFailure(work);
    if (failure)
      layout().refuse(0, say("this %1 file cannot be read: %2. Copy or export it again.", layout().format, *failure));
  }

  QTimeZone zone_;
  std::unique_ptr<ColumnarFile> file_;
  std::vector<bool> wanted_;
  std::vector<std::size_t> parts_;
  std::size_t rowCount_ = 0;
  std::size_t rowSize_ = 0;
  std::size_t nextPart_ = 0;
  std::uint32_t rowsRead_ = 0;
};

}  // namespace

std::unique_ptr<TableReader> openColumnar(const QString& path, Columnar format, const ReadOptions& options) {
  return std::make_unique<ColumnarReader>(path, format, options);
}

}  // namespace zl
