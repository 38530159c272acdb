#pragma once

#include <optional>
#include <span>

#include "core/base/buffer.h"
#include "core/io/sqlite.h"
#include "core/modelling/fingerprint.h"

namespace zl {

/// Remembers every version and entity that it has numbered. It only ever grows, and a number is a place in it, so none
/// is given twice. docs/modelling.md has the file's schema. Everything here throws UserError.
class KeyRegistry {
 public:
  enum class Kind : std::uint8_t { Version, Entity };
  enum class Use : std::uint8_t { Preview, Update };

  /// An update holds the file against others until `save`. A preview needs no file, and changes none.
  KeyRegistry(const QString& path, Use use);

  /// Once for each kind. Equal fingerprints must be neighbours.
  Buffer<std::int64_t> number(Kind kind, std::span<const Fingerprint> prints);
  /// All that was numbered, or nothing.
  void save();

 private:
  Buffer<Fingerprint> known(Kind kind) const;
  void add(Kind kind, std::size_t firstNumber, std::span<const Fingerprint> prints);

  QString path_;
  Use use_;
  std::optional<SqliteFile> file_;
};

}  // namespace zl
