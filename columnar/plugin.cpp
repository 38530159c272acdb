#include "columnar/formats.h"

namespace zl {
namespace {

std::unique_ptr<ColumnarFile> open(Columnar format, const std::string& path) {
  return format == Columnar::Parquet ? openParquet(path) : openOrc(path);
}

std::unique_ptr<ColumnarWriter> create(Columnar format, const ColumnarSchema& schema, WriterHost host) {
  return (format == Columnar::Parquet ? createParquet : createOrc)(schema, std::move(host));
}

}  // namespace
}  // namespace zl

extern "C" [[gnu::visibility("default")]] const zl::ColumnarPlugin* zipperlabColumnarPlugin() {
  static constexpr zl::ColumnarPlugin plugin{zl::open, zl::create};
  return &plugin;
}
