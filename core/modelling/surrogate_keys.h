#pragma once

#include "core/modelling/facts.h"
#include "core/modelling/key_registry.h"

namespace zl {

// Everything here throws UserError and Cancelled.

/// A natural key, as an image, and the name of its source.
struct SourceKey {
  std::string source;
  std::string key;
};
/// Each list is one entity. Lists that share a record are the same one.
using SameEntities = std::vector<std::vector<SourceKey>>;

/// A row for facts that have no real member.
struct SpecialMember {
  std::string name;
  std::int64_t key;
};
inline constexpr std::int64_t unknownKey = 0;

/// One source's numbers.
struct SourceKeys {
  /// By place in Relation::rows.
  Buffer<std::int64_t> versions;
  /// By key.
  Buffer<std::int64_t> entities;
};

struct KeyedDimension {
  std::vector<NamedRelation> sources;
  std::vector<SourceKeys> keys;
  std::vector<SpecialMember> specials;
};

/// With no registry, the keys are hashes.
std::vector<SourceKeys> assignKeys(const std::vector<NamedRelation>& sources, const SameEntities& same,
                                   KeyRegistry* registry, Progress& progress);
/// Those that a table has already, in its column `sk`.
SourceKeys storedKeys(const Relation& table);
/// Throws if two different things have one hash.
void requireNoCollision(std::span<const std::int64_t> hashes, std::span<const Fingerprint> prints);

/// Whether this row is only a close-out's copy of the one before.
bool continues(const Version& row, const Version& before, const Schema& schema);

}  // namespace zl
