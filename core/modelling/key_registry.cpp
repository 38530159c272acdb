#include "core/modelling/key_registry.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <QFileInfo>
#include <QtEndian>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/words.h"

namespace zl {
namespace {

constexpr std::int64_t applicationId = 0x5A4C4B52;  // ZLKR
constexpr std::int64_t formatVersion = 1;

std::string_view nameOf(KeyRegistry::Kind kind) { return kind == KeyRegistry::Kind::Version ? "version" : "entity"; }

}  // namespace

KeyRegistry::KeyRegistry(const QString& path, Use use) : path_(path), use_(use) {
  if (use == Use::Preview && QFileInfo(path).size() == 0) return;
  const SqliteFile& file =
      file_.emplace(path, use == Use::Preview ? SqliteFile::Mode::Read : SqliteFile::Mode::Create, path);
  file.run("PRAGMA busy_timeout = 60000");
  file.run(use == Use::Preview ? "BEGIN" : "BEGIN IMMEDIATE");
  if (use == Use::Update && file.numberFrom("SELECT count(*) FROM sqlite_master") == 0) {
    file.run(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; CREATE TABLE numbers (kind TEXT NOT NULL, "
                    "first_number INTEGER NOT NULL, fingerprints BLOB NOT NULL, PRIMARY KEY (kind, first_number))",
                    applicationId, formatVersion));
  }
  if (file.numberFrom("PRAGMA application_id") != applicationId)
    throw UserError(path, 0, say("this database is not a key registry. Name another file with --registry."));
  if (const std::int64_t version = file.numberFrom("PRAGMA user_version"); version > formatVersion)
    throw UserError(path, 0, say("this registry has format %1, which needs a newer ZipperLab.", version));
}

Buffer<Fingerprint> KeyRegistry::known(Kind kind) const {
  Buffer<Fingerprint> prints;
  if (!file_) return prints;
  const SqliteFile::Statement query = file_->prepare(fmt::format(
      "SELECT first_number, fingerprints FROM numbers WHERE kind = '{}' ORDER BY first_number", nameOf(kind)));
  while (file_->step(query)) {
    const void* bytes = sqlite3_column_blob(query.get(), 1);
    const std::size_t size = sqlite3_column_bytes(query.get(), 1);
    if (sqlite3_column_int64(query.get(), 0) != std::ssize(prints) + 1 || size == 0 || size % sizeof(Fingerprint) != 0)
      throw UserError(path_, 0, say("this registry is damaged. Restore it from a backup."));
    const std::size_t count = size / sizeof(Fingerprint);
    prints.resize(prints.size() + count);
    qFromBigEndian<std::uint64_t>(bytes, 2 * static_cast<qsizetype>(count), &prints[prints.size() - count]);
  }
  return prints;
}

void KeyRegistry::add(Kind kind, std::size_t firstNumber, std::span<const Fingerprint> prints) {
  if (!file_ || use_ == Use::Preview) return;
  constexpr std::size_t perRow = 1 << 16;
  Buffer<char> bytes(perRow * sizeof(Fingerprint));
  for (std::size_t at = 0; at < prints.size(); at += perRow) {
    const std::size_t count = std::min(perRow, prints.size() - at);
    qToBigEndian<std::uint64_t>(&prints[at], 2 * static_cast<qsizetype>(count), bytes.data());
    const SqliteFile::Statement insert =
        file_->prepare(fmt::format("INSERT INTO numbers VALUES ('{}', {}, ?)", nameOf(kind), firstNumber + at));
    sqlite3_bind_blob64(insert.get(), 1, bytes.data(), count * sizeof(Fingerprint), nullptr);
    file_->step(insert);
  }
}

Buffer<std::int64_t> KeyRegistry::number(Kind kind, std::span<const Fingerprint> prints) {
  const Buffer<Fingerprint> old = known(kind);
  constexpr std::size_t ahead = 16;
  absl::flat_hash_map<Fingerprint, std::int64_t, Fingerprint::Hash> numbersOfOld;
  numbersOfOld.reserve(old.size());
  for (std::size_t at = 0; at < old.size(); ++at) {
    if (at + ahead < old.size()) numbersOfOld.prefetch(old[at + ahead]);
    numbersOfOld.emplace(old[at], at + 1);
  }
  Buffer<std::int64_t> numbers(prints.size());
  forEachPiece(prints.size(), 1 << 16, [&](Piece piece) {
    for (std::size_t at = piece.begin; at < piece.end; ++at) {
      if (at + ahead < piece.end) numbersOfOld.prefetch(prints[at + ahead]);
      const auto found = numbersOfOld.find(prints[at]);
      numbers[at] = found == numbersOfOld.end() ? 0 : found->second;
    }
  });
  Buffer<Fingerprint> fresh;
  for (std::size_t at = 0; at < prints.size(); ++at) {
    if (numbers[at] != 0) continue;
    if (fresh.empty() || fresh.back() != prints[at]) fresh.push_back(prints[at]);
    numbers[at] = std::ssize(old) + std::ssize(fresh);
  }
  add(kind, old.size() + 1, fresh);
  return numbers;
}

void KeyRegistry::save() {
  if (file_) file_->run("COMMIT");
}

}  // namespace zl
