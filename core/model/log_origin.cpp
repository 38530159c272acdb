#include "core/model/log_origin.h"

#include <QtEndian>

namespace zl {
namespace {

constexpr std::size_t fixedSize = 8 + 8 + 4;

}  // namespace

void LogOrigin::appendTo(ByteSink& out) const {
  constexpr std::size_t longestTransaction = 200;
  char* bytes = out.extend(fixedSize);
  qToLittleEndian(time.micros(), bytes);
  qToLittleEndian(position, bytes + 8);
  qToLittleEndian(part, bytes + 16);
  out.append(transaction.substr(0, longestTransaction));
}

std::optional<LogOrigin> LogOrigin::from(std::string_view bytes) {
  if (bytes.size() < fixedSize) return std::nullopt;
  return LogOrigin{{Day(0), qFromLittleEndian<std::int64_t>(bytes.data())},
                   qFromLittleEndian<std::uint64_t>(bytes.data() + 8),
                   qFromLittleEndian<std::uint32_t>(bytes.data() + 16),
                   bytes.substr(fixedSize)};
}

}  // namespace zl
