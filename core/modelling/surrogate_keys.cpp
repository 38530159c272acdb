#include "core/modelling/surrogate_keys.h"

#include <absl/container/flat_hash_map.h>
#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <numeric>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

/// Versions or entities, each known by a line of text. docs/modelling.md has those lines, which must never change.
struct Identities {
  Buffer<Fingerprint> prints;
  Buffer<std::int64_t> hashes;
  bool isHashed;

  void resize(std::size_t size) {
    prints.resize(size);
    hashes.resize(isHashed ? size : 0);
  }
  void set(std::size_t at, std::string_view text) {
    prints[at] = Fingerprint::of(text);
    if (isHashed) hashes[at] = hashKeyOf(text);
  }
  void repeat(std::size_t at) {
    prints[at] = prints[at - 1];
    if (isHashed) hashes[at] = hashes[at - 1];
  }
  Buffer<std::int64_t> numbers(KeyRegistry::Kind kind, KeyRegistry* registry) {
    if (registry) return registry->number(kind, prints);
    requireNoCollision(hashes, prints);
    return std::move(hashes);
  }
};

void beginLine(ByteSink& line, std::string_view source) {
  line.clear();
  appendField(line, source);
  line.append(',');
}

void identify(const NamedRelation& source, Identities& versions, Identities& entities, Progress& progress) {
  const Relation& table = *source.relation;
  const Schema& schema = table.schema();
  // A plain table has one version of each key, whatever its values become.
  Columns values = table.hasHistory() ? concatenated<Columns>({schema.key, schema.tracked}) : schema.key;
  std::ranges::sort(values, {}, [&](std::size_t column) { return foldedName(schema.names[column]); });
  const std::size_t firstVersion = versions.prints.size();
  const std::size_t firstEntity = entities.prints.size();
  versions.resize(firstVersion + table.rows().size());
  entities.resize(firstEntity + table.keyCount());
  forEachPiece(table.keyCount(), keysPerPiece, [&](Piece keys) {
    progress.report(keys.begin, table.keyCount());
    ByteSink line;
    for (std::size_t key = keys.begin; key < keys.end; ++key) {
      table.prefetchAfter(key);
      const Record& first = *table.rowsOf(key).front().record;
      if (schema.lacksKey(first.image()))
        table.dataset().files.front()->refuse(
            first, say("this row has no %1, so it cannot get a key. Remove it.", schema.keyName()));
      beginLine(line, source.name);
      appendColumns(line, first.image(), schema.key);
      entities.set(firstEntity + key, line.view());
      for (std::size_t at = table.firstRowOf(key); at < table.firstRowOf(key + 1); ++at) {
        const Version& row = table.rows()[at];
        if (at > table.firstRowOf(key) && continues(row, table.rows()[at - 1], schema)) {
          versions.repeat(firstVersion + at);
          continue;
        }
        beginLine(line, source.name);
        const Moment start = row.interval.start;
        if (table.hasHistory())
          start.sinceMidnight() == 0 ? appendDate(line, start.day()) : appendTimestamp(line, start, 0);
        line.append(',');
        appendColumns(line, row.image(), values);
        versions.set(firstVersion + at, line.view());
      }
    }
  });
}

/// The places of each entity's records among `entities`, to which it adds those that no table has now.
std::vector<Columns> locate(const SameEntities& same, Identities& entities) {
  if (same.empty()) return {};
  absl::flat_hash_map<Fingerprint, std::size_t, Fingerprint::Hash> places;
  for (const Fingerprint print : entities.prints) places.emplace(print, places.size());
  std::vector<Columns> groups;
  ByteSink line;
  for (const std::vector<SourceKey>& records : same) {
    Columns& group = groups.emplace_back();
    for (const SourceKey& record : records) {
      beginLine(line, record.source);
      line.append(record.key);
      const auto [place, isNew] = places.emplace(Fingerprint::of(line.view()), places.size());
      group.push_back(place->second);
      if (!isNew) continue;
      entities.resize(places.size());
      entities.set(place->second, line.view());
    }
  }
  return groups;
}

/// Each record takes the lowest number of its entity. In a registry, that is the oldest.
void share(const std::vector<Columns>& groups, Buffer<std::int64_t>& numbers) {
  if (groups.empty()) return;
  Columns leaders(numbers.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leaderOf = [&](std::size_t at) {
    while (leaders[at] != at) at = leaders[at] = leaders[leaders[at]];
    return at;
  };
  for (const Columns& group : groups) {
    for (const std::size_t member : group) {
      std::size_t lower = leaderOf(group.front());
      std::size_t higher = leaderOf(member);
      if (numbers[higher] < numbers[lower]) std::swap(lower, higher);
      leaders[higher] = lower;
    }
  }
  for (std::size_t at = 0; at < numbers.size(); ++at) numbers[at] = numbers[leaderOf(at)];
}

}  // namespace

bool continues(const Version& row, const Version& before, const Schema& schema) {
  const Day day = row.interval.start.day();
  return before.interval.end == row.interval.start && row.interval.start == day &&
         schema.sameTracked(before.image(), row.image()) && day == day.firstOfMonth();
}

void requireNoCollision(std::span<const std::int64_t> hashes, std::span<const Fingerprint> prints) {
  Buffer<std::int64_t> distinct;
  for (std::size_t at = 0; at < hashes.size(); ++at) {
    if (at == 0 || prints[at] != prints[at - 1]) distinct.push_back(hashes[at]);
  }
  hwy::Sorter()(distinct.data(), distinct.size(), hwy::SortAscending());
  if (const auto twice = std::ranges::adjacent_find(distinct); twice != distinct.end())
    throw UserError(say("Two different rows hash to %1. Give --method sequence.", QString::number(*twice)));
}

std::vector<SourceKeys> assignKeys(const std::vector<NamedRelation>& sources, const SameEntities& same,
                                   KeyRegistry* registry, Progress& progress) {
  progress.begin(say("Assigning keys"));
  Identities versions{.isHashed = !registry};
  Identities entities{.isHashed = !registry};
  for (const NamedRelation& source : sources) identify(source, versions, entities, progress);
  const std::vector<Columns> groups = locate(same, entities);
  const Buffer<std::int64_t> versionNumbers = versions.numbers(KeyRegistry::Kind::Version, registry);
  Buffer<std::int64_t> entityNumbers = entities.numbers(KeyRegistry::Kind::Entity, registry);
  share(groups, entityNumbers);

  std::vector<SourceKeys> keys;
  const std::int64_t* version = versionNumbers.data();
  const std::int64_t* entity = entityNumbers.data();
  for (const auto& [name, table] : sources) {
    keys.push_back({{version, version + table->rows().size()}, {entity, entity + table->keyCount()}});
    version += table->rows().size();
    entity += table->keyCount();
  }
  return keys;
}

SourceKeys storedKeys(const Relation& table) {
  const std::size_t column = table.column("sk", "--facts");
  SourceKeys keys{Buffer<std::int64_t>(table.rows().size()), {}};
  forEachPiece(keys.versions.size(), 1 << 14, [&](Piece piece) {
    for (std::size_t at = piece.begin; at < piece.end; ++at) {
      const Field field = fieldAt(table.rows()[at].image(), column);
      const std::optional<std::int64_t> number = parseInteger(field, {ColumnType::Kind::Integer, 64});
      if (!number)
        table.dataset().files.front()->refuse(*table.rows()[at].record,
                                              say("in column sk, %1 is not an integer.", cited(field)));
      keys.versions[at] = *number;
    }
  });
  return keys;
}

}  // namespace zl
