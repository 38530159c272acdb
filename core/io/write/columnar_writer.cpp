#include <deque>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/columnar/load_plugin.h"
#include "core/io/write/writers.h"
#include "core/model/date_text.h"
#include "core/model/typed_text.h"
#include "core/model/zone_clock.h"

namespace zl {
namespace {

using Kind = ColumnType::Kind;

/// Turns rows of text into columns of values. One thread uses it at a time.
class BatchMaker {
 public:
  BatchMaker(const RowStream& stream, Columnar format, QString path, const QTimeZone& zone)
      : stream_(&stream), format_(format), path_(std::move(path)), clock_(zone) {}

  const ColumnBatch& batch() const { return batch_; }

  void make(const RenderedRows& rows) {
    batch_.rows = rows.count();
    batch_.columns.resize(stream_->columns.size());
    decoded_.clear();
    for (std::size_t column = 0; column < batch_.columns.size(); ++column) {
      const ColumnType type = stream_->types[column];
      ColumnValues& values = batch_.columns[column];
      values.resize(rows.count(), type);
      for (std::size_t row = 0; row < rows.count(); ++row) {
        const Field field = rows.field(row, column);
        // Hive reads an empty field of any type but text as NULL.
        const bool isPresent = field != nullField && (!field.empty() || !values.texts.empty());
        values.present[row] = static_cast<char>(isPresent);
        if (type.isText()) {
          values.texts[row] = field.starts_with('"') ? decoded_.emplace_back(*decode(field)) : field;
        } else if (isPresent && !put(field, type, values, row)) {
          refuseValue(
              path_, stream_->columns[column], field,
              say("is not exactly a %1, as the column is declared. Correct it, or write CSV; converting that makes "
                  "each column a string.",
                  hiveName(type)));
        }
      }
    }
  }

 private:
  bool put(std::string_view text, ColumnType type, ColumnValues& values, std::size_t row) {
    const auto store = [](const auto& value, auto& place) {
      if (value) place = *value;
      return value.has_value();
    };
    switch (type.kind) {
      case Kind::Boolean: return store(parseBoolean(text), values.numbers[row]);
      case Kind::Integer: return store(parseInteger(text, type), values.numbers[row]);
      case Kind::Float:
      case Kind::Double: return store(parseReal(text), values.reals[row]);
      case Kind::Decimal: {
        Unscaled value;
        const bool fits = store(parseDecimal(text, type), value);
        values.numbers[row] = static_cast<std::int64_t>(value.low);
        values.extras[row] = value.high;
        return fits;
      }
      case Kind::Binary: {
        const std::optional<std::string> bytes = parseBinary(text);
        values.texts[row] = decoded_.emplace_back(bytes.value_or(""));
        return bytes.has_value();
      }
      default: return putTime(text, type, values, row);
    }
  }

  bool putTime(std::string_view text, ColumnType type, ColumnValues& values, std::size_t row) {
    if (type.kind == Kind::Date && row > 0 && text == lastDate_.first) {
      values.numbers[row] = lastDate_.second;
      return true;
    }
    const std::optional<ParsedTime> time = parseTime(text);
    if (!time) return false;
    if (type.kind == Kind::Date) {
      lastDate_ = {std::string(text), values.numbers[row] = time->day.number()};
      return time->sinceMidnight == 0;
    }
    std::int64_t micros = time->wallClock().micros();
    if (time->offset) {
      micros = type.isInstant ? time->utcMicros() : clock_.timeAt(time->utcMicros()).micros();
    } else if (type.isInstant && !isFarOff(time->wallClock())) {
      micros = clock_.instantOf(time->wallClock());
    }
    const std::int64_t fraction = time->sinceMidnight % Moment::perSecond;
    values.numbers[row] = (micros - fraction) / Moment::perSecond;
    values.extras[row] = fraction * 1000 + time->nanos;
    if (format_ == Columnar::Orc) return true;
    // Nanoseconds in 64 bits reach only so far.
    return fractionDigitsOf(fraction, time->nanos) <= type.scale &&
           (type.scale < 9 || std::abs(values.numbers[row]) < 9'223'372'036);
  }

  const RowStream* stream_;
  Columnar format_;
  QString path_;
  ZoneClock clock_;
  ColumnBatch batch_;
  std::deque<std::string> decoded_;
  std::pair<std::string, std::int64_t> lastDate_;
};

}  // namespace

std::size_t writeColumnar(const RowStream& rows, Columnar format, OutputFile& out, const WriteContext& context) {
  // The libraries write from their destructors too, where nothing may be thrown.
  std::exception_ptr diskFailure;
  const WriterHost host{[&](std::string_view bytes) {
                          try {
                            if (!diskFailure) out.write(bytes);
                          } catch (const UserError&) {
                            diskFailure = std::current_exception();
                          }
                        },
                        [](std::size_t count, const std::function<void(std::size_t)>& work) {
                          forEachPiece(count, 1, [&](Piece piece) { work(piece.number); });
                        }};
  std::size_t written = 0;
  const std::optional<QString> failure = libraryFailure([&] {
    const auto writer = columnarPlugin(out.path()).create(format, {rows.columns, rows.types}, host);
    std::vector<BatchMaker> makers(pipelineSlots(), BatchMaker(rows, format, out.path(), context.zone));
    written = pumpRows(
        rows, context.progress,
        [&](RenderedRows& some, std::size_t slot) {
          some.split();
          makers[slot].make(some);
        },
        [&](RenderedRows&, std::size_t slot) {
          writer->write(makers[slot].batch());
          if (diskFailure) std::rethrow_exception(diskFailure);
        });
    writer->close();
  });
  if (diskFailure) std::rethrow_exception(diskFailure);
  if (failure) throw UserError(out.path(), 0, cannotBeWritten(*failure));
  return written;
}

}  // namespace zl
