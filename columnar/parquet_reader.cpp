#include <arrow/util/decimal.h>
#include <parquet/column_reader.h>
#include <parquet/file_reader.h>
#include <parquet/statistics.h>

#include <deque>

#include "columnar/formats.h"

namespace zl {
namespace {

using Kind = ColumnType::Kind;
using Physical = parquet::Type;

ColumnType typeOf(const parquet::ColumnDescriptor& column) {
  const parquet::LogicalType& logical = *column.logical_type();
  const Physical::type physical = column.physical_type();
  const std::string name = column.path()->ToDotVector().front();
  if (column.max_repetition_level() > 0 || name != column.name()) refuseType(name, "array, map or struct");
  if (logical.is_decimal() && column.type_precision() <= 38)
    return {Kind::Decimal, column.type_precision(), column.type_scale()};
  if (logical.is_date()) return {Kind::Date};
  if (logical.is_string() || logical.is_enum() || logical.is_JSON() || logical.is_null()) return {Kind::Text};
  if (logical.is_int()) {
    const auto& integer = static_cast<const parquet::IntLogicalType&>(logical);
    return {Kind::Integer, integer.bit_width(), 0, !integer.is_signed()};
  }
  if (logical.is_timestamp()) {
    using Unit = parquet::LogicalType::TimeUnit;
    const auto& time = static_cast<const parquet::TimestampLogicalType&>(logical);
    const int digits = time.time_unit() == Unit::MILLIS ? 3 : (time.time_unit() == Unit::MICROS ? 6 : 9);
    return {Kind::Timestamp, 0, digits, false, time.is_adjusted_to_utc()};
  }
  if (!logical.is_none() && !logical.is_UUID()) refuseType(name, logical.ToString());
  switch (physical) {
    case Physical::BOOLEAN: return {Kind::Boolean};
    case Physical::INT32: return {Kind::Integer, 32};
    case Physical::INT64: return {Kind::Integer, 64};
    case Physical::INT96: return {Kind::Timestamp, 0, 6, false, true};
    case Physical::FLOAT: return {Kind::Float};
    case Physical::DOUBLE: return {Kind::Double};
    default: return {Kind::Binary};
  }
}

class ColumnCursor {
 public:
  ColumnCursor(std::shared_ptr<parquet::ColumnReader> reader, ColumnType type)
      : reader_(std::move(reader)), type_(type) {}

