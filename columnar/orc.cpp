// On the ORC library itself: Arrow's adapter counts timestamps in nanoseconds, which cannot reach 9999-12-31.
#include <orc/OrcFile.hh>

#include <algorithm>
#include <utility>
#include "columnar/formats.h"

namespace zl {
namespace {

using Kind = ColumnType::Kind;

ColumnType typeOf(const orc::Type& type, const std::string& name) {
  switch (type.getKind()) {
    case orc::STRING:
    case orc::VARCHAR:
    case orc::CHAR: return {Kind::Text};
    case orc::BINARY: return {Kind::Binary};
    case orc::BOOLEAN: return {Kind::Boolean};
    case orc::BYTE: return {Kind::Integer, 8};
    case orc::SHORT: return {Kind::Integer, 16};
    case orc::INT: return {Kind::Integer, 32};
    case orc::LONG: return {Kind::Integer, 64};
    case orc::FLOAT: return {Kind::Float};
    case orc::DOUBLE: return {Kind::Double};
    case orc::DATE: return {Kind::Date};
    case orc::TIMESTAMP: return {Kind::Timestamp, 0, 6};
    case orc::TIMESTAMP_INSTANT: return {Kind::Timestamp, 0, 6, false, true};
    case orc::DECIMAL:
      if (type.getPrecision() == 0) break;
      return {Kind::Decimal, static_cast<int>(type.getPrecision()), static_cast<int>(type.getScale())};
    default: break;
  }
  refuseType(name, type.toString());
}

std::unique_ptr<orc::Type> orcTypeOf(ColumnType type) {
  const auto primitive = orc::createPrimitiveType;
  switch (type.kind) {
    case Kind::Text: return primitive(orc::STRING);
    case Kind::Binary: return primitive(orc::BINARY);
    case Kind::Boolean: return primitive(orc::BOOLEAN);
    case Kind::Float: return primitive(orc::FLOAT);
    case Kind::Double: return primitive(orc::DOUBLE);
    case Kind::Date: return primitive(orc::DATE);
    case Kind::Timestamp: return primitive(type.isInstant ? orc::TIMESTAMP_INSTANT : orc::TIMESTAMP);
    case Kind::Decimal: return orc::createDecimalType(type.precision, type.scale);
    default: break;
  }
  switch (type.precision * (type.isUnsigned ? 2 : 1)) {
    case 8: return primitive(orc::BYTE);
    case 16: return primitive(orc::SHORT);
    case 32: return primitive(orc::INT);
    case 64: return primitive(orc::LONG);
    default: return orc::createDecimalType(20, 0);
  }
}

void copyOut(orc::ColumnVectorBatch& from, ColumnType type, std::size_t rows, ColumnValues& to) {
  to.resize(rows, type);
  for (std::size_t row = 0; row < rows; ++row) to.present[row] = static_cast<char>(!from.hasNulls || from.notNull[row]);
  if (const auto* strings = dynamic_cast<orc::StringVectorBatch*>(&from)) {
    for (std::size_t row = 0; row < rows; ++row) {
      if (to.present[row]) to.texts[row] = {strings->data[row], static_cast<std::size_t>(strings->length[row])};
    }
  } else if (const auto* longs = dynamic_cast<orc::LongVectorBatch*>(&from)) {
    std::copy_n(longs->data.data(), rows, to.numbers.begin());
  } else if (const auto* reals = dynamic_cast<orc::DoubleVectorBatch*>(&from)) {
    std::copy_n(reals->data.data(), rows, to.reals.begin());
  } else if (const auto* times = dynamic_cast<orc::TimestampVectorBatch*>(&from)) {
    std::copy_n(times->data.data(), rows, to.numbers.begin());
    std::copy_n(times->nanoseconds.data(), rows, to.extras.begin());
  } else {
    const auto* narrow = dynamic_cast<orc::Decimal64VectorBatch*>(&from);
    for (std::size_t row = 0; row < rows; ++row) {
      const orc::Int128 value =
          narrow ? orc::Int128(narrow->values[row]) : static_cast<orc::Decimal128VectorBatch&>(from).values[row];
      to.numbers[row] = static_cast<std::int64_t>(value.getLowBits());
      to.extras[row] = value.getHighBits();
    }
  }
}

void copyIn(const ColumnValues& from, std::size_t rows, orc::ColumnVectorBatch& to) {
  to.numElements = rows;
  to.hasNulls = std::ranges::count(from.present, 0) > 0;
  std::ranges::copy(from.present, to.notNull.data());
  if (auto* strings = dynamic_cast<orc::StringVectorBatch*>(&to)) {
    for (std::size_t row = 0; row < rows; ++row) {
      strings->data[row] = const_cast<char*>(from.texts[row].data());
      strings->length[row] = static_cast<std::int64_t>(from.texts[row].size());
    }
  } else if (auto* longs = dynamic_cast<orc::LongVectorBatch*>(&to)) {
    std::ranges::copy(from.numbers, longs->data.data());
  } else if (auto* reals = dynamic_cast<orc::DoubleVectorBatch*>(&to)) {
    std::ranges::copy(from.reals, reals->data.data());
  } else if (auto* times = dynamic_cast<orc::TimestampVectorBatch*>(&to)) {
    std::ranges::copy(from.numbers, times->data.data());
    std::ranges::copy(from.extras, times->nanoseconds.data());
  } else if (auto* narrow = dynamic_cast<orc::Decimal64VectorBatch*>(&to)) {
    std::ranges::copy(from.numbers, narrow->values.data());
  } else {
    for (std::size_t row = 0; row < rows; ++row) {
      static_cast<orc::Decimal128VectorBatch&>(to).values[row] =
          orc::Int128(from.extras.empty() ? 0 : from.extras[row], static_cast<std::uint64_t>(from.numbers[row]));
    }
  }
}

class OrcFile : public ColumnarFile {
 public:
  explicit OrcFile(const std::string& path) : file_(orc::createReader(orc::readLocalFile(path), {})) {
    const orc::Type& root = file_->getType();
    for (std::uint64_t column = 0; column < root.getSubtypeCount(); ++column) {
      schema_.names.push_back(root.getFieldName(column));
      schema_.types.push_back(typeOf(*root.getSubtype(column), schema_.names.back()));
    }
  }

