#include <arrow/io/interfaces.h>
#include <parquet/column_writer.h>
#include <parquet/file_writer.h>

#include <unordered_set>

#include "columnar/formats.h"

namespace zl {
namespace {

using Kind = ColumnType::Kind;
using Logical = parquet::LogicalType;
using Physical = parquet::Type;

class HostStream : public arrow::io::OutputStream {
 public:
  explicit HostStream(std::function<void(std::string_view)> write) : write_(std::move(write)) {}

  arrow::Status Close() override { return arrow::Status::OK(); }
  bool closed() const override { return false; }
  arrow::Result<std::int64_t> Tell() const override { return size_; }
  arrow::Status Write(const void* bytes, std::int64_t size) override {
    write_({static_cast<const char*>(bytes), static_cast<std::size_t>(size)});
    size_ += size;
    return arrow::Status::OK();
  }

 private:
  std::function<void(std::string_view)> write_;
  std::int64_t size_ = 0;
};

constexpr int decimalBytes = 16;

parquet::schema::NodePtr nodeFor(const std::string& name, ColumnType type) {
  const auto node = [&](const std::shared_ptr<const Logical>& logical, Physical::type physical, int size = -1) {
    return parquet::schema::PrimitiveNode::Make(name, parquet::Repetition::OPTIONAL, logical, physical, size);
  };
  switch (type.kind) {
    case Kind::Text: return node(Logical::String(), Physical::BYTE_ARRAY);
    case Kind::Binary: return node(Logical::None(), Physical::BYTE_ARRAY);
    case Kind::Boolean: return node(Logical::None(), Physical::BOOLEAN);
    case Kind::Float: return node(Logical::None(), Physical::FLOAT);
    case Kind::Double: return node(Logical::None(), Physical::DOUBLE);
    case Kind::Date: return node(Logical::Date(), Physical::INT32);
    case Kind::Integer:
      return node(Logical::Int(type.precision, !type.isUnsigned),
                  type.precision > 32 ? Physical::INT64 : Physical::INT32);
    // Hive reads decimals in no other form.
    case Kind::Decimal:
      return node(Logical::Decimal(type.precision, type.scale), Physical::FIXED_LEN_BYTE_ARRAY, decimalBytes);
    default: {
      const auto unit = type.scale <= 3 ? Logical::TimeUnit::MILLIS
                                        : (type.scale <= 6 ? Logical::TimeUnit::MICROS : Logical::TimeUnit::NANOS);
      return node(Logical::Timestamp(type.isInstant, unit), Physical::INT64);
    }
  }
}

/// A dictionary that overflows has cost more than it saves.
bool repeatsOften(const ColumnValues& values) {
  const std::unordered_set<std::string_view> texts(values.texts.begin(), values.texts.end());
  const std::unordered_set<std::int64_t> numbers(values.numbers.begin(), values.numbers.end());
  return values.reals.empty() && (texts.size() + numbers.size()) * 4 < values.present.size();
}

template <class Type, class Get>
void writeAs(parquet::ColumnWriter& writer, const ColumnValues& column, Get get) {
  const std::size_t rows = column.present.size();
  const std::vector<std::int16_t> levels(column.present.begin(), column.present.end());
  const auto values = std::make_unique_for_overwrite<typename Type::c_type[]>(rows);
  for (std::size_t row = 0, count = 0; row < rows; ++row) {
    if (levels[row] > 0) values[count++] = static_cast<typename Type::c_type>(get(row));
  }
  static_cast<parquet::TypedColumnWriter<Type>&>(writer).WriteBatch(static_cast<std::int64_t>(rows), levels.data(),
                                                                    nullptr, values.get());
}

void writeColumn(parquet::ColumnWriter& writer, const ColumnValues& column, ColumnType type) {
  const auto real = [&](std::size_t row) { return column.reals[row]; };
  const auto number = [&](std::size_t row) {
    if (type.kind != Kind::Timestamp) return column.numbers[row];
    return column.numbers[row] * unitsPerSecond(type) + column.extras[row] / (1'000'000'000 / unitsPerSecond(type));
  };
  switch (writer.type()) {
    case Physical::BOOLEAN: return writeAs<parquet::BooleanType>(writer, column, number);
    case Physical::INT32: return writeAs<parquet::Int32Type>(writer, column, number);
    case Physical::INT64: return writeAs<parquet::Int64Type>(writer, column, number);
    case Physical::FLOAT: return writeAs<parquet::FloatType>(writer, column, real);
    case Physical::DOUBLE: return writeAs<parquet::DoubleType>(writer, column, real);
    case Physical::BYTE_ARRAY:
      return writeAs<parquet::ByteArrayType>(writer, column, [&](std::size_t row) { return column.texts[row]; });
    default: break;
  }
  std::vector<std::array<std::uint8_t, decimalBytes>> bigEndian(column.present.size());
  writeAs<parquet::FLBAType>(writer, column, [&](std::size_t row) {
    for (int at = 0; at < decimalBytes; ++at)
      bigEndian[row][at] =
          static_cast<std::uint8_t>((at < 8 ? column.extras : column.numbers)[row] >> (56 - at % 8 * 8));
    return bigEndian[row].data();
  });
}

class ParquetWriter : public ColumnarWriter {
 public:
  ParquetWriter(ColumnarSchema schema, WriterHost host) : schema_(std::move(schema)), host_(std::move(host)) {}

  void write(const ColumnBatch& batch) override {
    constexpr std::size_t rowsPerGroup = 1 << 17;
    if (!file_) open(batch);
    if (!group_ || rowsInGroup_ >= rowsPerGroup) {
      group_ = file_->AppendBufferedRowGroup();
      rowsInGroup_ = 0;
    }
    rowsInGroup_ += batch.rows;
    host_.inParallel(batch.columns.size(), [&](std::size_t column) {
      writeColumn(*group_->column(static_cast<int>(column)), batch.columns[column], schema_.types[column]);
    });
  }

  void close() override {
    if (!file_) open({});
    file_->Close();
  }

 private:
  void open(const ColumnBatch& first) {
    parquet::WriterProperties::Builder properties;
    properties.compression(parquet::Compression::SNAPPY)->enable_page_checksum()->disable_dictionary();
    properties.disable_write_page_index()->set_size_statistics_level(parquet::SizeStatisticsLevel::None);
    properties.data_pagesize(1 << 17)->write_batch_size(batchRows * 2);
    parquet::schema::NodeVector nodes;
    for (std::size_t column = 0; column < schema_.names.size(); ++column) {
      nodes.push_back(nodeFor(schema_.names[column], schema_.types[column]));
      if (first.rows > 0 && repeatsOften(first.columns[column])) {
        properties.enable_dictionary(schema_.names[column]);
      } else if (schema_.types[column].isText()) {
        properties.disable_statistics(schema_.names[column]);
      }
    }
    const auto root = parquet::schema::GroupNode::Make("schema", parquet::Repetition::REQUIRED, nodes);
    file_ = parquet::ParquetFileWriter::Open(std::make_shared<HostStream>(host_.write),
                                             std::static_pointer_cast<parquet::schema::GroupNode>(root),
                                             properties.build());
  }

  ColumnarSchema schema_;
  WriterHost host_;
  std::unique_ptr<parquet::ParquetFileWriter> file_;
  parquet::RowGroupWriter* group_ = nullptr;
  std::size_t rowsInGroup_ = 0;
};

}  // namespace

std::unique_ptr<ColumnarWriter> createParquet(const ColumnarSchema& schema, WriterHost host) {
  return std::make_unique<ParquetWriter>(schema, std::move(host));
}

}  // namespace zl
