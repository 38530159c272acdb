#pragma once

#include <QString>
#include <cstdint>
#include <stdexcept>

namespace zl {

/// Something the user can put right. The message says where it is and what to do.
class UserError : public std::runtime_error {
 public:
  explicit UserError(const QString& message) : std::runtime_error(message.toStdString()) {}
  UserError(const QString& path, std::uint32_t line, const QString& message)
      : UserError(path + (line == 0 ? QString() : u':' + QString::number(line)) + ": " + message) {}

  QString message() const { return QString::fromUtf8(what()); }
};

}  // namespace zl