  const ColumnarSchema& schema() const override { return schema_; }

  std::vector<std::size_t> parts() const override {
    std::vector<std::size_t> rows;
    for (std::uint64_t stripe = 0; stripe < file_->getNumberOfStripes(); ++stripe)
      rows.push_back(file_->getStripe(stripe)->getNumberOfRows());
    return rows;
  }

  void read(std::size_t part, const std::vector<bool>& wanted,
            const std::function<void(const ColumnBatch&)>& take) const override {
    std::list<std::uint64_t> columns;
    for (std::size_t column = 0; column < wanted.size(); ++column) {
      if (wanted[column]) columns.push_back(column);
    }
    const std::unique_ptr<orc::StripeInformation> stripe = file_->getStripe(part);
    const std::unique_ptr<orc::RowReader> rows = file_->createRowReader(
        orc::RowReaderOptions().include(columns).range(stripe->getOffset(), stripe->getLength()));
    const std::unique_ptr<orc::ColumnVectorBatch> vectors = rows->createRowBatch(batchRows);
    ColumnBatch batch{0, std::vector<ColumnValues>(wanted.size())};
    while (rows->next(*vectors)) {
      batch.rows = vectors->numElements;
      auto field = static_cast<orc::StructVectorBatch&>(*vectors).fields.begin();
      for (const std::uint64_t column : columns)
        copyOut(**field++, schema_.types[column], batch.rows, batch.columns[column]);
      take(batch);
    }
  }

 private:
  std::unique_ptr<orc::Reader> file_;
  ColumnarSchema schema_;
};

class OrcWriter : public ColumnarWriter, orc::OutputStream {
 public:
  OrcWriter(const ColumnarSchema& schema, WriterHost host) : host_(std::move(host)), type_(orc::createStructType()) {
    for (std::size_t column = 0; column < schema.names.size(); ++column)
      type_->addStructField(schema.names[column], orcTypeOf(schema.types[column]));
    // Every Hive reads Snappy, and stripes are what threads share out.
    file_ = orc::createWriter(*type_, this,
                              orc::WriterOptions().setCompression(orc::CompressionKind_SNAPPY).setStripeSize(16 << 20));
  }

  void write(const ColumnBatch& batch) override {
    if (!vectors_ || vectors_->capacity < batch.rows) vectors_ = file_->createRowBatch(batch.rows * 2);
    vectors_->numElements = batch.rows;
    for (std::size_t column = 0; column < batch.columns.size(); ++column)
      copyIn(batch.columns[column], batch.rows, *static_cast<orc::StructVectorBatch&>(*vectors_).fields[column]);
    file_->add(*vectors_);
  }

  /// The library calls it too, to close its stream.
  void close() override {
    if (!std::exchange(isClosed_, true)) file_->close();
  }

 private:
  std::uint64_t getLength() const override { return size_; }
  std::uint64_t getNaturalWriteSize() const override { return 1 << 18; }
  const std::string& getName() const override { return name_; }
  void flush() override {}
  void write(const void* bytes, std::size_t size) override {
    host_.write({static_cast<const char*>(bytes), size});
    size_ += size;
  }

  WriterHost host_;
  std::string name_;
  std::uint64_t size_ = 0;
  bool isClosed_ = false;
  std::unique_ptr<orc::Type> type_;
  std::unique_ptr<orc::Writer> file_;
  std::unique_ptr<orc::ColumnVectorBatch> vectors_;
};

}  // namespace

std::unique_ptr<ColumnarFile> openOrc(const std::string& path) { return std::make_unique<OrcFile>(path); }

std::unique_ptr<ColumnarWriter> createOrc(const ColumnarSchema& schema, WriterHost host) {
  return std::make_unique<OrcWriter>(schema, std::move(host));
}

}  // namespace zl
