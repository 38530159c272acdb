#include "core/io/partition_path.h"

#include "core/model/partition.h"

namespace zl {
namespace {

QString escaped(std::string_view text) {
  // Hive's own list, and three more that Windows forbids.
  constexpr std::string_view special = "\"#%'*/:=?\\\x7F{[]^<>|";

  std::string name;
  for (const char byte : text) {
    const bool isSpecial = (byte >= 0 && byte < ' ') || special.find(byte) != std::string_view::npos;
    name += isSpecial ? QString::asprintf("%%%02X", byte).toStdString() : std::string(1, byte);
  }
  return QString::fromStdString(name);
}

std::string unescaped(const QString& text) {
  QByteArray bytes = text.toUtf8();
  for (qsizetype at = 0; (at = bytes.indexOf('%', at)) >= 0; ++at) {
    const QByteArray digits = bytes.mid(at + 1, 2);
    const QByteArray byte = QByteArray::fromHex(digits);
    if (digits.size() == 2 && byte.toHex() == digits.toLower()) bytes.replace(at, 3, byte);
  }
  return bytes.toStdString();
}

}  // namespace

QString partitionFolderName(const FolderValue& level) {
  return escaped(level.column) + u'=' +
         escaped(level.value && !level.value->empty() ? *level.value : hiveDefaultPartition);
}

std::optional<FolderValue> parsePartitionFolder(const QString& name) {
  const qsizetype equals = name.indexOf(u'=');
  if (equals <= 0) return std::nullopt;
  const std::string value = unescaped(name.mid(equals + 1));
  return FolderValue{unescaped(name.left(equals)), value == hiveDefaultPartition ? Value() : Value(value)};
}

}  // namespace zl