  void read(std::size_t rows, ColumnValues& out) {
    out.resize(rows, type_);
    kept_.clear();
    const auto number = [&](std::size_t row, auto value) { putNumber(out, row, value); };
    const auto real = [&](std::size_t row, double value) { out.reals[row] = value; };
    switch (reader_->type()) {
      case Physical::BOOLEAN: return readAs<parquet::BooleanType>(out, number);
      case Physical::INT64: return readAs<parquet::Int64Type>(out, number);
      case Physical::FLOAT: return readAs<parquet::FloatType>(out, real);
      case Physical::DOUBLE: return readAs<parquet::DoubleType>(out, real);
      case Physical::INT32:
        return readAs<parquet::Int32Type>(out, [&](std::size_t row, std::int32_t value) {
          number(row, type_.isUnsigned ? std::int64_t{static_cast<std::uint32_t>(value)} : value);
        });
      case Physical::INT96:
        return readAs<parquet::Int96Type>(out, [&](std::size_t row, const parquet::Int96& value) {
          const parquet::DecodedInt96 time = parquet::DecodeInt96Timestamp(value);
          out.numbers[row] =
              static_cast<std::int64_t>(time.days_since_epoch * 86'400 + time.nanoseconds / 1'000'000'000);
          out.extras[row] = static_cast<std::int64_t>(time.nanoseconds % 1'000'000'000);
        });
      case Physical::BYTE_ARRAY:
        return readAs<parquet::ByteArrayType>(
            out, [&](std::size_t row, parquet::ByteArray value) { putBytes(out, row, value.ptr, value.len); });
      default:
        return readAs<parquet::FLBAType>(
            out, [&, size = reader_->descr()->type_length()](std::size_t row, parquet::FLBA value) {
              putBytes(out, row, value.ptr, static_cast<std::size_t>(size));
            });
    }
  }

 private:
  template <class Type, class Put>
  void readAs(ColumnValues& out, Put put) {
    auto& reader = static_cast<parquet::TypedColumnReader<Type>&>(*reader_);
    const bool isOptional = reader.descr()->max_definition_level() > 0;
    thread_local std::array<typename Type::c_type, batchRows> values;
    std::array<std::int16_t, batchRows> levels{};
    const std::size_t rows = out.present.size();
    for (std::size_t row = 0; row < rows;) {
      std::int64_t valueCount = 0;
      const auto count = static_cast<std::size_t>(
          reader.ReadBatch(static_cast<std::int64_t>(rows - row), levels.data(), nullptr, values.data(), &valueCount));
      if (count == 0) throw std::runtime_error("a column has fewer values than the file has rows");
      const auto* value = values.data();
      for (std::size_t at = 0; at < count; ++at) {
        const bool isPresent = !isOptional || levels[at] > 0;
        out.present[row + at] = static_cast<char>(isPresent);
        if (isPresent) put(row + at, *value++);
      }
      if (row + count < rows && !out.texts.empty()) keepTexts(out, row, row + count);
      row += count;
    }
  }

  /// Texts point into their page, which the next one replaces.
  void keepTexts(ColumnValues& out, std::size_t begin, std::size_t end) {
    std::string& all = kept_.emplace_back();
    for (std::size_t row = begin; row < end; ++row) all += out.present[row] ? out.texts[row] : "";
    for (std::size_t row = begin, at = 0; row < end; ++row) {
      if (out.present[row]) at += (out.texts[row] = std::string_view(all).substr(at, out.texts[row].size())).size();
    }
  }

  void putNumber(ColumnValues& out, std::size_t row, std::int64_t value) const {
    if (type_.isText()) throw std::runtime_error("a column of NULLs has a value");
    out.numbers[row] = value;
    if (type_.kind == Kind::Decimal) out.extras[row] = value < 0 ? -1 : 0;
    if (type_.kind != Kind::Timestamp) return;
    const std::int64_t units = unitsPerSecond(type_);
    out.numbers[row] = value / units - (value % units < 0 ? 1 : 0);
    out.extras[row] = (value % units + units) % units * (1'000'000'000 / units);
  }

  void putBytes(ColumnValues& out, std::size_t row, const std::uint8_t* bytes, std::size_t size) const {
    if (type_.kind != Kind::Decimal) {
      out.texts[row] = {reinterpret_cast<const char*>(bytes), size};
      return;
    }
    const arrow::Result<arrow::Decimal128> value =
        arrow::Decimal128::FromBigEndian(bytes, static_cast<std::int32_t>(size));
    if (!value.ok()) throw std::runtime_error(value.status().message());
    out.numbers[row] = static_cast<std::int64_t>(value->low_bits());
    out.extras[row] = value->high_bits();
  }

  std::shared_ptr<parquet::ColumnReader> reader_;
  ColumnType type_;
  std::deque<std::string> kept_;
};

class ParquetFile : public ColumnarFile {
 public:
  explicit ParquetFile(const std::string& path) {
    parquet::ReaderProperties properties;
    properties.set_page_checksum_verification(true);
    properties.enable_buffered_stream();
    properties.set_buffer_size(1 << 18);
    file_ = parquet::ParquetFileReader::OpenFile(path, false, properties);
    const parquet::SchemaDescriptor& columns = *file_->metadata()->schema();
    for (int column = 0; column < columns.num_columns(); ++column) {
      schema_.types.push_back(typeOf(*columns.Column(column)));
      schema_.names.push_back(columns.Column(column)->name());
    }
  }

  const ColumnarSchema& schema() const override { return schema_; }

  std::vector<std::size_t> parts() const override {
    std::vector<std::size_t> rows;
    for (int group = 0; group < file_->metadata()->num_row_groups(); ++group)
      rows.push_back(static_cast<std::size_t>(file_->metadata()->RowGroup(group)->num_rows()));
    return rows;
  }

  std::optional<std::int64_t> firstDay(std::size_t part, std::size_t column) const override {
    const ColumnType type = schema_.types[column];
    const auto known =
        file_->metadata()->RowGroup(static_cast<int>(part))->ColumnChunk(static_cast<int>(column))->statistics();
    if (!known || !known->HasMinMax() || !known->HasNullCount() || known->null_count() > 0) return std::nullopt;
    if (type.kind == Kind::Date) return static_cast<const parquet::Int32Statistics&>(*known).min();
    if (type.kind != Kind::Timestamp || known->physical_type() != Physical::INT64) return std::nullopt;
    // A day earlier, for the zone and for rounding.
    return static_cast<const parquet::Int64Statistics&>(*known).min() / unitsPerSecond(type) / 86'400 - 2;
  }

  void read(std::size_t part, const std::vector<bool>& wanted,
            const std::function<void(const ColumnBatch&)>& take) const override {
    const std::shared_ptr<parquet::RowGroupReader> group = file_->RowGroup(static_cast<int>(part));
    std::vector<std::pair<std::size_t, ColumnCursor>> cursors;
    for (std::size_t column = 0; column < wanted.size(); ++column) {
      if (wanted[column])
        cursors.emplace_back(column, ColumnCursor(group->Column(static_cast<int>(column)), schema_.types[column]));
    }
    ColumnBatch batch{0, std::vector<ColumnValues>(wanted.size())};
    for (auto left = static_cast<std::size_t>(group->metadata()->num_rows()); left > 0; left -= batch.rows) {
      batch.rows = std::min(left, batchRows);
      for (auto& [column, cursor] : cursors) cursor.read(batch.rows, batch.columns[column]);
      take(batch);
    }
  }

 private:
  std::unique_ptr<parquet::ParquetFileReader> file_;
  ColumnarSchema schema_;
};

}  // namespace

std::unique_ptr<ColumnarFile> openParquet(const std::string& path) { return std::make_unique<ParquetFile>(path); }

}  // namespace zl
